package scrape

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"arbiter/ingest/forum/internal/css"
)

// A stretch is a post's part of the page's text, from its start tag to the next post's. Its fields are indexes of tags.
type stretch struct {
	open, limit int
	// body and bodyEnd are the body's own tags, or -1.
	body, bodyEnd int
	// isSound is set where every tag in the post is closed in its turn.
	isSound bool
	// nests is set where another post starts inside it.
	nests bool
	// excess is how many more elements of the body's name the stretch opens than it should; below 0, closes.
	excess int
}

// likeness knows a post or a body by its start tag alone, from those that the parser did find.
type likeness struct {
	find   css.Selector
	models []*html.Node
}

func (l *likeness) learn(n *html.Node) {
	if len(n.Attr) > 0 && !slices.ContainsFunc(l.models, func(model *html.Node) bool { return isAlike(model, n) }) {
		l.models = append(l.models, n)
	}
}

// fits tries the selector on the tag as if it stood in a model's place, since a selector may speak of what is around.
func (l *likeness) fits(m markup, i int) bool {
	t := m.tags[i]
	if t.step <= 0 {
		return false
	}
	for _, model := range l.models {
		if model.Data != t.name || !strings.Contains(m.text[t.start:t.end], idStem(model)) {
			continue
		}
		if n := m.element(i); isAlike(model, n) {
			model.Attr, n.Attr = n.Attr, model.Attr
			fits := l.find.Matches(model)
			model.Attr = n.Attr
			if fits {
				return true
			}
		}
	}
	return false
}

// idStem is the "post_" of id="post_12", or "" if the id is not numbered.
func idStem(n *html.Node) string {
	id := css.Attr(n, "id")
	if stem := strings.TrimRight(id, "0123456789"); stem != id {
		return stem
	}
	return ""
}

// isAlike goes by the numbered id, or else by a class or, with none, the first attribute's name.
func isAlike(model, n *html.Node) bool {
	stem := idStem(model)
	if model.Data != n.Data || stem != "" {
		return model.Data == n.Data && stem == idStem(n)
	}
	classes := css.Attr(model, "class")
	for class := range strings.FieldsSeq(classes) {
		for other := range strings.FieldsSeq(css.Attr(n, "class")) {
			if class == other {
				return true
			}
		}
	}
	return classes == "" && len(model.Attr) > 0 && css.Attr(n, model.Attr[0].Key) != ""
}

// stretches finds the posts in the page's text. mayNest is set unless it is certain that none holds another's markup.
func (d *Document) stretches(m markup) (all []stretch, mayNest bool) {
	posts, bodies := likeness{find: d.Find["post"]}, likeness{find: d.Find["body"]}
	for _, p := range d.parts {
		posts.learn(p.head.Get(0))
		if p.body != nil {
			bodies.learn(p.body.Get(0))
		}
	}
	soundUntil := -1
	for i := range m.tags {
		last := len(all) - 1
		isPost := posts.fits(m, i)
		switch {
		case isPost && last >= 0 && all[last].body < 0 && m.closer(all[last].open, i) < 0:
			// The selector also fits a box inside the post.
		case isPost && i < soundUntil:
			mayNest, all[last].nests = true, true
		case isPost:
			if last >= 0 {
				all[last].limit = i
			}
			soundUntil = m.wellNested(i)
			all = append(all, stretch{open: i, limit: len(m.tags), body: -1, bodyEnd: -1, isSound: soundUntil >= 0})
		case last >= 0 && all[last].body < 0 && (soundUntil < 0 || i < soundUntil) && bodies.fits(m, i):
			all[last].body = i
		}
	}
	all = slices.DeleteFunc(all, func(s stretch) bool { return s.body < 0 })
	// An unknown theme may set its posts at different depths. If all are whole and the page balances, no post is to blame for that.
	mayStep := d.mayThread() && !slices.ContainsFunc(all, func(s stretch) bool { return !s.isSound })
	balanced := map[string]bool{}
	for i := range all {
		s := &all[i]
		name := m.tags[s.body].name
		s.bodyEnd, s.excess = m.closer(s.body, s.limit), m.depth(name, s.open, s.limit)
		if s.limit == len(m.tags) {
			s.excess += m.depth(name, 0, all[0].open) // the last stretch also closes the frame
		}
		if _, known := balanced[name]; mayStep && !known {
			balanced[name] = m.depth(name, 0, len(m.tags)) == 0
		}
		if balanced[name] {
			s.excess = 0
		}
	}
	return all, mayNest || len(all) == 0
}
