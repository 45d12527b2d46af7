package forum

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"arbiter/internal/msg"
)

func TestAPageIsCheckedAgainstItself(t *testing.T) {
	const (
		irma = `<dl class="postleft"><dt><a href="profile.php?id=5">Irma</a></dt></dl>`
		body = `<div class="postmsg">I row.</div>`
	)
	for name, c := range map[string]struct{ element, missing string }{
		"no author":      {`<div class="blockpost" id="p9">` + body + `</div>`, "author"},
		"no body":        {`<div class="blockpost" id="p9">` + irma + `<div class="words">I row.</div></div>`, "body"},
		"another class":  {`<div class="staffpost" id="p9">` + irma + `<div class="words">I row.</div></div>`, "post"},
		"no anchor":      {`<div class="staffpost">` + irma + body + `</div>`, "post"},
		"an advert":      {`<div class="blockpost" id="p0"><dl class="postleft"><dt>Shop</dt></dl>` + body + `</div>`, ""},
		"a deleted post": {`<div class="blockpost" id="p9">` + irma + `Сообщение удалено.</div>`, ""},
		"a poll":         {`<div class="block" id="poll9">Which bank?</div>`, ""},
	} {
		text := strings.Replace(fluxPage("", "one", "two"), "</div></body>", c.element+"</div></body>", 1)
		page, err := Parse([]byte(text), Source{})
		if c.missing == "" && (err != nil || len(page.Posts) != 2) {
			t.Errorf("%s: got %+v, %v", name, page, err)
		}
		if c.missing != "" && (!errors.Is(err, ErrUnknownLayout) || !strings.Contains(msg.Explain(err).In(msg.RU), "«"+c.missing+"»")) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestSelectorsMustReadEveryPost(t *testing.T) {
	const row = `<li class="%s" data-id="%d"><b>%s</b><div>Words.</div>%s</li>`
	reply := "<ul>" + fmt.Sprintf(row, "", 3, "Ulf", "") + "</ul>"
	text := []byte("<ul>" + fmt.Sprintf(row, "starter", 1, "Irma", "") + fmt.Sprintf(row, "", 2, "Oda", reply) + "</ul>")
	selectors := map[string]string{"post": "li.starter", "author": "b", "body": "div"}
	if _, err := Parse(text, Source{Board: Board{Selectors: selectors}}); !msg.Is(err, "forum.unread_post") {
		t.Errorf("only the starter's: got %v", err)
	}
	selectors["post"] = "li"
	if page, err := Parse(text, Source{Board: Board{Selectors: selectors}}); err != nil || len(page.Posts) != 3 || page.Posts[2].Author != "Ulf" {
		t.Errorf("all, with a threaded reply: got %+v, %v", page, err)
	}
}

func TestABadgeIsNoPartOfAName(t *testing.T) {
	text := strings.Replace(fluxPage("", "one"), "Irma", "<button>OP</button> Irma", 1)
	if page, err := Parse([]byte(text), Source{}); err != nil || page.Posts[0].Author != "Irma" {
		t.Errorf("got %+v, %v", page, err)
	}
}

func TestTheHeadersTimeGivesTheZoneAway(t *testing.T) {
	const header = `<body><time datetime="2026-12-24T15:15:40Z">24 декабря 2026, 15:15</time>`
	page, err := Parse([]byte(strings.Replace(string(testPage(t, "smf-old.html")), "<body>", header, 1)), Source{Now: readAt})
	if err != nil || !page.Posts[0].Time.Equal(time.Date(2026, 12, 21, 18, 52, 25, 0, time.UTC)) {
		t.Errorf("got %+v, %v", page, err)
	}
}
