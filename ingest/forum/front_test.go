package forum

import (
	"errors"
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestAFrontPageIsToldFromAnUnknownLayout(t *testing.T) {
	const (
		phpBB   = `<html><body id="phpbb"><ul class="topiclist forums"><li class="row"><a class="forumtitle">Games</a></li></ul></body></html>`
		myBB    = `<html><script src="jscripts/general.js"></script><body><form><input type="password" name="password"></form></body></html>`
		unknown = `<html><body><h1>Our games</h1><a href="/games/1">The Harbour</a></body></html>`
	)
	for _, c := range []struct {
		page, address string
		front         bool
	}{
		{phpBB, "https://forum.example/", true},
		{phpBB, "https://forum.example/rpg/index.php", true},
		{myBB, "https://forum.example/index.php", true},
		{unknown, "https://forum.example", true},
		{phpBB, "https://forum.example/viewtopic.php?t=1", false},
		{unknown, "https://forum.example/games/1", false},
		{unknown, "https://forum.example/?topic=1", false},
	} {
		_, err := Parse([]byte(c.page), Source{URL: c.address})
		if !errors.Is(err, ErrUnknownLayout) || msg.Is(err, "forum.front_page") != c.front {
			t.Errorf("%s: %v", c.address, err)
		}
		found := Examine([]byte(c.page), Source{URL: c.address}).Findings
		if last := found[len(found)-1].Text.EN; strings.Contains(last, "Open the topic") != c.front {
			t.Errorf("%s: the doctor says %q", c.address, last)
		}
	}
}
