// Package idle keeps what is costly to build and can be built again, such as
// rulebooks and vocabularies, so that a daemon can let go of it between passes.
package idle

import (
	"regexp"
	"sync"
)

// kept holds what each builder has made.
var kept sync.Map

// Keep is sync.OnceValue, but for Forget. It is meant for a package's variables: nothing but Forget frees what it has built.
func Keep[T any](build func() T) func() T {
	return func() T {
		once, ok := kept.Load(&build)
		if !ok {
			once, _ = kept.LoadOrStore(&build, sync.OnceValue(build))
		}
		return once.(func() T)()
	}
}

// Forget lets go of all that is kept. Whoever holds a value may go on using it.
func Forget() { kept.Clear() }

// Regexp is regexp.MustCompile at the first call, for a pattern that takes much memory.
func Regexp(pattern string) func() *regexp.Regexp {
	return Keep(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
