package battlefield

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/msg"
)

// largest bounds every number of a Section, so that no product overflows.
const largest = 100

var (
	colour = regexp.MustCompile(`^#[0-9a-fA-F]{6}$`)
	Causes = []string{Assault, Bombard, Airstrike, Flak, Mines}
	// multipliers are the ids that the code reads.
	multipliers = strings.Fields(`support counterblow ambush suppressed disordered shortage rearguard hasty defending dug-in
		withdrawing in-the-open caught known-mines`)
)

// A checker notes what is wrong with a Section in its rulebook.
type checker struct{ book *rulebook.Book }

func (c *checker) mistake(text msg.Text, path ...string) {
	c.book.Mistake(text, append([]string{"wargame"}, path...)...)
}

func (c *checker) among(id string, known []string, path ...string) {
	c.book.Expect(id, known, append([]string{"wargame"}, path...)...)
}

func (c *checker) between(value, low, high float64, path ...string) {
	if !(value >= low && value <= high) {
		c.mistake(msg.T("wargame.out-of-bounds", "value", value, "low", low, "high", high), path...)
	}
}

func (c *checker) rates(rates map[string]float64, path ...string) {
	for _, cause := range rulebook.SortedKeys(rates) {
		at := append(slices.Clone(path), cause)
		c.among(cause, Causes, at...)
		c.between(rates[cause], 0, largest, at...)
	}
}

// Check notes the section's mistakes in the book.
func (s *Section) Check(book *rulebook.Book) {
	c := &checker{book}
	s.Model.check(c)
	for _, id := range rulebook.SortedKeys(s.Multipliers) {
		c.among(id, multipliers, "multipliers", id)
		c.between(s.Multipliers[id].Times, 0, largest, "multipliers", id, "times")
	}
	for _, id := range rulebook.SortedKeys(s.Types) {
		t := s.Types[id]
		c.between(t.Speed, 0, fastest, "types", id, "speed")
		if t.Like != "" {
			c.among(t.Like, rulebook.SortedKeys(s.Types), "types", id, "like")
		}
		if slices.Contains(s.Broader(id), id) {
			c.mistake(msg.T("wargame.like-itself", "type", id), "types", id, "like")
		}
		c.rates(t.Fire, "types", id, "fire")
		c.rates(t.Exposure, "types", id, "exposure")
		for _, move := range rulebook.SortedKeys(t.Knack) {
			c.among(move, []string{Mine, Recon, Sabotage}, "types", id, "knack", move)
		}
		for _, move := range rulebook.SortedKeys(t.Reads) {
			c.among(move, Moves, "types", id, "reads", move)
			c.among(t.Reads[move], Moves, "types", id, "reads", move)
		}
	}
	for _, id := range rulebook.SortedKeys(s.Terrain) {
		s.checkTerrain(c, id)
	}
	for _, id := range rulebook.SortedKeys(s.Weather) {
		c.rates(s.Weather[id].Fire, "weather", id, "fire")
	}
	for _, id := range rulebook.SortedKeys(s.Events) {
		if w := s.Events[id].Weather; w != "" {
			c.among(w, append(rulebook.SortedKeys(s.Weather), ClearSky), "events", id, "weather")
		}
		for _, face := range s.Events[id].Faces {
			c.between(float64(face), 1, EventDie, "events", id, "faces")
		}
	}
	for _, id := range rulebook.SortedKeys(s.Moves) {
		c.among(id, Moves, "moves", id)
	}

}

func (m model) check(c *checker) {
	c.between(m.QualityStep, 0, 1, "model", "quality-step")
	c.between(m.MoraleStep, 0, 1, "model", "morale-step")
	c.between(m.Swing, 0, 0.2, "model", "swing")
	c.between(m.BeatenLoss, 0, 1, "model", "beaten-loss")
	c.between(m.BeatenRatio, 1, largest, "model", "beaten-ratio")
	c.between(m.NerveLoss, 0.01, 1, "model", "nerve-loss")
	c.between(m.TrappedLoss, 0, 1, "model", "trapped-loss")
	c.between(float64(m.Deepest), 0, 10, "model", "deepest")
	c.between(float64(m.WorstShortage), 0, 10, "model", "worst-shortage")
}

func (s *Section) checkTerrain(c *checker, id string) {
	t := s.Terrain[id]
	c.between(t.Cost, 0, largest, "terrain", id, "cost")
	c.between(t.Cover, 0, largest, "terrain", id, "cover")
	c.between(t.Crossing, 0, largest, "terrain", id, "crossing")
	if t.Ruined != "" {
		c.among(t.Ruined, rulebook.SortedKeys(s.Terrain), "terrain", id, "ruined")
	}
	if t.Colour != "" && !colour.MatchString(t.Colour) {
		c.mistake(msg.T("wargame.bad-colour", "colour", t.Colour), "terrain", id, "colour")
	}
}
