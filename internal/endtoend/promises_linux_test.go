package endtoend

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// stored is the database as a step of the simulation left it.
type stored struct {
	drafts []storage.Draft
	ledger []storage.LedgerEntry
	// posts are those in the topic that it holds.
	posts map[int]storage.Post
}

func (s stored) withStatus(statuses ...storage.Status) []storage.Draft {
	return slices.DeleteFunc(slices.Clone(s.drafts), func(d storage.Draft) bool { return !slices.Contains(statuses, d.Status) })
}

func (s *simulation) database() string { return s.path("arbiter.db") }

func (s *simulation) transact(work func(*storage.Tx) error) {
	s.Helper()
	store, err := storage.Open(s.Context(), s.database())
	must(s, err)
	must(s, errors.Join(store.Write(s.Context(), work), store.Close()))
}

// look reads the database, and checks what must hold at every moment.
func (s *simulation) look() {
	s.stored = stored{posts: map[int]storage.Post{}}
	s.transact(func(tx *storage.Tx) error {
		heads, err := tx.Drafts(1)
		must(s, err)
		for _, head := range heads {
			d, err := tx.Draft(head.ID)
			must(s, err)
			s.stored.drafts = append(s.stored.drafts, d)
		}
		for _, p := range s.forum.Posts(1) {
			if held, err := tx.Post(1, strconv.Itoa(p.ID)); err == nil {
				s.stored.posts[p.ID] = held
			}
		}
		s.stored.ledger, err = tx.Ledger(1)
		return err
	})
	s.checkNoPostIsTakenForDeleted()
	s.checkNothingIsRuledTwice()
	s.checkNoDieChanged()
	s.checkNothingIsPostedTwice()
	s.checkLedger()
}

func (s *simulation) checkNoPostIsTakenForDeleted() {
	for id, p := range s.stored.posts {
		if !p.Deleted.IsZero() {
			s.Fatalf("post %d is in the topic, and stored as deleted", id)
		}
	}
}

func (s *simulation) checkNoDieChanged() {
	// An action that was deleted when its round was approved took its unpublished
	// dice with it. After an undo, a repost in its slot rolls on the next key.
	lapsed := map[string]bool{}
	for _, d := range s.stored.drafts {
		for _, ruling := range d.Reply.Verdict.Rulings {
			slot := "the slot " + ruling.Source
			if lapsed[ruling.Source] {
				if slot += " of post " + ruling.Post; s.faces[slot] == nil {
					s.tally.add("players: repost in the slot of a deleted action, after an undo")
				}
			}
			for _, roll := range ruling.Rolls {
				for _, subject := range []string{slot, "post " + ruling.Post} {
					if first, seen := s.faces[subject]; seen && !slices.Equal(first, roll.Faces) {
						s.Fatalf("the dice of %s were %v, and are %v in draft %d", subject, first, roll.Faces, d.ID)
					}
					s.faces[subject] = roll.Faces
				}
			}
		}
		for _, entry := range d.Work.Entries {
			lapsed[entry.Source] = lapsed[entry.Source] || entry.Gone && d.Undone
		}
	}
}

// rulings lists the actions of the drafts that have one of the statuses.
func (s *simulation) rulings(statuses ...storage.Status) (rulings []game.Ruling) {
	for _, d := range s.stored.withStatus(statuses...) {
		rulings = append(rulings, d.Reply.Verdict.Rulings...)
	}
	return slices.DeleteFunc(rulings, func(r game.Ruling) bool { return r.Post == "" })
}

func (s *simulation) checkNothingIsRuledTwice() {
	ruled := map[string]bool{}
	for _, ruling := range s.rulings(storage.DraftOpen, storage.DraftApproved, storage.DraftPosted) {
		if ruled[ruling.Post] {
			s.Fatalf("the action of post %s is ruled twice", ruling.Post)
		}
		ruled[ruling.Post] = true
	}
}

type part struct {
	mark   string
	number int
}

// replies counts each part of each reply in the topic.
func (s *simulation) replies() map[part]int {
	counts := map[part]int{}
	for _, p := range s.forum.Posts(1) {
		for _, mark := range stamp.Marks(post.FromBBCode(p.BBCode).OwnText()) {
			counts[part{mark.ID, max(1, mark.Part)}]++
		}
	}
	return counts
}

func (s *simulation) checkNothingIsPostedTwice() {
	replies := s.replies()
	for part, times := range replies {
		if times > 1 {
			s.Fatalf("part %d of reply %s is in the topic %d times", part.number, part.mark, times)
		}
	}
	for _, d := range s.stored.drafts {
		there, decided := replies[part{d.Mark, 1}] > 0, d.Status == storage.DraftApproved || d.Status == storage.DraftPosted
		if d.Status == storage.DraftPosted && !there || there && !decided && !d.Undone || s.approved[d.ID] && !decided {
			s.Fatalf("draft %d is %s; in the topic: %v, approval acknowledged: %v", d.ID, d.Status, there, s.approved[d.ID])
		}
	}
}

// sheets are values by actor and key.
type sheets map[[2]string]int

func (s sheets) equal(other sheets) bool {
	for _, each := range []sheets{s, other} {
		maps.DeleteFunc(each, func(_ [2]string, value int) bool { return value == 0 })
	}
	return maps.Equal(s, other)
}

// checkLedger adds the ledger up, and returns that if it is what the approved dice come to.
func (s *simulation) checkLedger() sheets {
	replayed, rolled := sheets{}, sheets{}
	for _, entry := range s.stored.ledger {
		for _, effect := range entry.Effects {
			replayed[[2]string{effect.Actor, effect.Key}] += effect.Delta
		}
	}
	for _, ruling := range s.rulings(storage.DraftApproved, storage.DraftPosted) {
		rolled[[2]string{ruling.Actor, "deeds"}]++
		for _, face := range ruling.Rolls[0].Faces {
			rolled[[2]string{ruling.Actor, "score"}] += face
		}
	}
	if !replayed.equal(rolled) {
		s.Fatalf("the ledger replays to %v, and the approved dice come to %v", replayed, rolled)
	}
	return replayed
}

// checkEnding checks what must hold once the forum is well and everything is approved.
func (s *simulation) checkEnding() {
	rulings := s.rulings(storage.DraftPosted)
	for _, p := range s.forum.Posts(1) {
		if _, held := s.stored.posts[p.ID]; !held {
			s.Fatalf("post %d is lost", p.ID)
		}
		if slices.Contains(s.standing, p.ID) && !slices.ContainsFunc(rulings, func(r game.Ruling) bool { return r.Post == strconv.Itoa(p.ID) }) {
			s.Fatalf("the action of post %d was never answered", p.ID)
		}
	}
	s.checkCast()
	s.run("verify", s.url+localforum.TopicPath(1))

	// Only a reread shows an edit to an old post.
	s.run("sync", "--full")
	s.look()
	s.wantPosts(len(s.forum.Posts(1)))
	for _, p := range s.forum.Posts(1) {
		_, words, _ := strings.Cut(p.BBCode, dig)
		if held := s.stored.posts[p.ID].Body.PlainText(); !strings.Contains(held, words) {
			s.Fatalf("post %d says %q, and is stored as %q", p.ID, p.BBCode, held)
		}
	}
	s.run("backup", "checked.db") // which checks the file's integrity
	for part := range s.replies() {
		s.tally.add(map[bool]string{true: "result: replies posted", false: "result: further parts of split replies"}[part.number == 1])
	}
	for range rulings {
		s.tally.add("result: actions answered")
	}
}

func (s *simulation) checkCast() {
	type cast struct {
		Actors map[string]struct{ Values map[string]int }
	}
	shown := sheets{}
	for name, actor := range asJSON[cast](s.machine, "cast", "export", "Курган", "--episode", "1").Actors {
		for key, value := range actor.Values {
			shown[[2]string{name, key}] = value
		}
	}
	if replayed := s.checkLedger(); !shown.equal(replayed) || len(shown) == 0 {
		s.Fatalf("the cast is %v, and the ledger replays to %v", shown, replayed)
	}
}
