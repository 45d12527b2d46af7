package game

import (
	"slices"

	"arbiter/internal/words"
)

// Secret is the part of a sheet that players do not know of: so much of a value, a tag, so many of an item.
type Secret struct {
	Subject
	Delta int `json:"delta"`
	// Fresh marks a value that the players' sheet lacks altogether.
	Fresh bool `json:"fresh,omitempty"`
}

// Public returns the sheet as players know it.
func (a Actor) Public() Actor {
	secrets := a.Secrets
	a = a.Clone()
	a.Secrets, a.Notes = nil, ""
	for _, s := range secrets {
		a.apply(Effect{Kind: s.Kind, Key: s.Key, Delta: -s.Delta, Fresh: s.Fresh})
	}
	return a
}

// KnownAs returns the sheet with all that sets it apart from the players' one as its secrets.
func (a Actor) KnownAs(public Actor) Actor {
	a.Secrets = nil
	for _, s := range Differences(public, a) {
		if s.Kind != SectorEffect {
			_, known := public.Values[s.Key]
			a.Secrets = append(a.Secrets, Secret{s, a.Amount(s) - public.Amount(s), s.Kind == ValueEffect && !known})
		}
	}
	return a
}

// Unknown returns how much of a subject is secret.
func (a Actor) Unknown(s Subject) int {
	if i := slices.IndexFunc(a.Secrets, func(secret Secret) bool { return secret.Subject == s }); i >= 0 {
		return a.Secrets[i].Delta
	}
	return 0
}

// Conceals reports whether players do not even know that the sheet has a value or a tag.
func (a Actor) Conceals(s Subject) bool {
	return slices.ContainsFunc(a.Secrets, func(secret Secret) bool {
		return secret.Subject == s && (secret.Fresh || s.Kind == TagEffect && secret.Delta > 0)
	})
}

// WithoutHiddenItems returns the cast without the items whose sheets are hidden, whoever carries them, and without its templates.
func (c Cast) WithoutHiddenItems() Cast {
	isHidden := c.IsHiddenItem
	c = c.Clone()
	c.Templates = nil
	for i, a := range c.Actors {
		c.Actors[i].Items = slices.DeleteFunc(a.Items, isHidden)
	}
	c.Items = slices.DeleteFunc(c.Items, func(item Item) bool { return item.Has(Hidden) })
	return c
}

// IsHiddenItem reports whether a carried thing is one whose sheet is hidden.
func (c Cast) IsHiddenItem(carried string) bool {
	return slices.ContainsFunc(c.Items, func(item Item) bool {
		return item.Has(Hidden) && slices.ContainsFunc(item.Names(), func(name string) bool { return words.Key(name) == words.Key(carried) })
	})
}
