package main

type episodeCommand struct{}
