// Package lazy puts off the compiling of large patterns, so that a daemon which only polls never pays for them.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp is regexp.MustCompile at the first call.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
