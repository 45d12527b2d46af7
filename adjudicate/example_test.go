package adjudicate_test

import (
	"fmt"
	"log"

	"arbiter/adjudicate"
)

func Example() {
	book, err := adjudicate.Builtin("percent")
	if err != nil {
		log.Fatal(err)
	}
	cast := book.Prepare(adjudicate.Cast{Actors: []adjudicate.Actor{
		{Name: "Ivo", Kind: "character", Players: []string{"ivo"}, Values: map[string]int{"agility": 7}},
	}})
	jump := adjudicate.Declaration{
		Tag:    adjudicate.Tag{Reading: adjudicate.Reading{Kind: adjudicate.ActionTag, Text: "Jump the gap; Agility ×2"}},
		Source: "p1.1",
		Author: adjudicate.Author{Name: "ivo", Accounts: []string{"ivo"}},
	}

	// The same key always rolls the same dice. A real game draws it at random.
	verdict, err := book.Rule(adjudicate.Round{
		State:        adjudicate.State{Cast: cast},
		Declarations: []adjudicate.Declaration{jump},
		Dice:         &adjudicate.Dice{Round: 1, Key: "the key of round 1"},
	})
	if err != nil {
		log.Fatal(err)
	}
	for _, ruling := range verdict.Rulings {
		fmt.Printf("%s rolls %v against a chance of %d: %s\n", ruling.Actor, ruling.Faces(), *ruling.Chance, ruling.Outcome.Name.In(adjudicate.EN))
	}
	// Output: Ivo rolls [46] against a chance of 14: failure
}
