package order

import (
	"slices"
	"strings"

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
	start, noted := *d, len(d.complaints)
	read := func(l *line) (unread int) {
		for _, old := range slices.Backward(d.undo) {
			d.orders[old.id] = old.order
		}
		*d, d.undo, d.complaints, d.entry().Commands = start, d.undo[:0], d.complaints[:noted], nil
		d.readOrders(l, previous)
		return countUnread(d.complaints[noted:])
	}
	d.undo = d.undo[:0]
	unread := read(l)
	if len(d.complaints) == noted {
		d.reckon(l)
	}
	if unread == 0 || unread == 1 && d.complaints[noted].Code == "not-yours" && l.anyOf(0, 1, l.names) {
		return
	}
	tries := d.respellings(d.newLine(l.text))
	for _, r := range tries {
		if read(d.respelt(l.text, r)) < unread {
			d.reportRespelling(l, r)
			return
		}
	}
	if tries != nil {
		read(d.newLine(l.text))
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
	p.Private, p.Suggestion = d.secret(), d.withLine(l.text[:r.written.Start]+r.as+l.text[r.written.End:])
}

// respellings lists what the unknown words of a line may have been meant for.
func (d *dispatch) respellings(l *line) (found []respelling) {
	const most = 4
	for i, t := range l.tokens {
		if t.Marks != 0 || l.commands(i) || l.word(i).forms != nil || l.word(i).kinds != nil || !inflects(t.Text) || len(found) == most {
			continue
		}
		if verb := words.Nearest(t.Text, d.vocabulary.usual); verb != "" && words.Slips(t.Text, verb) == 1 {
			found = append(found, respelling{t, verb, true})
		} else if name := d.names.resembled(t.Text, i == 0 || !l.runsOn(i), d.knowsOf); name != "" && l.strangeVerb(i, i+1) == "" {
			found = append(found, respelling{t, name, false})
		}
	}
	return found
}
