package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"arbiter/internal/demo/localforum"
)

var benchPosts = flag.Int("posts", 10000, "the length of the topic in BenchmarkFirstRead")

// binary is the real program, run in a folder of its own, so that its memory
// is measured apart from the forum's.
type binary struct {
	*testing.B
	path, dir string
}

func buildBinary(b *testing.B) *binary {
	bin := &binary{B: b, path: filepath.Join(b.TempDir(), "arbiter"), dir: b.TempDir()}
	if _, err := os.Stat("/proc/self/status"); err != nil {
		b.Skip("memory is read from /proc")
	}
	if out, err := exec.Command("go", "build", "-o", bin.path, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	return bin
}

func (b *binary) start(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(b.Context(), b.path, args...)
	cmd.Dir, cmd.Stderr = b.dir, new(strings.Builder)
	if err := cmd.Start(); err != nil {
		b.Fatal(err)
	}
	return cmd
}

// run runs a command to its end, and returns its peak memory in MB.
func (b *binary) run(args ...string) (peak float64) {
	cmd, done := b.start(args...), make(chan error)
	go func() { done <- cmd.Wait() }()
	for {
		select {
		case err := <-done:
			if err != nil {
				b.Fatalf("%v: %v: %s", args, err, cmd.Stderr)
			}
			return peak
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, megabytes(cmd, "VmHWM"))
		}
	}
}

// megabytes reads a figure of a process's resident memory, or 0 once it has gone.
func megabytes(cmd *exec.Cmd, figure string) (mb float64) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	if _, rest, ok := strings.Cut(string(status), figure+":"); ok {
		_, _ = fmt.Sscan(rest, &mb)
	}
	return mb / 1024
}

// inventedPosts returns posts of 40 to 200 words, from a vocabulary as large and
// as uneven as a language's. A third hold a tag, and a fifth a quote.
func inventedPosts() []string {
	dice := rand.New(rand.NewPCG(1, 1))
	syllables := strings.Fields("ка ро ми на те ло ве ст пра зо ду ше гор ли бы че ско ря по тра")
	endings := strings.Fields("ть л ла ет ый ая ого ами ом ы е у а")
	frequency := rand.NewZipf(dice, 1.1, 3, 50000)
	say := func(words int) string {
		var text strings.Builder
		for range words {
			for n := frequency.Uint64() + 1; n > 0; n /= uint64(len(syllables)) {
				text.WriteString(syllables[n%uint64(len(syllables))])
			}
			text.WriteString(endings[dice.IntN(len(endings))] + " ")
		}
		return text.String()
	}
	posts := make([]string, 5000)
	for i := range posts {
		posts[i] = say(20+dice.IntN(80)) + "[b]" + say(2) + "[/b]\n\n" + say(18+dice.IntN(80))
		if i%3 == 0 {
			posts[i] += "\n[действие]" + say(3) + "; Ловкость ×2[/действие]"
		}
		if i%5 == 0 {
			posts[i] = "[quote=Игрок]" + say(20) + "[/quote]" + posts[i]
		}
	}
	return posts
}

// busyForum has topics of so many posts, with the GM's at every tenth from the end.
func busyForum(topics, posts int) *localforum.Forum {
	forum, texts := localforum.New(), inventedPosts()
	forum.PostsPerPage = 25
	for range topics {
		topic := forum.AddTopic("Эпизод")
		for left := posts; left > 0; left-- {
			forum.AddPost(topic, fmt.Sprint("Игрок", left%10), texts[(topic*posts+left)%len(texts)])
		}
	}
	return forum
}

// serveReady serves a topic's pages from a file, so that the cost of making them does not pad the baseline.
func serveReady(b *testing.B, forum *localforum.Forum, posts int) string {
	file, err := os.Create(filepath.Join(b.TempDir(), "pages"))
	if err != nil {
		b.Fatal(err)
	}
	pages, end := map[string][2]int64{}, int64(0)
	for start := 0; start < posts; start += forum.PostsPerPage {
		address := strings.TrimSuffix(fmt.Sprint(localforum.TopicPath(1), "&start=", start), "&start=0")
		page := httptest.NewRecorder()
		forum.ServeHTTP(page, httptest.NewRequest(http.MethodGet, address, nil))
		size, err := page.Body.WriteTo(file)
		if err != nil {
			b.Fatal(err)
		}
		pages[address], end = [2]int64{end, size}, end+size
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if page, ok := pages[r.URL.RequestURI()]; ok {
			http.ServeContent(w, r, "page.html", time.Time{}, io.NewSectionReader(file, page[0], page[1]))
		} else {
			http.NotFound(w, r)
		}
	}))
	b.Cleanup(func() {
		server.Close()
		_ = file.Close() // it is about to be deleted
	})
	return server.URL
}

const benchGM = "Игрок0"

// scrape fetches and parses every page with goquery alone, and returns how many posts it saw.
func scrape(b *testing.B, url string) (posts int) {
	for next, more := "."+localforum.TopicPath(1), true; more; {
		response, err := http.Get(url + next[1:])
		if err != nil {
			b.Fatal(err)
		}
		page, err := goquery.NewDocumentFromReader(response.Body)
		if err != nil || response.Body.Close() != nil {
			b.Fatal(err)
		}
		posts += len(page.Find("div.post div.content").Map(func(_ int, body *goquery.Selection) string { return body.Text() }))
		next, more = page.Find("a[rel=next]").Attr("href")
	}
	return posts
}

func BenchmarkFirstRead(b *testing.B) {
	bin := buildBinary(b)
	url := serveReady(b, busyForum(1, *benchPosts), *benchPosts)
	var alone, whole time.Duration
	var peak float64
	for b.Loop() {
		began := time.Now()
		if got := scrape(b, url); got != *benchPosts {
			b.Fatalf("goquery saw %d posts", got)
		}
		alone += time.Since(began)

		bin.dir = b.TempDir()
		bin.run("watch", url+localforum.TopicPath(1), "--campaign", "Игра", "--gm", benchGM)
		began = time.Now()
		peak = max(peak, bin.run("sync"))
		whole += time.Since(began)
	}
	posts := float64(b.N * *benchPosts)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(posts/whole.Seconds(), "posts/s")
	b.ReportMetric(posts/alone.Seconds(), "goquery-posts/s")
	b.ReportMetric(whole.Seconds()/alone.Seconds(), "×goquery")
	b.ReportMetric(peak, "peak-MB")
}

// BenchmarkIdleDaemon measures a daemon that polls 200 topics, each with an open draft, between its passes.
func BenchmarkIdleDaemon(b *testing.B) {
	const topics = 200
	bin := buildBinary(b)
	forum := busyForum(topics, 60)
	server := httptest.NewServer(forum)
	defer server.Close()
	config := "listen = \"127.0.0.1:0\"\nschedule = \"@every 15s\"\n"
	if err := os.WriteFile(filepath.Join(bin.dir, "config.toml"), []byte(config), 0o600); err != nil {
		b.Fatal(err)
	}
	bin.run("watch", server.URL+localforum.SectionPath, "--campaign", "Игра", "--gm", benchGM)
	daemon := bin.start("serve")
	defer func() { _, _ = daemon.Process.Signal(os.Interrupt), daemon.Wait() }()
	awaitPass := func() {
		for asked, last := 0, 1; asked < topics || last > 0; asked += last {
			time.Sleep(time.Second)
			if last = len(forum.Requests()); megabytes(daemon, "VmRSS") == 0 {
				b.Fatal("the daemon has stopped")
			}
		}
	}
	awaitPass()
	for b.Loop() {
		awaitPass()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(megabytes(daemon, "VmRSS"), "idle-MB")
	b.ReportMetric(megabytes(daemon, "RssFile"), "of-it-program-MB")
	b.ReportMetric(megabytes(daemon, "VmHWM"), "peak-MB")
}
