package forum

import (
	"errors"
	"testing"
)

func TestABoardsOwnWayOfCountingPagesIsFollowed(t *testing.T) {
	board := Board{Selectors: map[string]string{"post": ".scroll", "author": ".who", "body": ".speech"}}
	const post = `<div class="scroll" id="s7"><b class="who">Ann</b><div class="speech">Hail.</div></div>`
	link := func(address, label string) string { return `<a href="` + root + address + `">` + label + `</a> ` }
	for _, c := range []struct{ at, pager, first, next string }{
		{"tale/1", link("tale/1?leaf=2", "2"), "tale/1", "tale/1?leaf=2"},
		{"tale/1?leaf=2", link("tale/1", "1") + link("tale/1?leaf=3", "3"), "tale/1", "tale/1?leaf=3"},
		{"tale/1?leaf=2", link("tale/1?leaf=1", "1"), "tale/1", ""},
		{"tale/1/2", link("tale/1", "1") + link("tale/1/3", "3"), "tale/1", "tale/1/3"},
		{"tale/1", link("tale/1?page=2", "2") + link("tale/9?page=5", "5"), "tale/1", "tale/1?page=2"},
		{"tale/1", link("tale/2", "2") + link("member/3", "3"), "", ""},
	} {
		page, err := Parse([]byte("<body><p>"+c.pager+"</p>"+post+"</body>"), Source{URL: root + c.at, Board: board})
		whole := func(address string) string {
			if address == "" {
				return ""
			}
			return root + address
		}
		if err != nil || page.Canonical != whole(c.first) || page.Next != whole(c.next) || page.Count > 3 {
			t.Errorf("%s with %s: got %+v, %v", c.at, c.pager, page, err)
		}
	}
}

func TestAnEmptyPagePastTheEndIsNoUnknownLayout(t *testing.T) {
	frame := []byte(`<body id="phpbb"><div id="page-body"><h2>The Ford</h2></div></body>`)
	if _, err := Parse(frame, Source{URL: root + "viewtopic.php?t=9&start=30"}); !errors.Is(err, ErrNoPage) {
		t.Errorf("got %v", err)
	}
}
