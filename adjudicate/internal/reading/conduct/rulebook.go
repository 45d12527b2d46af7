// Package conduct reads a post's prose for breaches of the table's rules.
//
// Package prose says who does what in each clause, and in which mood. What is told
// as fact is matched here against the rulebook's words for harm and for force.
package conduct

import (
	_ "embed"
	"slices"
	"sync"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
	"arbiter/internal/words"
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

	vocabulary func() *vocabulary
}

// vocabulary is the word lists made ready for reading. It is safe for many goroutines.
type vocabulary struct {
	*prose.Vocabulary
	events words.Lexicon[list]
}

// wordList holds patterns, parted by commas or lines. A file that extends another adds to them.
type wordList struct {
	Aliases []string `toml:"aliases"`
}

// Layers are the files that lie under every rulebook and give the section its defaults.
func Layers() [][]byte { return append(prose.Layers(), settingsLayer, russianLayer, englishLayer) }

// Load checks the section, noting mistakes in the book.
func Load(book *rulebook.Book, s *Section) {
	known := slices.Clone(prose.Classes)
	for _, l := range lists {
		known = append(known, string(l))
	}
	for _, name := range rulebook.SortedKeys(s.Words) {
		book.Expect(name, known, "conduct", "words", name)
		for written := range words.Patterns(s.Words[name].Aliases...) {
			if !words.IsPattern(written, prose.Classes) {
				book.Mistake(msg.T("conduct.bad-pattern", "pattern", written), "conduct", "words", name)
			}
		}
	}
	s.vocabulary = sync.OnceValue(s.newVocabulary) // most commands read no prose
}

func (s *Section) newVocabulary() *vocabulary {
	v := &vocabulary{events: words.Lexicon[list]{Lists: prose.Classes}}
	for _, l := range lists {
		for written := range words.Patterns(s.Words[string(l)].Aliases...) {
			v.events.Add(written, l)
		}
	}
	v.Vocabulary = prose.NewVocabulary(func(class string) []string { return s.Words[class].Aliases }, v.events.FormOf)
	return v
}

// Prose is the reader of posts that knows this rulebook's words.
func (s *Section) Prose() *prose.Vocabulary { return s.vocabulary().Vocabulary }
