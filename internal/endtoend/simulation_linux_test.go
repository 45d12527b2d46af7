package endtoend

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"arbiter/storage"
)

var (
	kills     = flag.Int("kills", 16, "how many times the simulation kills the program")
	firstSeed = flag.Uint64("seed", 1, "the seed of the simulation's first game")
)

const killsPerGame = 100

// tally counts what happened, to show where the kills landed.
type tally struct {
	mu     sync.Mutex
	counts map[string]int
}

func (t *tally) add(what string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[what]++
}

// TestSimulation plays on a failing forum while the program is killed. The seed
// fixes the odds of what people and the forum do; the scheduler has its say in where a kill lands.
func TestSimulation(t *testing.T) {
	t.Parallel()
	seen := &tally{counts: map[string]int{}}
	t.Cleanup(func() {
		for _, what := range slices.Sorted(maps.Keys(seen.counts)) {
			t.Logf("%6d  %s", seen.counts[what], what)
		}
	})
	for game := 0; game*killsPerGame < *kills; game++ {
		seed := *firstSeed + uint64(game)
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			s := newSimulation(t, seed, seen)
			for s.killed < min(killsPerGame, *kills-game*killsPerGame) {
				s.step()
			}
			s.settle()
		})
	}
}

type simulation struct {
	table
	dice    *rand.Rand
	weather *weather
	tally   *tally
	killed  int
	// writing is how long each command held its transaction when it was last spared. Kills are spread over as long.
	writing              map[string]time.Duration
	episodes             []*episode
	diceTopic, talkTopic int
	// placed are the posts of the dice topic about which the GM has had a say.
	placed map[string]bool
	// standing are the players' posts that are still in the topic. The weather's lock guards them.
	standing []int
	written  int
	// faces are the dice first seen for each roll, and approved the drafts whose approval was acknowledged.
	faces    map[string][]int
	approved map[int64]bool
	stored   stored
}

func newSimulation(t *testing.T, seed uint64, seen *tally) *simulation {
	s := &simulation{
		table: newTable(t), dice: rand.New(rand.NewPCG(seed, 1)), tally: seen,
		faces: map[string][]int{}, approved: map[int64]bool{}, writing: map[string]time.Duration{}, placed: map[string]bool{},
	}
	s.weather = &weather{dice: rand.New(rand.NewPCG(seed, 2)), tally: seen}
	s.weather.meddle = func() { s.play(s.weather.dice) }
	s.forum.PostsPerPage = 6
	s.configure(fmt.Sprintf("schedule = '1s'\n[[forum]]\nurl = '%s/'\nusername = 'Arbiter'\npassword_env = 'FORUM_PASSWORD'\npublish = true\nmax_reply = 1000\n", s.url))
	s.begin()
	s.forum.SetFault(s.weather.blow)
	return s
}

// play is one thing that a player does.
func (s *simulation) play(dice *rand.Rand) {
	s.written++
	text := fmt.Sprintf("[действие]Копать[/действие] Яма %d, и всё глубже.", s.written)
	// Mostly the last few posts, which the open draft holds.
	i := len(s.standing) - 1 - dice.IntN([]int{3, 3, 3, 30}[dice.IntN(4)])
	switch roll := dice.IntN(10); {
	case roll < 2 && i >= 0:
		s.tally.add("players: edit")
		s.forum.EditPost(s.standing[i], text)
	case roll == 2 && i >= 0:
		s.tally.add("players: delete")
		s.forum.DeletePost(s.standing[i])
		s.standing = slices.Delete(s.standing, i, i+1)
	default:
		e := s.episodes[dice.IntN(2)]
		place := []string{"story", "story", "story", "story", "dice", "dice", "talk"}[dice.IntN(7)]
		topic := map[string]int{"story": e.current(), "dice": s.diceTopic, "talk": s.talkTopic}[place]
		s.tally.add("players: post in a " + place + " topic")
		s.standing = append(s.standing, s.forum.AddPost(topic, e.players[dice.IntN(2)], text))
	}
}

func (s *simulation) step() {
	e := s.episodes[s.dice.IntN(2)]
	s.weather.with(func() {
		for range s.dice.IntN(3) {
			s.play(s.dice)
		}
		s.continueStory(e)
	})
	open, unposted := s.stored.of(e, storage.DraftOpen), s.stored.of(e, storage.DraftApproved)
	mistake, remedy := s.remedy(e)
	chore := s.chore(e)
	switch roll := s.dice.IntN(20); {
	case remedy != nil && roll < 15:
		s.takeBack(mistake, remedy)
	case remedy != nil:
		s.pass("sync", len(unposted) > 0)
	case chore != nil && s.dice.IntN(2) == 0:
		s.attempt(s.noteChore(chore), chore...)
	case roll < 12 && len(open) > 0 && len(unposted) == 0, roll < 2 && len(open) > 0:
		s.decide("approve", open[0], "--accept-changes")
	case roll == 15 && len(open) > 0:
		s.decide("reject", open[0])
	case roll > 15:
		s.blunder(e)
	default:
		s.pass([]string{"serve", "sync", "sync"}[s.dice.IntN(3)], len(s.stored.withStatus(storage.DraftApproved)) > 0)
	}
	s.look()
	s.announceKeys(e)
	if s.dice.IntN(2) == 0 {
		s.letTimePass()
	}
}

// checkExit lets a command fail on the forum's account, and on no other.
func (s *simulation) checkExit(p *process) {
	code, said := p.code(), p.said()
	if code > 1 || strings.Contains(said, "panic") || strings.Contains(said, "arbiter.db") && code == 1 {
		s.Fatalf("%v exited with %d:\n%s", p.Args[1:], code, said)
	}
}

// letTimePass lets the forum finish its work, and moves each sending minutes into
// the past. Then the GM looks at the topic for any reply that Arbiter has asked about.
func (s *simulation) letTimePass() {
	s.weather.with(func() {
		for _, store := range s.weather.late {
			store()
		}
		s.weather.late = nil
	})
	var asked []string
	s.transact(func(tx *storage.Tx) error {
		for _, d := range s.stored.withStatus(storage.DraftApproved) {
			sending, err := tx.Sending(d.ID)
			must(s, err)
			e, watched := s.stored.episodes[d.Episode]
			switch missing := s.replies()[part{d.Mark, sending.Part}] == 0; {
			case !watched || !e.Closed.IsZero() || s.stored.mistaken[d.ID]:
			case sending.ByHand, sending.Stage == storage.Stopped && missing:
				asked = append(asked, number(d.ID))
			case sending.Stage == storage.InFlight:
				sending.Sent = sending.Sent.Add(-5 * time.Minute)
				must(s, tx.SaveSending(d.ID, sending))
			}
		}
		return nil
	})
	for _, id := range asked {
		s.tally.add("GM: is asked about a reply, and has it sent")
		s.run("publish", "send", id)
	}
}

// settle ends the game in fair weather, with no help from a full reread.
func (s *simulation) settle() {
	s.weather.with(func() { s.weather.calm = true })
	for _, e := range s.episodes {
		for _, remedy := s.remedy(e); remedy != nil; _, remedy = s.remedy(e) {
			s.run(remedy...)
			s.look()
		}
		s.announceKeys(e)
	}
	var last *process
	for range 12 {
		s.letTimePass()
		last = s.start("", "sync")
		s.checkExit(last)
		s.look()
		if s.doChores() {
			continue
		}
		for _, d := range s.stored.withStatus(storage.DraftOpen) {
			if len(d.Work.Entries) > 0 {
				s.run("drafts", "approve", number(d.ID), "--accept-changes")
				s.look()
			}
		}
		if last.code() == 0 && len(s.stored.withStatus(storage.DraftApproved)) == 0 {
			s.checkEnding()
			return
		}
	}
	s.Fatalf("the game does not settle:\n%s%s", last.said(), s.run("publish", "list"))
}

func (s *simulation) doChores() (some bool) {
	for _, e := range s.episodes {
		for chore := s.chore(e); chore != nil; chore = s.chore(e) {
			s.noteChore(chore)
			s.run(chore...)
			s.look()
			some = true
		}
	}
	return some
}
