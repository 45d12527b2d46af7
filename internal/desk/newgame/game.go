package newgame

import (
	_ "embed"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"arbiter/adjudicate"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Game is a rulebook made from answers.
type Game struct {
	Answers
	Rules storage.Rules
	Book  *adjudicate.Rulebook
}

//go:embed game.toml.tmpl
var fileText string

var fileTemplate = template.Must(template.New("game").Funcs(template.FuncMap{
	"quote": strconv.Quote,
	"id":    statID,
	"text":  func(text msg.Text) string { return fmt.Sprintf("{ ru = %q, en = %q }", text.RU, text.EN) },
	"t":     msg.T,
}).Parse(fileText))

func statID(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), "-")) }

// plan is what the file is written from.
type plan struct {
	Answers
	About, Attack msg.Text
	Roll          string
	Under         bool
	// Base is what the stat is added to, to give the number to roll under.
	Base     int
	Middling int
	Tiers    []tier
}

type tier struct {
	ID   string
	Name msg.Text
	// Condition is the TOML that says when the tier is reached.
	Condition string
	Damage    int
}

// Make writes the game's file and loads it, or says which answer is wrong.
func Make(a Answers) (Game, error) {
	g := Game{Answers: a}
	if err := a.check(); err != nil {
		return g, err
	}
	p, err := a.plan()
	if err != nil {
		return g, err
	}
	var text strings.Builder
	if err := fileTemplate.Execute(&text, p); err != nil {
		return g, err
	}
	g.Rules = storage.Rules{Name: "house-rules.toml", Text: text.String()}
	if err := a.checkStatsAreFree(); err != nil {
		return g, err
	}
	g.Book, err = adjudicate.Parse(g.Rules.Name, []byte(g.Rules.Text))
	return g, err
}

// bareGame has only what every game has.
var bareGame = sync.OnceValues(func() (*adjudicate.Rulebook, error) { return adjudicate.Parse("", nil) })

// checkStatsAreFree refuses a stat that a tag would take for something else: a move or a clause that the game has, or hit points.
func (a Answers) checkStatsAreFree() error {
	bare, err := bareGame()
	if err != nil {
		return err
	}
	taken := []msg.Text{msg.T("newgame.check"), msg.T("newgame.assault"), msg.Raw("modifier"), msg.Raw("модификатор")}
	if a.HitPoints > 0 {
		taken = append(taken, msg.T("newgame.hp"), msg.Text{RU: "хиты", EN: "hp"})
	}
	for _, move := range bare.Describe().Moves {
		taken = append(taken, move.Name)
		for _, clause := range move.Clauses {
			if clause.Group == "all" {
				taken = append(taken, clause.Name)
			}
		}
	}
	for _, stat := range a.Stats {
		if slices.ContainsFunc(taken, func(name msg.Text) bool { return isAmong(stat, name.RU, name.EN) }) {
			return msg.Err("newgame.stat-taken", "name", stat)
		}
	}
	return nil
}

func (a Answers) plan() (plan, error) {
	p := plan{Answers: a, Attack: msg.T("newgame.attack"), Roll: a.roll("{stat}"), Under: a.rollsUnder(), Middling: a.middling()}
	if isAmong(p.Attack.RU, a.Stats...) || isAmong(p.Attack.EN, a.Stats...) {
		p.Attack = msg.T("newgame.assault")
	}
	from, err := a.thresholds()
	if err != nil {
		return p, err
	}
	if p.Under {
		p.Base = -from[0]
	}
	var steps []msg.Text
	for i, o := range outcomes[a.Outcomes] {
		t := tier{ID: o.ID, Name: msg.T("newgame.outcome-" + o.ID), Damage: int(math.Ceil(o.harm * float64(a.HitPoints)))}
		switch {
		case i == 0:
		case p.Under:
			margin := from[i-1] - from[0]
			t.Condition = fmt.Sprintf(`if = "margin >= %d"`, margin)
			steps = append(steps, msg.T("newgame.step", "outcome", t.Name, "from", margin))
		default:
			t.Condition = fmt.Sprintf("from = %d", from[i-1])
			steps = append(steps, msg.T("newgame.step", "outcome", t.Name, "from", from[i-1]))
		}
		p.Tiers = append(p.Tiers, t)
	}
	p.About = p.describe(msg.Join(steps, ", "))
	return p, nil
}

func (p plan) describe(steps msg.Text) msg.Text {
	switch {
	case p.Dice == Pool:
		_, test, _ := strings.Cut(p.roll(""), strconv.Itoa(p.Sides))
		test = strings.NewReplacer(">=", "≥ ", "<=", "≤ ").Replace(test)
		return msg.T("newgame.about-pool", "sides", p.Sides, "test", test, "steps", steps)
	case p.Under && p.Base == 0:
		return msg.T("newgame.about-under", "roll", p.Roll, "base", "", "steps", steps)
	case p.Under:
		return msg.T("newgame.about-under", "roll", p.Roll, "base", " "+msg.Signed(p.Base), "steps", steps)
	}
	return msg.T("newgame.about-high", "roll", p.Roll, "steps", steps)
}
