package guess

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"arbiter/ingest/forum/internal/css"
	"arbiter/internal/idle"
)

var (
	profileLink = idle.Regexp(
		`(?i)(user|member|profil|people|author|account)s?(name|id)?[/.=_?-]|/u/|/[~@]\w|[?&;-](u|uid)[=-]\d|showuser|/u\d+$|/space`)
	person   = words(`*author*|*user*|poster*|nick*|member|creator|byline|by|profile|postprofile|name|owner`)
	ownName  = words(`*username|name|nick|nickname|author|fn|displayname`)
	notAName = words(`*title|rank|count|counter|badge|badges|date|time|reputation|rep|score|posts|location|joined|*group|role|level|` +
		`mention|tag|tags|like|likes|liked|edit|edited|editor|follow|status|btn|button|flair|stat|stats|registered|points|quote|initial|initials|letter`)
	clockOrDate = idle.Regexp(`(?i)\d:\d\d|\d[./-]\d\d?[./-]\d|\pL{3}\.?,? (19|20)\d\d\b|\d, (19|20)\d\d|\bago\b|назад|вчера|сегодня|\d ?[年月天]`)
	action      = idle.Regexp(`(?i)^(reply|quote|share|report|follow|edit|like|permalink|link|profile|view profile|pm|offline|online|` +
		`op|author|posts?|member|says|by|facebook|twitter|ответить|цитировать|цитата|профиль|автор)[: ]*$|^(posted )?by |:$|^[\d,.]+k? \pL+$|: ?\d`)
)

var (
	editNote      = idle.Regexp(`[Ee]dited|[Оо]тредактирова`)
	nameAttribute = idle.Regexp(`^data-(user-?name|author(-name)?|nick(name)?)$`)
	linkedAuthor  = idle.Regexp(`"author"\s*:\s*\{[^{}]*?"name"\s*:\s*"([^"]+)"`)
	avatarWords   = idle.Regexp(`(?i)^(avatar|profile (photo|picture)|аватар)( of| for| для)? |'s (user )?(avatar|picture|photo)$`)
)

// statedNames returns the names of members that a node gives without showing them.
func statedNames(n *html.Node) (names []string) {
	for _, a := range n.Attr {
		switch {
		case nameAttribute().MatchString(a.Key):
			names = append(names, a.Val)
		case a.Key == "alt" && strings.Contains(strings.ToLower(css.Attr(n, "class")+css.Attr(n, "src")+a.Val), "avatar"):
			names = append(names, avatarWords().ReplaceAllString(a.Val, ""))
		case a.Val == "application/ld+json" && n.FirstChild != nil:
			for _, found := range linkedAuthor().FindAllStringSubmatch(n.FirstChild.Data, -1) {
				names = append(names, found[1])
			}
		}
	}
	return names
}

func linksToProfile(e *element) bool { return profileLink().MatchString(e.attr("href")) }

// isEditor reports whether a name stands in a short note of an edit.
func isEditor(e *element) bool {
	const mostAround = 45
	for outer := e; outer != nil && outer.letters <= e.letters+mostAround && e.depth-outer.depth < 4; outer = outer.parent {
		if outer.tellsOfEdit {
			return true
		}
	}
	return false
}

// isMention reports whether a name is a link in the middle of someone's paragraph.
func isMention(e *element) bool {
	return e.DataAtom == atom.A && e.parent.DataAtom == atom.P && (strings.HasPrefix(e.line, "@") || e.parent.prose > 2*shortLine)
}

// linkOf returns the link that an element is, is the text of, or is all but.
func (p *Page) linkOf(e *element) *element {
	for outer := e; outer != nil && e.depth-outer.depth < 4; outer = outer.parent {
		if outer.DataAtom == atom.A {
			return outer
		}
	}
	for _, inner := range p.inside(e) {
		if inner.DataAtom == atom.A && inner.letters == e.letters {
			return inner
		}
	}
	return nil
}

// nameScore says how much an element looks like the name of a post's author. From sureName up, it hardly can be anything else.
func (p *Page) nameScore(e *element) float64 {
	score, known := p.likeness[e]
	if !known {
		score = p.weighName(e)
		p.likeness[e] = score
	}
	return score
}

const sureName = 4

func (p *Page) weighName(e *element) float64 {
	const longestName, mostWords = 45, 5
	if e.line == "" || e.letters > longestName || strings.Count(e.line, " ") >= mostWords {
		return 0
	}
	score := 0.3
	if p.stated[e.line] {
		score += 1.5
	} else if !strings.ContainsFunc(e.line, unicode.IsLetter) || clockOrDate().MatchString(e.line) || action().MatchString(e.line) {
		return 0
	}
	if link := p.linkOf(e); link != nil {
		href := link.attr("href")
		score += 0.5
		if profileLink().MatchString(href) {
			score += 2.5
			if name := lettersOf(e.line); name != "" && strings.Contains(lettersOf(href), name) {
				score++
			}
		}
	} else if e.DataAtom == atom.B || e.DataAtom == atom.Strong || e.DataAtom == atom.Cite {
		score += 0.5
	}
	// The name may be wrapped several times, and any of the wrappers may say what it is.
	label, outer := e.label, e.parent
	for ; outer != nil && outer.letters == e.letters; outer = outer.parent {
		label += " " + outer.label
	}
	pieces := 0
	for _, inner := range p.inside(e) {
		if inner.letters == e.letters {
			label += " " + inner.label
		} else if inner.letters > 0 {
			pieces++
		}
	}
	if person.in(label) {
		score += 1.5
	}
	if ownName.in(label) {
		score += 1.5
	}
	var isNearPerson, isStated bool
	for outer = e; outer != nil && e.depth-outer.depth < 5; outer = outer.parent {
		isNearPerson = isNearPerson || outer.letters > e.letters && person.in(outer.label)
		isStated = isStated || outer.attr("itemprop") == "author"
	}
	if isNearPerson {
		score++
	}
	if isStated {
		score *= 1.6
	}
	isOther := notAName.in(e.label) || notAName.in(label) && !ownName.in(label)
	isInitials := e.letters == 1 || e.letters == 2 && e.line != strings.ToLower(e.line) && e.line == strings.ToUpper(e.line)
	return score * when(isOther, 0.45) * when(pieces > 0, 0.6) * when(isInitials, 0.3) * when(isEditor(e), 0.6) * when(isMention(e), 0.2)
}

// authorsOf lists what may be the posts' authors, the likeliest first.
func (p *Page) authorsOf(posts []*element) []part {
	isEdited := slices.ContainsFunc(posts, func(post *element) bool { return post.tellsOfEdit })
	parts := p.partsOf(posts, func(post int, e *element) []string {
		if e.letters == 0 || len(e.names) == 0 {
			return nil // reading passes over an empty one, such as the link around an avatar
		}
		names := e.names[:len(e.names):len(e.names)]
		if e.DataAtom == atom.A {
			if sign := profileLink().FindString(e.attr("href")); sign != "" && !strings.ContainsAny(sign, "0123456789~@") {
				names = append(names, `a[href*="`+sign+`"]`)
			}
		}
		if e.line == "" {
			return names
		}
		for outer := e.parent; outer.at != posts[post].at && e.depth-outer.depth < 5; outer = outer.parent {
			for _, name := range outer.names {
				if name[0] != '.' && name != "div" && name != "span" && !strings.Contains(name, " > ") {
					names = append(names, name+" "+e.Data)
					if isEdited && !outer.tellsOfEdit {
						names = append(names, name+":not(:matches("+editNote().String()+")) "+e.Data)
					}
				}
			}
		}
		return names
	})
	return ranked(parts, func(candidate part) float64 {
		var total, lateness float64
		lines := map[string]bool{}
		for i, e := range candidate.found {
			if e != nil {
				total += p.nameScore(e) * when(isRemark(e, posts[i]), 0.3)
				lateness += float64(e.at-posts[i].at) / float64(posts[i].end-posts[i].at)
				lines[e.line] = true
			}
		}
		if total == 0 {
			return 0
		}
		count := float64(len(posts))
		total *= when(slices.ContainsFunc(candidate.found, func(e *element) bool { return e != nil && isMention(e) }), 0.6)
		isConstant := len(lines) == 1 && candidate.count() > 1
		return total / count * (1 + candidate.share()) / 2 * when(isConstant, 0.7) * (1 - 0.2*lateness/count) *
			(1 + sureness(candidate.name, person)/1000)
	})
}

var remarks = words(`comments|replies|likes|likers|reactions|thanks|voters`)

// isRemark reports whether an element is among what others have added under a post.
func isRemark(e, post *element) bool {
	for outer := e.parent; outer.at != post.at; outer = outer.parent {
		isList := outer.DataAtom == atom.Ul || outer.DataAtom == atom.Ol
		if remarks.in(outer.label) && (isList || !remarks.in(post.label+" "+post.parent.label)) {
			return true
		}
	}
	return false
}
