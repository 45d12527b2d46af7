package idle

import "testing"

func TestAValueIsBuiltOnceUntilItIsForgotten(t *testing.T) {
	builds := 0
	count := func() int { builds++; return builds }
	first, second := Keep(count), Keep(count)
	if got := [...]int{first(), first(), second(), first()}; got != [...]int{1, 1, 2, 1} {
		t.Errorf("before forgetting: %v", got)
	}
	Forget()
	if got := [...]int{first(), first()}; got != [...]int{3, 3} {
		t.Errorf("after forgetting: %v", got)
	}
}
