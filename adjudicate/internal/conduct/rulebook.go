// Package conduct reads a post's prose for breaches of the table's rules.
package conduct

import "arbiter/adjudicate/internal/rules"

// Section is the [conduct] table of a rulebook file.
type Section struct{}

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte { return nil }

// Load checks the section, noting mistakes in the book.
func Load(_ *rules.Book, _ *Section) {}
