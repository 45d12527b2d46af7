package guess

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/idle"
)

var typedTag = idle.Regexp(`\[[^\]]*\][^\[]*\[/[^\]]*\]`)

// repeatedClosings returns selectors for unmarked signatures: blocks that end every post of an author with the same words.
func (p *Page) repeatedClosings(r reading) (selectors []string) {
	// closings holds, by selector, the text of the block that ends each post.
	closings, unfit := map[string][]string{}, map[string]bool{}
	for i, body := range r.body.found {
		if body == nil {
			continue
		}
		text := css.Line(body.Node)
		for _, e := range p.inside(body) {
			name := closingName(e)
			if name == "" || p.isQuote(e, blockName(e)) {
				continue
			}
			if closings[name] == nil {
				closings[name] = make([]string, len(r.posts))
			}
			own := css.Line(e.Node)
			if own == text || !strings.HasSuffix(text, own) {
				unfit[name] = true // it also finds the players' words
			}
			closings[name][i] = own
		}
	}
	for name, texts := range closings {
		if !unfit[name] && isSignature(texts, r.author.found) {
			selectors = append(selectors, name)
		}
	}
	return selectors
}

// closingName returns a selector for an element that is its parent's last, or "" if it would find any last paragraph too.
func closingName(e *element) string {
	if e.end != e.parent.end || e.letters == 0 {
		return ""
	}
	before := e.PrevSibling
	for before != nil && before.DataAtom == 0 && strings.TrimSpace(before.Data) == "" {
		before = before.PrevSibling
	}
	if name := blockName(e); name != "" && !strings.Contains(name, ":not(") {
		return name + ":last-child"
	}
	if before != nil && before.DataAtom == atom.Hr && len(e.names) > 0 {
		return "hr + " + e.Data + ":last-child"
	}
	return ""
}

// isSignature reports whether each author always closes alike, and one does so twice. A bare tag may be a move made again.
func isSignature(texts []string, authors []*element) (repeats bool) {
	byAuthor := map[string]string{}
	for i, author := range authors {
		if author == nil {
			continue
		}
		earlier, known := byAuthor[author.line]
		if known && earlier != texts[i] {
			return false
		}
		byAuthor[author.line] = texts[i]
		repeats = repeats || known && strings.ContainsFunc(typedTag().ReplaceAllString(earlier, ""), unicode.IsLetter)
	}
	return repeats
}
