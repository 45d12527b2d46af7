// Package adjudicate rules on what players declare. It is pure: a rulebook, a
// state, declarations and dice go in, and rulings with their effects come out.
package adjudicate

import (
	"embed"
	"io/fs"
	"strings"
	"sync"

	"arbiter/adjudicate/internal/mechanics/battle"
	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rules"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Rulebook is a game's rules with a campaign's settings. It never changes, and
// is safe to share.
type Rulebook struct {
	system  rules.System
	file    *file
	battles *battle.Rules
	// whole is the file with all that it was merged into.
	whole rawTOML
}

//go:embed rulebooks/*.toml
var builtinFiles embed.FS

// Names lists the built-in rulebooks.
func Names() []string {
	paths, _ := fs.Glob(builtinFiles, "rulebooks/*.toml") // fails only on a bad pattern
	for i, path := range paths {
		paths[i] = strings.TrimSuffix(strings.TrimPrefix(path, "rulebooks/"), ".toml")
	}
	return paths
}

// Source returns the file of a built-in rulebook.
func Source(name string) ([]byte, error) {
	data, err := builtinFiles.ReadFile("rulebooks/" + name + ".toml")
	if err != nil {
		text := msg.T("rulebook.no-builtin", "name", name, "names", strings.Join(Names(), ", "))
		return nil, msg.Err("rulebook.said", "text", phrase.Hint(text, words.Nearest(name, Names())))
	}
	return data, nil
}

// loaded holds the built-in rulebooks by name.
var loaded = idle.Keep(func() *sync.Map { return new(sync.Map) })

// Builtin returns one of the rulebooks that Names lists.
func Builtin(name string) (*Rulebook, error) {
	if r, ok := loaded().Load(name); ok {
		return r.(*Rulebook), nil
	}
	data, err := Source(name)
	if err != nil {
		return nil, err
	}
	r, err := Parse(name+".toml", data)
	if err == nil {
		loaded().Store(name, r)
	}
	return r, err
}

// With returns the rulebook with settings changed, or says which is wrong.
func (r *Rulebook) With(options map[string]string) (*Rulebook, error) {
	book, err := r.system.With(options)
	if err != nil {
		return nil, err
	}
	changed := *r
	changed.system.Book = book
	return &changed, nil
}

// Knowing returns the rulebook with a table's own words for moves, clauses, values, actors and items.
func (r *Rulebook) Knowing(aliases []game.Alias) *Rulebook {
	changed := *r
	changed.system.Book = r.system.Knowing(aliases)
	return &changed
}

// Prepare returns the cast with the rulebook's defaults filled in. Doing it
// twice changes nothing more. An episode's ledger is applied after it.
func (r *Rulebook) Prepare(cast game.Cast) game.Cast { return r.system.Prepare(cast) }

// Rule answers a round, and leaves the round's state as it was. What cannot be
// ruled is a problem in the verdict; the only error is a script of dice that does not fit.
func (r *Rulebook) Rule(round game.Round) (game.Verdict, error) {
	return r.system.Rule(round, r.battles.Resolve)
}
