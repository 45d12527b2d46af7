package draft

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/storage"
)

// Whatever players and the GM do, no action stands twice in the approved replies,
// the ledger replays to the cast, and undoing everything restores the sheets.
func TestRandomPlayKeepsTheBooksStraight(t *testing.T) {
	for seed := range uint64(6) {
		tb, random := newTable(t), rand.New(rand.NewPCG(seed, 1))
		sheets := tb.state()
		var standing []storage.Draft
		for range 40 {
			standing = playAtRandom(tb, random, standing)
			replayed := sheets.Clone()
			for _, entry := range get(tb, func(tx *storage.Tx) ([]storage.LedgerEntry, error) { return tx.Ledger(tb.episode) }) {
				replayed.Apply(entry.Effects...)
			}
			tb.sameState(replayed)
			ruled := map[string]bool{}
			for _, d := range standing {
				for _, entry := range d.Work.Entries {
					if rulingOf(d.Reply.Verdict, entry.Source) != nil {
						tb.equal(ruled[entry.Source], false)
						ruled[entry.Source] = true
					}
				}
			}
		}
		for i := range standing {
			tb.undo(standing[len(standing)-1-i])
		}
		tb.sameState(sheets)
	}
}

func playAtRandom(tb *table, random *rand.Rand, standing []storage.Draft) []storage.Draft {
	texts := []string{jump, shove, jump + shove, "Молчит.", wound, "[действие=Олег]give-item; верёвка[/действие]", "[действие=Олег]take-item; верёвка[/действие]"}
	text := texts[random.IntN(len(texts))]
	open := get(tb, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(tb.episode, storage.DraftOpen) })
	switch move := random.IntN(10); {
	case move < 3 || len(open) == 0:
		tb.post([]string{"Мастер", "Мира", "Олег"}[random.IntN(3)], text)
	case move == 3:
		tb.editPost(strconv.Itoa(1+random.IntN(tb.posts)), text)
	case move == 4:
		tb.deletePost(strconv.Itoa(1 + random.IntN(tb.posts)))
	case move == 5 && len(tb.open().Work.Entries) > 0:
		tb.edit(Hold(tb.open().Work.Entries[0].Source, true))
	case move == 6 && len(standing) > 0:
		tb.undo(standing[len(standing)-1])
		return standing[:len(standing)-1]
	default:
		return append(standing, tb.approve())
	}
	return standing
}

func (tb *table) state() game.State {
	state, err := tb.State(tb.t.Context(), tb.episode, Whole)
	tb.Must(err)
	return state
}

func (tb *table) sameState(want game.State) {
	tb.t.Helper()
	if diff := cmp.Diff(want, tb.state(), cmpopts.EquateEmpty()); diff != "" {
		tb.t.Fatal(diff)
	}
}

// Whatever is deleted, approved or undone, a post and a slot keep the dice that they first showed, and none first falls on a spent key.
func TestRandomUndoingChangesNoDie(t *testing.T) {
	for seed := range uint64(8) {
		tb, random := newTable(t), rand.New(rand.NewPCG(seed, 2))
		var standing []storage.Draft
		first := map[string][]dice.Roll{}
		for range 30 {
			isOpen := func() bool {
				return get(tb, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(tb.episode, storage.DraftOpen) }) != nil
			}
			switch move := random.IntN(8); {
			case move < 2 && tb.posts > 0:
				tb.deletePost(strconv.Itoa(max(1, tb.posts-random.IntN(3))))
			case move < 4 && len(standing) > 0:
				tb.undo(standing[len(standing)-1])
				standing = standing[:len(standing)-1]
			case move < 6 && isOpen():
				standing = append(standing, tb.approve())
			default:
				tb.post("Мира", "[бросок]4d100[/бросок]")
			}
			if !isOpen() {
				continue
			}
			for _, ruling := range tb.open().Reply.Verdict.Rulings {
				if first[ruling.Source] == nil {
					tb.equal(ruling.Rolls[0].Round, tb.stored().Play.Spent+1)
				}
				for _, subject := range []string{ruling.Source, ruling.Post} {
					if first[subject] == nil {
						first[subject] = ruling.Rolls
					}
					tb.equal(ruling.Rolls, first[subject])
				}
			}
		}
	}
}
