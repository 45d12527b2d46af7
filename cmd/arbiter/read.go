package main

type readCommand struct{}
