package adjudicate_test

import (
	"testing"

	"arbiter/adjudicate"
)

func TestBuiltinsLoad(t *testing.T) {
	if len(adjudicate.Names()) != 4 {
		t.Errorf("built-in rulebooks: %v", adjudicate.Names())
	}
	for _, name := range adjudicate.Names() {
		if _, err := adjudicate.Builtin(name); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
