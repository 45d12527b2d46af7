package fetch

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"arbiter/ingest/forum/internal/scrape"
)

// Redact takes the board's secrets out of words that it sent back.
func (s *Session) Redact(text string) string {
	for _, secret := range SecretsOf(s.Board, s.Jar.Cookies(s.Root.JoinPath("/"))) {
		text = strings.NewReplacer(secret, "…", url.QueryEscape(secret), "…").Replace(text)
	}
	return text
}

// SecretsOf lists the board's password and its cookies' values.
func SecretsOf(board scrape.Board, cookies []*http.Cookie) []string {
	secrets := []string{board.Password}
	for _, cookie := range cookies {
		// Short values are ids and switches, and would match all over a page.
		unescaped, _ := url.QueryUnescape(cookie.Value)
		if len(cookie.Value) >= 8 {
			secrets = append(secrets, cookie.Value, unescaped)
		}
	}
	return slices.DeleteFunc(secrets, func(secret string) bool { return secret == "" })
}
