package web

import (
	"html/template"
	"slices"
	"strconv"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

// battleView is a round of orders, or the field before any are given.
type battleView struct {
	target
	*game.Battle
	Fought bool
	Closed bool
	Map    template.HTML
	// Own are the GM's lines; the players' stand beside their posts.
	Own        []lineView
	Results    []unitView
	EventKinds []game.Named
	Forecast   string
}

type lineView struct {
	target
	game.OrderLine
	// Number counts the battle's lines from 1.
	Number string
}

type unitView struct {
	game.UnitResult
	Workings []msg.Text
	Call     game.UnitCall
}

func (u unitView) Lost() int { return u.Strength.Before - u.Strength.After }

func (u unitView) Order() msg.Text { return game.StepsText(u.Steps) }

func (l lineView) Read(order game.Order) msg.Text { return game.StepsText(order.Steps) }

// battle is nil for an episode with no units.
func (r reviewer) battle() (*battleView, error) {
	battle, fought := r.Battle(), r.Reply.Verdict.Battle != nil
	if len(battle.Units) == 0 || !fought && !r.at.Open {
		return nil, nil
	}
	view := &battleView{target: r.at, Battle: battle, Fought: fought, Closed: r.Work.Battle.Closed,
		Map: template.HTML(render.Map(battle, r.v.lang)), EventKinds: r.Book.BattleEvents(), Own: r.lines("")}
	for _, unit := range battle.Units {
		result := unitView{UnitResult: unit, Call: r.Work.Battle.Results[unit.Name]}
		for _, loss := range unit.Losses {
			result.Workings = append(result.Workings, render.LossText(loss))
		}
		view.Results = append(view.Results, result)
	}
	if r.v.checked("forecast") && r.at.Open {
		forecast, err := r.Forecast(adjudicate.UsualRuns)
		if err != nil {
			return nil, err
		}
		view.Forecast = render.ForecastNotes(forecast, r.v.lang)
	}
	return view, nil
}

// lines returns the orders of one action, or with no source the GM's own.
func (r reviewer) lines(source string) (lines []lineView) {
	if battle := r.Reply.Verdict.Battle; battle != nil {
		for i, line := range battle.Lines {
			if line.Source == source {
				lines = append(lines, lineView{target: r.at.on(source), OrderLine: line, Number: strconv.Itoa(i + 1)})
			}
		}
	}
	return lines
}

// Types lists the kinds of unit on the field, for one that joins.
func (b battleView) Types() (types []game.Named) {
	for _, unit := range b.Units {
		if !slices.Contains(types, unit.Type) {
			types = append(types, unit.Type)
		}
	}
	return types
}
