package main

type castCommand struct{}
