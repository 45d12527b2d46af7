package sheet

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

var (
	alsoCalled = idle.Regexp(`(?i)(?:^| )(?:он же|она же|aka|a\.k\.a\.?|по прозвищу|по кличке|позывной|прозвище|для друзей|или) +`)
	quotedName = idle.Regexp(`["«“„]([^"«»“”„]+)["»”“]`)
	otherName  = idle.Regexp(` *[/\\] *`)
)

// longestName is in words.
const longestName = 6

// readName reads a name, a surname or a nickname, and reports whether the phrase was one.
func (r *reader) readName(text string) bool {
	e := entryOf(text)
	names := otherName().Split(alsoCalled().ReplaceAllString(e.name, "/"), -1)
	tokens := words.Tokens(names[0])
	switch isFirst := r.section.phrases == 0; {
	case len(tokens) == 0: // "он же Гром"
	case !isFirst && (!r.in(aliases) || r.isOrigin(text) || r.in(name) && !tokens[0].Capital), tokens[0].IsNumber() && !isFirst:
		return false
	case len(tokens) > longestName, r.section.guessed && !tokens[0].Capital:
		r.leave(text)
		return true
	case isFirst && r.in(name) && r.section.guessed:
		r.Title = cmp.Or(r.Title, names[0])
	case isFirst && r.in(name):
		r.setName(names[0], tokens)
	case isFirst && r.in(surname):
		r.surname = names[0]
	default:
		r.alias(names[0])
	}
	for _, other := range names[1:] {
		r.alias(other)
	}
	for _, remark := range phrase.SplitList(e.remark) {
		if tokens := words.Tokens(remark); !r.isOrigin(remark) && (alsoCalled().MatchString(remark) || len(tokens) <= 3 && allCapital(tokens)) {
			r.alias(alsoCalled().ReplaceAllString(remark, ""))
		} else {
			r.noteOrigins(remark)
		}
	}
	return true
}

func (r *reader) setName(written string, tokens []words.Token) {
	if r.Name != "" {
		if !words.Same(r.Name, written) {
			r.leave(r.section.label + ": " + written)
		}
		return
	}
	r.Name = written
	m := quotedName().FindStringSubmatch(written)
	if m != nil && m[0] == written {
		r.Name = m[1]
	} else if m != nil {
		r.alias(m[1])
	}
	if last := tokens[len(tokens)-1]; len(tokens) > 2 && !last.Capital && !last.IsNumber() {
		r.guess(r.section.label + ": " + written)
	}
}

func (r *reader) alias(written string) {
	alias, _ := phrase.Unquote(phrase.Trim(written))
	if !isNothing(alias) && !slices.Contains(r.Aliases, alias) {
		r.Aliases = append(r.Aliases, alias)
	}
}

func allCapital(tokens []words.Token) bool {
	return len(tokens) > 0 && !slices.ContainsFunc(tokens, func(t words.Token) bool { return !t.Capital })
}

// noteTitle keeps the first line that could be a name, for a sheet that gives none under a heading.
func (r *reader) noteTitle(text string) {
	tokens := words.Tokens(text)
	if r.Title != "" || r.section.label != "" || r.pause != lineStart || len(r.Values) > 0 || len(tokens) == 0 || len(tokens) > 4 {
		return
	}
	if tokens[0].Capital && !tokens[0].Quoted && allCapital(words.Tokens(strings.NewReplacer("'", "", "-", "").Replace(text))) {
		r.Title = text
	}
}

func (r *reader) settleName() {
	r.GivenName = r.Name
	if !strings.Contains(r.Name, r.surname) {
		r.Name = strings.TrimSpace(r.Name + " " + r.surname)
	}
	r.Aliases = slices.DeleteFunc(r.Aliases, func(alias string) bool { return alias == r.Name })
}

var genders = map[game.Gender]func() *regexp.Regexp{
	game.Female: idle.Regexp(`^(?:ж|жен|женск[а-яё]+|женщина|девушка|девочка|самка|она|f|female|woman|girl|she)$`),
	game.Male:   idle.Regexp(`^(?:м|муж|мужск[а-яё]+|мужчина|парень|мальчик|самец|он|m|male|man|boy|he)$`),
}

// readGender reports whether the phrase says nothing else.
func (r *reader) readGender(text string) bool {
	tokens := words.Tokens(text)
	for _, t := range tokens {
		for gender, pattern := range genders {
			if r.Gender == "" && pattern().MatchString(t.Text) {
				r.Gender = gender
				return len(tokens) == 1
			}
		}
	}
	return false
}

// origin is a mention of a tag that says who a character is: a people, a class or a school.
type origin struct {
	tag, written string
	surety       surety
}

type surety int

const (
	inStory surety = iota
	// inPassing is among other words of a short answer.
	inPassing
	// stated is a phrase of its own, and asked is under a heading for it.
	stated
	asked
)

func (r *reader) groupOf(tag string) int {
	return slices.IndexFunc(r.book.Sheet.Origins, func(group []string) bool { return slices.Contains(group, tag) })
}

func (r *reader) isOrigin(text string) bool {
	tag, ok := r.book.FindTag(text)
	return ok && r.groupOf(tag) >= 0
}

// readOrigin reads the answer to "Раса" or "Класс".
func (r *reader) readOrigin(text string) {
	if tag, ok := r.book.FindTag(text); ok && r.groupOf(tag) < 0 {
		r.tag(tag)
	} else if !r.noteOrigins(text) && r.section.phrases == 0 {
		r.skip(r.section.label)
	}
}

var iAm = idle.Regexp(`(?i)^(?:я|i am|i'm|i’m)[ \p{Pd}]+(?:an? )?`)

// noteOrigins reports whether the phrase names any.
func (r *reader) noteOrigins(text string) (found bool) {
	if r.book.Sheet.Origins == nil {
		return false
	}
	tokens := words.Tokens(text)
	level := inPassing
	switch isTold := r.in(prose) && (r.section.words+len(tokens) >= storyWords || isSentence(r.line.text)); {
	case r.in(origins):
		level = asked
	case r.isOrigin(iAm().ReplaceAllString(text, "")) && (!isTold || iAm().MatchString(text)):
		level = stated
	case isTold:
		level = inStory
	}
	for i := 0; i < len(tokens); i++ {
		tag, length := r.book.TagAt(tokens[i:])
		if length > 0 && r.groupOf(tag) >= 0 && (i == 0 || !tokens[i-1].Is(words.Negation)) {
			r.origins, found = append(r.origins, origin{tag, text, level}), true
			i += length - 1
		}
	}
	return found
}

// settleOrigins takes the surest of each group.
func (r *reader) settleOrigins() {
	slices.SortStableFunc(r.origins, func(a, b origin) int { return cmp.Compare(b.surety, a.surety) })
	for _, group := range r.book.Sheet.Origins {
		mentions := slices.DeleteFunc(slices.Clone(r.origins), func(o origin) bool { return !slices.Contains(group, o.tag) })
		if len(mentions) == 0 || slices.ContainsFunc(group, r.Has) {
			continue
		}
		best := mentions[0]
		rival := slices.IndexFunc(mentions, func(o origin) bool { return o.surety == best.surety && o.tag != best.tag })
		switch {
		case best.surety == inStory:
			r.Likely = append(r.Likely, best.tag)
			continue
		case rival >= 0:
			r.doubt("bad-sheet", msg.T("sheet.rivals", "taken", r.book.TagLabel(best.tag), "other", r.book.TagLabel(mentions[rival].tag)))
		case best.surety == inPassing:
			r.guess(best.written)
		}
		r.tag(best.tag)
	}
}
