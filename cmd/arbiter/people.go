package main

import (
	"cmp"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/people"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/storage"
)

type peopleCommand struct {
	Show      peopleShowCommand      `cmd:"" help:"people.help-show"`
	Away      peopleAwayCommand      `cmd:"" help:"people.help-away"`
	Back      peopleBackCommand      `cmd:"" help:"people.help-back"`
	Hand      peopleHandCommand      `cmd:"" help:"people.help-hand"`
	TakeBack  peopleTakeBackCommand  `cmd:"" help:"people.help-take-back"`
	Owed      peopleOwedCommand      `cmd:"" help:"people.help-owed"`
	Character peopleCharacterCommand `cmd:"" help:"people.help-character"`
}

func (c campaignName) people(a *app) (_ *people.Service, campaign int64, err error) {
	d, target, err := castTarget{campaignName: c}.find(a)
	if err != nil {
		return nil, 0, err
	}
	return d.People, target.ID, nil
}

// changePeople makes a change, and tells how the players then stand.
func (c campaignName) changePeople(a *app, change func(*people.Service, int64) error) error {
	service, id, err := c.people(a)
	if err != nil {
		return err
	}
	if err := change(service, id); err != nil {
		return err
	}
	overview, err := service.Overview(a.ctx, id)
	if err != nil {
		return err
	}
	lines := awayLines(overview.Away)
	for _, h := range overview.Handed {
		lines = append(lines, h.Text())
	}
	return a.report(publicjson.NewPeople(overview), cmp.Or(msg.Join(lines, "\n"), msg.T("people.nothing")))
}

func awayLines(away storage.Absences) (lines []msg.Text) {
	for _, absence := range away {
		lines = append(lines, moderate.AwayText(absence, absence.Until.Location()))
	}
	return lines
}

func indented(by string, parts ...msg.Text) msg.Text {
	text := msg.Join(parts, " — ")
	return msg.Text{RU: by + text.In(msg.RU), EN: by + text.In(msg.EN)}
}

type peopleShowCommand struct{ campaignName }

func (c *peopleShowCommand) Run(a *app) error {
	return c.changePeople(a, func(*people.Service, int64) error { return nil })
}

type campaignPlayer struct {
	campaignName
	Player string `arg:"" help:"people.help-player"`
}

type peopleAwayCommand struct {
	campaignPlayer
	Day string `arg:"" help:"people.help-day"`
}

func (c *peopleAwayCommand) Run(a *app) error {
	return c.changePeople(a, func(s *people.Service, id int64) error { return s.Away(a.ctx, id, c.Player, c.Day) })
}

type peopleBackCommand struct{ campaignPlayer }

func (c *peopleBackCommand) Run(a *app) error {
	return c.changePeople(a, func(s *people.Service, id int64) error { return s.Back(a.ctx, id, c.Player) })
}

type campaignCharacter struct {
	campaignName
	Character string `arg:"" help:"people.character"`
}

type peopleHandCommand struct {
	campaignCharacter
	To    string `arg:"" help:"people.to"`
	Until string `placeholder:"DAY" help:"people.help-until"`
}

func (c *peopleHandCommand) Run(a *app) error {
	return c.changePeople(a, func(s *people.Service, id int64) error { return s.Hand(a.ctx, id, c.Character, c.To, c.Until) })
}

type peopleTakeBackCommand struct{ campaignCharacter }

func (c *peopleTakeBackCommand) Run(a *app) error {
	return c.changePeople(a, func(s *people.Service, id int64) error { return s.TakeBack(a.ctx, id, c.Character) })
}

type peopleOwedCommand struct {
	campaignName
	BBCode bool `name:"bbcode" help:"people.help-bbcode"`
}

func (c *peopleOwedCommand) Run(a *app) error {
	service, id, err := c.people(a)
	if err != nil {
		return err
	}
	owed, err := service.Owed(a.ctx, id, people.SeesAll)
	if err != nil {
		return err
	}
	if c.BBCode {
		return a.report(publicjson.NewOwed(owed), msg.Raw(strings.Join(owed.Posts, "\n\n\n")))
	}
	var lines []msg.Text
	for _, debtor := range owed.Debtors {
		lines = append(lines, debtor.Title())
		for _, debt := range debtor.Debts {
			lines = append(lines, indented("  ", msg.Raw(debt.Episode.Name()), debt.Text()))
		}
	}
	if lines == nil {
		lines = []msg.Text{msg.T("moderate.nobody-awaited")}
	}
	return a.report(publicjson.NewOwed(owed), msg.Join(append(lines, awayLines(owed.Away)...), "\n"))
}

type peopleCharacterCommand struct{ campaignCharacter }

func (c *peopleCharacterCommand) Run(a *app) error {
	service, id, err := c.people(a)
	if err != nil {
		return err
	}
	who, err := service.Character(a.ctx, id, c.Character, people.SeesAll, true)
	if err != nil {
		return err
	}
	lines := []msg.Text{msg.Raw(who.Name), msg.T("people.played-by-gm")}
	if len(who.Players) > 0 {
		lines[1] = msg.T("people.played-by", "players", strings.Join(who.Players, ", "))
	}
	if who.Handed != nil {
		lines = append(lines, who.Handed.Text())
	}
	lines = append(lines, awayLines(who.Away)...)
	if who.Notes != "" {
		lines = append(lines, indented("", msg.T("people.notes"), msg.Raw(who.Notes)))
	}
	tell := func(heading msg.Text, effects []game.Effect) {
		if len(effects) > 0 {
			lines = append(lines, heading)
		}
		for _, e := range effects {
			lines = append(lines, indented("    ", draft.EffectText(e)))
		}
	}
	for _, chapter := range who.Chapters {
		lines = append(lines, indented("\n", msg.Raw(chapter.Episode.Name()), msg.T("people.posts", "n", chapter.Posts)))
		for _, change := range chapter.Changes {
			tell(indented("  ", change.Title(), msg.Moment(change.Time)), change.Effects)
		}
		tell(indented("  ", msg.T("people.carried")), chapter.Carried)
	}
	return a.report(publicjson.NewCharacter(who, a.lang), msg.Join(lines, "\n"))
}
