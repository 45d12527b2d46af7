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
	// afterValue is set while the last thing read is a value, and afterItems on the line below a list of gear.
	afterValue, afterItems bool
	phrases                int

	surname           string
	origins           []origin
	unknown           []figure
	dashed            []figure
	worn              map[string]int
	guessed, leftOver []string
	hasPlus           bool
}

// Limits on the phrases that are no mere story, and on those that a message quotes.
const (
	mostPhrases = 1000
	mostNotes   = 40
)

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
	if r.onlyGoesOn(first, next) {
		r.overhear(first)
		return r.advance(first, rest, next)
	}
	if r.phrases++; r.phrases > mostPhrases {
		r.leftOver = r.leftOver[:min(len(r.leftOver), mostNotes-1)]
		r.leave(text)
		return ""
	}
	if r.in(values|traits) && next == comma && !hasDigit(first) {
		if second, _, _ := r.cut(rest); isScore(second) { // "Медицина, 60%"
			return first + ": " + rest
		}
	}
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
	if isColumnHead(first) { // the answer is still to come
		r.section.inline, r.pause = false, next
		return rest
	}
	r.answer(first, row)
	r.afterValue = false
	return r.advance(first, rest, next)
}

// onlyGoesOn spares the phrases of a story a search for headings, which they could not be.
func (r *reader) onlyGoesOn(text string, next pause) bool {
	isStory := r.section.parts == prose && r.section.words >= storyWords && r.pause >= comma
	return isStory && next != cell && r.Name != "" && !strings.ContainsAny(text, ":0123456789")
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

// describe passes over description, unless it holds what looks like a value.
func (r *reader) describe(text string, row row) {
	r.overhear(text)
	fillsLine := r.pause == lineStart && text == phrase.Trim(r.line.text)
	if r.hasValue(text) || fillsLine && row.looksLikeSkill() {
		r.leave(text)
	} else if r.pause == lineStart && r.in(prose) && r.section.words >= storyWords && isShortList(r.line.text) {
		note(&r.Unplaced, r.line.text)
	}
}

// overhear notes what description says of a character's people or gear, in case nothing else does.
func (r *reader) overhear(text string) {
	r.noteOrigins(text)
	if r.pause == comma {
		return
	}
	if found, _ := r.headings.WholeAt(words.Tokens(text)); found != nil && found[0].parts == items {
		note(&r.Unplaced, text)
	}
}

// readUnheaded reads a phrase under no heading, or one that means nothing.
func (r *reader) readUnheaded(text string, row row) {
	tag, isTag := r.book.FindTag(text)
	isLabelled := r.section.label != ""
	mayBeGear := r.afterItems && r.pause == lineStart && r.line.number == 0 && isShortList(r.line.text)
	switch {
	case isTag && r.groupOf(tag) < 0:
		r.tag(tag)
	case isLabelled && r.holdsItem(text), r.isItem(entryOf(text).name):
		r.guess(text)
		r.readItems(text)
	case !isLabelled && (row.looksLikeSkill() || isScore(text) || mayBeGear), signedNumber().MatchString(text):
		r.leave(text)
	default:
		r.describe(text, row)
		r.noteTitle(text)
		if !isLabelled && r.pause == lineStart {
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
	if text != "" && len(*list) < mostNotes && !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (r *reader) tag(tag string) {
	if !r.Has(tag) {
		r.Tags = append(r.Tags, tag)
	}
}
