package players

import (
	"slices"

	"arbiter/ingest"
	"arbiter/internal/desk/dryrun"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
)

// Checked is how one tag of a post would be read.
type Checked struct {
	game.Tag
	Problems []game.Problem
	// Ruling has terms and odds, and nothing that dice would decide. It is nil for orders and choices.
	Ruling *game.Ruling
	Orders []game.OrderLine
}

// Check reads a post's BBCode as an account's. Each tag is taken by itself, on the table as it stands.
func (t View) Check(account, bbcode string) (checked []Checked, err error) {
	if len(bbcode) > post.MaxSize {
		return nil, msg.Err("try.too-long", "most", post.MaxSize>>10)
	}
	for _, tag := range ingest.Tags(post.FromBBCode(bbcode), t.TagNames) {
		asked := tag
		asked.Private = false
		if asked.Kind == game.ActionTag {
			asked.Kind = game.OddsTag
		}
		// What cannot be read without rolling is rolled on no key, and its outcome left out.
		verdict, err := dryrun.Trial{Book: t.Book, State: t.State}.Rule(dryrun.Player(account), asked)
		if err != nil {
			return nil, err
		}
		one := Checked{Tag: tag}
		for _, problem := range verdict.Problems {
			one.Problems = append(one.Problems, problem.ForPlayer())
		}
		if verdict.Battle != nil {
			one.Orders = verdict.Battle.Lines
		}
		if len(verdict.Rulings) > 0 && tag.Kind != game.ChooseTag {
			one.Ruling = withoutDice(verdict.Rulings[0])
		}
		checked = append(checked, one)
	}
	return checked, nil
}

func withoutDice(r game.Ruling) *game.Ruling {
	shown := game.Ruling{Kind: r.Kind, Actor: r.Actor, Move: r.Move, Target: r.Target, Said: r.Said, Weapon: r.Weapon,
		Formula: r.Formula, Terms: r.Terms, Chance: r.Chance, Odds: r.Odds, NoOdds: r.NoOdds}
	if slices.Contains(r.Flags, game.ByAccount) { // other flags may tell of the dice
		shown.Flags = []string{game.ByAccount}
	}
	if len(r.Rolls) == 0 {
		shown.Result = r.Result
	}
	return &shown
}
