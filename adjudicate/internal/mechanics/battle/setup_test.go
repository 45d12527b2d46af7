package battle_test

import (
	"os"
	"strconv"
	"strings"

	"arbiter/adjudicate"
	"arbiter/internal/castfile"
	"arbiter/internal/dice"
	"arbiter/internal/game"
)

// fataler is what testing.TB and rapid.T share.
type fataler interface {
	Helper()
	Fatal(...any)
}

func book(t fataler) *adjudicate.Rulebook {
	t.Helper()
	b, err := adjudicate.Builtin("percent")
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func riverState(t fataler) game.State { return stateIn(t, "testdata/wargame.cast.toml") }

func stateIn(t fataler, path string) game.State {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cast, err := castfile.Parse("cast", data)
	if err != nil {
		t.Fatal(err)
	}
	return game.State{Cast: cast}
}

func orders(account string, lines ...string) game.Declaration {
	return game.Declaration{
		Tag:    game.Tag{Reading: game.Reading{Kind: game.OrdersTag, Text: strings.Join(lines, "\n")}},
		Source: "p." + account, Author: game.Author{Name: account, Accounts: []string{account}},
	}
}

func round(state game.State, seed int, posts ...game.Declaration) game.Round {
	secret := []byte(strconv.Itoa(seed))
	return game.Round{
		State: state, Declarations: posts,
		Dice: &dice.Table{Round: 1, Key: dice.RoundKey(secret, 1), PrivateKey: dice.PrivateKey(secret)},
	}
}

func rule(t fataler, r game.Round) game.Verdict {
	t.Helper()
	verdict, err := book(t).Rule(r)
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

// unit makes a sheet whose player is called as its side is.
func unit(name, side, kind, sector string, strength int) game.Actor {
	return game.Actor{
		Name: name, Kind: game.Unit, Players: []string{side}, Side: side, Sector: sector, Tags: []string{kind},
		Values: map[string]int{"strength": strength, "quality": 3, "morale": 4},
	}
}

func stateOf(units ...game.Actor) game.State { return game.State{Cast: game.Cast{Actors: units}} }
