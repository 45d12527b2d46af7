package endtoend

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/verify"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/publicjson"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// stored is the database as a step of the simulation left it.
type stored struct {
	// episodes are those that are not in the bin.
	episodes map[int64]storage.Episode
	bin      []storage.Binned
	drafts   []storage.Draft
	ledger   []storage.LedgerEntry
	// mistaken are the drafts for whose reply the GM has taken an opening post.
	mistaken map[int64]bool
	// posts are those on the forum that it holds, and counts says how many each episode takes to be there.
	posts  map[heldPost]storage.Post
	counts map[int64]int
}

// heldPost is an episode's copy of a post, by the forum's id.
type heldPost struct {
	episode int64
	post    int
}

func (s stored) of(e *episode, statuses ...storage.Status) []storage.Draft {
	return slices.DeleteFunc(s.withStatus(statuses...), func(d storage.Draft) bool { return d.Episode != e.id })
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
	s.stored = stored{
		episodes: map[int64]storage.Episode{}, mistaken: map[int64]bool{}, posts: map[heldPost]storage.Post{}, counts: map[int64]int{},
	}
	s.transact(func(tx *storage.Tx) (err error) {
		for _, e := range s.episodes {
			s.readEpisode(tx, e)
		}
		s.stored.bin, err = tx.Bin()
		return err
	})
	s.checkNoPostIsTakenForDeleted()
	s.checkNothingIsRuledTwice()
	s.checkNoDieChanged()
	s.checkNothingIsPostedTwice()
	s.checkLedger()
}

func (s *simulation) readEpisode(tx *storage.Tx, e *episode) {
	if watched, err := tx.Episode(e.id); err == nil {
		s.stored.episodes[e.id] = watched
	}
	must(s, tx.EachDraftRecord(e.id, func(d storage.DraftRecord) error {
		s.stored.drafts = append(s.stored.drafts, d.Draft)
		s.stored.mistaken[d.ID] = slices.ContainsFunc(d.Posts, func(p storage.ReplyPost) bool { return p.Post == strconv.Itoa(e.opening) })
		return nil
	}))
	held := map[string]storage.Post{}
	must(s, tx.EachPostRecord(e.id, math.MinInt64, math.MaxInt64, func(p storage.PostRecord) error {
		if held[p.ID] = p.Post; p.Deleted.IsZero() {
			s.stored.counts[e.id]++
		}
		return nil
	}))
	for _, topic := range e.topics() {
		for _, p := range s.forum.Posts(topic) {
			if copied, ok := held[e.postID(topic, p.ID)]; ok {
				s.stored.posts[heldPost{e.id, p.ID}] = copied
			}
		}
	}
	ledger, err := tx.Ledger(e.id)
	must(s, err)
	s.stored.ledger = append(s.stored.ledger, ledger...)
}

func (s *simulation) posts(topics ...int) (posts []localforum.Post) {
	for _, topic := range topics {
		posts = append(posts, s.forum.Posts(topic)...)
	}
	return posts
}

func (s *simulation) checkNoPostIsTakenForDeleted() {
	for id, p := range s.stored.posts {
		if !p.Deleted.IsZero() {
			s.Fatalf("post %d is on the forum, and stored as deleted in episode %d", id.post, id.episode)
		}
	}
}

func (s *simulation) checkNoDieChanged() {
	for _, d := range s.stored.drafts {
		for _, ruling := range d.Reply.Verdict.Rulings {
			for _, roll := range ruling.Rolls {
				for _, subject := range []string{"the slot " + ruling.Source, "post " + ruling.Post} {
					if s.placed[ruling.Post] {
						subject += " in episode " + number(d.Episode)
					}
					if first, seen := s.faces[subject]; seen && !slices.Equal(first, roll.Faces) {
						s.Fatalf("the dice of %s were %v, and are %v in draft %d:\n%s", subject, first, roll.Faces, d.ID, s.history())
					}
					s.faces[subject] = roll.Faces
				}
			}
		}
	}
}

// history tells what each draft has rolled, and on which key.
func (s *simulation) history() string {
	var text strings.Builder
	for _, d := range s.stored.drafts {
		fmt.Fprintf(&text, "draft %d of episode %d, %s, undone: %v\n", d.ID, d.Episode, d.Status, d.Undone)
		for _, r := range d.Reply.Verdict.Rulings {
			for _, roll := range r.Rolls {
				fmt.Fprintf(&text, "\tpost %s as %s on key %d: %v\n", r.Post, r.Source, roll.Round, roll.Faces)
			}
		}
	}
	return text.String()
}

// rulingsOf lists the players' actions in some drafts.
func rulingsOf(drafts []storage.Draft) (rulings []game.Ruling) {
	for _, d := range drafts {
		rulings = append(rulings, d.Reply.Verdict.Rulings...)
	}
	return slices.DeleteFunc(rulings, func(r game.Ruling) bool { return r.Post == "" })
}

func (s *simulation) checkNothingIsRuledTwice() {
	ruled := map[string]bool{}
	for _, ruling := range rulingsOf(s.stored.withStatus(storage.DraftOpen, storage.DraftApproved, storage.DraftPosted)) {
		if ruled[ruling.Post] {
			s.Fatalf("the action of post %s is ruled twice", ruling.Post)
		}
		if strings.HasSuffix(ruling.Post, "-t"+strconv.Itoa(s.talkTopic)) {
			s.Fatalf("post %s of the talk topic is ruled", ruling.Post)
		}
		ruled[ruling.Post] = true
	}
}

type part struct {
	mark   string
	number int
}

// replies counts each part of each reply in the story topics.
func (s *simulation) replies() map[part]int {
	counts := map[part]int{}
	for _, p := range s.posts(slices.Concat(s.episodes[0].story, s.episodes[1].story)...) {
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
		takenForPosted := d.Status == storage.DraftPosted && !there && !s.stored.mistaken[d.ID]
		if takenForPosted || there && !decided && !d.Undone || s.approved[d.ID] && !decided {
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

// checkLedger adds up the approvals and their undoing, and returns that if it is what the approved dice come to.
func (s *simulation) checkLedger() sheets {
	replayed, rolled, revoked := sheets{}, sheets{}, map[string]bool{}
	for _, entry := range s.stored.ledger {
		if entry.Kind == storage.Adjustment {
			continue // a reopening allows for what the sheets were given at closing; checkCast sees that it comes out even
		}
		for _, effect := range entry.Effects {
			replayed[[2]string{effect.Actor, effect.Key}] += effect.Delta
		}
	}
	standing := s.stored.withStatus(storage.DraftApproved, storage.DraftPosted)
	for _, d := range standing {
		for _, amendment := range d.Reply.Amendments {
			revoked[amendment.Source] = revoked[amendment.Source] || amendment.Revokes
		}
	}
	for _, ruling := range rulingsOf(standing) {
		if revoked[ruling.Source] {
			continue
		}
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
	answered := map[string]bool{}
	for _, ruling := range rulingsOf(s.stored.withStatus(storage.DraftPosted)) {
		answered[ruling.Post] = true
		s.tally.add("result: actions answered")
	}
	for _, e := range s.episodes {
		for _, p := range s.posts(e.topics()...) {
			held, ok := s.stored.posts[heldPost{e.id, p.ID}]
			if !ok {
				s.Fatalf("post %d is lost to episode %d", p.ID, e.id)
			}
			if slices.Contains(s.standing, p.ID) && held.Topic != strconv.Itoa(s.talkTopic) && !answered[held.ID] {
				s.Fatalf("the action of post %s was never answered: %+v\n%s", held.ID, held, s.history())
			}
		}
		s.checkVerifies(e)
	}
	s.checkCast()

	// Only a reread shows an edit to an old post.
	s.run("sync", "--full")
	s.look()
	for _, e := range s.episodes {
		posts := s.posts(e.topics()...)
		if s.stored.counts[e.id] != len(posts) {
			s.Fatalf("episode %d has %d posts, and %d are stored", e.id, len(posts), s.stored.counts[e.id])
		}
		for _, p := range posts {
			_, words, _ := strings.Cut(p.BBCode, dig)
			if held := s.stored.posts[heldPost{e.id, p.ID}].Body.PlainText(); !strings.Contains(held, words) {
				s.Fatalf("post %d says %q, and is stored as %q", p.ID, p.BBCode, held)
			}
		}
	}
	s.run("backup", "checked.db") // which checks the file's integrity
	for part := range s.replies() {
		s.tally.add(map[bool]string{true: "result: replies posted", false: "result: further parts of split replies"}[part.number == 1])
	}
}

// checkVerifies has every roll of the posted replies verified in three ways: as the GM would, as a player would, and from an archive.
func (s *simulation) checkVerifies(e *episode) {
	rulings := rulingsOf(s.stored.of(e, storage.DraftPosted))
	if len(rulings) == 0 {
		return
	}
	var addresses []string
	for _, topic := range e.topics() {
		addresses = append(addresses, s.address(topic))
	}
	s.run("archive", number(e.id), "--out", "episode.json")
	for _, source := range [][]string{{"--episode", number(e.id)}, addresses, {"episode.json"}} {
		report := asJSON[publicjson.Verification](s.machine, append([]string{"verify"}, source...)...)
		for _, ruling := range rulings {
			roll := ruling.Rolls[0]
			if !slices.ContainsFunc(report.Rolls, func(r publicjson.CheckedRoll) bool {
				return r.Label == roll.Label && r.Status == verify.Verified && slices.Equal(r.Faces, roll.Faces)
			}) {
				s.Fatalf("verify %v does not pass %+v:\n%s", source, roll, s.run(append([]string{"verify"}, source...)...))
			}
		}
	}
}

// checkCast leaves out an actor who has acted in both episodes, since what one carries into the sheets then shows in the other.
func (s *simulation) checkCast() {
	type cast struct {
		Actors map[string]struct{ Values map[string]int }
	}
	actedIn := map[string]map[int64]bool{}
	for _, entry := range s.stored.ledger {
		for _, effect := range entry.Effects {
			if actedIn[effect.Actor] == nil {
				actedIn[effect.Actor] = map[int64]bool{}
			}
			actedIn[effect.Actor][entry.Episode] = true
		}
	}
	shown, replayed := sheets{}, s.checkLedger()
	maps.DeleteFunc(replayed, func(key [2]string, _ int) bool { return len(actedIn[key[0]]) > 1 })
	for _, e := range s.episodes {
		for name, actor := range asJSON[cast](s.machine, "cast", "export", campaign, "--episode", number(e.id)).Actors {
			if len(actedIn[name]) == 1 && actedIn[name][e.id] {
				s.tally.add("result: sheets that match the ledger")
				shown[[2]string{name, "deeds"}], shown[[2]string{name, "score"}] = actor.Values["deeds"], actor.Values["score"]
			}
		}
	}
	if !shown.equal(replayed) {
		s.Fatalf("the cast is %v, and the ledger replays to %v", shown, replayed)
	}
}
