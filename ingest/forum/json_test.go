package forum

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"arbiter/ingest/forum/internal/profile"
)

// serveDiscourse has a topic of 47 posts that includes only the first 20, whatever the page.
func serveDiscourse(withheld string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var stream, posts []string
		for id := 101; id <= 147; id++ {
			stream = append(stream, strconv.Itoa(id))
		}
		ids := stream[:20]
		if r.URL.Path == "/t/9/posts.json" {
			ids = r.URL.Query()["post_ids[]"]
			ids = ids[:min(len(ids), 15)]
		}
		for _, id := range ids {
			if id != withheld {
				posts = append(posts, `{"id":`+id+`,"post_type":1,"user_id":5,"username":"irma","created_at":"2026-12-21T15:52:25.100Z","cooked":"<p>a</p>"}`)
			}
		}
		fmt.Fprintf(w, `{"id":9,"title":"The Ford","post_stream":{"posts":[%s],"stream":[%s]}}`, strings.Join(posts, ","), strings.Join(stream, ","))
	}
}

func TestEveryPostOfADiscourseStreamIsFetched(t *testing.T) {
	onWeb(t, nil, serveDiscourse(""), func(t *testing.T, c *Client, _ *web) {
		next := 101
		for address := root + "t/the-ford/9/30"; address != ""; {
			page := mustRead(t, c, address)
			for _, p := range page.Posts {
				if p.ID != strconv.Itoa(next) {
					t.Fatalf("got post %s, want %d", p.ID, next)
				}
				next++
			}
			address = page.Next
		}
		if next != 148 {
			t.Errorf("stopped before post %d", next)
		}
		checkFails(t, c, root+"t/9?page=4", ErrNoPage)
	})
	onWeb(t, nil, serveDiscourse("125"), func(t *testing.T, c *Client, _ *web) { checkFails(t, c, root+"t/9?page=2", ErrErrorPage) })
}

func TestADiscourseTopicShowsThatItsBoardHasMoved(t *testing.T) {
	onWeb(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Host == "old.example" {
			http.Redirect(w, r, "https://new.example"+r.URL.RequestURI(), http.StatusMovedPermanently)
		} else {
			serveDiscourse("")(w, r)
		}
	}, func(t *testing.T, c *Client, _ *web) {
		const old, moved = "https://old.example/t/9", "https://new.example/t/9"
		if page, to := mustRead(t, c, old), c.MovedTo(t.Context(), old); page.URL != moved || to != moved {
			t.Errorf("the page is at %s, and has moved to %q", page.URL, to)
		}
	})
}

func TestJSONEngines(t *testing.T) {
	replies := map[string]string{
		"/t/9.json": `{"id":9,"title":"The Ford","closed":true,"category_id":4,"post_stream":{"stream":[1,2,3],"posts":[
			{"id":1,"post_type":1,"user_id":5,"username":"irma","version":2,"created_at":"2026-12-21T15:52:25Z",
			 "cooked":"<aside class=quote data-username=oda><div class=title>oda:</div><blockquote><p>quoted</p></blockquote></aside><p>rows <img class=emoji alt=:smile:></p>"},
			{"id":2,"post_type":3,"cooked":""},
			{"id":3,"post_type":4,"user_id":2,"username":"gm","created_at":"2026-12-21T16:00:00Z","cooked":"<p>psst</p>"}]}}`,
		"/c/game/4.json": `{"topic_list":{"more_topics_url":"/c/game/4?page=1","topics":[
			{"id":9,"title":"The Ford","posts_count":47,"closed":true,"last_posted_at":"2026-12-21T15:52:25Z"}]}}`,
		"/qst/arch/res/9.json": `{"Board":"qst","default_name":"Аноним","title":"Переправа","threads":[{"posts":[
			{"num":"9","timestamp":1766500000,"name":"Аноним","trip":"!!abc","comment":"<span class=\"unkfunc\">&gt;чужое</span><br><span class=\"s\">нет</span> да","files":null},
			{"num":10,"timestamp":1766500600,"name":"Ирма","trip":"","comment":"","files":[{"path":"/qst/src/9/1.png"}]}]}]}`,
		"/qst/catalog.json": `{"board":{"id":"qst","name":"Квесты"},"threads":[{"num":9,"subject":"Переправа","posts_count":12,"lasthit":1766500000,"closed":1}]}`,
		"/api.php?post.get": `{"response":[{"id":"101","subject":"Переправа","forum_id":"4","user_id":"5","username":"Ирма","posted":"1766500000","edited":"1766500600",
			"message":"<p>[nick]Лодочница[/nick]гребёт [dice=1936-16]</p>"},{"id":102,"user_id":1,"username":"Гость","posted":1766500600,"edited":null,"message":"<p>привет</p>"}]}`,
		"/api.php?topic.get": `{"response":[{"id":"9","subject":"Переправа","closed":"1","num_replies":"1","last_post_id":"102","last_post_date":"1766500600"}]}`,
		"/viewtopic.php":     `<div id="pun"><div class="punbb" id="pun-viewtopic">a theme that rewrote everything</div></div>`,
		"/t/77":              fluxPage("", "not Discourse"),
	}
	serve := func(w http.ResponseWriter, r *http.Request) {
		reply, ok := replies[strings.TrimSuffix(r.URL.Path+"?"+r.URL.Query().Get("method"), "?")]
		if !ok {
			http.NotFound(w, r)
		}
		fmt.Fprint(w, reply)
	}
	for name, c := range map[string]struct{ engine, address string }{
		"discourse-topic": {"", "t/the-ford/9"}, "discourse-section": {"", "c/game/4"}, "not-discourse": {"", "t/77"},
		"2ch-archived": {"", "qst/res/9.html"}, "2ch-section": {profile.Makaba, "qst/"},
		"mybb.ru-api-topic": {"", "viewtopic.php?id=9"}, "mybb.ru-api-section": {profile.MybbRuAPI, "viewforum.php?id=4"},
	} {
		onWeb(t, []Board{{URL: root, Engine: c.engine}}, serve, func(t *testing.T, client *Client, _ *web) {
			page, err := client.Read(t.Context(), root+c.address)
			checkSummary(t, page, err, string(testPage(t, name+".txt")))
		})
	}
}

func TestSamples(t *testing.T) {
	for name, want := range map[string]string{
		"xenforo/statcounter-thread-44340.html": "xenforo 44340: 12 posts, 3 edited, first 261438 by Rory_A/56111 at 1504916358",
		"xenforo/xenforo-com-thread-8276.html":  "xenforo 8276: 8 posts, 0 edited, first 114210 by dieketzer/496 at 1290336718",
		"invision/utorrent-topic-23012.html":    "invision 23012: 5 posts, 0 edited, first 158142 by RobMan/21061 at 1185379575",
		"discourse/topic.json":                  "discourse 57: 4 posts, 1 edited, first 83 by samsaffron/15 at 1360009586",
		"discourse/topic_posts.json":            "discourse 57: 1 posts, 0 edited, first 123456 by Some-username/123 at 1580124723",
		"discourse/post.json":                   "discourse 8: 1 posts, 0 edited, first 11",
		"2ch/vg-28727050.json":                  "2ch 28727050: 4 posts, 0 edited, first 28727050 by Аноним/ at 1545808209",
		"2ch/vg-28727050.legacy.json":           "2ch 28727050: 4 posts, 0 edited, first 28727050 by Аноним/ at 1545808209",
		"mybb-ru/login-form.excerpt.html":       "login wall",
		"mybb-ru/login-success.html":            "Успешный вход",
		"mybb-ru/reply-form.excerpt.html":       "Unknown layout",
		"mybb-ru/board-index.excerpt.utf8.html": "Unknown layout",
	} {
		page, err := Parse(sharedFile(t, "samples", name), Source{})
		got := fmt.Sprint(err)
		if err == nil {
			edited, first := 0, page.Posts[0]
			for _, p := range page.Posts {
				if p.Edited {
					edited++
				}
			}
			got = fmt.Sprintf("%s %s: %d posts, %d edited, first %s by %s/%s at %d",
				page.Engine, page.ID, len(page.Posts), edited, first.ID, first.Author, first.AuthorID, first.Time.Unix())
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s", name, got)
		}
	}
}
