package fetch

import (
	"net/url"
	"testing"
)

func TestRobotRules(t *testing.T) {
	const all = "User-agent: *\n"
	for _, c := range []struct {
		file, path string
		allowed    bool
	}{
		{all + "Disallow: /\nUser-agent: Arbiter\nDisallow:", "/a", true},
		{all + "Disallow: /\n\nuser-agent: ARBITER/1.0", "/a", true},
		{all + "Disallow: /\nUser-agent: Arb\nAllow: /", "/a", false},
		{"User-agent: Arbiter\nDisallow: /a\nUser-agent: X\nDisallow: /c\nUser-agent: Arbiter\nDisallow: /b", "/b", false},
		{"User-agent: Arbiter\nDisallow: /a\nUser-agent: X\nDisallow: /c", "/c", true},
		{"User-agent: Arbiter\nSitemap: /s\nUser-agent: X\nDisallow: /c", "/c", false},
		{"Disallow: /\n" + all, "/a", true},
		{"\ufeffUser-agent: *\rDisallow: /a # closed\r", "/a", false},
		{all + "Disallow: /a\nAllow: /a", "/a", true},
		{all + "Allow: /a\nDisallow: /a", "/a", true},
		{all + "Allow: /a\nDisallow: /a/b", "/a/b/c", false},
		{all + "Disallow: /A", "/a", true},
		{all + "Disallow: /a*c", "/x/abc", true},
		{all + "Disallow: /*.php$", "/a.php.php", false},
		{all + "Disallow: /*.php$", "/a.php?t=1", true},
		{all + "Disallow: /$", "/a", true},
		{all + "Disallow: /*&p=", "/v?t=1&p=2", false},
		{all + "Disallow: /тема", "/%d1%82%d0%b5%d0%bc%d0%b0/1", false},
		{all + "Disallow: /%61", "/a", false},
		{all + "Disallow: /a/b", "/a%2Fb", true},
		{all + "Disallow: /a%2A", "/a*", false},
		{all + "Disallow: /", "/robots.txt", true},
	} {
		u, _ := url.Parse("https://rpg.test" + c.path)
		if got := parseRobots(c.file).allow(u); got != c.allowed {
			t.Errorf("%q on %s: allowed is %v", c.file, c.path, got)
		}
	}
}
