package main

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/internal/textfile"
)

type rulesCommand struct {
	List  rulesListCommand  `cmd:"" help:"rulebook.help-list"`
	Show  rulesShowCommand  `cmd:"" help:"rulebook.help-show"`
	Check rulesCheckCommand `cmd:"" help:"rulebook.help-check"`
}

// openRulebook returns a built-in rulebook by name, or else reads a file.
func (a *app) openRulebook(nameOrFile string) (*adjudicate.Rulebook, error) {
	if slices.Contains(adjudicate.Names(), nameOrFile) {
		return adjudicate.Builtin(nameOrFile)
	}
	data, err := textfile.Read(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrFile, `./\`) {
		return adjudicate.Builtin(nameOrFile) // its error lists the names
	}
	if err != nil {
		return nil, err
	}
	a.notice(textfile.Notice(nameOrFile, data))
	book, warnings, err := adjudicate.Review(nameOrFile, data)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		a.notice(warning.Located)
	}
	return book, nil
}

type rulesListCommand struct{}

func (rulesListCommand) Run(a *app) error {
	var all []publicjson.ListedRulebook
	for _, name := range adjudicate.Names() {
		book, err := adjudicate.Builtin(name)
		if err != nil {
			return err
		}
		d := book.Describe()
		all = append(all, publicjson.ListedRulebook{ID: name, Name: d.Name.In(a.lang), About: d.About.In(a.lang)})
	}
	if a.json {
		return a.printJSON(all)
	}
	for _, book := range all {
		fmt.Fprintf(a.out, "%-8s %s. %s\n", book.ID, book.Name, book.About)
	}
	return nil
}

type rulesCheckCommand struct {
	File string `arg:"" help:"rulebook.help-file"`
}

func (c *rulesCheckCommand) Run(a *app) error {
	book, err := a.openRulebook(c.File)
	if err != nil {
		return err
	}
	d := book.Describe()
	if a.json {
		return a.printJSON(publicjson.NewRulebook(d, a.lang))
	}
	own := slices.DeleteFunc(d.Moves, func(m adjudicate.Move) bool { return m.Common })
	a.say(msg.T("rulebook.sound", "file", c.File, "moves", len(own)))
	return nil
}

type rulesShowCommand struct {
	Rules  string `arg:"" help:"try.rules"`
	Source bool   `help:"rulebook.help-source"`
}

func (c *rulesShowCommand) Run(a *app) error {
	if c.Source {
		data, err := adjudicate.Source(c.Rules)
		fmt.Fprint(a.out, string(data))
		return err
	}
	book, err := a.openRulebook(c.Rules)
	if err != nil {
		return err
	}
	d := book.Describe()
	if a.json {
		return a.printJSON(publicjson.NewRulebook(d, a.lang))
	}
	fmt.Fprintf(a.out, "%s\n%s\n\n%s\n", d.Name.In(a.lang), d.About.In(a.lang), msg.T("rulebook.moves").In(a.lang))
	for _, move := range d.Moves {
		showMove(a, move)
	}
	fmt.Fprintf(a.out, "\n%s\n", msg.T("rulebook.settings").In(a.lang))
	for _, s := range d.Settings {
		var values []string
		for _, v := range s.Values {
			values = append(values, v.ID)
		}
		fmt.Fprintf(a.out, "  %s = %s: %s\n", s.ID, s.Value, s.Name.In(a.lang))
		showDetail(a, s.About)
		showList(a, "rulebook.values", values)
	}
	return nil
}

func showMove(a *app, move adjudicate.Move) {
	title := msg.T("rulebook.move", "name", move.Name, "id", move.ID)
	if move.GM {
		title = msg.T("rulebook.gm-move", "name", move.Name, "id", move.ID)
	}
	fmt.Fprintln(a.out, " ", title.In(a.lang))
	showDetail(a, move.About)
	var needed, others []string
	for _, c := range move.Clauses {
		if c.Required {
			needed = append(needed, c.Name.In(a.lang))
		} else if c.Group != "all" {
			others = append(others, c.Name.In(a.lang))
		}
	}
	named := func(all []game.Named) (names []string) {
		for _, n := range all {
			names = append(names, n.Name.In(a.lang))
		}
		return names
	}
	showList(a, "rulebook.owners", move.Only)
	showList(a, "rulebook.needs", needed)
	showList(a, "rulebook.stats", named(move.Stats))
	showList(a, "rulebook.clauses", others)
	showList(a, "rulebook.options", named(move.Options))
}

func showList(a *app, key string, names []string) {
	if len(names) > 0 {
		showDetail(a, msg.T(key, "list", strings.Join(names, "; ")))
	}
}

func showDetail(a *app, text msg.Text) {
	if !text.IsZero() {
		fmt.Fprintln(a.out, "     ", text.In(a.lang))
	}
}
