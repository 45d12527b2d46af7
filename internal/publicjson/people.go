package publicjson

import (
	"time"

	"arbiter/internal/desk/people"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

type People struct {
	Players []string   `json:"players"`
	Away    []Absence  `json:"away"`
	Handed  []Handover `json:"handed"`
}

type Absence struct {
	Player string    `json:"player"`
	Since  time.Time `json:"since"`
	// Through is the last day, in the board's zone.
	Through string `json:"through"`
}

type Handover struct {
	Character string    `json:"character"`
	From      []string  `json:"from"`
	To        string    `json:"to"`
	Since     time.Time `json:"since"`
	// Through is left out of one for good.
	Through string `json:"through,omitempty"`
}

func NewPeople(o people.Overview) People {
	out := People{Players: List(o.Players), Away: newAbsences(o.Away), Handed: []Handover{}}
	for _, h := range o.Handed {
		out.Handed = append(out.Handed, newHandover(h))
	}
	return out
}

func newAbsences(away storage.Absences) []Absence {
	all := []Absence{}
	for _, a := range away {
		all = append(all, Absence{a.Player, a.Since, msg.LastDay(a.Until).EN})
	}
	return all
}

func newHandover(h people.Handed) Handover {
	out := Handover{Character: h.Actor.Name, From: List(h.From), To: h.To, Since: h.Since}
	if !h.ForGood {
		out.Through = msg.LastDay(h.Until).EN
	}
	return out
}

type Owed struct {
	Debts []Debt    `json:"debts"`
	Away  []Absence `json:"away"`
	// Posts are the list for the forum.
	Posts []string `json:"posts"`
}

type Debt struct {
	// Player is empty for the GM.
	Player   string    `json:"player"`
	GM       bool      `json:"gm"`
	Episode  string    `json:"episode"`
	Title    string    `json:"title"`
	URL      string    `json:"url"`
	Since    time.Time `json:"since"`
	Deadline time.Time `json:"deadline,omitzero"`
	Late     bool      `json:"late"`
	Secret   bool      `json:"secret"`
}

func NewOwed(o people.Owed) Owed {
	out := Owed{Debts: []Debt{}, Away: newAbsences(o.Away), Posts: List(o.Posts)}
	for _, debtor := range o.Debtors {
		for _, d := range debtor.Debts {
			out.Debts = append(out.Debts, Debt{
				Player: debtor.Name, GM: debtor.Name == "", Episode: ID(d.Episode.ID), Title: d.Episode.Name(), URL: d.Episode.Latest().URL,
				Since: d.Since, Deadline: d.Deadline, Late: d.Late, Secret: d.Secret,
			})
		}
	}
	return out
}

type Character struct {
	Name     string    `json:"name"`
	Players  []string  `json:"players"`
	Notes    string    `json:"notes"`
	Handed   *Handover `json:"handed,omitempty"`
	Away     []Absence `json:"away"`
	Episodes []Chapter `json:"episodes"`
}

type Chapter struct {
	Episode string        `json:"episode"`
	Title   string        `json:"title"`
	URL     string        `json:"url"`
	Posts   int           `json:"posts"`
	Changes []RoundChange `json:"changes"`
	Carried []Effect      `json:"carried"`
}

// RoundChange has no round or draft if the GM made it directly.
type RoundChange struct {
	Round   int       `json:"round,omitempty"`
	Draft   string    `json:"draft,omitempty"`
	Time    time.Time `json:"time"`
	Effects []Effect  `json:"effects"`
}

func NewCharacter(c people.Character, lang msg.Lang) Character {
	told := func(effects []game.Effect) []Effect {
		all := []Effect{}
		for _, e := range effects {
			all = append(all, NewEffect(e, lang))
		}
		return all
	}
	out := Character{Name: c.Name, Players: List(c.Players), Notes: c.Notes, Away: newAbsences(c.Away), Episodes: []Chapter{}}
	if c.Handed != nil {
		out.Handed = new(newHandover(*c.Handed))
	}
	for _, part := range c.Chapters {
		e := part.Episode
		chapter := Chapter{ID(e.ID), e.Name(), e.Latest().URL, part.Posts, []RoundChange{}, told(part.Carried)}
		for _, change := range part.Changes {
			row := RoundChange{Round: change.Round, Time: change.Time, Effects: told(change.Effects)}
			if change.Draft != 0 {
				row.Draft = ID(change.Draft)
			}
			chapter.Changes = append(chapter.Changes, row)
		}
		out.Episodes = append(out.Episodes, chapter)
	}
	return out
}
