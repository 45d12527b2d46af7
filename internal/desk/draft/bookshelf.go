package draft

import (
	"sync"

	"arbiter/adjudicate"
	"arbiter/storage"
)

// Rulebook returns the rulebook that a campaign's rules name, with its options.
func (s *Service) Rulebook(rules storage.Rules) (*adjudicate.Rulebook, error) {
	return s.books.get(rules)
}

// LoadRulebook is Rulebook for a caller with no service. It keeps nothing.
func LoadRulebook(rules storage.Rules) (*adjudicate.Rulebook, error) {
	return new(bookshelf).get(rules)
}

// bookshelf parses each rulebook once.
type bookshelf struct {
	lock   sync.Mutex
	byName map[string]shelved
}

type shelved struct {
	text string
	book *adjudicate.Rulebook
}

func (b *bookshelf) get(rules storage.Rules) (*adjudicate.Rulebook, error) {
	b.lock.Lock()
	defer b.lock.Unlock()
	entry, ok := b.byName[rules.Name]
	if !ok || entry.text != rules.Text {
		var err error
		entry.text = rules.Text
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
	if len(rules.Options) == 0 {
		return entry.book, nil
	}
	return entry.book.With(rules.Options)
}
