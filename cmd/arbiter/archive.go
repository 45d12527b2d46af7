package main

type archiveCommand struct{}
