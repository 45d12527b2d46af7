package guess

import (
	"cmp"
	"slices"
)

// part is a selector for something that each post has, with what it finds in each: nil where nothing.
type part struct {
	name  string
	found []*element
	// extra counts what it finds besides the first in a post.
	extra int
	score float64
}

func (p part) count() (count int) {
	for _, e := range p.found {
		if e != nil {
			count++
		}
	}
	return count
}

func (p part) share() float64 { return float64(p.count()) / float64(len(p.found)) }

// meets reports whether both find something in one post.
func (p part) meets(other part) bool {
	for i, e := range p.found {
		if e != nil && other.found[i] != nil {
			return true
		}
	}
	return false
}

// partsOf lists the names found inside the posts, each with its first element in every post.
func (p *Page) partsOf(posts []*element, names func(post int, e *element) []string) []part {
	var parts []part
	places := map[string]int{}
	for i, post := range posts {
		end := post.end
		if i+1 < len(posts) {
			end = min(end, posts[i+1].at) // a threaded reply is no part of the post that holds it
		}
		for _, e := range p.elements[post.at+1 : end] {
			for _, name := range names(i, e) {
				at, known := places[name]
				if !known {
					at, places[name] = len(parts), len(parts)
					parts = append(parts, part{name: name, found: make([]*element, len(posts))})
				}
				if parts[at].found[i] == nil {
					parts[at].found[i] = e
				} else {
					parts[at].extra++
				}
			}
		}
	}
	return parts
}

// ranked scores the parts and returns the best first, each reading once.
func ranked(parts []part, score func(part) float64) (best []part) {
	for i := range parts {
		parts[i].score = score(parts[i])
	}
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Compare(b.score, a.score) })
	const most = 12
	for _, candidate := range parts {
		same := func(known part) bool { return slices.Equal(known.found, candidate.found) }
		if candidate.score > 0 && len(best) < most && !slices.ContainsFunc(best, same) {
			best = append(best, candidate)
		}
	}
	return best
}

// completed is the best part, with others as further choices for the posts where it finds nothing.
func completed(parts []part, fits func(*element) bool) part {
	whole := parts[0]
	whole.found = slices.Clone(whole.found)
	for _, other := range parts[1:] {
		before := whole.count()
		filled := slices.Clone(whole.found)
		for i, e := range other.found {
			filled[i] = cmp.Or(filled[i], e)
		}
		unfit := func(e *element) bool { return e != nil && !slices.Contains(whole.found, e) && !fits(e) }
		if (part{found: filled}).count() > before && !slices.ContainsFunc(filled, unfit) {
			whole.name, whole.found = whole.name+" || "+other.name, filled
		}
	}
	return whole
}
