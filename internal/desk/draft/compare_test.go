package draft

import (
	"path/filepath"
	"strings"
	"testing"

	"arbiter/internal/game"
	"arbiter/internal/testkit/storagetest"
	"arbiter/storage"
)

// backUp copies the database, and returns the way to go on from the copy.
func (tb *table) backUp() (restore func()) {
	path, posts := filepath.Join(tb.t.TempDir(), "backup.db"), tb.posts
	tb.Must(tb.store.Backup(tb.t.Context(), path))
	return func() {
		store, err := storage.Open(tb.t.Context(), path)
		tb.Must(err)
		tb.t.Cleanup(func() { tb.Must(store.Close()) })
		tb.Service, tb.Helper, tb.posts = New(store), storagetest.On(tb.t, store), posts
	}
}

func (tb *table) unposted() string {
	return strings.Join(find(tb.review().Notices, func(n Notice) bool { return n.Kind == storage.ByHand }).Compared.Unposted, "\n")
}

func TestARestoredDraftIsComparedWithItsPostedReply(t *testing.T) {
	for name, correction := range map[string]Edit{
		"a modifier": AddModifier("p1.1", game.Modifier{Label: "ветер", Value: 30}), "cancelling": Cancel("p1.1", true),
	} {
		t.Run(name, func(t *testing.T) {
			tb := newTable(t)
			tb.post("Мира", jump)
			tb.post("Олег", shove)
			restore := tb.backUp()
			tb.edit(correction)
			lost := tb.approve()
			restore()
			tb.post("Мастер", "Ветер стихает.\n\n"+lost.BBCode)
			tb.post("Олег", jump)
			if lines := tb.unposted(); lines == "" || strings.Contains(lines, "Олег") {
				t.Errorf("the lines that differ are %q", lines)
			}
			tb.edit(correction)
			tb.equal(tb.unposted(), "")
			tb.Must(tb.AnswerByHand(t.Context(), tb.seen(), "3", ApplyEffects))
			tb.equal(notices(tb.open()), "[]")
		})
	}
}

func TestAGMsOwnPostIsNotComparedWithTheDraft(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.post("Мастер", "Мира перепрыгивает.")
	tb.equal(tb.review().Notices[0].Compared == nil, true)
}

func TestOwnWordsAndASecondRoundAreNoDifference(t *testing.T) {
	tb := newTable(t)
	tb.post("Мира", jump)
	restore := tb.backUp()
	tb.edit(NarrateInstead("p1.1", "Летит над пропастью."))
	first := tb.approve()
	tb.post("Мастер", first.BBCode)
	tb.post("Олег", shove)
	second := tb.approve()
	restore()
	tb.post("Мастер", first.BBCode)
	tb.post("Олег", shove)
	tb.post("Мастер", second.BBCode)
	var differences [][]string
	for _, n := range tb.review().Notices {
		if n.Kind == storage.ByHand {
			differences = append(differences, n.Compared.Unposted)
		}
	}
	tb.equal(differences, "[[] []]")
}

func TestARepostKeepsItsPublishedDiceThroughARestore(t *testing.T) {
	tb := newTable(t)
	first := tb.post("Мира", jump)
	restore := tb.backUp()
	tb.deletePost(first)
	tb.post("Мира", shove)
	lost := tb.approve()
	restore()
	tb.deletePost(first)
	tb.arrive("Мира", accounts["Мира"], shove)
	tb.post("Мастер", lost.BBCode)
	tb.equal([]any{tb.open().Reply.Verdict.Rolls(), tb.unposted()}, []any{lost.Reply.Verdict.Rolls(), ""})
}

func TestABattlesOwnReplyDoesNotDifferFromIt(t *testing.T) {
	tb := crossing(t)
	tb.post("Мира", "[приказы]Полк — выдвинуться в C-2[/приказы]")
	restore := tb.backUp()
	lost := tb.approve()
	restore()
	tb.post("Мастер", lost.BBCode)
	tb.equal(tb.unposted(), "")
}
