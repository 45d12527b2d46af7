package reply

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// A hit is a loss that one unit caused another.
type hit struct {
	target string
	amount int
}

// lossesDealt lists the losses that each unit caused, by its name.
func lossesDealt(b *game.Battle) map[string][]hit {
	dealt := map[string][]hit{}
	for _, u := range b.Units {
		for _, loss := range u.Losses {
			if loss.By != "" && loss.Amount > 0 && !isLossRuled(u) {
				dealt[loss.By] = append(dealt[loss.By], hit{u.Name, loss.Amount})
			}
		}
	}
	return dealt
}

// isLossRuled reports whether the GM fixed a unit's loss, so that no causes add up to it.
func isLossRuled(u game.UnitResult) bool {
	sum := 0
	for _, loss := range u.Losses {
		sum += loss.Amount
	}
	return u.Overruled && sum != u.Lost()
}

// survivors is what the fighting left of a unit, before it joined another or took one in.
func survivors(u game.UnitResult) int { return u.Strength.Before - u.Lost() }

func hasMoved(u game.UnitResult) bool { return u.From != u.To && u.From != "" && u.To != "" }

// position is where a unit stands, and where it came from.
func position(u game.UnitResult) msg.Text {
	switch {
	case hasMoved(u):
		return msg.Raw(u.From + " → " + u.To)
	case u.To == "":
		return msg.T("battle.off-map")
	}
	return msg.Raw(u.To)
}

// unitReport tells all that befell a unit, a sentence a thing.
func unitReport(u game.UnitResult, dealt []hit, lang msg.Lang) msg.Text {
	said := []msg.Text{msg.T("picture.position", "sector", position(u))}
	if hasMoved(u) {
		said[0] = msg.T("battle.moved", "from", u.From, "to", u.To)
	}
	for _, note := range u.Notes {
		said = append(said, note.Text)
	}
	if len(dealt) > 0 {
		var hits []string
		for _, h := range dealt {
			hits = append(hits, h.target+" "+msg.Number(-h.amount))
		}
		said = append(said, msg.T("battle.dealt", "hits", strings.Join(hits, ", ")))
	}
	if lost := u.Lost(); lost > 0 {
		key := "battle.lost"
		if isLossRuled(u) {
			key = "battle.lost-by-gm"
		}
		said = append(said, msg.T(key, "lost", lost, "share", shareLost(u, lang), "causes", lossCauses(u.Losses), "left", survivors(u)))
	}
	if said = append(said, condition(u)...); len(said) == 1 && !hasMoved(u) {
		said = append(said, msg.T("battle.unchanged"))
	}
	return msg.Join(said, " ")
}

// unitSentence is unitReport in one sentence, less the position and whatever only explains a roll.
func unitSentence(u game.UnitResult, dealt []hit, lang msg.Lang) string {
	var said []msg.Text
	for _, note := range u.Notes {
		if !note.Working {
			said = append(said, note.Text)
		}
	}
	total := 0
	for _, h := range dealt {
		total += h.amount
	}
	if total > 0 {
		said = append(said, msg.T("picture.dealt", "n", total))
	}
	if u.Lost() > 0 {
		said = append(said, lossClause(u, lang))
	}
	switch said = append(said, condition(u)...); {
	case len(said) > 0:
	case hasMoved(u):
		said = append(said, msg.T("picture.marched"))
	default:
		said = append(said, msg.T("battle.unchanged"))
	}
	clauses := make([]string, len(said))
	for i, sentence := range said {
		clauses[i] = small(strings.TrimSuffix(sentence.In(lang), "."))
	}
	return ended(strings.Join(clauses, "; "))
}

// lossClause names the causes of a loss without their amounts, which the working has.
func lossClause(u game.UnitResult, lang msg.Lang) msg.Text {
	var causes []msg.Text
	for _, loss := range u.Losses {
		if loss.Amount > 0 && !slices.Contains(causes, loss.Cause.Name) {
			causes = append(causes, loss.Cause.Name)
		}
	}
	key := "picture.lost"
	if isLossRuled(u) {
		key = "picture.lost-by-gm"
	}
	clause := msg.T(key, "lost", u.Lost(), "share", shareLost(u, lang), "causes", msg.Join(causes, ", "))
	if u.Strength.After == 0 || u.Gained != 0 { // its notes have said what became of the rest
		return clause
	}
	return msg.T("picture.left", "loss", clause, "left", u.Strength.After)
}

// condition tells a living unit's change of morale, and its effectiveness if that is not whole.
func condition(u game.UnitResult) (said []msg.Text) {
	if u.Strength.After == 0 {
		return nil
	}
	if u.Morale.After != u.Morale.Before {
		said = append(said, msg.T("battle.morale", "from", u.Morale.Before, "to", u.Morale.After))
	}
	if u.Effectiveness != 100 {
		said = append(said, msg.T("battle.effectiveness", "percent", u.Effectiveness))
	}
	return said
}

func shareLost(u game.UnitResult, lang msg.Lang) string {
	return percent(float64(u.Lost())/float64(u.Strength.Before), lang)
}

// lossCauses sums losses by cause: "mines 15, air strike 9".
func lossCauses(losses []game.Loss) msg.Text {
	var sums []game.Loss
	for _, loss := range losses {
		if i := slices.IndexFunc(sums, func(sum game.Loss) bool { return sum.Cause.ID == loss.Cause.ID }); i >= 0 {
			sums[i].Amount += loss.Amount
		} else if loss.Amount > 0 {
			sums = append(sums, loss)
		}
	}
	texts := make([]msg.Text, len(sums))
	for i, sum := range sums {
		texts[i] = sum.Cause.Name
		if len(sums) > 1 {
			texts[i] = msg.Join([]msg.Text{sum.Cause.Name, msg.Raw(msg.Number(sum.Amount))}, " ")
		}
	}
	return msg.Join(texts, ", ")
}
