// Package docs holds the manual, which ships inside the binary as the desk's help.
package docs

import "embed"

// FS has the pages, and the pictures and examples that they link to.
//
//go:embed *.md *.png *.service */*
var FS embed.FS
