package main

type syncCommand struct{}
