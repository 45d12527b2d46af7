package rules

import (
	"errors"
	"slices"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Battles resolves a round's orders at once. The round that it is given holds
// only those declarations, and the state that the other rulings left. It returns
// no battle if there is nothing to resolve.
type Battles func(game.Round) (*game.Battle, []game.Problem, error)

// StandingOrders is the setting by which a battle's orders last until they are done.
const StandingOrders = "standing-orders"

// round is a game.Round while it is being ruled.
type round struct {
	game.Round
	system    System
	state     game.State
	verdict   game.Verdict
	cast      action.Cast
	turnEnded bool
	// places are those of Order, and actions counts each actor's in this turn.
	places, actions map[string]int
	// doubted holds what has been said of each group's tag, which is not repeated for every member.
	doubted map[game.Problem]bool
}

// endOfTurn is the source of the ruling that ends a round's turn, and the id of its move.
const endOfTurn = "end-turn"

// Rule answers a round. It fails only when scripted dice do not fit it.
func (s System) Rule(in game.Round, battles Battles) (game.Verdict, error) {
	r := &round{Round: in, system: s, state: in.State, places: placesOf(in.Order), actions: map[string]int{}, doubted: map[game.Problem]bool{}}
	r.cast = action.NewCast(s.Book, &r.state)
	var orders, pending []game.Declaration
	for _, d := range in.Declarations {
		if d.Correction.Reading != nil {
			d.Reading, d.Flaw, d.Doubt = *d.Correction.Reading, nil, nil
		}
		if d.Doubt != nil && d.Flaw == nil && !d.Correction.Cancelled {
			r.report(d, *d.Doubt)
		}
		switch {
		case d.Correction.Cancelled && (d.Flaw != nil || d.Kind == game.OrdersTag):
		case d.Flaw != nil:
			r.report(d, *d.Flaw)
		case d.Kind == game.OrdersTag:
			orders = append(orders, d)
		default:
			pending = append(pending, d)
		}
	}
	pending = asArranged(pending, r.places, func(d game.Declaration) string { return d.Source })
	for len(pending) > 0 {
		var err error
		if pending, err = r.ruleStretch(pending); err != nil {
			return game.Verdict{}, err
		}
	}
	if err := r.fight(orders, battles); err != nil {
		return game.Verdict{}, err
	}
	if in.EndsTurn && !r.turnEnded {
		if err := r.endTurn(); err != nil {
			return game.Verdict{}, err
		}
	}
	r.verdict.Initiative = r.turnOrder()
	return r.verdict, nil
}

// report passes on what was wrong with a tag as it was typed.
func (r *round) report(d game.Declaration, p game.Problem) {
	p.Source, p.Post, p.Private = d.Source, d.Post, d.Private
	r.verdict.Problems = append(r.verdict.Problems, p)
}

func (r *round) fight(orders []game.Declaration, battles Battles) error {
	defer r.survive("", "rules.battle-failed")
	in := r.Round
	in.State, in.Declarations, in.KeepsOrders = r.state.Clone(), orders, r.system.On(StandingOrders)
	battle, problems, err := battles(in)
	r.verdict.Battle, r.verdict.Problems = battle, append(r.verdict.Problems, problems...)
	if battle != nil {
		r.state = r.state.Clone()
		r.state.Apply(battle.Effects...)
	}
	return err
}

// survive turns a panic into a problem. The same round would panic on every pass, and so could never be approved.
func (r *round) survive(source, key string) {
	if cause := recover(); cause != nil {
		r.verdict.Problems = append(r.verdict.Problems, game.Problem{
			Code: game.RuleFailed, Source: source, Message: msg.T(key, "cause", cause), Public: msg.T("rules.broke"),
		})
	}
}

func (r *round) endTurn() error {
	defer r.survive(endOfTurn, "rules.turn-failed")
	a := r.ownAct(endOfTurn)
	a.End(rulebook.Turn)
	if len(a.Ruling.Effects)+len(a.Ruling.Result)+len(a.Ruling.Prompts) > 0 {
		shown := slices.ContainsFunc(a.Ruling.Effects, func(e game.Effect) bool { return !e.Quiet && !e.Private })
		a.Ruling.Quiet = !shown && a.Ruling.Result == nil
		if shown && a.Ruling.Result == nil && a.Move != nil {
			a.Say("said")
		}
		r.keep(a)
	}
	return a.cup.Err()
}

// ownAct begins a move that the round makes by itself. The move's id is its source.
func (r *round) ownAct(move string) *Act {
	a := r.newAct(game.Declaration{
		Tag: game.Tag{Reading: game.Reading{Kind: game.ActionTag}}, Source: move, Author: game.Author{GM: true},
	})
	if a.Move = rulebook.Find(r.system.Moves, move); a.Move != nil {
		a.Ruling.Move, a.Ruling.Bookkeeping = a.Move.Named(), true
	}
	return a
}

func (r *round) newAct(d game.Declaration) *Act {
	a := &Act{
		Declaration: d, System: r.system, Book: r.system.Book, State: new(r.state.Clone()), round: r,
		Ruling:   &game.Ruling{Source: d.Source, Post: d.Post, Kind: d.Kind},
		OddsOnly: d.Kind == game.OddsTag || d.Correction.Cancelled,
		cup:      r.Dice.Cup(d.Source, d.Private),
	}
	a.Cast = r.cast.In(a.State)
	switch {
	case a.OddsOnly:
		// Dice on no key: asking for the odds must tell nothing about the real ones.
		a.cup = new(dice.Table).Cup(d.Source, false)
	case d.Correction.Dice != nil && d.Correction.DiceBy == dice.ByForum:
		a.cup.Enter(d.Correction.Dice, dice.ByForum)
	case d.Correction.Dice != nil:
		a.cup.Enter(d.Correction.Dice, dice.ByGM)
	case r.ForumDice:
		a.cup.Enter(d.ForumDice, dice.ByForum)
	}
	return a
}

func (r *round) ruleAll(steps []step) error {
	for _, s := range steps {
		if err := r.rule(s); err != nil {
			return err
		}
	}
	return nil
}

func (r *round) rule(d step) error {
	a := r.newAct(d.Declaration)
	if d.isMember() {
		a.member, a.free = d, d.Author.GM // the GM's word for a whole group is no turn of theirs
	}
	err := a.rule()
	if bad := a.cup.Err(); bad != nil {
		if r.Dice.Script != nil {
			return bad
		}
		err = a.RefuseWith("bad-dice", msg.Explain(bad), nil)
	}
	switch refused, ok := errors.AsType[action.Refusal](err); {
	case err == nil:
		a.review()
		r.countAction(a)
		r.keep(a)
	case d.Correction.Cancelled:
	case ok:
		r.verdict.Problems = append(r.verdict.Problems, refused.Problem)
	default:
		r.verdict.Problems = append(r.verdict.Problems, a.Words().Problem("refused", msg.Explain(err), nil))
	}
	return nil
}

// keep adds an act to the verdict, and goes on from the state that it left.
func (r *round) keep(a *Act) {
	a.Ruling.Private = a.Private
	if a.OddsOnly {
		a.forgetResult()
	} else {
		a.Ruling.Rolls = a.cup.Rolls()
		if len(a.State.Actors) != len(r.state.Actors) {
			r.cast = action.NewCast(a.Book, a.State)
		}
		r.state, r.turnEnded = *a.State, r.turnEnded || a.endsTurn
		r.closeChoices(a.Ruling)
		if a.endsTurn {
			clear(r.actions)
		}
	}
	r.verdict.Rulings = append(r.verdict.Rulings, *a.Ruling)
	for _, p := range a.problems {
		gist := game.Problem{Source: game.DeclarationOf(p.Source), Message: p.Message}
		if !a.Correction.Cancelled && (!a.member.isMember() || !r.doubted[gist]) {
			r.verdict.Problems, r.doubted[gist] = append(r.verdict.Problems, p), true
		}
	}
}

// closeChoices stops earlier rulings of the round from asking what this one answers.
func (r *round) closeChoices(answer *game.Ruling) {
	for _, e := range answer.Effects {
		if e.Kind != game.ChoiceEffect || e.Delta > 0 {
			continue
		}
		for _, earlier := range r.verdict.Rulings {
			if i := slices.IndexFunc(earlier.Choices, func(c game.Choice) bool { return c.ID == e.Key }); i >= 0 {
				earlier.Choices[i].Pending = false
			}
		}
	}
}
