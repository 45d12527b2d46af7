package draft

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/storage"
)

// LoadRules checks a built-in rulebook's name, or a GM's file, with its options.
func LoadRules(nameOrFile string, options map[string]string) (storage.Rules, error) {
	rules := storage.Rules{Name: nameOrFile, Options: options}
	if !slices.Contains(adjudicate.Names(), nameOrFile) {
		if _, err := os.Stat(nameOrFile); errors.Is(err, fs.ErrNotExist) {
			return rules, msg.Err("draft.no-rules", "name", nameOrFile, "names", strings.Join(adjudicate.Names(), ", "))
		}
		text, err := textfile.ReadText(nameOrFile)
		if err != nil {
			return rules, err
		}
		rules.Name, rules.Text = filepath.Base(nameOrFile), text
		if rules.Path, err = filepath.Abs(nameOrFile); err != nil {
			return rules, err
		}
	}
	_, err := new(bookshelf).get(rules)
	return rules, err
}

// Rulebook returns the rulebook that a campaign's rules name, with its options.
func (s *Service) Rulebook(rules storage.Rules) (*adjudicate.Rulebook, error) {
	return s.books.get(rules)
}

// ReplaceRules changes a campaign's rules for others, and keeps the options that those understand.
func (s *Service) ReplaceRules(rules *storage.Rules, with storage.Rules) error {
	book, err := s.Rulebook(with)
	if err != nil {
		return err
	}
	with.Options = rules.Options
	maps.DeleteFunc(with.Options, func(id, value string) bool {
		_, err := book.With(map[string]string{id: value})
		return err != nil
	})
	*rules = with
	return nil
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
		if entry.text = rules.Text; rules.Text == "" {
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

// rereadRules takes up the GM's edits to a rulebook file. While the file has a
// mistake, or is gone, the campaign plays by its last good text.
func (s *Service) rereadRules(ctx context.Context, episode int64) error {
	campaign, err := storage.Get(ctx, s.store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.CampaignOf(episode) })
	rules := campaign.Rules
	if err != nil || rules.Path == "" {
		return err
	}
	if _, err := os.Stat(rules.Path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if rules.Text, err = textfile.ReadText(rules.Path); err == nil {
		_, err = s.Rulebook(rules)
	}
	if err != nil {
		return msg.Err("draft.rules-broken", "cause", err)
	}
	if rules.Text == campaign.Rules.Text {
		return nil
	}
	return s.ChangeCampaign(ctx, campaign.ID, func(c *storage.Campaign) error {
		if c.Rules.Path == rules.Path {
			c.Rules.Text = rules.Text
		}
		return nil
	})
}
