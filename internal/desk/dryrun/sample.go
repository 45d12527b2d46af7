package dryrun

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Subject is what a sample is to show. Any of its fields may be empty.
type Subject struct {
	// Move, Value, Tag and Item are ids in the rulebook.
	Move, Value, Tag, Item string
	// Clause is the id of a circumstance, and Skill that of a skill.
	Clause, Skill string
	// Words, if given, are the action, in place of one made up from the rest.
	Words string
}

// Sample is one action ruled by a rulebook, and its odds as a stat varies.
type Sample struct {
	Words string
	game.Verdict
	// Stat names what varies along Steps, which are none if the odds depend on no stat.
	Stat  msg.Text
	Steps []Step
}

// Step is the action at one value of the stat. Its ruling holds only the odds.
type Step struct {
	Value  int
	Ruling game.Ruling
}

const (
	mostSteps  = 11
	slimChance = 10
)

// SampleOf rules an action of the cast's first character, or of a made-up one, on a made-up opponent.
func SampleOf(book *adjudicate.Rulebook, cast game.Cast, subject Subject, lang msg.Lang) (Sample, error) {
	d := book.Describe()
	hero := game.Actor{Name: msg.T("editor.hero").In(lang), Kind: game.Character}
	if i := slices.IndexFunc(cast.Actors, func(a game.Actor) bool { return a.Kind == game.Character }); i >= 0 {
		hero = cast.Actors[i].Clone()
	}
	foe := game.Actor{Name: msg.T("editor.foe").In(lang), Kind: game.Character}
	move, found := sampleMove(d, subject)
	if !found {
		return Sample{}, nil
	}
	hero.Tags = slices.Concat(hero.Tags, msg.NonEmpty(subject.Tag), move.Only[:min(1, len(move.Only))])
	hero.Items = append(hero.Items, msg.NonEmpty(subject.Item)...)
	cast = book.Prepare(game.Cast{Actors: []game.Actor{hero, foe}, Items: cast.Items}).Clone()
	for _, v := range d.Values {
		if low, high := span(v); v.Stat || v.ID == subject.Value || v.ID == subject.Skill {
			cast.Actors[0].Fill(v.ID, (low+high)/2)
			cast.Actors[1].Fill(v.ID, (low+high)/2)
		}
	}
	s := Sample{Words: cmp.Or(subject.Words, sampleWords(d, move, subject, foe.Name, lang))}
	rule := func(cast game.Cast) (game.Verdict, error) {
		tag := game.Tag{Reading: game.Reading{Kind: game.ActionTag, Actor: hero.Name, Text: s.Words}}
		return Trial{Book: book, State: game.State{Cast: cast}}.Rule(game.Author{GM: true}, tag)
	}
	var err error
	if s.Verdict, err = rule(cast); err != nil || len(s.Rulings) == 0 || len(s.Rulings[0].Odds) == 0 {
		return s, err
	}
	// One stat alone gives a chance so slim that any penalty would flatten the chart.
	if s.Rulings[0].Chance != nil && *s.Rulings[0].Chance < slimChance && subject.Words == "" {
		s.Words += "; " + msg.T("editor.head-start").In(lang)
		if s.Verdict, err = rule(cast); err != nil || len(s.Rulings) == 0 {
			return s, err
		}
	}
	for _, stat := range candidates(d, s.Rulings[0], subject) {
		steps, err := vary(cast, stat, rule)
		if err != nil {
			return s, err
		}
		if slices.ContainsFunc(steps, func(step Step) bool { return !slices.Equal(step.Ruling.Odds, steps[0].Ruling.Odds) }) {
			s.Stat, s.Steps = stat.Name, steps
			break
		}
	}
	return s, nil
}

func vary(cast game.Cast, stat adjudicate.Value, rule func(game.Cast) (game.Verdict, error)) (steps []Step, err error) {
	low, high := span(stat)
	for n := low; n <= high; n += max(1, (high-low+mostSteps-2)/(mostSteps-1)) {
		varied := cast.Clone()
		delete(varied.Actors[0].Values, stat.ID)
		varied.Actors[0].Fill(stat.ID, n)
		verdict, err := rule(varied)
		if err != nil {
			return nil, err
		}
		if len(verdict.Rulings) > 0 {
			steps = append(steps, Step{n, game.Ruling{Odds: verdict.Rulings[0].Odds, NoOdds: verdict.Rulings[0].NoOdds}})
		}
	}
	return steps, nil
}

// candidates lists the values that the odds may depend on, likeliest first.
func candidates(d adjudicate.Description, ruling game.Ruling, subject Subject) (values []adjudicate.Value) {
	ids := []string{subject.Value, subject.Skill}
	for _, term := range ruling.Terms {
		ids = append(ids, term.ID)
	}
	for _, v := range d.Values {
		if v.Stat {
			ids = append(ids, v.ID)
		}
	}
	for i, id := range ids {
		at := slices.IndexFunc(d.Values, func(v adjudicate.Value) bool { return v.ID == id })
		if at >= 0 && !slices.Contains(ids[:i], id) {
			values = append(values, d.Values[at])
		}
	}
	return values
}

// span is a value's bounds. Where it has none, it is a short stretch of likely numbers.
func span(v adjudicate.Value) (low, high int) {
	switch {
	case v.Min != nil && v.Max != nil:
		return *v.Min, *v.Max
	case v.Min != nil:
		return *v.Min, *v.Min + 6
	case v.Max != nil:
		return min(0, *v.Max-6), *v.Max
	}
	return -1, 5
}

// sampleMove picks the move that shows the subject best.
func sampleMove(d adjudicate.Description, subject Subject) (best adjudicate.Move, found bool) {
	most := 0
	for _, move := range d.Moves {
		fit := 0
		for weight, holds := range map[int]bool{
			16: move.ID == subject.Move,
			8:  slices.ContainsFunc(move.Clauses, func(c adjudicate.Clause) bool { return c.ID == subject.Clause }),
			4:  slices.ContainsFunc(move.Stats, func(s game.Named) bool { return s.ID == subject.Value }) && !move.Common,
			2:  move.ID == d.DefaultMove,
			1:  len(move.Outcomes) > 0 && !move.GM,
		} {
			if holds {
				fit += weight
			}
		}
		if fit > most {
			best, most = move, fit
		}
	}
	return best, most > 0
}

func sampleWords(d adjudicate.Description, move adjudicate.Move, subject Subject, foe string, lang msg.Lang) string {
	parts := []string{move.Name.In(lang)}
	if len(move.Stats) > 0 && subject.Skill == "" {
		stat := max(0, slices.IndexFunc(move.Stats, func(s game.Named) bool { return s.ID == subject.Value }))
		parts = append(parts, move.Stats[stat].Name.In(lang))
	}
	for _, c := range move.Clauses {
		name, wanted := c.Name.In(lang), c.Required || c.ID == subject.Clause
		switch {
		case c.ID == "target" && (wanted || move.ID == subject.Move && move.ID != d.DefaultMove):
			parts = append(parts, name+": "+foe)
		case c.ID == "skill" && subject.Skill != "":
			parts = append(parts, name+": "+subject.Skill)
		case c.ID == "weapon" && subject.Item != "":
			parts = append(parts, name+": "+subject.Item)
		case wanted && c.Kind == "flag":
			parts = append(parts, name)
		case wanted && c.Kind == "number":
			parts = append(parts, name+": 2")
		case wanted && len(c.Options) > 0:
			parts = append(parts, name+": "+c.Options[0].Name.In(lang))
		}
	}
	return strings.Join(parts, "; ")
}
