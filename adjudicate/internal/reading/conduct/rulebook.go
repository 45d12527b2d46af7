// Package conduct reads a post's prose for breaches of the table's rules.
//
// The prose is cut into sentences, without speech and asides, and those into
// clauses. Each clause gets a mood and a subject. One that states a fact is then
// matched against the rulebook's words for harm and for acting.
package conduct

import (
	_ "embed"
	"sync"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
)

// The settings that switch the rules.
const (
	TurnsSetting    = "conduct-turns"
	StrikesSetting  = "conduct-strikes"
	attacksSetting  = "conduct-attacks"
	outcomesSetting = "conduct-outcomes"
	controlSetting  = "conduct-control"
)

var (
	//go:embed settings.toml
	settingsLayer []byte
	//go:embed russian.toml
	russianLayer []byte
	//go:embed english.toml
	englishLayer []byte
)

// Section is the [conduct] table of a rulebook file.
type Section struct {
	// Attacks are the ids of the moves that are attacks whatever their wording.
	Attacks []string            `toml:"attacks"`
	Words   map[string]wordList `toml:"words"`

	lexicon func() *lexicon
}

// wordList holds patterns, parted by commas or lines. A file that extends another adds to them.
type wordList struct {
	Aliases []string `toml:"aliases"`
}

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte { return [][]byte{settingsLayer, russianLayer, englishLayer} }

// Load checks the section, noting mistakes in the book.
func Load(book *rulebook.Book, s *Section) {
	known := listNames()
	for _, name := range rulebook.SortedKeys(s.Words) {
		book.Expect(name, known, "conduct", "words", name)
		for written := range s.Words[name].patterns() {
			if !wellFormed(written) {
				book.Mistake(msg.T("conduct.bad-pattern", "pattern", written), "conduct", "words", name)
			}
		}
	}
	s.lexicon = sync.OnceValue(func() *lexicon { return newLexicon(s.Words) })
}
