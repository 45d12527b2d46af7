// Package sheet reads a character sheet as players lay one out. Each phrase of it is understood,
// or is description, or is left over. What is left over or guessed is a doubt for the GM.
package sheet

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Cast knows the names of a game's values and items.
type Cast interface {
	FindValue(actor *game.Actor, written string) (key string, ok bool)
	Item(name string) game.Item
	ItemName(written string) string
}

// List is a part of a sheet that only one mechanic understands.
type List struct {
	Headings []string
	// OfTraits lets the entries that Read declines be traits, or values of their own.
	OfTraits bool
	// Read puts an entry on the sheet, and reports whether it could. The remark stood in brackets or after a dash.
	Read func(sheet *game.Actor, name, remark string) bool
}

// Sheet is what a sheet says.
type Sheet struct {
	// Actor has no name if no heading gave one.
	game.Actor
	// GivenName is the name without a surname that had a heading of its own, and Title what the sheet seems to be headed with.
	GivenName, Title string
	// Skipped names what is description.
	Skipped []string
	Doubts  []Doubt
	// Likely are the tags that only the character's story speaks of, and Unplaced the lists under headings that mean nothing.
	Likely, Unplaced []string
}

// Doubt is something for the GM to check. If Meant is set, it should stand in place of Written.
type Doubt struct {
	Code           string
	Text           msg.Text
	Written, Meant string
}

type reader struct {
	Sheet
	book     *rulebook.Book
	cast     Cast
	lists    []List
	headings words.Index[heading]

	section section
	line    line
	// pause is what stood before the phrase that is being read.
	pause pause
	// afterValue is set while the last thing read is a value.
	afterValue bool

	surname           string
	origins           []origin
	unknown           []figure
	dashed            []figure
	worn              map[string]int
	guessed, leftOver []string
	hasPlus           bool
}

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

// Read reads a sheet's text.
func Read(text string, book *rulebook.Book, cast Cast, lists []List) Sheet {
	r := &reader{book: book, cast: cast, lists: lists, worn: map[string]int{}, afterValue: true}
	r.Kind, r.Values = game.Character, map[string]int{}
	r.indexHeadings()
	for _, l := range r.lines(text) {
		r.readLine(l)
	}
	r.settleName()
	r.settleOrigins()
	r.settleValues()
	if r.guessed != nil {
		r.doubt("bad-sheet", msg.T("sheet.guessed", "parts", strings.Join(r.guessed, "; ")))
	}
	if r.leftOver != nil {
		r.doubt("bad-sheet", msg.T("sheet.left-over", "parts", strings.Join(r.leftOver, "; ")))
	}
	return r.Sheet
}

func (r *reader) readLine(l line) {
	// The sheet's next number opens a new part, unless it only goes on with a list.
	if l.number > 0 && l.number == r.section.number+1 && r.section.number > 0 && (r.line.number != l.number-1 || r.section.phrases == 0) {
		r.section = section{}
	}
	r.line, r.pause = l, lineStart
	if r.section.parts == 0 && isSentence(l.text) {
		r.section = section{heading: heading{parts: prose}}
		r.skip(l.text)
	}
	for rest := l.text; rest != ""; {
		rest = r.readPhrase(rest)
	}
	r.endLine()
}

// readPhrase reads what the text opens with, and returns the rest.
func (r *reader) readPhrase(text string) (rest string) {
	first, rest, next := r.cut(text)
	row := r.figuresOf(first)
	if row.opensWithValue() && r.trusts(row, text) {
		return r.take(row, rest, next)
	}
	if l, ok := r.headingAt(text); ok && !r.isSkill(row, l) {
		return r.open(l)
	}
	if e := entryOf(first); r.in(own) && r.section.list.Read(&r.Actor, e.name, e.remark) {
		return r.advance(first, rest, next)
	}
	if r.takesUnknown(row, text) {
		return r.take(row, rest, next)
	}
	if l, ok := r.labelAt(text); ok {
		return r.openUnknown(l)
	}
	if r.in(items | traits) {
		first, rest, next = r.withRemark(text)
	}
	if at := r.headingWithin(first); at > 0 {
		first, rest, next = phrase.Trim(first[:at]), text[strings.Index(text, first)+at:], cell
	}
	r.answer(first, row)
	r.afterValue = false
	return r.advance(first, rest, next)
}

func (r *reader) advance(read, rest string, next pause) string {
	r.section.phrases++
	r.section.words += len(words.Tokens(read))
	r.pause = next
	return rest
}

// answer reads a phrase as its heading says.
func (r *reader) answer(text string, row row) {
	if isNothing(text) || r.in(gender) && r.readGender(text) {
		return
	}
	switch {
	case r.in(name|surname|aliases) && r.readName(text):
	case r.in(origins):
		r.readOrigin(text)
	case r.in(items):
		r.readItems(text)
	case r.in(traits):
		r.readTraits(text)
	case r.in(values | own):
		r.readUnderValues(text)
	case r.in(prose | name | surname | aliases | gender):
		r.describe(text, row)
	default:
		r.readUnheaded(text, row)
	}
}

func (r *reader) endLine() {
	s := r.section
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

// describe passes over description, unless it holds what looks like a value.
func (r *reader) describe(text string, row row) {
	r.noteOrigins(text)
	fillsLine := r.pause == lineStart && text == phrase.Trim(r.line.text)
	if r.hasValue(text) || fillsLine && row.looksLikeSkill() {
		r.leave(text)
	} else if r.pause == lineStart && r.in(prose) && r.section.words >= storyWords && isShortList(r.line.text) {
		r.Unplaced = append(r.Unplaced, phrase.Short(r.line.text))
	}
}

// readUnheaded reads a phrase under no heading, or one that means nothing.
func (r *reader) readUnheaded(text string, row row) {
	tag, isTag := r.book.FindTag(text)
	switch {
	case isTag && r.groupOf(tag) < 0:
		r.tag(tag)
	case r.section.label != "" && r.holdsItem(text), r.isItem(entryOf(text).name):
		r.guess(text)
		r.readItems(text)
	case row.looksLikeSkill() && r.section.label == "", isScore(text) && r.section.label == "", signedNumber.MatchString(text):
		r.leave(text)
	default:
		r.describe(text, row)
		r.noteTitle(text)
		if r.section.label == "" && r.pause == lineStart {
			r.skip(r.line.text)
		}
	}
}

func (r *reader) doubt(code string, text msg.Text) {
	r.Doubts = append(r.Doubts, Doubt{Code: code, Text: text})
}

func (r *reader) skip(text string)  { note(&r.Skipped, text) }
func (r *reader) guess(text string) { note(&r.guessed, text) }
func (r *reader) leave(text string) { note(&r.leftOver, text) }

func note(list *[]string, text string) {
	text = phrase.Short(strings.Join(strings.Fields(text), " "))
	if text != "" && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (r *reader) tag(tag string) {
	if !r.Has(tag) {
		r.Tags = append(r.Tags, tag)
	}
}
