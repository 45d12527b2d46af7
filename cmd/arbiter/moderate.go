package main

type moderateCommand struct{}
