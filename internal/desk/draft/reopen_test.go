package draft

import (
	"testing"
	"time"

	"arbiter/storage"
)

func TestReopeningRulesAPostThatWasStoredButNotDraftedAtClosing(t *testing.T) {
	tb := newTable(t)
	tb.refresh()
	p := tb.newPost("Мира", "2", "[бросок]1d6[/бросок]")
	p.Declarations = 1
	tb.Write(func(tx *storage.Tx) error { return tx.SavePosts(&p) })
	closed := tb.store.Now().Add(time.Minute)
	tb.store.Now = func() time.Time { return closed }
	tb.Must(tb.Close(t.Context(), tb.episode, Closing{}))
	tb.refresh()
	tb.Must(tb.Reopen(t.Context(), tb.episode, "", false))
	tb.equal(sources(tb.open()), []string{"p" + p.ID + ".1"})
}
