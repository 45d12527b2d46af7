// Package kit writes the players' guide and sheets as forum posts.
package kit

import (
	"strconv"
	"strings"
	"text/template"

	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
	"arbiter/render/internal/markup"
	"arbiter/templates"
)

var layouts = idle.Keep(func() *template.Template { return template.Must(template.ParseFS(templates.FS, "kit/*.tmpl")) })

// Text is the guide, or one character's sheet.
type Text struct {
	// Character is empty for the guide.
	Character string
	Markdown  string
	// Posts are in the forum's markup. There are several only if one would be too long.
	Posts []string
}

// Write returns the guide and then each sheet.
func Write(k game.Kit, d markup.Dialect) ([]Text, error) {
	texts := []Text{{Markdown: view{Kit: k, dialect: d}.execute("guide")}}
	for _, sheet := range k.Sheets {
		if sheet.Name != "" {
			texts = append(texts, Text{Character: sheet.Name, Markdown: view{k, sheet, d}.execute("sheet")})
		}
	}
	footer := "\n\n" + markup.BBCode(stamp.Kit, d)
	d.MaxLength -= markup.Length(d, footer)
	for i := range texts {
		parts, err := markup.Parts(texts[i].Markdown, d)
		if err != nil {
			return nil, err
		}
		for _, part := range parts {
			texts[i].Posts = append(texts[i].Posts, part+footer)
		}
	}
	return texts, nil
}

// view is what a layout sees. Its methods return Markdown that is safe to print.
type view struct {
	game.Kit
	Sheet   game.KitSheet
	dialect markup.Dialect
}

func (v view) execute(layout string) string {
	var out strings.Builder
	if err := layouts().ExecuteTemplate(&out, layout, v); err != nil {
		panic(err) // the layouts are embedded, and their view typed
	}
	return strings.TrimSpace(out.String())
}

func (v view) Plain(words string) string { return markup.EscapeFor(v.dialect, words) }

func (v view) T(key string, args ...any) string { return v.Plain(msg.T(key, args...).In(v.Lang)) }

func (v view) List(names []msg.Text) string { return v.Plain(msg.Join(names, ", ").In(v.Lang)) }

func (v view) Players() string { return v.Plain(strings.Join(v.Sheet.Players, ", ")) }

// Code shows a tag where Arbiter does not read it, and a player can copy it with no invisible marks.
func (v view) Code(tag string) string { return "```\n" + strings.Map(markup.Printable, tag) + "\n```" }

func (v view) Figures(figures []game.Figure) string {
	var parts []string
	for _, f := range figures {
		parts = append(parts, v.Plain(f.Name.In(v.Lang))+"\u00a0**"+msg.Number(f.Value)+"**")
	}
	return strings.Join(parts, " · ")
}

func (v view) Gear(g game.Gear) string {
	line := g.Name
	if g.Count > 1 {
		line += " ×" + strconv.Itoa(g.Count)
	}
	var details []msg.Text
	for _, f := range g.Figures {
		details = append(details, msg.Join([]msg.Text{f.Name, msg.Raw(msg.Number(f.Value))}, " "))
	}
	if details = append(details, g.Traits...); len(details) > 0 {
		line += " — " + strings.ToLower(msg.Join(details, ", ").In(v.Lang))
	}
	return v.Plain(line)
}
