package main

type campaignCommand struct{}
