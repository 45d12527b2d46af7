package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type draftsEditCommand struct {
	seenDraft

	Story     *string `group:"drafts.group-story" placeholder:"TEXT" xor:"story" help:"drafts.help-story"`
	StoryFile string  `group:"drafts.group-story" placeholder:"FILE" xor:"story" help:"drafts.help-story-file"`
	Closing   *string `group:"drafts.group-story" placeholder:"TEXT" help:"drafts.help-closing"`

	actionFlags `group:"drafts.group-action"`

	Declare string `group:"drafts.group-declare" placeholder:"TEXT" help:"drafts.help-declare"`
	Post    string `group:"drafts.group-declare" placeholder:"ID" help:"drafts.help-post"`
	Actor   string `group:"drafts.group-declare" placeholder:"NAME" help:"drafts.help-actor"`
	Kind    string `group:"drafts.group-declare" enum:",action,odds,choose,orders,roll,sheet" default:"" placeholder:"action" help:"drafts.help-kind"`
	Private bool   `group:"drafts.group-declare" help:"drafts.help-private"`

	Pick          map[string]string `group:"drafts.group-round" placeholder:"CHOICE=A,B" help:"drafts.help-pick"`
	AcceptChanges bool              `group:"drafts.group-round" help:"drafts.help-accept-changes"`
	Dismiss       []string          `group:"drafts.group-round" placeholder:"NOTICE" help:"drafts.help-dismiss"`
	Turn          *bool             `group:"drafts.group-round" negatable:"" help:"drafts.help-turn"`
	UsualOrder    bool              `group:"drafts.group-round" help:"turn.help-usual-order"`
	Unamend       int               `group:"drafts.group-round" placeholder:"N" help:"drafts.help-unamend"`
}

// actionFlags change the one action that On names.
type actionFlags struct {
	On          string            `placeholder:"p123.1" help:"drafts.help-on"`
	Reset       bool              `help:"drafts.help-reset"`
	Accept      bool              `help:"drafts.help-accept"`
	Reread      string            `placeholder:"TEXT" help:"drafts.help-reread"`
	Set         map[string]figure `placeholder:"TERM=N" help:"drafts.help-set"`
	Strike      []string          `placeholder:"TERM" sep:"none" help:"drafts.help-strike"`
	Restore     []string          `placeholder:"TERM" sep:"none" help:"drafts.help-restore"`
	Add         map[string]figure `placeholder:"LABEL=N" help:"drafts.help-add"`
	Dice        []int             `placeholder:"3,4" help:"drafts.help-dice"`
	Outcome     string            `placeholder:"OUTCOME" xor:"outcome" help:"drafts.help-outcome"`
	Settle      string            `placeholder:"OUTCOME" xor:"outcome" help:"drafts.help-settle"`
	After       *string           `placeholder:"TEXT" help:"drafts.help-after"`
	Instead     *string           `placeholder:"TEXT" help:"words.help-instead"`
	Words       string            `enum:",end,drop,keep" default:"" placeholder:"end|drop|keep" help:"drafts.help-words"`
	AcceptSheet bool              `help:"drafts.help-accept-sheet"`
	Cancel      *bool             `negatable:"" help:"drafts.help-cancel"`
	Hold        *bool             `negatable:"" help:"drafts.help-hold"`
	Allow       bool              `help:"turn.help-allow"`
	Up          bool              `xor:"shift" help:"turn.help-up"`
	Down        bool              `xor:"shift" help:"turn.help-down"`
	ReplaceWith string            `placeholder:"p124.1" help:"drafts.help-replace-with"`
	Withdraw    bool              `help:"drafts.help-withdraw"`
}

func (c *draftsEditCommand) Run(a *app) error {
	drafts, err := a.drafts()
	if err != nil {
		return err
	}
	edits := c.edits(game.Reading{Kind: game.TagKind(c.Kind), Actor: c.Actor})
	if (len(edits) > 0) != (c.On != "") {
		return usageError{msg.Err("drafts.need-on")}
	}
	edits = append(edits, c.roundEdits()...)
	story, err := c.storyEdits(a, drafts, len(edits) == 0)
	if err != nil {
		return err
	}
	edited, err := drafts.Edit(a.ctx, c.seen(), append(edits, story...)...)
	if err != nil {
		return err
	}
	if edited.ID == 0 {
		return a.report(struct{}{}, msg.T("drafts.emptied", "id", c.ID))
	}
	return a.showDraft(edited.ID, false)
}

// editList collects the edits whose flags were given.
type editList []draft.Edit

func (l *editList) addIf(given bool, edit draft.Edit) {
	if given {
		*l = append(*l, edit)
	}
}

func (f actionFlags) edits(reading game.Reading) []draft.Edit {
	var edits editList
	reading.Text = f.Reread
	edits.addIf(f.Reset, draft.Reset(f.On))
	edits.addIf(f.Accept, draft.AcceptSuggestion(f.On))
	edits.addIf(f.Reread != "", draft.Reread(f.On, reading))
	edits.addIf(f.Allow, draft.Waive(f.On))
	edits.addIf(f.Up || f.Down, draft.Shift(f.On, f.Down))
	for _, term := range slices.Sorted(maps.Keys(f.Set)) {
		edits = append(edits, draft.SetTerm(f.On, term, int(f.Set[term])))
	}
	for _, term := range f.Strike {
		edits = append(edits, draft.StrikeTerm(f.On, term, true))
	}
	for _, term := range f.Restore {
		edits = append(edits, draft.StrikeTerm(f.On, term, false))
	}
	for _, label := range slices.Sorted(maps.Keys(f.Add)) {
		edits = append(edits, draft.AddModifier(f.On, game.Modifier{Label: label, Value: int(f.Add[label])}))
	}
	edits.addIf(f.Dice != nil, draft.EnterDice(f.On, f.Dice))
	edits.addIf(f.Outcome+f.Settle != "", draft.SetOutcome(f.On, f.Outcome+f.Settle, f.Settle != ""))
	edits.addIf(f.AcceptSheet, draft.AcceptSheet(f.On))
	if f.Cancel != nil {
		edits = append(edits, draft.Cancel(f.On, *f.Cancel))
	}
	if f.After != nil {
		edits = append(edits, draft.NarrateAfter(f.On, *f.After))
	}
	if f.Instead != nil {
		edits = append(edits, draft.NarrateInstead(f.On, *f.Instead))
	}
	edits.addIf(f.Words != "", draft.PlaceWords(f.On, draft.Placing(f.Words)))
	if f.Hold != nil {
		edits = append(edits, draft.Hold(f.On, *f.Hold))
	}
	edits.addIf(f.ReplaceWith != "", draft.Replace(f.On, f.ReplaceWith))
	edits.addIf(f.Withdraw, draft.Withdraw(f.On))
	return edits
}

func (c *draftsEditCommand) roundEdits() []draft.Edit {
	var edits editList
	reading := game.Reading{Kind: cmp.Or(game.TagKind(c.Kind), game.ActionTag), Actor: c.Actor, Text: c.Declare}
	edits.addIf(c.Declare != "", draft.Declare(c.Post, reading, c.Private))
	for _, choice := range slices.Sorted(maps.Keys(c.Pick)) {
		edits = append(edits, draft.Pick(choice, strings.FieldsFunc(c.Pick[choice], func(r rune) bool { return r == ',' })...))
	}
	edits.addIf(c.UsualOrder, draft.UsualOrder())
	edits.addIf(c.AcceptChanges, draft.AcceptChanges())
	for _, notice := range c.Dismiss {
		edits = append(edits, draft.Dismiss(notice))
	}
	if c.Turn != nil {
		edits = append(edits, draft.KeepTurn(!*c.Turn))
	}
	edits.addIf(c.Unamend != 0, draft.Unamend(c.Unamend-1))
	return edits
}
