package draft

import (
	"fmt"
	"slices"
	"sync"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/storage"
)

// Rulebook returns the rulebook that a campaign's rules name, with its options.
func (s *Service) Rulebook(rules storage.Rules) (*adjudicate.Rulebook, error) {
	return books().get(rules, nil)
}

// RulebookOf returns the rulebook that reads a campaign's tags: its rules, knowing the table's own words.
func (s *Service) RulebookOf(c storage.Campaign) (*adjudicate.Rulebook, error) {
	return books().get(c.Rules, c.Settings.Aliases)
}

// LoadRulebook is Rulebook for a caller with no service. It keeps nothing.
func LoadRulebook(rules storage.Rules) (*adjudicate.Rulebook, error) {
	return new(bookshelf).get(rules, nil)
}

// bookshelf parses each rulebook once. The same settings give the same pointer, by which readings of posts are cached.
type bookshelf struct {
	lock   sync.Mutex
	byName map[string]shelved
}

var books = idle.Keep(func() *bookshelf { return new(bookshelf) })

type shelved struct {
	text string
	book *adjudicate.Rulebook
	// variants are the book under each set of options and aliases.
	variants map[string]*adjudicate.Rulebook
}

// maxVariants bounds what old settings leave behind.
const maxVariants = 64

func (b *bookshelf) get(rules storage.Rules, aliases []game.Alias) (*adjudicate.Rulebook, error) {
	b.lock.Lock()
	defer b.lock.Unlock()
	entry, ok := b.byName[rules.Name]
	if !ok || entry.text != rules.Text {
		var err error
		entry = shelved{text: rules.Text, variants: map[string]*adjudicate.Rulebook{}}
		if rules.Text == "" {
			entry.book, err = adjudicate.Builtin(rules.Name)
		} else {
			entry.book, err = adjudicate.Parse(rules.Name, []byte(rules.Text))
		}
		if err != nil {
			return nil, err
		}
		if b.byName == nil {
			b.byName = map[string]shelved{}
		}
		b.byName[rules.Name] = entry
	}
	return entry.variant(rules.Options, aliases)
}

func (s shelved) variant(options map[string]string, aliases []game.Alias) (book *adjudicate.Rulebook, err error) {
	key := fmt.Sprintf("%q %q", options, aliases)
	if book = s.variants[key]; book != nil {
		return book, nil
	}
	if book = s.book; len(options) > 0 {
		if book, err = book.With(options); err != nil {
			return nil, err
		}
	}
	if len(aliases) > 0 {
		book = book.Knowing(slices.Clone(aliases))
	}
	if len(s.variants) == maxVariants {
		clear(s.variants)
	}
	s.variants[key] = book
	return book, nil
}
