package forum

import (
	"cmp"
	"context"
	"net/http"
	"net/url"
	"strings"

	"arbiter/ingest/forum/internal/api"
	"arbiter/ingest/forum/internal/member"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/weburl"
	"arbiter/internal/idle"
)

// Downloads returns a transport for a topic's attachments. It sends every request through next, and adds
// the board's login to those that ask the board itself for an attached file. It logs in first, if it can.
func (c *Client) Downloads(ctx context.Context, topic string, next http.RoundTripper) http.RoundTripper {
	u, err := weburl.Parse(topic)
	if err != nil {
		return next
	}
	a := c.accountAt(u)
	if a.Board.Password == "" && a.Board.Cookie == "" {
		return next
	}
	page, _ := c.readAsMember(ctx, a, u) // a file that is then refused is reported by itself
	root, err := url.Parse(cmp.Or(page.BoardURL, a.Root.String()))
	if err != nil {
		return next
	}
	return downloads{a, weburl.Folder(root), page.Engine == profile.Discourse, next}
}

type downloads struct {
	account *member.Account
	folder  string
	hasKey  bool
	next    http.RoundTripper
}

// filePaths are where engines serve attachments, from a board's root. A player may be able to
// dress any link up as an attachment, and must not get the GM's view of a page into the archive.
var filePaths = idle.Regexp(`^(?:(?:download/file|download|(?:applications/core/interface/file/)?attachment)\.php\?|` +
	`(?:index\.php\?)?attachments/|(?:secure-)?uploads/|filedata/fetch\?|(?:index|misc)\.php\?action=(?:dlattach|pun_attachment)[;&])`)

func (d downloads) isFile(u *url.URL) bool {
	address, onBoard := strings.CutPrefix(u.RequestURI(), d.folder)
	plain, _ := url.QueryUnescape(address)
	isDirect := plain != "" && !strings.Contains(plain, "../") && strings.Count(plain, "action=") <= 1
	return d.account.Trusts(u) && onBoard && isDirect && filePaths().MatchString(address)
}

// RoundTrip is called anew for each redirect, and signs a copy, so that no secret is carried on to the next.
func (d downloads) RoundTrip(req *http.Request) (*http.Response, error) {
	if !d.isFile(req.URL) {
		return d.next.RoundTrip(req)
	}
	req = req.Clone(req.Context())
	d.account.Sign(req)
	if d.hasKey {
		for name, values := range api.DiscourseHeader(d.account.Board) {
			if name != "Accept" {
				req.Header[name] = values
			}
		}
	}
	resp, err := d.next.RoundTrip(req)
	if err == nil {
		d.account.Receive(req.URL, resp.Cookies())
	}
	return resp, err
}
