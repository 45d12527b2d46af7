package forum

import (
	"bytes"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/internal/post"
)

const secretNames = `(?:sid|sess|sesc|csrf|token|hash|key|ticket|auth_|nonce|invite|passw|secret)`

var (
	secretAttr      = regexp.MustCompile(`(?i)^on|` + secretNames)
	secretParameter = regexp.MustCompile(`(?i)([?&;][\w-]*` + secretNames + `[\w-]*=)[^&;#]*`)
	secretField     = regexp.MustCompile(`(?i)("\w*(?:` + secretNames + `|draft|ip_address)\w*"\s*:\s*")(?:[^"\\]|\\.)*`)
	longToken       = regexp.MustCompile(`[0-9a-fA-F]{20,}`)
	emailAddress    = regexp.MustCompile(`[\w.+-]+@[\w-]+(?:\.[\w-]+)+`)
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
	if isJSON(e.served) {
		text = hiddenInJSON.ReplaceAll(secretField.ReplaceAll(e.served, []byte("$1")), []byte(`$1"…"`))
	} else if d, err := newDocument(e.served, Source{Board: e.board}); err == nil {
		d.scrub(d.tree)
		var out bytes.Buffer
		if html.Render(&out, d.tree) != nil {
			return nil
		}
		text = out.Bytes()
	}
	for _, secret := range secretsOf(e.board, pastedCookies(e.board.Cookie)) {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte(secret), nil), []byte(html.EscapeString(secret)), nil)
	}
	return emailAddress.ReplaceAll(longToken.ReplaceAll(text, []byte("0")), []byte("e-mail"))
}

// hiddenInJSON matches a whole post that holds hidden text.
var hiddenInJSON = regexp.MustCompile(`("message"\s*:\s*)"(?:[^"\\]|\\.)*hide-box(?:[^"\\]|\\.)*"`)

func (d *document) scrub(parent *html.Node) {
	for _, n := range slices.Collect(parent.ChildNodes()) {
		if n.Type == html.CommentNode {
			parent.RemoveChild(n)
		}
		if n.Type != html.ElementNode {
			continue
		}
		isField := n.DataAtom == atom.Input && !slices.Contains(harmlessFields, attr(n, "name"))
		isSecretMeta := n.DataAtom == atom.Meta && secretAttr.MatchString(attr(n, "name"))
		n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool {
			return secretAttr.MatchString(a.Key) || isField && a.Key == "value" || isSecretMeta && a.Key == "content" || a.Key == "data-preloaded"
		})
		for i, a := range n.Attr {
			n.Attr[i].Val = secretParameter.ReplaceAllString(a.Val, "$1")
			if strings.HasPrefix(a.Val, "javascript:") {
				n.Attr[i].Val = "#"
			}
		}
		// The parser keeps what <noscript> holds as raw text, links and all.
		if n.DataAtom == atom.Script || n.DataAtom == atom.Noscript || n.DataAtom == atom.Textarea || d.roleOf(n) == post.Hidden {
			n.FirstChild, n.LastChild = nil, nil
		}
		d.scrub(n)
	}
}

// redact takes the board's secrets out of words that it sent back.
func (s *session) redact(text string) string {
	for _, secret := range secretsOf(s.board, s.jar.Cookies(s.root.JoinPath("/"))) {
		text = strings.NewReplacer(secret, "…", url.QueryEscape(secret), "…").Replace(text)
	}
	return text
}

// secretsOf lists the board's password and its cookies' values.
func secretsOf(board Board, cookies []*http.Cookie) []string {
	secrets := []string{board.Password}
	for _, cookie := range cookies {
		// Short values are ids and switches, and would match all over a page.
		if unescaped, _ := url.QueryUnescape(cookie.Value); len(cookie.Value) >= 8 {
			secrets = append(secrets, cookie.Value, unescaped)
		}
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}
