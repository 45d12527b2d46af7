package guess

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/dates"
	"arbiter/ingest/forum/internal/digits"
	"arbiter/ingest/forum/internal/scrape"
	"arbiter/internal/idle"
)

// ByWords, as the last choice for a post's id, has a post that shows none known by its author and its first words.
const ByWords = "@words"

var (
	idAttribute = idle.Regexp(`^(id|name|href|data-[\w-]*(id|post|comment|number))$`)
	notPostsID  = idle.Regexp(`(?i)user|author|member|profile|uid|avatar|topic-?id|thread-?id|parent`)
	postsID     = idle.Regexp(`(?i)post|pid|comment|msg|message|reply|answer|entry|permalink`)
)

// inHead gives the names of the elements that are not inside a post's text.
func inHead(bodies []*element) func(int, *element) []string {
	return func(post int, e *element) []string {
		if body := bodies[post]; body != nil && body != e && body.holds(e) {
			return nil
		}
		return e.names
	}
}

// idOf returns the selector of an attribute that differs in every post, or "".
func (p *Page) idOf(posts, bodies []*element) string {
	attributes := func(e *element, names []string) (selectors []string) {
		for _, a := range e.Attr {
			if a.Val == "" || !idAttribute().MatchString(a.Key) {
				continue
			}
			for _, name := range names {
				selectors = append(selectors, strings.TrimSpace(name+" @"+a.Key))
			}
		}
		return selectors
	}
	var parts []part
	for _, name := range attributes(posts[0], []string{""}) {
		parts = append(parts, part{name: name, found: posts})
	}
	head := inHead(bodies)
	parts = append(parts, p.partsOf(posts, func(post int, e *element) []string {
		names := head(post, e)
		if names != nil && strings.Contains(strings.TrimSuffix(e.attr("href"), "#"), "#") {
			names = append(slices.Clone(names), `a[href*="#"]`)
		}
		return attributes(e, names)
	})...)
	if best := ranked(parts, idScore); len(best) > 0 {
		return best[0].name
	}
	return ""
}

func idScore(candidate part) float64 {
	selector, attribute, _ := strings.Cut(candidate.name, "@")
	seen, score := map[string]bool{}, 0.0
	for _, e := range candidate.found {
		if e == nil {
			return 0
		}
		value := e.attr(attribute)
		id := scrape.IDIn(value)
		isLink, isNumber := attribute == "href", digits.Only(id)
		isMembers := notPostsID().MatchString(attribute+" "+value) || isLink && profileLink().MatchString(value)
		isNamed := postsID().MatchString(candidate.name+" "+value) || strings.Contains(value, "#")
		// A word that is alone on its page, such as "question", would name the first post of every page.
		isSerial := isNumber || strings.ContainsAny(id, "0123456789") || len(candidate.found) > 2
		if id == "" || seen[id] || isMembers || !isSerial || isLink && (!isNamed || !isNumber) {
			return 0
		}
		seen[id] = true
		// A small number may only count the posts of one page.
		score += when(isNumber, 2) * when(isNumber && len(id) < 3, 0.6) * when(isNamed, 1.5) * when(isLink, 0.7)
	}
	return score * when(selector == "", 2)
}

// isDated reports whether a post shows a date outside its text.
func (p *Page) isDated(post, body *element) bool {
	return slices.ContainsFunc(p.inside(post), func(e *element) bool {
		return (body == nil || !body.holds(e)) && (e.DataAtom == atom.Time || e.line != "" && clockOrDate().MatchString(e.line))
	})
}

var memberDate = idle.Regexp(`(?i)join|regist|since|edit|seen|зарегистр|регистрац|редакт`)

// timeOf returns the selector of the posts' dates, or "".
func (p *Page) timeOf(posts, bodies []*element, now time.Time) string {
	calendar, isDate := dates.Calendar{Now: now, Zone: time.UTC}, map[*element]bool{}
	best := ranked(p.partsOf(posts, inHead(bodies)), func(candidate part) float64 {
		e := candidate.found[len(posts)-1]
		if e == nil || candidate.share() < 0.8 || e.line == "" && e.DataAtom != atom.Time {
			return 0
		}
		if _, known := isDate[e]; !known {
			at, _ := calendar.Read(e.line)
			isDate[e] = !at.IsZero() || e.DataAtom == atom.Time
		}
		if !isDate[e] {
			return 0
		}
		return float64(2*shortLine-e.letters) * when(e.DataAtom == atom.Time, 4) * when(dates.ClockTime.MatchString(e.line), 2) *
			when(memberDate().MatchString(e.label+e.parent.line+e.line), 0.1) * (1 + sureness(candidate.name, dateWord)/1000)
	})
	if len(best) == 0 {
		return ""
	}
	return best[0].name
}

var (
	dateWord  = words(`*date|time*|posted|created`)
	nextWords = idle.Regexp(`(?i)^(next( page)?|след\.?|следующая( страница)?|далее|дальше|впер[её]д)? ?[>›»→]?$`)
)

// nextOf returns the selector of the link to the next page, or "" if there is none or it needs none.
func (p *Page) nextOf(posts []*element) (selector string) {
	for _, e := range p.byName["a"] {
		switch {
		case slices.ContainsFunc(posts, e.overlaps):
		case e.attr("rel") == "next":
			return ""
		case e.line != "" && nextWords().MatchString(e.line):
			selector = `link[rel=next] @href || a:matches(^\s*` + regexp.QuoteMeta(e.line) + `\s*$)`
		}
	}
	return selector
}
