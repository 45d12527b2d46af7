package poll

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"arbiter/internal/msg"
)

func jsonRig(t *testing.T, path string, handler http.HandlerFunc) *rig {
	return &rig{t: t, Poller: watching(t, serve(t, handler)+path)}
}

func (r *rig) holdsUpTo(last int) {
	r.t.Helper()
	ids := liveIDs(r.t, r.Store)
	for i, id := range ids {
		if id != strconv.Itoa(i+1) {
			r.t.Fatalf("post %s stands in place %d", id, i+1)
		}
	}
	if len(ids) != last {
		r.t.Fatalf("%d posts, want %d", len(ids), last)
	}
}

// discourse serves posts 1 to total. From 100 on it is a mega-topic. Post 3 is a whisper.
func discourse(total *atomic.Int32, isGuest *atomic.Bool) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var ids, posts []string
		for id := 1; id <= int(total.Load()); id++ {
			kind := 1
			if id == 3 {
				kind = 4
			}
			if kind == 1 || !isGuest.Load() {
				ids = append(ids, strconv.Itoa(id))
				posts = append(posts, fmt.Sprintf(`{"id":%d,"post_number":%[1]d,"post_type":%d,"user_id":5,"username":"irma",
					"cooked":"<p>[roll]1d6<em>2+1d4</em>3[/roll]</p>"}`, id, kind))
			}
		}
		page, _ := strconv.Atoi(r.FormValue("page"))
		from := max(0, page-1) * 20
		if r.URL.Path != "/t/9.json" || from >= len(ids) {
			w.WriteHeader(http.StatusNotFound)
			fmt.Fprint(w, `{"errors":["Not found"],"error_type":"not_found"}`)
			return
		}
		stream := `"stream":[` + strings.Join(ids, ",") + `]`
		if len(ids) >= 100 {
			stream = `"isMegaTopic":true,"lastId":` + ids[len(ids)-1]
		}
		fmt.Fprintf(w, `{"id":9,"title":"The Ford","posts_count":%d,"post_stream":{"posts":[%s],%s}}`,
			len(ids)-1, strings.Join(posts[from:min(from+20, len(ids))], ","), stream)
	}
}

func TestADiscourseTopicGrowsIntoAMegaTopic(t *testing.T) {
	var total atomic.Int32
	r := jsonRig(t, "/t/9", discourse(&total, new(atomic.Bool)))
	for _, n := range []int{99, 100, 101, 140, 161, 159} {
		total.Store(int32(n))
		_, err := r.try(Options{})
		must(t, err)
		r.holdsUpTo(n)
	}
	if got := r.stored(150).Body.PlainText(); !strings.Contains(got, "1d6*2+1d4*3") {
		t.Errorf("the tag reads %q", got)
	}
}

func TestWhispersThatVanishAreNotDeleted(t *testing.T) {
	var total atomic.Int32
	var isGuest atomic.Bool
	total.Store(30)
	r := jsonRig(t, "/t/9", discourse(&total, &isGuest))
	for _, guest := range []bool{false, true, true, false} {
		isGuest.Store(guest)
		if _, err := r.try(Options{}); msg.Is(err, "poll.lost-rights") != guest || !guest && err != nil {
			t.Fatalf("guest %v: %v", guest, err)
		}
		r.holdsUpTo(30)
	}
}

// mybbRu serves a topic through an API that answers a skip of over 1,000 in the given way.
func mybbRu(total int, answer string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/api.php" {
			http.NotFound(w, r)
			return
		}
		var posts []string
		for id := 1; id <= total; id++ {
			posts = append(posts, fmt.Sprintf(`{"id":"%d","user_id":"5","username":"Ирма","num_replies":"%d","message":"а"}`, id, total-1))
		}
		if r.FormValue("sort_dir") == "desc" {
			slices.Reverse(posts)
		}
		skip, _ := strconv.Atoi(r.FormValue("skip"))
		limit, _ := strconv.Atoi(r.FormValue("limit"))
		switch {
		case skip <= 1000:
		case answer == "clamped":
			skip = 1000
		case answer == "empty":
			skip = total
		case answer == "refused":
			fmt.Fprint(w, `{"error":{"code":100,"message":"Invalid parameter: skip"}}`)
			return
		}
		fmt.Fprintf(w, `{"response":[%s]}`, strings.Join(posts[min(skip, total):min(skip+limit, total)], ","))
	}
}

func TestMybbRuIsReadPastItsSkip(t *testing.T) {
	const path = "/api.php?method=post.get&topic_id=9"
	for _, answer := range []string{"served", "clamped", "empty", "refused"} {
		r := jsonRig(t, path, mybbRu(1250, answer))
		for range 2 {
			_, err := r.try(Options{})
			must(t, err)
			r.holdsUpTo(1250)
		}
	}
	r := jsonRig(t, path, mybbRu(2300, "clamped"))
	if _, err := r.try(Options{}); !msg.Is(err, "poll.too-deep") || r.episode().ReadWhole {
		t.Errorf("a topic out of the API's reach: %v", err)
	}
}

func TestATagThatDiscourseMadeALinkOfIsFetchedAsTyped(t *testing.T) {
	r := jsonRig(t, "/t/9", func(w http.ResponseWriter, req *http.Request) {
		raw := ""
		if req.FormValue("include_raw") != "" {
			raw = "[roll](1d6+2)*2[/roll]"
		}
		fmt.Fprintf(w, `{"id":9,"post_stream":{"stream":[1],"posts":[{"id":1,"cooked":"<p><a>roll</a>*2[/roll]</p>","raw":%q}]}}`, raw)
	})
	_, err := r.try(Options{})
	must(t, err)
	if got := r.stored(1).Body.PlainText(); got != "[roll](1d6+2)*2[/roll]" {
		t.Errorf("the tag reads %q", got)
	}
}
