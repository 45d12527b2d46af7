package words

import (
	"runtime"
	"testing"
)

func TestAVocabularyIsKeptOnlyWhileItIsUsed(t *testing.T) {
	builds := 0
	get := WhileUsed(func() *Lexicon[int] { builds++; return new(Lexicon[int]) })
	held := get()
	if runtime.GC(); get() != held || builds != 1 {
		t.Errorf("one in use was built %d times", builds)
	}
	for range 3 {
		runtime.GC()
	}
	if get(); builds != 2 {
		t.Errorf("an idle one was built %d times, and so was kept", builds)
	}
}
