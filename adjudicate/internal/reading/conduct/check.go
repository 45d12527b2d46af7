package conduct

import (
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/prose"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

const (
	// mostFindings keeps one post from burying a draft.
	mostFindings = 20
	longestQuote = 600 // bytes
)

type check struct {
	section *Section
	book    *rulebook.Book
	cast    game.Cast
	post    game.Passage
	found   []game.Finding
	// told holds, by a figure's name, the stems of what earlier posts say of it.
	told map[string][]string
}

// Check returns the post's findings under the book's settings. read is its prose, as Prose has read it.
func (s *Section) Check(book *rulebook.Book, cast game.Cast, post game.Passage, read *prose.Post) []game.Finding {
	if post.Author.GM {
		return nil
	}
	k := &check{section: s, book: book, cast: cast, post: post, told: map[string][]string{}}
	if book.On(TurnsSetting) && len(post.Awaited) > 0 {
		if opening := k.opening(read); opening != "" {
			k.add(game.OutOfTurn, "M1", opening, "", "out-of-turn", "awaited", strings.Join(post.Awaited, ", "))
		}
	}
	var told attack
	s.vocabulary().eachClause(read, func(c *clause) {
		if len(k.found) == mostFindings {
			return
		}
		if !k.checkOutcome(c) && book.On(controlSetting) {
			k.checkControl(c)
		}
		told.note(c)
	})
	if post.Tactical && book.On(attacksSetting) {
		k.checkAttacks(told)
	}
	return k.found
}

// opening is what stands for the whole post. A note out of character has none.
func (k *check) opening(read *prose.Post) string {
	switch {
	case len(read.Sentences) > 0:
		return read.Sentences[0].Written
	case len(k.post.Rulings) > 0:
		return quoteOf(k.post.Rulings[0])
	case k.post.HasOrders:
		return "…"
	}
	return ""
}

// checkOutcome reports whether the clause settles someone's fate.
func (k *check) checkOutcome(c *clause) bool {
	for _, e := range c.events {
		scope := k.book.Setting(outcomesSetting)
		victim, harm := c.victim(e)
		if victim == nil || victim.Own || scope == "off" || scope == "players" && !victim.Played {
			continue
		}
		if k.toldBefore(victim, c.Words[e.Start]) || k.isDead(victim) {
			return true
		}
		rule := "M3"
		if victim.Unit || victim.Object && k.post.HasOrders {
			rule = "W7"
		}
		k.add(game.DecidesOutcome, rule, c.sentence.Written, victim.Name, string(harm), "name", victim.Name)
		return true
	}
	return false
}

func (k *check) checkControl(c *clause) {
	if f := c.sentence.Speaker; f != nil && f.Played {
		k.add(game.ControlsOther, "M4", c.sentence.Written, f.Name, "control", "name", f.Name)
	}
	if f, deed := c.controlled(); f != nil && !k.toldBefore(f, deed) {
		k.add(game.ControlsOther, "M4", c.sentence.Written, f.Name, "control", "name", f.Name)
	}
}

func (k *check) add(code, rule, quote, about, key string, args ...any) {
	if len(quote) > longestQuote {
		quote = strings.ToValidUTF8(quote[:longestQuote], "") + "…"
	}
	repeats := func(f game.Finding) bool { return f.Code == code && f.Quote == quote && f.About == about }
	if len(k.found) == mostFindings || slices.ContainsFunc(k.found, repeats) {
		return
	}
	k.found = append(k.found, game.Finding{
		Code: code, Rule: rule, Quote: quote, About: about,
		Message: msg.T("conduct.finding", "quote", quote, "what", msg.T("conduct."+key, args...),
			"rule", rule, "text", msg.T("conduct.rule-"+strings.ToLower(rule))),
		Request: msg.T("conduct.ask-"+key, args...),
	})
}
