package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"arbiter/internal/desk/moderate"
	"arbiter/internal/post"
	"arbiter/storage"
)

const (
	benchEpisodes = 50
	benchPosts    = 100_000
	benchRound    = 8
)

// BenchmarkPages times the queue and the review page, with 100,000 posts stored in
// 50 episodes that each have an answered round and an open one of eight posts.
// The last cases are the queue before the first pass after an upgrade, and when all episodes keep rounds or strict turns.
func BenchmarkPages(b *testing.B) {
	s := emptySite(b, Options{Demo: true})

	var games []table
	for i := range benchEpisodes {
		games = append(games, s.addGame(fmt.Sprint("Episode ", i), "Keeper"))
	}
	playRound := func() {
		for _, g := range games {
			for range benchRound / 2 {
				s.forum.AddPost(g.topic, "Jay", benchProse+seize)
				s.forum.AddPost(g.topic, "Flint", benchProse+lookAround)
			}
		}
		s.sync()
	}
	playRound()
	for i := range games {
		s.get(draftPath(int64(i + 1))).press("#approve").want(http.StatusOK)
	}
	playRound()
	for i := range games {
		storeHistory(b, s, int64(i+1), benchProse)
		must(b, s.desk.Drafts.Refresh(b.Context(), int64(i+1))) // as a pass does after storing posts
	}

	b.Run("queue", func(b *testing.B) { timePage(b, s, func(int) string { return "/" }) })
	b.Run("story", func(b *testing.B) {
		timePage(b, s, func(i int) string { return fmt.Sprint("/episodes/1?before=", -i%1000) })
	})
	b.Run("review", func(b *testing.B) {
		timePage(b, s, func(i int) string { return draftPath(int64(benchEpisodes + 1 + i%benchEpisodes)) })
	})
	b.Run("outdated", func(b *testing.B) {
		timePage(b, s, func(int) string {
			must(b, s.desk.Store.Write(b.Context(), func(tx *storage.Tx) (err error) {
				for i := range games {
					err = errors.Join(err, tx.SaveOutline(int64(i+1), "another version's", nil))
				}
				return err
			}))
			return "/"
		})
	})
	b.Run("paced", func(b *testing.B) {
		for i := range games {
			plan := moderate.Plan{Pace: storage.Rounds, Hours: 48}
			if i%2 == 0 {
				plan.Pace, plan.Order = storage.Turns, []string{"Jay", "Flint"}
			}
			must(b, s.desk.Moderation.Pace(b.Context(), int64(i+1), "Keeper", func(p *moderate.Plan) { *p = plan }))
			must(b, s.desk.Queue.Keep(b.Context(), int64(i+1)))
		}
		timePage(b, s, func(int) string { return "/" })
	})
}

// storeHistory puts old posts before those that the forum shows.
func storeHistory(b *testing.B, s *site, episode int64, text string) {
	posts := make([]*storage.Post, benchPosts/benchEpisodes)
	for i := range posts {
		posts[i] = &storage.Post{Episode: episode, Position: int64(i - len(posts)),
			Post: post.Post{ID: "old" + strconv.Itoa(i), Author: []string{"Jay", "Flint"}[i%2], AuthorID: strconv.Itoa(2 + i%2), Body: post.FromBBCode(text)}}
	}
	must(b, s.desk.Store.Write(b.Context(), func(tx *storage.Tx) error {
		if err := tx.SavePosts(posts...); err != nil {
			return err
		}
		return tx.ClearDirtyBefore(episode, 0)
	}))
}

func timePage(b *testing.B, s *site, path func(int) string) {
	var times []time.Duration
	for b.Loop() {
		request, response := httptest.NewRequest(http.MethodGet, s.url+path(len(times)), nil), httptest.NewRecorder()
		request.RemoteAddr = "127.0.0.1:1"
		began := time.Now()
		s.server.ServeHTTP(response, request)
		times = append(times, time.Since(began))
		if body := response.Body.String(); response.Code != http.StatusOK || !strings.Contains(body, "Flint") || strings.Contains(body, `id="decided"`) {
			b.Fatalf("%s: status %d", request.URL, response.Code)
		}
	}
	reportP95(b, times)
}
