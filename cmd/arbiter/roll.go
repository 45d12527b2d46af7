package main

type rollCommand struct{}
