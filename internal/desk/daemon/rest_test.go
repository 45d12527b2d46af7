package daemon

import (
	"testing"

	"arbiter/internal/idle"
)

func TestRulebooksAreLetGoOnlyWhenNobodyNeedsThem(t *testing.T) {
	builds := 0
	book := idle.Keep(func() int { builds++; return builds })
	s := new(Service)
	s.rest.after(func() {
		book()
		s.rest.after(func() {})
		if book() != 1 {
			t.Error("it was let go while a board was being read")
		}
	})
	if book() != 2 {
		t.Error("it was kept by an idle daemon")
	}
	s.NoteVisit()
	if s.rest.after(func() {}); book() != 2 {
		t.Error("it was let go with a GM at the desk")
	}
}
