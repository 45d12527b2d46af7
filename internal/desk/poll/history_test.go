package poll

import (
	"flag"
	"math/rand/v2"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"arbiter/internal/demo/localforum"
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
		r.poll(Options{})
		stored := liveIDs(t, r.Store)
		if lost := slices.DeleteFunc(r.forumIDs(), func(id string) bool { return slices.Contains(stored, id) }); len(lost) > 0 {
			t.Fatalf("seed %d: lost %s", seed, strings.Join(lost, " "))
		}
		r.poll(Options{Full: true})
		r.inStep()
	}
}
