package web

import (
	"html/template"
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
	Standing   []lineView
	Results    []unitView
	EventKinds []game.Named
	// Types are the kinds of unit that an event can bring.
	Types    []game.Named
	Forecast string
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

func (u unitView) Order() msg.Text { return game.StepsText(u.Steps) }

func (l lineView) Read(order game.Order) msg.Text { return game.StepsText(order.Steps) }

// conditionView is an order with a condition. Which counts those of its line from 1.
type conditionView struct {
	game.Order
	Which string
}

func (l lineView) Conditions() (conditions []conditionView) {
	for _, order := range l.Orders {
		if order.OnOffer() {
			conditions = append(conditions, conditionView{order, strconv.Itoa(len(conditions) + 1)})
		}
	}
	return conditions
}

// InForce reports whether a standing line has not given way to a new order.
func (l lineView) InForce() bool { return len(l.Orders) > 0 && !l.Orders[0].Replaced }

// battle is nil for an episode with no units.
func (r reviewer) battle() (*battleView, error) {
	battle, fought := r.Battle(), r.Reply.Verdict.Battle != nil
	if len(battle.Units) == 0 || !fought && (!r.at.Open || !r.State.HasBattle()) {
		return nil, nil
	}
	view := &battleView{target: r.at, Battle: battle, Fought: fought, Closed: r.Work.Battle.Closed,
		Map: template.HTML(render.Map(battle, r.v.lang)), EventKinds: r.Book.BattleEvents(), Own: r.lines("")}
	_, palette := r.Book.Drawing(r.State)
	view.Types = palette.Types
	for i, line := range battle.Lines {
		if line.Standing {
			view.Standing = append(view.Standing, lineView{target: r.at.on(line.Source), OrderLine: line, Number: strconv.Itoa(i + 1)})
		}
	}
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
