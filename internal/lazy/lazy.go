// Package lazy puts off the compiling of large patterns, so that an idle daemon holds none.
package lazy

import (
	"regexp"

	"arbiter/internal/idle"
)

// Regexp is regexp.MustCompile at the first call. It is meant for a package's variables.
func Regexp(pattern string) func() *regexp.Regexp {
	return idle.Keep(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
