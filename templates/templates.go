// Package templates holds the files that ship inside the binary: message
// catalogues, reply layouts, web pages and archive pages.
package templates

import "embed"

// FS has a folder for each kind of file.
//
//go:embed */*
var FS embed.FS
