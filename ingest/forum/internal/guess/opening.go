package guess

import (
	"slices"
	"strings"

	"golang.org/x/net/html/atom"
)

var openingWord = words(`question|topic|thread|discussion|first|orig|original|op|starter|post|article`)

// openingOf finds an opening post that stands before the replies, or around them, in markup of its own.
func (p *Page) openingOf(replies reading, all []reading) (best reading, found bool) {
	first, top := replies.posts[0], 0.0
	isLinked := !slices.ContainsFunc(replies.author.found, func(e *element) bool { return e != nil && p.linkOf(e) == nil })
	for _, r := range slices.Concat(all, p.openings(replies)) {
		post, author, body := r.posts[0], r.author.found[0], r.body.found[0]
		if len(r.posts) > 1 || post.end > first.at || p.nameScore(author) < 1.5 {
			continue
		}
		isAlike, isSignedAlike := slices.Contains(body.names, replies.body.name), replies.author.isLike(author)
		if isLinked && p.linkOf(author) == nil && !isSignedAlike && !isAlike {
			continue
		}
		isTitled := slices.ContainsFunc(p.byName["h1"], post.holds)
		isNamed := openingWord.in(post.label+" "+body.label) || post.DataAtom == atom.Article
		isOpening := isAlike || (isNamed || isTitled && isSignedAlike) && body.prose > 30 && body.DataAtom != atom.H1
		weight := when(isAlike, 2) * when(isSignedAlike, 1.5)
		isAround := p.elements[post.at].holds(first)
		if score := r.score * weight * when(isAlike, 1.5) * when(isAround, 0.4); isOpening && r.trust*weight > 0.15 && score > top {
			best, found, top = r, true, score
		}
	}
	return best, found
}

// openings reads what surrounds the page's title, or a text like the replies', as a post that ends where they begin.
func (p *Page) openings(replies reading) (all []reading) {
	const mostLevels, mostSeeds = 6, 4
	first, seen := replies.posts[0], map[*element]bool{}
	seeds := slices.Concat(p.byName["h1"], p.byName[replies.body.name])
	seeds = slices.DeleteFunc(seeds, func(e *element) bool { return e.end > first.at })
	for _, seed := range seeds[:min(mostSeeds, len(seeds))] {
		for e := seed.parent; e.depth > 2 && seed.depth-e.depth <= mostLevels && !seen[e]; e = e.parent {
			seen[e] = true
			if name := p.onlyName(e); name != "" {
				head := *e
				for list := first; e.holds(first) && list != e; list = list.parent {
					head.end = list.at
				}
				if r, ok := p.read(name, []*element{&head}); ok {
					all = append(all, r)
				}
			}
			if e.holds(first) {
				break
			}
		}
	}
	return all
}

// onlyName returns a selector that finds the element and no other, by its own name or a child's, or "".
func (p *Page) onlyName(e *element) string {
	isOnly := func(name string) bool { return len(p.byName[name]) == 1 }
	if i := slices.IndexFunc(e.names, isOnly); i >= 0 {
		return e.names[i]
	}
	for _, inner := range p.inside(e) {
		if i := slices.IndexFunc(inner.names, isOnly); i >= 0 && inner.parent == e {
			return ":haschild(" + inner.names[i] + ")"
		}
	}
	return ""
}

// isLike reports whether an element has the classes or roles of those that the part found.
func (p part) isLike(e *element) bool {
	return slices.ContainsFunc(p.found, func(other *element) bool {
		return other != nil && strings.ContainsAny(strings.Join(e.names, ""), ".[") && slices.Equal(other.names, e.names)
	})
}
