package main

type draftsCommand struct{}
