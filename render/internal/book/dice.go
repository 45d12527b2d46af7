package book

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/render/internal/reply"
)

// DiceSummary counts an episode's rolls. Its zero value is ready to use.
type DiceSummary struct {
	// Keys are those that the episode gave up on closing.
	Keys *game.Reveal

	sizes  map[int]*dieTally
	actors []*actorTally
}

type dieTally struct{ count, sum int }

// actorTally is how one actor's actions came out.
type actorTally struct {
	name     string
	actions  int
	outcomes []string
	counts   map[string]int
}

// Add counts a round.
func (s *DiceSummary) Add(v game.Verdict, lang msg.Lang) {
	for _, roll := range v.Rolls() {
		s.addRoll(roll)
	}
	for _, r := range v.Rulings {
		who := r.Who().In(lang)
		if len(r.Rolls) == 0 || who == "" {
			continue
		}
		i := slices.IndexFunc(s.actors, func(l *actorTally) bool { return l.name == who })
		if i < 0 {
			i, s.actors = len(s.actors), append(s.actors, &actorTally{name: who, counts: map[string]int{}})
		}
		l := s.actors[i]
		l.actions++
		if outcome := reply.NameOf(r.Outcome, lang); outcome != "" {
			l.counts[outcome]++
			if l.counts[outcome] == 1 {
				l.outcomes = append(l.outcomes, outcome)
			}
		}
	}
}

func (s *DiceSummary) addRoll(roll dice.Roll) {
	if s.sizes == nil {
		s.sizes = map[int]*dieTally{}
	}
	for _, face := range roll.Faces {
		t := cmp.Or(s.sizes[roll.Sides], &dieTally{})
		t.count, t.sum, s.sizes[roll.Sides] = t.count+1, t.sum+face, t
	}
}

func (s DiceSummary) node(lang msg.Lang) post.Node {
	all := classed(post.Aside, "summary")
	if len(s.sizes) == 0 {
		return wrap(post.Root)
	}
	head := func(keys ...string) post.Node {
		row := wrap(post.Row)
		for _, key := range keys {
			row.Children = append(row.Children, wrap(post.Cell, wrap(post.Bold, textNode(msg.T(key).In(lang)))))
		}
		return wrap(post.Table, row)
	}
	addRow := func(table *post.Node, cells ...string) {
		row := wrap(post.Row)
		for _, cell := range cells {
			row.Children = append(row.Children, wrap(post.Cell, textNode(cell)))
		}
		table.Children = append(table.Children, row)
	}
	if len(s.actors) > 0 {
		table := head("archive.dice-who", "archive.dice-actions", "archive.dice-outcomes")
		for _, l := range s.actors {
			var outcomes []string
			for _, outcome := range l.outcomes {
				outcomes = append(outcomes, outcome+" ×"+strconv.Itoa(l.counts[outcome]))
			}
			addRow(&table, l.name, strconv.Itoa(l.actions), cmp.Or(strings.Join(outcomes, ", "), "—"))
		}
		all.Children = append(all.Children, table)
	}
	table := head("archive.dice-die", "archive.dice-thrown", "archive.dice-mean", "archive.dice-expected")
	for _, sides := range slices.Sorted(maps.Keys(s.sizes)) {
		t := s.sizes[sides]
		addRow(&table, "d"+strconv.Itoa(sides), strconv.Itoa(t.count),
			tenths(float64(t.sum)/float64(t.count), lang), tenths(float64(sides+1)/2, lang))
	}
	all.Children = append(all.Children, table)
	if s.Keys != nil {
		all.Children = append(all.Children, wrap(post.Paragraph, textNode(reply.Reveal(*s.Keys, lang))))
	}
	return all
}

func tenths(x float64, lang msg.Lang) string {
	return msg.Decimal(strconv.FormatFloat(x, 'f', 1, 64)).In(lang)
}
