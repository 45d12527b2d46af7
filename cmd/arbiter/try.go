package main

type tryCommand struct{}
