package review

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Suggestion is what an untagged post seems to attempt, with its odds or with what it lacks.
type Suggestion struct {
	game.Suggestion
	rehearsal
	// Stats would each complete it, where all that it lacks is one of them.
	Stats []Stat
}

// Stat is one that a suggested check could go by, with the chance that it would give.
type Stat struct {
	game.Named
	Chance *int
}

// suggestions weighs what was found in the untagged posts, each at its place in the round.
func (p Page) suggestions() map[string][]Suggestion {
	if len(p.Docket.Attempts) == 0 {
		return nil
	}
	byPost := map[string][]Suggestion{}
	for step, state := range p.inOrder() {
		if step.Post == nil {
			continue
		}
		author := step.Author
		author.GM = true // as it will be once the GM declares it
		for _, s := range p.Docket.Attempts[step.Post.ID] {
			byPost[step.Post.ID] = append(byPost[step.Post.ID], p.weigh(s, state, author))
		}
	}
	return byPost
}

// usualMultiplier is that of most percentile checks. With none, a chance would be a few in a hundred.
const usualMultiplier = "×2"

func (p Page) weigh(s game.Suggestion, state game.State, author game.Author) Suggestion {
	weighed := Suggestion{Suggestion: s, rehearsal: rehearse(p.Book, state, author, game.Tag{Reading: s.Reading})}
	if !slices.ContainsFunc(weighed.Problems, func(problem game.Problem) bool { return problem.Code == "no-stat" }) {
		return weighed
	}
	for _, stat := range p.statsOf(s.Move.ID) {
		with := func(clause string) *game.Ruling {
			completed := game.Tag{Reading: s.Reading}
			completed.Text += "; " + clause
			return rehearse(p.Book, state, author, completed).Ruling
		}
		if ruling := with(stat.ID + " " + usualMultiplier); ruling != nil && ruling.Chance != nil {
			stat.Name = msg.Join([]msg.Text{stat.Name, msg.Raw(usualMultiplier)}, " ")
			weighed.Stats = append(weighed.Stats, Stat{stat, ruling.Chance})
		} else if with(stat.ID) != nil {
			weighed.Stats = append(weighed.Stats, Stat{Named: stat})
		}
	}
	return weighed
}

func (p Page) statsOf(move string) []game.Named {
	for _, m := range p.Book.Describe().Moves {
		if m.ID == move {
			return m.Stats
		}
	}
	return nil
}
