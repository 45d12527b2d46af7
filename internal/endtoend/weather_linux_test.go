package endtoend

import (
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strconv"
	"sync"
	"time"

	"arbiter/internal/demo/localforum"
)

// Moments of a request at which the weather can call for a kill.
const (
	atPage       = "a page is being fetched"
	beforeReply  = "a reply is sent, and the forum never stores it"
	lateReply    = "a reply is sent, and the forum stores it later"
	beforeAnswer = "a reply is stored, and the forum has not answered"
	afterAnswer  = "the forum has just answered a reply"
)

// weather is all that goes wrong between the program and the forum.
type weather struct {
	// mu is held through each request, so that taking it waits for the forum to be still.
	mu    sync.Mutex
	dice  *rand.Rand
	tally *tally
	// meddle is the players' doing in the middle of a read.
	meddle func()
	calm   bool
	// ambush is called at the moment, once so many pages have been served.
	ambush func()
	moment string
	pages  int
	// late are the replies that the forum is still working at.
	late []func()
}

func (w *weather) with(change func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	change()
}

func (w *weather) springs(moment string) bool {
	if w.ambush == nil || w.moment != moment {
		return false
	}
	w.ambush()
	w.ambush = nil
	return true
}

func (w *weather) blow(out http.ResponseWriter, r *http.Request, serve http.Handler) {
	if r.ParseForm() != nil {
		return // the sender died halfway
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	switch {
	case w.calm:
		serve.ServeHTTP(out, r)
	case r.Method == http.MethodPost && r.URL.Path == "/posting.php":
		w.onReply(out, r, serve)
	default:
		w.onPage(out, r, serve)
	}
}

func (w *weather) onReply(out http.ResponseWriter, r *http.Request, serve http.Handler) {
	// With this field phpBB refuses a form if anyone has posted since, which would hide a second sending.
	r.PostForm.Del("topic_cur_post_id")
	store := func() { serve.ServeHTTP(httptest.NewRecorder(), r) }
	switch roll := w.dice.IntN(12); {
	case w.springs(beforeReply):
	case w.springs(lateReply):
		w.late = append(w.late, store)
	case w.springs(beforeAnswer):
		store()
	case roll == 0:
		w.tally.add("forum: stores a reply and answers 504")
		localforum.LoseAnswer(out, r, serve)
	case roll == 1:
		w.tally.add("forum: stores a reply and hangs up")
		store()
		panic(http.ErrAbortHandler)
	case roll == 2:
		w.tally.add("forum: drops a reply and answers 500")
		out.WriteHeader(http.StatusInternalServerError)
	default:
		serve.ServeHTTP(out, r)
		_ = http.NewResponseController(out).Flush()
		w.springs(afterAnswer)
	}
}

func (w *weather) onPage(out http.ResponseWriter, r *http.Request, serve http.Handler) {
	if w.pages--; w.pages < 0 && w.springs(atPage) {
		return
	}
	switch w.dice.IntN(70) {
	case 0:
		w.tally.add("forum: errors")
		localforum.Answer([]int{200, 404, 500, 502}[w.dice.IntN(4)], "<h1>General error</h1>")(out, r, serve)
	case 1:
		w.tally.add("forum: throttles")
		out.Header().Set("Retry-After", "0")
		out.WriteHeader(http.StatusTooManyRequests)
	case 2:
		w.tally.add("forum: stalls and hangs up")
		time.Sleep(30 * time.Millisecond)
		panic(http.ErrAbortHandler)
	case 3, 4:
		w.tally.add("forum: truncates")
		w.truncate(out, r, serve)
	case 5:
		w.tally.add("forum: shows a login wall")
		localforum.LoginWall(out, r, serve)
	case 6, 7, 8:
		w.tally.add("forum: changes in the middle of a read")
		w.meddle()
		fallthrough
	default:
		serve.ServeHTTP(out, r)
	}
}

// truncate cuts a page anywhere, and half the time passes that off as all of it.
func (w *weather) truncate(out http.ResponseWriter, r *http.Request, serve http.Handler) {
	whole := httptest.NewRecorder()
	serve.ServeHTTP(whole, r)
	page := whole.Body.String()
	if w.dice.IntN(2) == 0 {
		out.Header().Set("Content-Length", strconv.Itoa(len(page)))
	}
	localforum.Answer(whole.Code, page[:w.dice.IntN(len(page)+1)])(out, r, serve)
}
