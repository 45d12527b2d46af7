package desk

import (
	"fmt"
	"testing"

	"arbiter/internal/desk/pass"
)

// BenchmarkPoll is a pass over one topic with an open draft, at three lengths.
func BenchmarkPoll(b *testing.B) {
	for _, posts := range []int{100, 10000, 100000} {
		b.Run(fmt.Sprint(posts, "-posts"), func(b *testing.B) {
			d, s := newDesk(b), newSite(b, 1)
			for range posts - 5 {
				s.AddPost(1, "Мастер", "Время идёт.")
			}
			s.AddPost(1, "Игрок", "[бросок]2d6[/бросок]")
			follow(b, d, s.topic(1))
			syncAll(b, d, pass.Options{})
			s.Requests()
			for b.Loop() {
				syncAll(b, d, pass.Options{})
			}
			b.ReportMetric(float64(len(s.Requests()))/float64(b.N), "requests/op")
		})
	}
}
