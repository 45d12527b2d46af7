package main

type battleCommand struct{}
