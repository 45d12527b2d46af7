package campaign

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
	"arbiter/storage"
)

// LoadRules checks a built-in rulebook's name, or a GM's file. The notice is textfile's.
func LoadRules(nameOrFile string) (rules storage.Rules, notice msg.Text, err error) {
	if slices.Contains(adjudicate.Names(), nameOrFile) {
		return storage.Rules{Name: nameOrFile}, notice, nil
	}
	if _, err := os.Stat(nameOrFile); errors.Is(err, fs.ErrNotExist) {
		return rules, notice, msg.Err("draft.no-rules", "name", nameOrFile, "names", strings.Join(adjudicate.Names(), ", "))
	}
	rules.Name = filepath.Base(nameOrFile)
	if rules.Text, notice, err = readRules(nameOrFile); err != nil {
		return rules, notice, err
	}
	if rules.Path, err = filepath.Abs(nameOrFile); err != nil {
		return rules, notice, err
	}
	_, err = adjudicate.Parse(rules.Name, []byte(rules.Text))
	return rules, notice, err
}

func readRules(path string) (text string, notice msg.Text, err error) {
	data, err := textfile.Read(path)
	if err != nil {
		return "", notice, err
	}
	text, err = textfile.Text(path, data)
	return text, textfile.Notice(path, data), err
}

// UseRules changes the campaign's rules for others, and drops its options.
func UseRules(rules storage.Rules) Edit {
	return func(c *change) error {
		c.Rules = rules
		return nil
	}
}

// SwitchRules changes the campaign's rules for others, and keeps the options that those understand.
func SwitchRules(rules storage.Rules) Edit {
	return func(c *change) error {
		book, err := c.drafts.Rulebook(rules)
		if err != nil {
			return err
		}
		rules.Options = c.Rules.Options
		maps.DeleteFunc(rules.Options, func(id, value string) bool {
			_, err := book.With(map[string]string{id: value})
			return err != nil
		})
		c.Rules = rules
		return nil
	}
}

// HouseRules switches to a rulebook's text. With no file name it keeps that of the present house rules.
func HouseRules(filename, text string) Edit {
	return func(c *change) error {
		if strings.TrimSpace(text) == "" {
			return msg.Err("campaigns.no-house-rules")
		}
		if filename == "" && c.Rules.Text != "" {
			filename = c.Rules.Name
		}
		return SwitchRules(storage.Rules{Name: cmp.Or(filename, "house-rules.toml"), Text: text})(c)
	}
}

// SetOptions changes some of the rulebook's options. An empty value gives one back to the rulebook.
func SetOptions(values map[string]string) Edit {
	return func(c *change) error {
		options := map[string]string{}
		maps.Copy(options, c.Rules.Options)
		maps.Copy(options, values)
		maps.DeleteFunc(options, func(_, value string) bool { return value == "" })
		c.Rules.Options = options
		return nil
	}
}

// ChooseOptions asks for the value of every option, and stores those that differ from the rulebook's own.
func ChooseOptions(valueOf func(id string) string) Edit {
	return func(c *change) error {
		c.Rules.Options = map[string]string{}
		book, err := c.drafts.Rulebook(c.Rules)
		if err != nil {
			return err
		}
		for _, setting := range book.Describe().Settings {
			if value := valueOf(setting.ID); value != "" && value != setting.Value {
				c.Rules.Options[setting.ID] = value
			}
		}
		return nil
	}
}

// RereadRules takes up the GM's edits to the rulebook file of an open episode's campaign.
// While the file has a mistake, or is gone, the campaign plays by its last good text.
// The notice is textfile's, and comes once, with the edit.
func (s *Service) RereadRules(ctx context.Context, episode int64) (notice msg.Text, err error) {
	stored, err := storage.Get(ctx, s.Store, func(tx *storage.Tx) (storage.Campaign, error) {
		e, err := tx.Episode(episode)
		if err != nil || !e.Closed.IsZero() {
			return storage.Campaign{}, err
		}
		return tx.Campaign(e.Campaign)
	})
	rules := stored.Rules
	if err != nil || rules.Path == "" {
		return notice, err
	}
	if _, err := os.Stat(rules.Path); errors.Is(err, fs.ErrNotExist) {
		return notice, nil
	}
	rules.Text, notice, err = readRules(rules.Path)
	if err == nil && rules.Text == stored.Rules.Text {
		return msg.Text{}, nil
	}
	if err == nil {
		_, err = s.Drafts.Rulebook(rules)
	}
	if err != nil {
		return notice, msg.Err("draft.rules-broken", "cause", err)
	}
	_, err = s.Edit(ctx, stored.ID, func(c *change) error {
		if c.Rules.Path == rules.Path {
			c.Rules.Text = rules.Text
		}
		return nil
	})
	return notice, err
}
