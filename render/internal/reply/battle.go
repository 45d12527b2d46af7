package reply

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/battlemap"
)

type battleView struct {
	writer
	Commands []commandView
	Events   []line
	// Workings explain the losses, and Throws list the dice.
	Workings, Throws []line
	// Sheets are the map as text, and Legend its lines of explanation.
	Sheets, Legend []string
}

// commandView is one player's results.
type commandView struct {
	Title string
	Units []unitView
}

type unitView struct {
	// Aside is the unit's order, or in the compact style its position.
	Name, Aside, Account string
}

// battle is the public account of a round of orders.
func (p writer) battle(b *game.Battle) battleView {
	seen := b.SeenBy(game.Everyone)
	view := p.battleView(seen, seen.Units)
	view.Events, view.Throws = p.events(seen.Events), p.battleThrows(seen)
	if p.reply.MapGrid {
		grid := battlemap.TextGrid(seen, p.reply.Lang)
		view.Sheets = grid.Sheets
		for _, explanation := range grid.Legend {
			view.Legend = append(view.Legend, p.Plain(explanation))
		}
	}
	return view
}

// fold takes the workings and the dice out of the account, as paragraphs.
func (v *battleView) fold() (working []string) {
	// A reply is split between paragraphs, so a large battle needs many.
	const linesInParagraph = 10
	add := func(title, gap string, lines []line) {
		heading := "**" + v.T(title) + "**"
		for some := range slices.Chunk(lines, linesInParagraph) {
			text := heading
			for _, l := range some {
				text = joined("\n", text, l.Caption+gap+l.Body)
			}
			working, heading = append(working, text), ""
		}
	}
	add("battle.workings", " — ", v.Workings)
	add("battle.dice", ": ", v.Throws)
	v.Workings, v.Throws = nil, nil
	return working
}

// battleSecrets writes to each player what only their side knows of their units.
func (p writer) battleSecrets(b *game.Battle) []PrivateMessage {
	var messages []PrivateMessage
	for _, units := range byCommand(b.Units) {
		seen := b.SeenBy(units[0].Side)
		secret := slices.DeleteFunc(slices.Clone(seen.Units), func(u game.UnitResult) bool {
			return command(u) != command(units[0]) || !u.HasSecrets()
		})
		if len(secret) == 0 || len(units[0].Players) == 0 {
			continue
		}
		view := p.battleView(seen, secret)
		view.Events = p.events(slices.DeleteFunc(seen.Events, func(e game.BattleEvent) bool { return !e.Secret }))
		m := PrivateMessage{Actor: strings.Join(units[0].Players, ", ")}
		m.Markdown = "*" + p.T("reply.private") + "*\n\n" + p.execute("battle.tmpl", view) + "\n"
		for _, l := range b.Lines {
			if slices.ContainsFunc(units[0].Players, func(player string) bool { return strings.EqualFold(player, l.Author) }) {
				m.Post = cmp.Or(m.Post, l.Post)
			}
		}
		messages = append(messages, m)
	}
	return messages
}

// command names whose a unit is: "Oriole (North)", or a side that the GM plays.
func command(u game.UnitResult) string {
	players := strings.Join(u.Players, ", ")
	if players == "" || players == u.Side {
		return u.Side
	}
	return players + " (" + u.Side + ")"
}

func byCommand(units []game.UnitResult) [][]game.UnitResult {
	var groups [][]game.UnitResult
	for _, u := range units {
		i := slices.IndexFunc(groups, func(g []game.UnitResult) bool { return command(g[0]) == command(u) })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], u)
	}
	return groups
}

func (p writer) battleView(seen *game.Battle, units []game.UnitResult) battleView {
	dealt, view := lossesDealt(seen), battleView{writer: p}
	for _, group := range byCommand(units) {
		c := commandView{Title: p.T("battle.results", "who", command(group[0]))}
		for _, u := range group {
			c.Units = append(c.Units, p.unitView(u, dealt[u.Name]))
			for _, loss := range u.Losses {
				if loss.Base > 0 {
					view.Workings = append(view.Workings, line{p.Plain(u.Name), p.Text(LossText(loss))})
				}
			}
			for _, note := range u.Notes {
				if note.Working && p.isBrief() {
					view.Workings = append(view.Workings, line{p.Plain(u.Name), p.Text(note.Text)})
				}
			}
		}
		view.Commands = append(view.Commands, c)
	}
	return view
}

// isBrief is false for a private message in either style: it is the only place where a secret order is repeated.
func (p writer) isBrief() bool { return p.Compact() && !p.private }

func (p writer) unitView(u game.UnitResult, dealt []hit) unitView {
	if p.isBrief() {
		return unitView{p.Plain(u.Name), p.Text(position(u)), p.Plain(unitSentence(u, dealt, p.reply.Lang))}
	}
	view := unitView{Name: p.Plain(u.Name), Account: p.Text(unitReport(u, dealt, p.reply.Lang))}
	if order := p.order(u); order != "" {
		view.Aside = "*" + order + "*"
	}
	return view
}

// order leaves out an order to hold, so that a secret order looks the same as none.
func (p writer) order(u game.UnitResult) string {
	steps := slices.DeleteFunc(slices.Clone(u.Steps), func(s game.Step) bool { return s.Move.ID == "hold" })
	return p.Text(game.StepsText(steps))
}

// LossText explains a loss term by term, as plain text.
func LossText(loss game.Loss) msg.Text {
	terms := []msg.Text{msg.T("battle.base", "base", loss.Base)}
	for _, f := range loss.Factors {
		times := strconv.FormatFloat(f.Times, 'f', -1, 64)
		terms = append(terms, msg.Join([]msg.Text{f.Label, msg.Decimal(times)}, " "))
	}
	cause, key := loss.Cause.Name, "battle.working"
	if loss.By != "" {
		cause = msg.T("battle.cause-by", "cause", cause, "by", loss.By)
	}
	if loss.Capped {
		key = "battle.working-capped"
	}
	return msg.T(key, "cause", cause, "terms", msg.Join(terms, " × "), "amount", loss.Amount)
}

func (p writer) events(events []game.BattleEvent) []line {
	lines := make([]line, len(events))
	for i, e := range events {
		lines[i] = line{p.Text(e.Kind.Name), p.Text(e.Text)}
	}
	return lines
}

// battleThrows lists every public roll, under its unit's name if it has one.
func (p writer) battleThrows(seen *game.Battle) []line {
	owners := map[string]string{}
	for _, u := range seen.Units {
		for _, label := range u.Rolls {
			owners[label] = u.Name
		}
	}
	var lines []line
	for _, roll := range seen.Rolls {
		lines = append(lines, line{p.throwCaption(roll, owners[roll.Label]), p.Roll(roll)})
	}
	return lines
}

func (p writer) throwCaption(roll dice.Roll, unit string) string {
	_, purpose, _ := strings.Cut(roll.Label, "/")
	return p.T("battle.roll-"+purpose, "unit", unit)
}
