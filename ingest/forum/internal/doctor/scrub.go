package doctor

import (
	"bytes"
	"slices"
	"strings"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/ingest/forum/internal/fetch"
	"arbiter/ingest/forum/internal/profile"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/idle"
	"arbiter/internal/post"
)

const secretNames = `(?:sid|sess|sesc|csrf|token|hash|key|ticket|auth_|nonce|invite|passw|secret)`

var (
	secretAttr      = idle.Regexp(`(?i)^on|` + secretNames)
	secretParameter = idle.Regexp(`(?i)([?&;][\w-]*` + secretNames + `[\w-]*=)[^&;#]*`)
	secretField     = idle.Regexp(`(?i)("\w*(?:` + secretNames + `|draft|ip_address)\w*"\s*:\s*")(?:[^"\\]|\\.)*`)
	longToken       = idle.Regexp(`[0-9a-fA-F]{20,}`)
	emailAddress    = idle.Regexp(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
	// harmlessFields say which topic a page is, and reading may need them.
	harmlessFields = []string{"tid", "fid"}
)

// Copy returns the page for a bug report, or nil if none came. It has no
// scripts, tokens, passwords, cookies, e-mail addresses or hidden text.
func (e Exam) Copy() []byte {
	if len(e.served) == 0 {
		return nil
	}
	var text []byte
	if scrape.IsJSON(e.served) {
		text = hiddenInJSON().ReplaceAll(secretField().ReplaceAll(e.served, []byte("$1")), []byte(`$1"…"`))
	} else if d, err := scrape.NewDocument(e.served, scrape.Source{Board: e.from.Board}); err == nil {
		scrub(d.Tree.Get(0), d.Profile)
		var out bytes.Buffer
		if goquery.Render(&out, d.Tree.Selection) != nil {
			return nil
		}
		text = out.Bytes()
	}
	for _, secret := range fetch.SecretsOf(e.from.Board, fetch.PastedCookies(e.from.Board.Cookie)) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(secret), nil), []byte(html.EscapeString(secret)), nil)
	}
	return emailAddress().ReplaceAll(longToken().ReplaceAll(text, []byte("0")), []byte("e-mail"))
}

// hiddenInJSON matches a whole post that holds hidden text.
var hiddenInJSON = idle.Regexp(`("message"\s*:\s*)"(?:[^"\\]|\\.)*hide-box(?:[^"\\]|\\.)*"`)

func scrub(parent *html.Node, engine *profile.Profile) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		if n.Type == html.CommentNode {
			parent.RemoveChild(n)
		}
		if n.Type != html.ElementNode {
			continue
		}
		isField := n.DataAtom == atom.Input && !slices.Contains(harmlessFields, css.Attr(n, "name"))
		isSecretMeta := n.DataAtom == atom.Meta && secretAttr().MatchString(css.Attr(n, "name"))
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			holdsSecret := isField && a.Key == "value" || isSecretMeta && a.Key == "content"
			return holdsSecret || secretAttr().MatchString(a.Key) || a.Key == "data-preloaded"
		})
		for i, a := range n.Attr {
			n.Attr[i].Val = secretParameter().ReplaceAllString(a.Val, "$1")
			if strings.HasPrefix(a.Val, "javascript:") {
				n.Attr[i].Val = "#"
			}
		}
		// The parser keeps what <noscript> holds as raw text, links and all.
		if n.DataAtom == atom.Script || n.DataAtom == atom.Noscript || n.DataAtom == atom.Textarea || engine.RoleOf(n) == post.Hidden {
			n.FirstChild, n.LastChild = nil, nil
		}
		scrub(n, engine)
	}
}
