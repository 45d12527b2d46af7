package guess

import (
	"slices"

	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
)

// Doubts is what the page itself has against a reading of it.
type Doubts struct {
	// Unbacked is set if most posts show neither a link to a profile nor a date.
	Unbacked bool
	// Crowded is set if the only post names several members, as a whole topic would.
	Crowded bool
	// Leftover is a signed and dated text that stands outside the posts.
	Leftover string
}

// DoubtsAbout weighs the given posts against the rest of the page.
func (p *Page) DoubtsAbout(nodes []*html.Node) (d Doubts) {
	const likelyName, crowd = 3, 3
	posts, backed := p.elementsOf(nodes), 0
	for _, post := range posts {
		if p.isDated(post, nil) || slices.ContainsFunc(p.inside(post), linksToProfile) {
			backed++
		}
	}
	d.Unbacked = 2*backed < len(posts)
	names := map[string]bool{}
	for _, e := range p.elements {
		switch {
		case p.nameScore(e) < likelyName:
		case slices.ContainsFunc(posts, e.overlaps):
			names[e.line] = true
		case d.Leftover == "":
			d.Leftover = p.textSignedBy(e, posts)
		}
	}
	d.Crowded = len(posts) == 1 && len(names) >= crowd
	return d
}

// textSignedBy returns the dated text around a name, or "" if the name stands by none.
func (p *Page) textSignedBy(name *element, posts []*element) string {
	const mostLevels, leastProse = 6, 120
	for e := name.parent; e != nil && name.depth-e.depth <= mostLevels && !slices.ContainsFunc(posts, e.overlaps); e = e.parent {
		if e.prose > leastProse && p.isDated(e, nil) && !p.isAside(e) {
			return css.Line(e.Node)
		}
	}
	return ""
}

func (p *Page) elementsOf(nodes []*html.Node) (all []*element) {
	for _, n := range nodes {
		if e := p.byNode[n]; e != nil {
			all = append(all, e)
		}
	}
	return all
}
