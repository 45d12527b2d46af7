package guess

import (
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

var (
	bodyWord = words(`*content|*body|*text|message|msg|prose|cooked|markdown|md|entry|postcolor|description`)
	notBody  = words(`signature|signatures|sig|*quote|comments|header|footer|meta|info|profile|title|actions|date|author|stats|toolbar`)
	// inlineOrLine are the tags of a piece of a post, seldom of all of it.
	inlineOrLine = []atom.Atom{
		atom.P, atom.Li, atom.Ul, atom.A, atom.B, atom.I, atom.Em, atom.Strong, atom.Pre, atom.Code, atom.H1, atom.H2, atom.H3,
	}
)

// bodiesOf lists what may be the posts' texts, the likeliest first. A text does not hold its author's name.
func (p *Page) bodiesOf(posts, authors []*element) []part {
	parts := p.partsOf(posts, func(_ int, e *element) []string { return e.names })
	return ranked(parts, func(candidate part) float64 {
		var total float64
		for i, e := range candidate.found {
			if e == nil {
				continue
			}
			if authors[i] != nil && e.overlaps(authors[i]) {
				return 0
			}
			// Of two that hold nearly the same words, the inner one has less of the theme's.
			depth := 1 + 0.03*float64(min(e.depth-posts[i].depth, 10))
			total += math.Pow(e.prose+1, 0.6) * depth * when(bodyWord.in(e.label), 1.25) * when(notBody.in(e.label), 0.7) *
				when(slices.Contains(inlineOrLine, e.DataAtom), 0.75) * when(clockOrDate().MatchString(e.line), 0.5) *
				when(remarks.in(e.label) && !bodyWord.in(e.label), 0.5)
		}
		isVague := !strings.ContainsAny(candidate.name, ".[#")
		repeated := float64(min(candidate.extra, len(posts))) / float64(len(posts))
		return total * candidate.share() * when(isVague, 0.8) * (1 - 0.2*repeated) * (1 + sureness(candidate.name, bodyWord)/1000)
	})
}
