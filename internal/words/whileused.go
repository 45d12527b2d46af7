package words

import (
	"sync"
	"weak"
)

// WhileUsed is sync.OnceValue for a vocabulary, which takes megabytes: it lets go of one that
// has not been asked for in two collections, as in an idle daemon, and builds it again when it is.
func WhileUsed[T any](build func() *T) func() *T {
	var (
		mu    sync.Mutex
		built weak.Pointer[T]
		// recent keeps it alive between uses, since a pool empties only at the second collection.
		recent sync.Pool
	)
	return func() *T {
		mu.Lock()
		defer mu.Unlock()
		value := built.Value()
		if value == nil {
			value = build()
			built = weak.Make(value)
		}
		recent.Get() // so that the pool does not grow
		recent.Put(value)
		return value
	}
}
