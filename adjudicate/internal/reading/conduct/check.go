package conduct

import (
	"slices"
	"strings"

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
	reader  *reader
	found   []game.Finding
	// told holds, by a figure's name, the stems of what earlier posts say of it.
	told map[string][]string
}

// Check returns the post's findings under the book's settings.
func (s *Section) Check(book *rulebook.Book, cast game.Cast, post game.Passage) []game.Finding {
	if post.Author.GM {
		return nil
	}
	k := &check{
		section: s, book: book, cast: cast, post: post, told: map[string][]string{}, reader: newReader(s.lexicon(), cast, post.Author),
	}
	if book.On(TurnsSetting) && len(post.Awaited) > 0 {
		if opening := k.opening(); opening != "" {
			k.add(game.OutOfTurn, "M1", opening, "", "out-of-turn", "awaited", strings.Join(post.Awaited, ", "))
		}
	}
	var told attack
	k.reader.read(post.Prose, func(s sentence, c *clause) {
		if len(k.found) == mostFindings {
			return
		}
		events := k.reader.events(c)
		if !k.checkOutcome(s, c, events) && book.On(controlSetting) {
			k.checkControl(s, c, events)
		}
		told.note(s, c, events)
	})
	if post.Tactical && book.On(attacksSetting) {
		k.checkAttacks(told)
	}
	return k.found
}

// opening is what stands for the whole post. A note out of character has none.
func (k *check) opening() string {
	if all := sentences(k.post.Prose, k.reader.isAside); all != nil {
		return all[0].written
	}
	if len(k.post.Rulings) > 0 {
		return quoteOf(k.post.Rulings[0])
	}
	if k.post.HasOrders {
		return "…"
	}
	return ""
}

// checkOutcome reports whether the clause settles someone's fate.
func (k *check) checkOutcome(s sentence, c *clause, events []match) bool {
	scope := k.book.Setting(outcomesSetting)
	for _, m := range events {
		victim, harm := k.reader.victim(c, m)
		if victim == nil || victim.own || scope == "off" || scope == "players" && !victim.played {
			continue
		}
		if k.toldBefore(victim, c.tokens[m.head]) || k.isDead(victim) {
			return true
		}
		rule := "M3"
		if victim.unit || victim.object && k.post.HasOrders {
			rule = "W7"
		}
		k.add(game.DecidesOutcome, rule, s.written, victim.name, string(harm), "name", victim.name)
		return true
	}
	return false
}

func (k *check) checkControl(s sentence, c *clause, events []match) {
	// A line of a script: "Кассандра: — Я с тобой."
	if f := c.subject; len(c.tokens) == 1 && c.named != nil && f.played && strings.HasPrefix(s.told, c.named.written+": "+string(hushed)) {
		k.add(game.ControlsOther, "M4", s.written, f.name, "control", "name", f.name)
	}
	if f, deed := k.reader.controlled(c, events); f != nil && !k.toldBefore(f, deed) {
		k.add(game.ControlsOther, "M4", s.written, f.name, "control", "name", f.name)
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
