package sheet

import (
	"cmp"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/internal/msg"
)

// section is the heading that phrases are read under.
type section struct {
	heading
	label string
	// number is that of the heading's line, if the sheet numbers them.
	number int
	// inline is set if the answer began on the heading's line, and so ends with it.
	inline bool
	// phrases and words count the answer so far.
	phrases, words int
	// inStory is set for a heading that only interrupts a story.
	inStory bool
	// guessed is set if the heading was only among the words of the label.
	guessed bool
}

// open begins the section of a heading, and returns the answer on its line.
func (r *reader) open(l label) string {
	// "Внешность и снаряжение" could go on with either.
	if l.parts&prose != 0 && l.parts&(items|traits) != 0 || l.parts == name && !l.exact && r.Name != "" {
		l.heading = heading{}
	}
	if tag, ok := r.book.FindTag(l.text + " " + ahead(l.answer)); ok && !l.exact && l.answer != "" {
		r.tag(tag) // "Освещённый атрибут: Выдержка"
		return ""
	}
	if l.parts&^prose == 0 {
		r.skip(l.text)
	}
	number := cmp.Or(r.line.number, r.section.number)
	r.section = section{heading: l.heading, label: l.text, number: number, inline: l.answer != "", guessed: !l.exact}
	r.pause, r.afterValue = afterHeading, false
	return l.answer
}

// openUnknown goes by the answer, where the label means nothing.
func (r *reader) openUnknown(l label) string {
	first, rest, next := r.cut(l.answer)
	key := r.valueNamed(l.text)
	tag, isTag := r.book.FindTag(l.text + " " + first)
	sortsValues := r.in(values) && key == "" && (l.answer == "" || hasDigit(l.answer))
	sortsItems := r.in(items) && (r.section.phrases == 0 || r.holdsItem(l.answer))
	switch {
	case isTag && first != "" && !r.in(prose):
		r.tag(tag)
		return r.advance(first, rest, next)
	case key != "" && r.knownAhead(l.text+" "+l.answer) == 0 && first != "" && !r.in(prose):
		r.doubt("bad-sheet", msg.T("rules.not-a-number", "clause", r.book.ValueLabel(r.Kind, key), "value", phrase.Short(first)))
		return r.advance(first, rest, next)
	case sortsValues, sortsItems:
		r.pause = afterHeading
		return l.answer
	case key != "" || r.knownAhead(l.answer) > 0 && !r.in(prose) || r.knownAhead(l.answer) > 1:
		l.parts = values
	case r.holdsItem(l.answer) && isShortList(l.answer):
		l.parts = items
		r.guess(l.text + ": " + l.answer)
	case (r.in(items) || r.afterItems) && l.answer != "" && isShortList(l.answer), r.figuresOf(l.text + ": " + first).looksLikeSkill():
		r.leave(l.text + ": " + l.answer)
	case isShortList(l.answer):
		note(&r.Unplaced, l.text)
	}
	inStory := r.in(prose) && r.section.words >= storyWords && l.answer != "" && l.parts == 0
	l.exact = true
	answer := r.open(l)
	r.section.inStory = inStory
	if l.parts == 0 && isSentence(answer) {
		r.section.parts = prose
	}
	return answer
}

func (r *reader) endLine() {
	s := r.section
	r.afterItems = r.in(items)
	isStory := s.parts&prose != 0 && s.words >= storyWords
	switch {
	case s.phrases == 0, strings.HasSuffix(r.line.text, ","):
	case isStory, s.inStory:
		r.section = section{heading: heading{parts: prose}, number: s.number, words: storyWords, phrases: 1}
	case s.inline, r.in(name | surname | gender | origins), r.in(aliases) && !r.line.bullet:
		r.section = section{}
	}
}

// storyWords is the length from which an answer is a story, and may go on in the lines below.
const storyWords = 5

func (r *reader) in(p parts) bool { return r.section.parts&p != 0 }
