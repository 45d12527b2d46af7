package campaign

import (
	"slices"
	"strings"
	"unicode/utf8"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// Every alias is tried on every word of every tag, so they are kept few and short.
const (
	maxAliases      = 200
	maxAliasWords   = 4
	maxAliasLetters = 60
)

// Remember teaches the campaign a word of the table's own.
func Remember(alias game.Alias) Edit {
	return func(c *change) error {
		book, err := c.drafts.Rulebook(c.Rules)
		if err != nil {
			return err
		}
		admitted, err := AdmitAlias(book, c.Campaign, alias)
		if err == nil && aliasAt(c.Settings.Aliases, admitted.Word) < 0 {
			c.Settings.Aliases = append(c.Settings.Aliases, admitted)
		}
		return err
	}
}

// Forget takes a word out of those that the campaign has been taught.
func Forget(word string) Edit {
	return func(c *change) error {
		i := aliasAt(c.Settings.Aliases, word)
		if i < 0 {
			return msg.Err("alias.not-known", "word", word)
		}
		c.Settings.Aliases = slices.Delete(c.Settings.Aliases, i, i+1)
		return nil
	}
}

func aliasAt(aliases []game.Alias, word string) int {
	return slices.IndexFunc(aliases, func(a game.Alias) bool { return words.Key(a.Word) == words.Key(word) })
}

// AdmitAlias returns an alias as the campaign would keep it, or says why it would not.
func AdmitAlias(book *adjudicate.Rulebook, c storage.Campaign, typed game.Alias) (game.Alias, error) {
	alias := game.Alias{Word: strings.Join(strings.Fields(typed.Word), " "), Means: strings.TrimSpace(typed.Means)}
	if err := checkAliasWord(alias.Word); err != nil {
		return alias, err
	}
	meanings := book.Meanings(c.Sheets, alias.Means)
	if meanings == nil {
		return alias, msg.Err("alias.no-meaning", "means", msg.Excerpt(alias.Means, maxAliasLetters))
	}
	// A name that several things share is kept as typed, so that the word stands for them all.
	if len(meanings) == 1 {
		alias.Means = meanings[0]
	}
	if taken := book.Meanings(c.Sheets, alias.Word); taken != nil {
		return alias, msg.Err("alias.taken", "word", alias.Word, "means", taken[0])
	}
	known := c.Settings.Aliases
	for _, other := range known {
		if words.Same(other.Word, alias.Word) && other.Means != alias.Means {
			return alias, msg.Err("alias.learnt", "word", other.Word, "means", other.Means)
		}
	}
	if len(known) >= maxAliases {
		return alias, msg.Err("alias.too-many", "most", maxAliases)
	}
	return alias, nil
}

func checkAliasWord(word string) error {
	tokens := words.Tokens(word)
	isOnePhrase := len(tokens) > 0 && len(tokens) <= maxAliasWords && !strings.ContainsAny(word, ";:,=()[]")
	if !isOnePhrase || utf8.RuneCountInString(word) > maxAliasLetters {
		return msg.Err("alias.bad-word", "most", maxAliasWords)
	}
	if !slices.ContainsFunc(tokens, func(t words.Token) bool { return !t.IsNumber() && words.RoleOf(t.Text) == 0 }) {
		return msg.Err("alias.common-word", "word", word)
	}
	return nil
}
