package order

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate/internal/battlefield"
	"arbiter/internal/game"
	"arbiter/internal/words"
)

// A respelling is a word that was read as another.
type respelling struct {
	written words.Token
	as      string
	isVerb  bool
}

// unreadCodes are the problems that a misspelt word can cause.
var unreadCodes = strings.Fields(`no-unit unknown-unit guessed-unit not-yours unknown-order unknown-verb
	no-target nearest-target unknown-target unread-words`)

func countUnread(problems []game.Problem) (n int) {
	for _, p := range problems {
		if slices.Contains(unreadCodes, p.Code) {
			n++
		}
	}
	return n
}

// readOrRespell reads a line. If that leaves something unread, it tries each unknown word as the name or the verb that it
// resembles, and keeps the first reading that leaves less.
func (d *dispatch) readOrRespell(l *line, previous string) {
	f := d.reader
	start, noted := *d, len(f.complaints)
	read := func(l *line) (unread int) {
		for _, old := range slices.Backward(f.undo) {
			f.orders[old.id] = old.order
		}
		*d, f.undo, f.complaints, f.lines[len(f.lines)-1].Commands = start, f.undo[:0], f.complaints[:noted], nil
		d.readOrders(l, previous)
		return countUnread(f.complaints[noted:])
	}
	f.undo = f.undo[:0]
	unread := read(l)
	if len(f.complaints) == noted {
		d.reckon(l)
	}
	if unread == 0 || unread == 1 && f.complaints[noted].Code == "not-yours" && l.anyOf(0, 1, l.names) {
		return
	}
	tries := d.respellings(f.newLine(l.text))
	for _, r := range tries {
		if read(f.respelt(l.text, r)) < unread {
			d.reportRespelling(l, r)
			return
		}
	}
	if tries != nil {
		read(f.newLine(l.text))
	}
}

func (r *reader) respelt(text string, as respelling) *line {
	l := r.newLine(text)
	for i := range l.tokens {
		if l.tokens[i].Start == as.written.Start {
			l.tokens[i].Text = as.as
		}
	}
	l.mark()
	return l
}

func (d *dispatch) reportRespelling(l *line, r respelling) {
	code := "misspelt-target"
	if r.isVerb {
		code = "unknown-verb"
	}
	written := l.text[r.written.Start:r.written.End]
	p := d.problem(code, battlefield.AboutLine(d.text, "read-as", "written", written, "near", r.as))
	if p.Private = d.secret(); d.Source != "" {
		mended := l.text[:r.written.Start] + r.as + l.text[r.written.End:]
		p.Suggestion = &game.Reading{Kind: d.Kind, Actor: d.Actor, Text: strings.Replace(d.Text, d.text, mended, 1)}
	}
}

// respellings lists what the unknown words of a line may have been meant for.
func (d *dispatch) respellings(l *line) (found []respelling) {
	const most = 4
	known := func(t *thing) bool { return d.knows(t) || t.place != nil && !t.place.Hidden }
	for i, t := range l.tokens {
		if t.Marks != 0 || l.commands(i) || l.word(i).forms != nil || l.word(i).kinds != nil || !inflects(t.Text) || len(found) == most {
			continue
		}
		if verb := words.Nearest(t.Text, d.reader.vocabulary.usual); verb != "" && words.Slips(t.Text, verb) == 1 {
			found = append(found, respelling{t, verb, true})
		} else if name := d.reader.names.resembled(t.Text, i == 0 || !l.runsOn(i), known); name != "" && l.strangeVerb(i, i+1) == "" {
			found = append(found, respelling{t, name, false})
		}
	}
	return found
}

// resembled returns the word of an allowed thing's name that a written word is most like, or "": one slip away, endings
// aside, or the same in its first letters («космопехи», «саушки»), or in its last («цемзавод»).
// A word that opens a clause, where a unit is expected, needs to share less.
func (r *roster) resembled(written string, opens bool, allowed func(*thing) bool) (best string) {
	stem, top := words.Stem(written), 0
	for _, word := range r.all {
		own := words.Stem(word)
		length, shared := utf8.RuneCountInString(own), sharedLetters(written, word)
		score := 0
		switch {
		case length >= 4 && (words.Slips(stem, own) == 1 || words.Slips(written, word) == 1):
			score = 100
		case shared >= 5, shared >= 3 && shared == utf8.RuneCountInString(word) && words.IsRussian(word):
			score = shared
		case opens && shared >= 3 && words.IsRussian(word) && r.bearers[word][0].unit != nil:
			score = 2
		case length >= 5 && strings.HasSuffix(stem, own), utf8.RuneCountInString(stem) >= 5 && strings.HasSuffix(own, stem):
			score = 1
		}
		if score > top && slices.ContainsFunc(r.bearers[word], allowed) {
			best, top = word, score
		}
	}
	return best
}

func sharedLetters(a, b string) (n int) {
	for i, r := range a {
		if !strings.HasPrefix(b[min(i, len(b)):], string(r)) {
			break
		}
		n++
	}
	return n
}
