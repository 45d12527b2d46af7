package reply

import (
	"regexp"
	"strings"
	"text/template"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/render/internal/markup"
	"arbiter/templates"
)

var layouts = idle.Keep(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"join": strings.Join}).ParseFS(templates.FS, "reply/*.tmpl"))
})

// writer writes the Markdown of one reply. Views embed it, so that layouts can
// call its methods; each returns Markdown that is safe to print.
type writer struct {
	reply   game.Reply
	dialect markup.Dialect
	// private is set while writing to one player.
	private bool
	// answered holds the choices that the round opens and closes, which are not put to the player.
	answered map[string]bool
}

// Compact reports whether the reply is in the compact style.
func (p writer) Compact() bool { return p.reply.Compact }

// Plain writes a name, or a player's words.
func (p writer) Plain(words string) string { return markup.EscapeFor(p.dialect, words) }

// Text writes a text in the reply's language.
func (p writer) Text(text msg.Text) string { return p.Plain(text.In(p.reply.Lang)) }

// T writes an entry of the catalogue.
func (p writer) T(key string, args ...any) string { return p.Text(msg.T(key, args...)) }

// Name writes a name, or failing that its id.
func (p writer) Name(named game.Named) string { return p.Plain(NameOf(named, p.reply.Lang)) }

// Roll writes a roll's faces with the label by which they are checked.
func (p writer) Roll(roll dice.Roll) string {
	round := 0
	if proof := p.reply.Proof; proof != nil {
		round = proof.Round
	} else if roll.By == dice.ByArbiter {
		return stamp.Faces(roll)
	}
	return stamp.Faces(roll) + " " + markup.MarkdownMarks.Replace(stamp.Label(roll, round, p.reply.Lang))
}

var blankLines = regexp.MustCompile(`\n{3,}`)

// execute fills a layout of templates/reply.
func (p writer) execute(layout string, view any) string {
	var out strings.Builder
	if err := layouts().ExecuteTemplate(&out, layout, view); err != nil {
		panic(err) // the layouts are embedded, and their views typed
	}
	return strings.TrimSpace(blankLines.ReplaceAllString(out.String(), "\n\n"))
}
