package main

type sectionCommand struct{}
