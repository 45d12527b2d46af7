package rules

import (
	"arbiter/adjudicate/internal/reading/action"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func (a *Act) rule() (err error) {
	// House rules can take away what a mechanic counts on. That must cost one tag, not the daemon.
	defer func() {
		if cause := recover(); cause != nil {
			problem := a.Words().Problem(game.RuleFailed, msg.T("rules.failed", "cause", cause), nil)
			problem.Public = msg.T("rules.broke")
			err = action.Refusal{Problem: problem}
		}
	}()
	if a.member.actor != "" {
		a.Actor, a.nobody = a.Words().ActFor(a.member.actor)
	} else {
		a.Actor, a.nobody = a.Words().WhoActs()
	}
	if a.Actor != nil {
		a.Ruling.Actor = a.Actor.Name
	}
	switch a.Kind {
	case game.ActionTag, game.OddsTag:
		return a.ruleAction()
	case game.ChooseTag:
		return a.ruleAnswer()
	}
	for _, m := range a.System.Mechanics {
		if rule := m.Tags[a.Kind]; rule != nil {
			return rule(a)
		}
	}
	return a.RefuseWith("unknown-tag", msg.T("rules.unknown-tag", "tag", string(a.Kind)), nil)
}

func (a *Act) ruleAction() error {
	for _, m := range a.System.Mechanics {
		if m.Heed == nil {
			continue
		}
		if read, done := m.Heed(a); read != nil {
			defer done()
			a.free = true
			return a.play(*read)
		}
	}
	read, err := action.Read(a.Words())
	if err != nil {
		return err
	}
	return a.play(read)
}

func (a *Act) play(read action.Action) error {
	a.adopt(read)
	if a.Actor != nil {
		if err := a.admit(); err != nil {
			return err
		}
	}
	_, rule := a.System.ruleOf(a.Move)
	return rule(a)
}

// adopt puts into the act and its ruling what the tag was read as.
func (a *Act) adopt(read action.Action) {
	a.Move, a.Actor, a.Clauses = read.Move, read.Actor, read.Clauses
	a.problems = append(a.problems, read.Doubts...)
	a.wishFor(read.Wishes)

	ruling := a.Ruling
	ruling.Move, ruling.Said, ruling.Intent = a.Move.Named(), read.Said, a.Clause("intent").Text
	ruling.Spans, ruling.Bookkeeping = read.Spans, a.Move.Common
	if a.Actor == nil {
		ruling.Actor = ""
	}
	target, weapon := a.Clause("target"), a.Clause("weapon")
	a.Target, ruling.Target, ruling.Weapon = target.Actor, target.Text, weapon.Text
	if target.Actor != nil {
		ruling.Target = target.Actor.Name
	}
	if weapon.Item != nil {
		ruling.Weapon = weapon.Item.Name
	}
}
