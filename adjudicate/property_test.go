package adjudicate_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/testkit/scenario"
)

// improviser makes up declarations from a rulebook's description.
type improviser struct {
	*rand.Rand
	sample
	rules adjudicate.Description
}

func improvise(s sample) improviser {
	return improviser{rand.New(rand.NewPCG(1, 2)), s, s.book.Describe()}
}

func oneOf[T any](r *rand.Rand, all []T) (none T) {
	if len(all) == 0 {
		return none
	}
	return all[r.IntN(len(all))]
}

func (m improviser) action(move adjudicate.Move) game.Declaration {
	actor := oneOf(m.Rand, m.state.Actors)
	pieces := []string{move.ID}
	if len(move.Stats) > 0 {
		pieces = append(pieces, oneOf(m.Rand, move.Stats).ID)
	}
	for _, c := range move.Clauses {
		if c.Required || c.ID == "what" || c.ID == "target" && m.IntN(2) == 0 || m.IntN(len(move.Clauses)) == 0 {
			pieces = append(pieces, c.ID+m.value(move, c, actor))
		}
	}
	return scenario.ByGM(game.ActionTag, actor.Name, strings.Join(pieces, "; "))
}

func (m improviser) value(move adjudicate.Move, c adjudicate.Clause, actor game.Actor) string {
	switch {
	case c.Kind == "flag":
		return ""
	case c.Kind == "number":
		return ": " + strconv.Itoa(m.IntN(7))
	case c.Kind == "word":
		return ": " + oneOf(m.Rand, c.Options).ID
	case strings.Contains(c.Kind, "item"):
		return ": " + oneOf(m.Rand, actor.Items)
	case c.ID == "choose":
		return ": " + oneOf(m.Rand, move.Options).ID + ", 1, 2"
	case c.ID == "what" && strings.HasSuffix(move.ID, "-value"):
		return fmt.Sprintf(": %s %+d", oneOf(m.Rand, m.rules.Values).ID, m.IntN(21)-10)
	case c.ID == "what":
		return ": " + oneOf(m.Rand, m.rules.Tags).ID
	}
	return ": " + oneOf(m.Rand, m.state.Actors).Name
}

func (m improviser) declaration(slot int) game.Declaration {
	d := m.action(oneOf(m.Rand, m.rules.Moves))
	d.Source, d.Private = "p1."+strconv.Itoa(slot), m.IntN(10) == 0
	switch m.IntN(10) {
	case 0:
		d.Kind = game.OddsTag
	case 1:
		d.Reading = game.Reading{Kind: game.ChooseTag, Text: strconv.Itoa(1 + m.IntN(3))}
	case 2:
		d.Correction.Cancelled = true
	}
	return d
}

// Random games keep every invariant, stay in bounds, and are undone whole by the reverse of their ledger.
func TestRandomPlay(t *testing.T) {
	for _, start := range everySample(t) {
		m, ruled := improvise(start), 0
		for episode := range 12 {
			m.state = start.state.Clone()
			var ledger []game.Effect
			for number := range 5 {
				m.name = fmt.Sprint(episode, number)
				round := m.round(m.declaration(4*number), m.declaration(4*number+1), m.declaration(4*number+2), m.declaration(4*number+3))
				round.EndsTurn = true
				verdict := m.rule(t, round)
				faults := scenario.Invariants(m.book, func() game.Round { return round }, verdict)
				m.state = m.state.Clone()
				m.state.Apply(verdict.Effects()...)
				if faults = append(faults, m.outOfBounds()...); faults != nil {
					t.Fatalf("%s: %v\nafter %+v", start.name, faults, round.Declarations)
				}
				ledger, ruled = append(ledger, verdict.Effects()...), ruled+len(verdict.Rulings)
			}
			undone := start.state.Clone()
			undone.Apply(game.Net(append(ledger, game.Reverse(ledger)...))...)
			if diff := cmp.Diff(start.state, undone, cmpopts.EquateEmpty(), cmpopts.SortSlices(strings.Compare)); diff != "" {
				t.Errorf("%s: undo left %s", start.name, diff)
			}
		}
		if ruled < 50 {
			t.Errorf("%s: only %d declarations were ruled", start.name, ruled)
		}
	}
}

func (m improviser) outOfBounds() (faults []string) {
	for _, actor := range m.state.Actors {
		for _, v := range m.rules.Values {
			if n, has := actor.Values[v.ID]; has && actor.Kind == game.Character && (v.Min != nil && n < *v.Min || v.Max != nil && n > *v.Max) {
				faults = append(faults, fmt.Sprintf("%s has %s %d", actor.Name, v.ID, n))
			}
		}
	}
	return faults
}

// Every move whose dice are few enough to go through is ruled on each way that they can fall.
func TestOddsAgreeWithEveryFallOfTheDice(t *testing.T) {
	for _, s := range everySample(t) {
		m, compared := improvise(s), 0
		for _, move := range m.rules.Moves {
			for range 20 {
				d := m.action(move)
				rulings := s.rule(t, s.round(d)).Rulings
				if rulings == nil || rulings[0].Odds == nil || rulings[0].Rolls == nil {
					continue
				}
				e := enumeration{sample: s, tb: t, left: 250, share: map[string]float64{}}
				if e.walk(d, nil, 1); e.left >= 0 {
					compared++
					for _, o := range rulings[0].Odds {
						if math.Abs(o.P-e.share[o.ID]) > 1e-9 {
							t.Errorf("%s: %s: %s has odds of %v, and falls %v of the time", s.name, d.Text, o.ID, o.P, e.share[o.ID])
						}
					}
				}
				break
			}
		}
		if compared == 0 {
			t.Errorf("%s: no move was compared", s.name)
		}
	}
}

type enumeration struct {
	sample
	tb    testing.TB
	left  int
	share map[string]float64
}

// walk enters the faces so far, and branches on the first die that Arbiter had to roll itself.
// The dice of a plain move's effects come after its outcome, and are left alone.
func (e *enumeration) walk(d game.Declaration, faces []int, p float64) {
	if e.left--; e.left < 0 {
		return
	}
	d.Correction.Dice = faces
	ruling := e.rule(e.tb, e.round(d)).Rulings[0]
	for _, roll := range ruling.Rolls {
		if roll.By == "" && !strings.Contains(roll.Label, "/effect") {
			for face := 1; face <= roll.Sides; face++ {
				e.walk(d, append(slices.Clip(faces), face), p/float64(roll.Sides))
			}
			return
		}
	}
	e.share[ruling.Outcome.ID] += p
}

// FuzzDeclaration demands that no text is dropped in silence or brings the rules down.
func FuzzDeclaration(f *testing.F) {
	samples := everySample(f)
	kinds := []game.TagKind{game.ActionTag, game.OddsTag, game.ChooseTag, game.RollTag, game.SheetTag}
	for i, text := range []string{
		"Речь, Харизма 7×2; навык — Стрельба 40%; +10 за упор; под обстрелом −5; погода: дождь и снег",
		"Strike; target: Raider; weapon: sabre, from ambush; choose: А, Б-2 и 3", "Ввести персонажа: Бандит; hp 3; «ранен»",
		"Изменить значение; hp −2, вода + 1", "2д6+Ловкость против 9; на удачу", "Имя: Лиза\nСила\t5\tУдача\t6/10\nСнаряжение: нож ×2", "; ,:-",
		"Прицеливаюсь и стреляю не в Тимура, а в Мутанта из тяжёлого болтера с 8 метров. Выбор: Б-2) страдает", "I shoot at the Mutant with my, with",
	} {
		for book := range samples {
			f.Add(uint8(book), uint8(0), text)
			f.Add(uint8(book), uint8(i%len(kinds)), text)
		}
	}
	f.Fuzz(func(t *testing.T, book, kind uint8, text string) {
		s := samples[int(book)%len(samples)]
		verdict := s.rule(t, s.round(scenario.ByGM(kinds[int(kind)%len(kinds)], s.state.Actors[0].Name, text)))
		if len(verdict.Rulings)+len(verdict.Problems) == 0 || len(verdict.Rulings) > 1 {
			t.Errorf("%q gave %+v", text, verdict)
		}
		for _, p := range verdict.Problems {
			if p.Code == "" || p.Message.IsZero() || p.Source == "" {
				t.Errorf("%q gave a blank problem: %+v", text, p)
			}
		}
	})
}
