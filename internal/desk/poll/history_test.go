package poll

import (
	"context"
	"flag"
	"math"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"arbiter/ingest/forum"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/storage"
)

var histories = flag.Uint64("histories", 12, "how many histories TestRandomHistories plays")

// Whatever happens between and during polls, no standing post is called deleted,
// and calm polls bring the store into step.
func TestRandomHistories(t *testing.T) {
	for seed := range *histories {
		dice := rand.New(rand.NewPCG(seed, 1))
		r := newRig(t, 1+dice.IntN(40))
		r.PostsPerPage, r.RepeatOpening = 3+dice.IntN(4), seed%4 == 0
		r.poll(Options{})
		change := func() {
			if posts := r.Posts(1); dice.IntN(2) == 0 && len(posts) > 1 {
				r.DeletePost(posts[dice.IntN(len(posts))].ID)
			} else {
				r.add(1 + dice.IntN(4))
			}
		}
		for range 10 {
			for range dice.IntN(5) {
				change()
			}
			var turn sync.Mutex
			r.SetFault(func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
				turn.Lock()
				defer turn.Unlock()
				switch dice.IntN(12) {
				case 0:
					localforum.LoginWall(w, req, serve)
					return
				case 1:
					localforum.CutOff(w, req, serve)
					return
				case 2, 3:
					change()
				}
				serve.ServeHTTP(w, req)
			})
			_, _ = r.try(Options{Full: dice.IntN(8) == 0})
			r.SetFault(nil)
			for _, p := range r.Posts(1) {
				marks := get(t, r.Store, func(tx *storage.Tx) ([]storage.PostMark, error) { return tx.PostMarks(1, []string{strconv.Itoa(p.ID)}) })
				if len(marks) == 1 && marks[0].Deleted {
					t.Fatalf("seed %d: post %d stands, and is marked deleted", seed, p.ID)
				}
			}
		}
		r.settle(Options{})
		stored := liveIDs(t, r.Store)
		if lost := slices.DeleteFunc(r.forumIDs(), func(id string) bool { return slices.Contains(stored, id) }); len(lost) > 0 {
			t.Fatalf("seed %d: lost %s", seed, strings.Join(lost, " "))
		}
		r.settle(Options{Full: true})
		r.inStep()
	}
}

// settle polls, and confirms the deletions if they have piled up.
func (r *rig) settle(options Options) {
	r.t.Helper()
	_, err := r.try(options)
	if msg.Is(err, "poll.vanished") {
		err = r.confirm()
	}
	must(r.t, err)
}

// A first read that begins at the end is stopped at every step, while posts come and go. Positions
// never change, no history gets into the tail, and the topic ends up whole and in order.
func TestAHistoryArrivesWholeThroughStops(t *testing.T) {
	leaps := 0
	for seed := range *histories {
		dice := rand.New(rand.NewPCG(seed, 2))
		r := newRig(t, 30+dice.IntN(30))
		r.PostsPerPage, r.RepeatOpening = 3, seed%4 == 0
		begins := strconv.Itoa(r.AddPost(1, "Мастер", "Ваш ход."))
		r.add(dice.IntN(8))
		if seed%3 == 0 { // a read in order was left half done
			r.poll(Options{OnPage: func(p *forum.Page) bool { return p.Number < 2 }})
		}
		options := Options{BeginsAt: func(_ *storage.Tx, _ int64, p post.Post) (bool, error) { return p.ID == begins, nil }}
		positions, deletions := map[string]int64{}, dice.IntN(4)
		for step := 0; !r.episode().ReadWhole; step++ {
			if step > 300 {
				t.Fatalf("seed %d: never whole: %s", seed, r.episode().Error.EN)
			}
			ctx, stop := context.WithCancel(t.Context())
			var turn sync.Mutex
			requests, over := 1+step%12, false
			r.SetFault(func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
				turn.Lock()
				defer turn.Unlock()
				switch posts := r.Posts(1); {
				case over:
				case dice.IntN(15) == 0:
					r.add(1)
				case deletions > 0 && dice.IntN(12) == 0:
					r.DeletePost(posts[dice.IntN(len(posts))].ID)
					deletions--
				}
				if requests--; requests < 0 {
					stop()
				}
				serve.ServeHTTP(w, req)
			})
			options.SkipHistory = step%5 == 0
			_, _ = r.Topic(ctx, 1, options)
			stop()
			turn.Lock()
			over = true
			turn.Unlock()
			for _, mark := range get(t, r.Store, func(tx *storage.Tx) ([]storage.PostMark, error) {
				return tx.PostMarksBetween(1, 0, math.MaxInt64, math.MaxInt32)
			}) {
				if was, known := positions[mark.ID]; known && was != mark.Position {
					t.Fatalf("seed %d: post %s has moved", seed, mark.ID)
				}
				positions[mark.ID] = mark.Position
			}
		}
		r.SetFault(nil)
		r.poll(Options{})
		r.poll(Options{})
		t.Log("seed", seed)
		r.inStep()
		if positions[begins] > 1<<40 {
			leaps++
		}
	}
	if 2*leaps < int(*histories) {
		t.Errorf("only %d reads began at the end", leaps)
	}
}
