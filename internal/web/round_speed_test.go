package web

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"arbiter/storage"
)

var benchProse = strings.Repeat("Орра перебегает двор, пока дозорный смотрит на дорогу. ", 25)

// BenchmarkTags times the sync of one account's tags, ten to a post.
func BenchmarkTags(b *testing.B) {
	for name, tag := range map[string]string{"rolls": "[roll]2d6+%d[/roll]", "actions": "Step %d. [action]act under pressure[/action]"} {
		for _, tags := range []int{400, 4000} {
			b.Run(fmt.Sprint(tags, "-", name), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					g := newTable(b)
					for n := range tags / 10 {
						var text string
						for i := range 10 {
							text += fmt.Sprintf(tag, n*10+i)
						}
						g.forum.AddPost(g.topic, "Flint", text)
					}
					b.StartTimer()
					g.sync()
					b.StopTimer()
					if ruled := len(g.stored().Reply.Verdict.Rulings); ruled != tags {
						b.Fatalf("%d rulings", ruled)
					}
					b.StartTimer()
				}
			})
		}
	}
}

// BenchmarkWriteLock reports the longest that the write lock is held while a round of 1,000 posts is handled.
func BenchmarkWriteLock(b *testing.B) {
	longest := map[string]time.Duration{}
	for b.Loop() {
		g := newTable(b)
		for range 500 {
			g.forum.AddPost(g.topic, "Jay", benchProse+seize)
			g.forum.AddPost(g.topic, "Flint", benchProse+lookAround)
		}
		var page answer
		for _, step := range []struct {
			name string
			do   func()
		}{
			{"sync", g.sync},
			{"correct", func() { page = g.review().press(first + " [name=outcome][value=miss]").want(http.StatusOK) }},
			{"narrate", func() { page = page.press("#save", "opening", "Dusk.").want(http.StatusOK) }},
			{"approve", func() { page = page.press("#approve").want(http.StatusOK) }},
			{"undo", func() { page.press("#undo").want(http.StatusOK) }},
		} {
			longest[step.name] = max(longest[step.name], longestLock(b, g.desk.Store, step.do))
		}
	}
	for name, wait := range longest {
		b.ReportMetric(wait.Seconds()*1000, name+"-ms")
	}
}

// longestLock tries for the write lock every millisecond while work runs, as another process would.
func longestLock(b *testing.B, store *storage.Store, work func()) time.Duration {
	db, err := sql.Open("sqlite", store.Path())
	must(b, err)
	defer func() { must(b, db.Close()) }()
	working, stop := context.WithCancel(b.Context())
	defer stop()
	result := make(chan time.Duration, 1)
	go func() {
		var longest time.Duration
		for free := time.Now(); working.Err() == nil; time.Sleep(time.Millisecond) {
			if _, err := db.ExecContext(b.Context(), "BEGIN IMMEDIATE; ROLLBACK"); err == nil {
				free = time.Now()
			}
			longest = max(longest, time.Since(free))
		}
		result <- longest
	}()
	work()
	stop()
	return <-result
}

// BenchmarkCorrection times a correction in a round of eight posts: on the server, from the
// request to the new page's last byte, and in Chromium, from the click to the changed page.
func BenchmarkCorrection(b *testing.B) {
	g := newTable(b)
	for range benchRound / 2 {
		g.forum.AddPost(g.topic, "Jay", benchProse+seize)
		g.forum.AddPost(g.topic, "Flint", benchProse+"[action]act under pressure[/action]")
	}
	g.sync()
	button := func(n int) string { return first + " [name=outcome][value=" + []string{"miss", "partial"}[n%2] + "]" }
	b.Run("server", func(b *testing.B) {
		var times []time.Duration
		for page := g.review(); b.Loop(); page.want(http.StatusOK) {
			began := time.Now()
			page = page.press(button(len(times)))
			times = append(times, time.Since(began))
		}
		reportP95(b, times)
	})
	b.Run("chromium", func(b *testing.B) {
		site := *g.site
		site.t = b
		tab := site.browse()
		tab.open("/drafts/1")
		var times []time.Duration
		for b.Loop() {
			time.Sleep(250 * time.Millisecond) // the last page is painted, as it is before a GM clicks
			tab.until(fmt.Sprintf(timeClick, button(len(times))))
			tab.until(fmt.Sprintf(`took && document.querySelector(%q).ariaPressed == "true"`, button(len(times))))
			took, err := chromedp.Run(tab.ctx, chromedp.Evaluate[float64](`took`))
			must(b, err)
			times = append(times, time.Duration(took*float64(time.Millisecond)))
		}
		reportP95(b, times)
	})
}

// timeClick presses a button, and sets took once the page has changed and is laid out.
const timeClick = `(() => {
	const began = performance.now(), page = document.querySelector("div[data-live]");
	window.took = 0;
	document.querySelector(%q).click();
	new MutationObserver((_, observer) => {
		observer.disconnect();
		took = page.offsetHeight && performance.now() - began;
	}).observe(page, { attributeFilter: ["aria-busy"] });
	return true;
})()`

func reportP95(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}
