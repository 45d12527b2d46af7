package rules

import (
	_ "embed"
	"slices"
	"strconv"
	"strings"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// Layer is the part of every rulebook that is about turns.
//
//go:embed turn.toml
var Layer []byte

const (
	// Beside game.InitiativeDie, the scene has the value that is added to it.
	initiativeValue = usedIn + string(rulebook.Scene) + ":initiative by "
	// An actor has its score above the lowest that there can be, so that 0 means none.
	initiativeScore = usedIn + string(rulebook.Scene) + ":initiative"
	lowestScore     = -1_000_000
)

// Initiative is the mechanic of the GM's move that orders a scene's rounds.
func Initiative() Mechanic {
	return Mechanic{Common: true, Moves: map[string]func(*Act) error{game.InitiativeMove: setInitiative}}
}

var oneDie = idle.Regexp(`^1?[dдк](\d{1,3})$`)

func setInitiative(a *Act) error {
	sides, value, err := a.readInitiative()
	if err != nil {
		return err
	}
	for _, who := range append(a.Everyone(), a.Scene()) {
		for _, key := range rulebook.SortedKeys(who.Values) {
			if strings.HasPrefix(key, initiativeScore) {
				a.count(who, key, 0)
			}
		}
	}
	if sides == 0 {
		a.Say("ended")
		return nil
	}
	a.count(a.Scene(), game.InitiativeDie, sides)
	if value != "" {
		a.count(a.Scene(), initiativeValue+value, 1)
	}
	fighters := slices.DeleteFunc(a.Everyone(), func(who *game.Actor) bool { return !a.fights(who) })
	if a.Has("among") {
		written := a.Clause("among").Text
		if fighters = a.Words().Group(written, a.fights); fighters == nil {
			only, err := a.Words().FindActor(written)
			if err != nil {
				return err
			}
			fighters = []*game.Actor{only}
		}
	}
	a.Say("said", "formula", a.rollInitiative(fighters))
	return nil
}

func (a *Act) fights(who *game.Actor) bool {
	return who.Kind != game.Store && who.Kind != game.Unit && a.Words().TakesPart(who)
}

// readInitiative reads "d20 + Ловкость", either half of it, or "нет", which is 0 sides. With no words the move's own are taken.
func (a *Act) readInitiative() (sides int, value string, err error) {
	if a.Rest == nil {
		if len(a.Move.Stats) > 0 {
			value = a.Move.Stats[0]
		}
		return max(a.Move.Numbers["die"], 1), value, nil
	}
	sides = 1
	for part := range strings.FieldsFuncSeq(strings.Join(a.Rest, "+"), func(r rune) bool { return r == '+' || r == ',' }) {
		written := phrase.WithoutPreposition(phrase.Trim(part))
		on, isSwitch := rulebook.SwitchWords[words.Fold(written)]
		if die := oneDie().FindStringSubmatch(words.Fold(written)); die != nil && sides == 1 {
			sides, _ = strconv.Atoi(die[1])
		} else if isSwitch && !on {
			return 0, "", nil
		} else if key := a.someonesValue(written); key != "" && value == "" {
			value = key
		} else {
			text := phrase.Hint(a.Line("unread", "words", phrase.Short(written)), a.Book.NearestValue(written))
			return 0, "", a.RefuseWith("bad-clause", text, a.Words().Reword(written, a.Book.NearestValue(written)))
		}
	}
	return sides, value, nil
}

func (a *Act) someonesValue(written string) string {
	for _, who := range a.Everyone() {
		if key, found := a.Cast.FindValue(who, written); found {
			return key
		}
	}
	return ""
}

// rollInitiative gives actors their scores by the scene's rule, which it returns in words.
func (a *Act) rollInitiative(actors []*game.Actor) msg.Text {
	sides, value := a.Scene().Values[game.InitiativeDie], ""
	var formula, scores []msg.Text
	if sides > 1 {
		formula = append(formula, msg.Raw("d"+strconv.Itoa(sides)))
	}
	for key := range a.Scene().Values {
		if by, ok := strings.CutPrefix(key, initiativeValue); ok {
			value, formula = by, append(formula, a.Book.ValueLabel(game.Character, by))
		}
	}
	for _, who := range actors {
		score := who.Values[value]
		if sides > 1 {
			score += a.cup.Roll(game.MemberCode(identity(who), ""), 1, sides)[0]
			a.NameLastRoll(msg.Raw(who.Name))
		}
		a.count(who, initiativeScore, max(score-lowestScore, 1))
		scores = append(scores, msg.Raw(who.Name+" "+msg.Number(score)))
	}
	a.Prompt("scores", "scores", msg.Join(scores, ", "))
	return msg.Join(formula, " + ")
}

// placeNewcomers gives a place in the scene's order to those who act, or are acted on, and have none.
func (r *round) placeNewcomers(steps []step) error {
	if !r.state.HasInitiative() {
		return nil
	}
	a := r.ownAct(game.InitiativeMove)
	var newcomers []*game.Actor
	var names []string
	for _, s := range steps {
		for _, name := range []string{s.actor, s.target} {
			who := a.State.Actor(name)
			isOpen := s.Kind == game.ActionTag && !s.Private && !s.Correction.Cancelled && s.move != nil && !s.move.Common
			if isOpen && who != nil && who.Values[initiativeScore] == 0 && a.fights(who) && !slices.Contains(newcomers, who) {
				newcomers, names = append(newcomers, who), append(names, name)
			}
		}
	}
	if newcomers != nil && a.Move != nil {
		a.rollInitiative(newcomers)
		a.Say("joined", "names", strings.Join(names, ", "))
		r.keep(a)
	}
	return a.cup.Err()
}

// turnOrder names those in the scene's order who were in the fight when the round began. A tie goes to the earlier sheet.
func (r *round) turnOrder() (names []string) {
	if !r.state.HasInitiative() {
		return nil
	}
	for _, actor := range r.byInitiative() {
		was := r.State.Actor(actor.Name)
		isOut := was != nil && r.system.IsDown(*was) && r.system.IsDown(actor)
		if !actor.Has(game.Hidden) && !isOut {
			names = append(names, actor.Name)
		}
	}
	return names
}

// byInitiative lists those who have initiative, highest first. A tie goes to the earlier sheet.
func (r *round) byInitiative() (actors []game.Actor) {
	for _, actor := range r.state.Actors {
		if actor.Values[initiativeScore] > 0 {
			actors = append(actors, actor)
		}
	}
	slices.SortStableFunc(actors, func(a, b game.Actor) int { return b.Values[initiativeScore] - a.Values[initiativeScore] })
	return actors
}
