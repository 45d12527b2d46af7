package guess

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/atom"
)

var (
	postWord  = words(`*post|*comment|message|msg|reply|answer|entry|question|article`)
	asideWord = words(`sidebar|widget|related|similar|recommend*|recent|latest|popular|trending|activity|footer|menu|navbar|modal`)
)

// reading is one way to take a page for posts.
type reading struct {
	name         string
	posts        []*element
	author, body part
	id           string
	// trust is how much each of them looks like a post, and score is that with the amount that they say.
	trust, score float64
}

// Readings returns selectors for the ways in which the page may be read, the likeliest first.
func (p *Page) Readings(now time.Time) (all []map[string]string) {
	var readings []reading
	for _, group := range p.groups() {
		if r, ok := p.read(group.name, group.found); ok {
			readings = append(readings, r)
		}
	}
	for i, r := range readings {
		if slices.ContainsFunc(readings, r.givesWayTo) {
			readings[i].score /= 10
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(b.score, a.score) })
	const most = 10
	for _, r := range readings[:min(most, len(readings))] {
		selectors := p.selectorsOf(r, now)
		if opening, ok := p.openingOf(r, readings); ok {
			all = append(all, joined(p.selectorsOf(opening, now), selectors))
		}
		all = append(all, selectors)
	}
	return all
}

// groups lists the sets of like elements that may be posts, each under its surest name.
func (p *Page) groups() []part {
	var several, single []part
	places := map[string]bool{}
	names := slices.Sorted(maps.Keys(p.byName))
	rank := map[string]float64{}
	for _, name := range names {
		rank[name] = sureness(name, postWord)
	}
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank[b], rank[a]) })
	// named[i] counts the likely names among the first i elements.
	named := make([]int, len(p.elements)+1)
	for i, e := range p.elements {
		named[i+1] = named[i]
		if p.nameScore(e) > 0.4 {
			named[i+1]++
		}
	}
	for _, name := range names {
		group := part{name: name, found: p.byName[name]}
		signed, key := 0, []byte{}
		for _, e := range group.found {
			key = fmt.Append(key, e.at, " ")
			if named[e.end] > named[e.at+1] {
				signed++
				group.score += math.Sqrt(e.prose) * when(postWord.in(e.label) || e.DataAtom == atom.Article, 3)
			}
		}
		if places[string(key)] || 3*signed <= len(group.found) || name == "div" || name == "span" || group.found[0].depth < 3 {
			continue
		}
		places[string(key)] = true
		if len(group.found) == 1 {
			single = append(single, group)
		} else {
			several = append(several, group)
		}
	}
	best := func(groups []part) []part {
		const most = 80
		slices.SortStableFunc(groups, func(a, b part) int { return cmp.Compare(b.score, a.score) })
		return groups[:min(most, len(groups))]
	}
	return slices.Concat(best(several), best(single))
}

// read takes the elements for posts, and weighs how well that goes.
func (p *Page) read(name string, posts []*element) (reading, bool) {
	r := reading{name: name, posts: posts}
	authors := p.authorsOf(posts)
	if len(authors) == 0 {
		return r, false
	}
	r.author = completed(authors, func(e *element) bool { return p.nameScore(e) > 1 })
	bodies := p.bodiesOf(posts, r.author.found)
	if len(bodies) == 0 {
		return r, false
	}
	// A further choice must find nothing in the other posts, where it could hide their own text.
	others := slices.DeleteFunc(slices.Clone(bodies[1:]), bodies[0].meets)
	r.body = completed(slices.Concat(bodies[:1], others), func(e *element) bool {
		return authors[0].share() == 1 && e.prose > 30 && bodyWord.in(e.label)
	})
	var whole, wholeBodies []*element
	var said, signs float64
	for i, post := range posts {
		author, body := r.author.found[i], r.body.found[i]
		if author == nil || body == nil {
			continue
		}
		if i+1 < len(posts) && body.holds(posts[i+1]) {
			return r, false
		}
		whole, wholeBodies = append(whole, post), append(wholeBodies, body)
		said += math.Pow(min(body.prose, 3000), 0.7)
		signs += min(p.nameScore(author), sureName) / sureName * when(!p.isDated(post, body), 0.6) * when(p.isAside(post), 0.2) *
			when(!postWord.in(post.label+" "+body.label) && post.DataAtom != atom.Article, 0.7) *
			when(!bodyWord.in(body.label), 0.8) * when(i+1 < len(posts) && post.holds(posts[i+1]), 0.8)
	}
	if len(whole) == 0 {
		return r, false
	}
	if name, ok := p.headingsOf(posts, whole); ok {
		return p.read(r.name+":not("+name+")", whole)
	}
	r.id = p.idOf(whole, wholeBodies)
	share := float64(len(whole)) / float64(len(posts))
	r.trust = signs / float64(len(whole)) * when(r.id == "", 0.7) * share
	r.score = said * r.trust * share * when(len(posts) == 1, 0.3) * when(r.id != "" && r.id[0] == '@', 1.05)
	r.score *= 1 + sureness(name, postWord)/200
	r.score *= when(r.body.extra >= 2*len(posts), 0.4) // each holds several texts
	return r, true
}

// headingsOf returns a name for the rows that are marked up as posts but say nothing, such as a table's head and foot.
func (p *Page) headingsOf(rows, posts []*element) (string, bool) {
	const mostLetters = 30
	var names []string
	for _, row := range rows {
		if slices.Contains(posts, row) {
			continue
		}
		i := slices.IndexFunc(row.names, func(name string) bool {
			return !slices.ContainsFunc(posts, func(post *element) bool { return slices.Contains(post.names, name) })
		})
		if i < 0 || row.letters > mostLetters {
			return "", false
		}
		names = append(names, row.names[i])
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), ", "), names != nil && len(posts) > len(names)
}

// isAside reports whether an element is beside the page's matter. What holds the heading or most of the text is not.
func (p *Page) isAside(e *element) bool {
	for ; e != nil && e.prose < p.elements[0].prose*0.7 && !slices.ContainsFunc(p.byName["h1"], e.holds); e = e.parent {
		if e.DataAtom == atom.Aside || e.DataAtom == atom.Footer || e.DataAtom == atom.Nav || asideWord.in(e.label) {
			return true
		}
	}
	return false
}

func (p *Page) selectorsOf(r reading, now time.Time) map[string]string {
	selectors := map[string]string{
		"post": r.name, "post_id": cmp.Or(r.id, ByWords), "author": r.author.name, "author_id": r.author.accounts(), "body": r.body.name,
		"time": p.timeOf(r.posts, r.body.found, now), "next": p.nextOf(r.posts),
	}
	selectors["quote"], selectors["signature"] = p.quotesAndSignatures(r)
	maps.DeleteFunc(selectors, func(_, selector string) bool { return selector == "" })
	return selectors
}
