package forum

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"arbiter/ingest/forum/internal/profile"
)

// Each page is the second of seven. Irma's post has a quote and a signature, and a guest answers it.
func TestTopicsOfEachProfile(t *testing.T) {
	for name, c := range map[string]struct{ address, post string }{
		"vbulletin3":        {"showthread.php?p=101", "showthread.php?p=101#post101"},
		"vbulletin4":        {"showthread.php?9-The-Ford/page2", "showthread.php?p=101#post101"},
		"vbulletin5":        {"node/101", "forum/games/north/9-the-ford?p=101#post101"},
		"xenforo1":          {"posts/101/", "threads/the-ford.9/post-101"},
		"phpbb-tables":      {"viewtopic.php?t=9&start=15", "viewtopic.php?p=101#p101"},
		"xenforo-cards":     {"threads/the-ford.9/page-2", "threads/the-ford.9/post-101"},
		"invision5":         {"topic/9-the-ford/page/2/", "topic/9-the-ford/?do=findComment&comment=101"},
		"nodebb":            {"topic/9/the-ford?page=2", "post/101"},
		"forumotion":        {"t9p15-the-ford", "viewtopic.forum?p=101#101"},
		"forumotion-tables": {"t9p15-the-ford", "viewtopic.forum?p=101#101"},
		"proboards":         {"thread/9/the-ford?page=2", "post/101/thread"},
		"jcink":             {"index.php?showtopic=9&st=15", "index.php?showtopic=9&view=findpost&p=101"},
		"ucoz":              {"forum/4-9-101-16-1798035960", "forum/4-9-1#101"},
	} {
		t.Run(name, func(t *testing.T) {
			page, err := Parse(testPage(t, name+"-topic.html"), Source{URL: root + c.address, Now: readAt})
			checkSummary(t, page, err, string(testPage(t, name+"-topic.txt")))
			if got := PostURL(page.Engine, page.Canonical, "101"); got != root+c.post {
				t.Errorf("the post is at %s", got)
			}
		})
	}
}

func TestAddressesOfEachProfile(t *testing.T) {
	for _, c := range []struct{ engine, address, want string }{
		{"vbulletin3", "vb/showthread.php?page=3&t=9", "vb/ vb/showthread.php?t=9 page 3"},
		{"vbulletin4", "showthread.php?9-Ford-2/page3&p=5", " showthread.php?9-Ford-2 page 3"},
		{"vbulletin4", "showthread.php/9-Ford/page3", " showthread.php/9-Ford page 3"},
		{"vbulletin4", "vb/threads/9-Ford?p=5", "vb/ vb/threads/9-Ford page 0"},
		{"vbulletin5", "forum/games/9-ford/page3", " forum/games/9-ford page 3"},
		{"vbulletin5", "vb/forum/1-games/north/9-ford", "vb/ vb/forum/1-games/north/9-ford page 0"},
		{"xenforo1", "index.php?threads/ford.9/page-3", " index.php?threads/ford.9/ page 3"},
		{"nodebb", "bb/topic/9/ford/41", "bb/ bb/topic/9/ford page 0"},
		{"nodebb", "topic/9?page=3", " topic/9 page 3"},
		{"forumotion", "t9p30-ford-2", " t9-ford-2 page 30"},
		{"proboards", "thread/9/ford?page=3&scrollTo=5", " thread/9/ford page 3"},
		{"jcink", "?showtopic=9&st=30", " index.php?showtopic=9 page 30"},
		{"ucoz", "forum/4-9-3", " forum/4-9-1 page 3"},
	} {
		u, _ := url.Parse(root + c.address)
		at, ok := profile.Of(c.engine).Locate(u, false)
		if !ok || at.ID != "9" {
			t.Errorf("%s: %s names topic %q", c.engine, c.address, at.ID)
			continue
		}
		if got := strings.ReplaceAll(fmt.Sprint(at.Root, " ", at.First.Build(at), " page ", at.Page+at.Offset), root, ""); got != c.want {
			t.Errorf("%s: %s is %q, want %q", c.engine, c.address, got, c.want)
		}
	}
}

func TestSectionsOfEachProfile(t *testing.T) {
	for engine, c := range map[string]struct{ address, row, topic string }{
		"vbulletin3": {"forumdisplay.php?f=4", `<table><tr><td id="td_threadtitle_9"><a id="thread_title_9" %s</table>`, "showthread.php?t=9"},
		"vbulletin4": {"forums/4-Game", `<li class="threadbit"><a id="thread_title_9" %s`, "threads/9-Ford"},
		"vbulletin5": {"forum/game", `<body id="vb-page-body"><table><tr class="topic-item"><td><a class="topic-title" %s</table>`, "forum/game/9-ford"},
		"xenforo1":   {"forums/game.4/", `<li class="discussionListItem" id="thread-9"><h3 class="title"><a %s`, "threads/ford.9/"},
		"invision":   {"forum/4-game/", `<body class="ipsApp"><li class="ipsData__item" data-rowid="9"><p class="ipsData__title"><a %s`, "topic/9-ford/"},
		"nodebb":     {"category/4/game", `<li component="category/topic"><h2 component="topic/header"><a %s`, "topic/9/ford"},
		"forumotion": {"f4-game", `<link rel="stylesheet" href="/0-ltr.css"><li class="row"><a class="topictitle" %s`, "t9-ford"},
		"ucoz":       {"forum/4", `<table><tr><td class="threadNametd"><a class="threadLink" %s</table>`, "forum/4-9-1"},
		"proboards": {"board/4/game",
			`<script src="/proboards.combined.js"></script><table><tr class="thread" id="thread-9"><td><a class="thread-link" %s</table>`, "thread/9/ford"},
		"jcink": {"index.php?showforum=4",
			`<script src="//files.jcink.net/html/a.js"></script><table><tr class="topic-row"><td><a %s</table>`, "index.php?showtopic=9"},
	} {
		text := fmt.Sprintf(c.row, `href="/`+c.topic+`">Ford</a>`) + "</body></html>"
		page, err := Parse([]byte(text), Source{URL: root + c.address, Now: readAt})
		if err != nil || page.Engine != engine || len(page.Topics) != 1 || page.Topics[0].URL != root+c.topic || page.Topics[0].ID != "9" {
			t.Errorf("%s: %+v, %v", engine, page, err)
		}
	}
}

func TestRefusalsOfEachProfile(t *testing.T) {
	for _, c := range []struct {
		page string
		want error
	}{
		{`<style id="vbulletin_css"></style><table><td class="panelsurround"><div class="panel">Invalid Thread specified.</div></table>`, ErrNoTopic},
		{`<html id="vbulletin_html"><div class="standard_error"><input type="password" name="vb_login_password"></div>`, ErrLoginWall},
		{`<html id="XenForo"><div class="errorOverlay"><label class="baseHtml">The requested thread could not be found.</label></div>`, ErrNoTopic},
		{`<script src="/assets/nodebb.min.js"></script><form id="login-form"></form>`, ErrLoginWall},
		{`<link rel="stylesheet" href="/0-ltr.css"><form name="form_login"></form>`, ErrLoginWall},
	} {
		if _, err := Parse([]byte(c.page+"</body></html>"), Source{URL: root + "a/b"}); !errors.Is(err, c.want) {
			t.Errorf("%s: %v", c.page, err)
		}
	}
}
