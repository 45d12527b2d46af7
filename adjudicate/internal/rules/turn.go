package rules

import (
	"errors"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/reading/action"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// admit refuses a move that the actor is in no state to make, unless the GM has waved that through.
func (a *Act) admit() error {
	err := a.allow()
	refused, ok := errors.AsType[action.Refusal](err)
	switch {
	case !ok:
		return err
	case slices.Contains(a.Correction.Waived, refused.Code):
		a.changed(msg.T("turn.waived"))
		return nil
	}
	refused.Waivable = true
	return refused
}

func (a *Act) allow() error {
	for _, tag := range a.Actor.Tags {
		if t := a.Book.Tag(tag); t != nil && t.Blocks && !a.Move.GM {
			return a.RefuseWith("cannot-act", msg.T("rules.cannot-act", "actor", a.Actor.Name, "tag", a.Book.TagLabel(tag)), nil)
		}
	}
	if a.Book.DownBy(*a.Actor) != nil && a.Move.IsAction() {
		return a.RefuseWith("cannot-act", msg.T("turn.down", "actor", a.Actor.Name), nil)
	}
	if once := a.Move.Once; once != "" {
		if a.Used(a.Actor, a.Move.ID, once) {
			return a.RefuseWith("used-up", msg.T("rules.once-a-"+string(once), "actor", a.Actor.Name, "move", a.Move.Label()), nil)
		}
		a.Use(a.Actor, a.Move.ID, once)
	}
	for _, m := range a.System.Mechanics {
		if m.Allow != nil {
			if err := m.Allow(a); err != nil {
				return err
			}
		}
	}
	return nil
}

// actionsSetting is how many actions a turn allows; 0 is any number.
const actionsSetting = "actions-a-turn"

// countAction questions an act that is ruled, but strikes the fallen, repeats a failure or is one too many for the turn.
func (r *round) countAction(a *Act) {
	if a.Kind != game.ActionTag || a.OddsOnly || a.Ruling.Actor == "" || a.Move == nil {
		return
	}
	target := r.state.Actor(a.Ruling.Target)
	if target != nil && a.Book.IsDown(*target) && a.Move.IsAction() && a.Move.HasOutcomes() && !a.Move.Friendly {
		a.Question("target-down", msg.T("turn.target-down", "target", target.Name), nil)
	}
	if a.free {
		return
	}
	actor := a.State.Actor(a.Ruling.Actor)
	isRetry := actor != nil && a.Move.OneTry && a.retries(actor)
	if a.Move.IsAction() {
		r.actions[a.Ruling.Actor]++
	}
	switch most := a.Book.Number(actionsSetting); {
	case isRetry:
		a.Question("retry", msg.T("turn.retry", "actor", actor.Name), nil)
	case a.Move.IsAction() && most > 0 && r.actions[a.Ruling.Actor] > most:
		a.Question("second-action", msg.T("turn.second-action", "actor", a.Ruling.Actor, "n", r.actions[a.Ruling.Actor], "most", most), nil)
	}
}

// Question is a Doubt that the GM can wave through.
func (a *Act) Question(code string, text msg.Text, suggestion *game.Reading) {
	if !slices.Contains(a.Correction.Waived, code) {
		a.Doubt(code, text, suggestion)
		a.problems[len(a.problems)-1].Waivable = true
	}
}

// IsCalledFor reports whether the act is one that the GM asked for.
func (a *Act) IsCalledFor() bool { return a.free }

// failedTest opens the mark of an actor's last test, if it failed. The stems of its words follow.
const failedTest = usedIn + string(rulebook.Scene) + ":failed "

// retries reports whether the act is the test that the actor has just failed, and notes how this one went.
// A second blow or shot is no retry.
func (a *Act) retries(actor *game.Actor) (again bool) {
	isTest, stems := a.Target == nil && a.Ruling.Weapon == "", a.testWords()
	mark := failedTest + strings.Join(append([]string{a.Move.ID}, stems...), " ")
	hasFailed := isTest && len(a.Ruling.Odds) > 0 && a.Ruling.Outcome.ID == a.Ruling.Odds[0].ID
	for _, key := range rulebook.SortedKeys(actor.Values) {
		if last, isMark := strings.CutPrefix(key, failedTest); isMark {
			fields := strings.Fields(last)
			again = again || isTest && fields[0] == a.Move.ID && alike(fields[1:], stems)
			a.count(actor, key, 0)
		}
	}
	if hasFailed {
		a.count(actor, mark, 1)
	}
	return again
}

// testWords are the stems that say what the test is of: its description or, with none, what it rolls.
func (a *Act) testWords() (stems []string) {
	const most = 8
	text := a.Ruling.Said + " " + a.Ruling.Target
	if strings.TrimSpace(text) == "" {
		text = a.Text
	}
	for _, token := range words.Tokens(text) {
		if stem := words.Stem(token.Text); !token.Is(words.AnyRole) && !token.IsNumber() && !slices.Contains(stems, stem) {
			stems = append(stems, stem)
		}
	}
	return stems[:min(len(stems), most)]
}

// alike reports whether two thirds of the shorter list are in the other.
func alike(a, b []string) bool {
	shared := len(slices.DeleteFunc(slices.Clone(a), func(stem string) bool { return !slices.Contains(b, stem) }))
	return shared > 0 && 3*shared >= 2*min(len(a), len(b))
}
