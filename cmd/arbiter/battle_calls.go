package main

import (
	"cmp"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// callBattle makes one edit, and shows the battle as it leaves it.
func (a *app) callBattle(seen seenDraft, edit draft.Edit) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	edited, err := drafts.Edit(a.ctx, seen.seen(), edit)
	if err != nil {
		return err
	}
	if edited.ID == 0 {
		return a.report(struct{}{}, msg.T("battle.no-orders"))
	}
	return (&battleShowCommand{draftID{edited.ID}}).Run(a)
}

type battleReadCommand struct {
	seenDraft
	Line    int    `arg:"" help:"battle.help-line"`
	Text    string `arg:"" optional:"" help:"battle.help-wording"`
	Strike  bool   `xor:"how" help:"battle.help-strike"`
	Restore bool   `xor:"how" help:"battle.help-restore"`
}

func (c *battleReadCommand) Run(a *app) error {
	if (c.Text != "") == (c.Strike || c.Restore) {
		return usageError{msg.Err("battle.how-to-read")}
	}
	if c.Restore {
		return a.callBattle(c.seenDraft, draft.RestoreLine(c.Line))
	}
	return a.callBattle(c.seenDraft, draft.RewordLine(c.Line, c.Text))
}

type battleOrderCommand struct {
	seenDraft
	Text string `arg:"" help:"battle.help-wording"`
}

func (c *battleOrderCommand) Run(a *app) error {
	return a.callBattle(c.seenDraft, draft.GiveOrder(c.Text))
}

type battleCarryOutCommand struct {
	seenDraft
	Line  int  `arg:"" help:"battle.help-line"`
	Which int  `arg:"" optional:"" help:"fight.help-which"`
	Undo  bool `help:"fight.help-undo"`
}

func (c *battleCarryOutCommand) Run(a *app) error {
	return a.callBattle(c.seenDraft, draft.CarryOut(c.Line, c.Which, !c.Undo))
}

type battleSplitCommand struct {
	seenDraft
	Line     int      `arg:"" help:"battle.help-line"`
	Unit     string   `placeholder:"NAME" help:"fight.help-split-unit"`
	Name     []string `sep:"none" xor:"name" placeholder:"NAME" help:"fight.help-part-name"`
	Strength []int    `xor:"strength" placeholder:"N" help:"fight.help-part-strength"`
	Undo     bool     `xor:"name,strength" help:"fight.help-undo"`
}

func (c *battleSplitCommand) Run(a *app) error {
	if c.Undo {
		return a.callBattle(c.seenDraft, draft.UnsplitUnit(c.Line, c.Unit))
	}
	changes := make([]draft.PartChange, max(len(c.Name), len(c.Strength)))
	for i, name := range c.Name {
		changes[i].Name = name
	}
	for i := range c.Strength {
		changes[i].Strength = &c.Strength[i]
	}
	return a.callBattle(c.seenDraft, draft.SplitUnit(c.Line, c.Unit, changes))
}

type battleResultCommand struct {
	seenDraft
	Unit   string   `arg:"" help:"battle.help-unit"`
	Loss   *int     `placeholder:"N" help:"battle.help-loss"`
	Morale *int     `placeholder:"N" help:"battle.help-morale"`
	Sector string   `placeholder:"D-7" help:"battle.help-sector"`
	Note   string   `placeholder:"TEXT" help:"battle.help-note"`
	Clear  []string `placeholder:"FIELD" help:"fight.help-clear"`
	Reset  bool     `help:"battle.help-reset"`
}

func (c *battleResultCommand) Run(a *app) error {
	call := game.UnitCall{Loss: c.Loss, Morale: c.Morale, Sector: c.Sector, Note: c.Note}
	if (call == game.UnitCall{} && len(c.Clear) == 0) != c.Reset {
		return usageError{msg.Err("battle.how-to-overrule")}
	}
	for _, field := range c.Clear {
		if !slices.Contains([]string{"loss", "morale", "sector", "note"}, field) {
			return usageError{msg.Err("fight.unknown-field", "name", field)}
		}
	}
	return a.callBattle(c.seenDraft, draft.ChangeResult(c.Unit, func(was game.UnitCall) game.UnitCall {
		keeps := func(field string) bool { return !c.Reset && !slices.Contains(c.Clear, field) }
		if keeps("loss") {
			call.Loss = cmp.Or(call.Loss, was.Loss)
		}
		if keeps("morale") {
			call.Morale = cmp.Or(call.Morale, was.Morale)
		}
		if keeps("sector") {
			call.Sector = cmp.Or(call.Sector, was.Sector)
		}
		if keeps("note") {
			call.Note = cmp.Or(call.Note, was.Note)
		}
		return call
	}))
}

type battleEventCommand struct {
	seenDraft
	Kind   string `arg:"" optional:"" help:"battle.help-kind"`
	Change string `xor:"event" placeholder:"EVENT" help:"battle.help-change"`
	Drop   string `xor:"event" placeholder:"EVENT" help:"battle.help-drop"`
	Unit   string `placeholder:"NAME" help:"battle.help-event-unit"`
	Side   string `placeholder:"SIDE" help:"battle.help-event-side"`
	Sector string `placeholder:"D-7" help:"battle.help-event-sector"`
	Text   string `placeholder:"TEXT" help:"battle.help-event-text"`

	New      string   `group:"battle.group-new" placeholder:"NAME" help:"battle.help-new"`
	Type     string   `group:"battle.group-new" default:"infantry" placeholder:"infantry" help:"battle.help-type"`
	Strength int      `group:"battle.group-new" placeholder:"N" help:"battle.help-strength"`
	Player   []string `group:"battle.group-new" placeholder:"ACCOUNT" help:"battle.help-player"`
}

func (c *battleEventCommand) Run(a *app) error {
	call := game.EventCall{
		ID: c.Change + c.Drop, Dropped: c.Drop != "", Kind: c.Kind, Unit: c.Unit, Side: c.Side, Sector: c.Sector, Text: c.Text,
	}
	if c.New != "" {
		call.Joiner = &game.Actor{Name: c.New, Players: c.Player, Tags: []string{c.Type}}
		if c.Strength != 0 {
			call.Joiner.Values = map[string]int{"strength": c.Strength}
		}
	}
	if call != (game.EventCall{}) {
		return a.callBattle(c.seenDraft, draft.CallEvent(call))
	}
	review, err := a.reviewBattle(c.ID)
	if err != nil {
		return err
	}
	kinds, lines := map[string]string{}, []msg.Text{msg.T("battle.kinds")}
	for _, kind := range review.Book.BattleEvents() {
		kinds[kind.ID] = kind.Name.In(a.lang)
		lines = append(lines, msg.Join([]msg.Text{msg.Raw("  " + kind.ID), kind.Name}, " — "))
	}
	return a.report(kinds, msg.Join(lines, "\n"))
}

type battleCloseCommand struct {
	seenDraft
	Reopen bool `help:"battle.help-reopen"`
}

func (c *battleCloseCommand) Run(a *app) error {
	return a.callBattle(c.seenDraft, draft.CloseOrders(!c.Reopen))
}
