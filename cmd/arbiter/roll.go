package main

import (
	"cmp"
	"crypto/rand"
	"maps"
	"slices"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
)

// diceExpression is the part of the command line that roll and odds share.
type diceExpression struct {
	Words  []string       `arg:"" name:"expr" help:"dice.help-expression"`
	Values map[string]int `name:"value" placeholder:"NAME=N" help:"dice.help-value"`
}

func (d diceExpression) parse() (*dice.Expr, error) {
	text, edge := dice.CutEdge(strings.Join(d.Words, " "))
	roll, err := dice.Read(text)
	if err != nil {
		return nil, err
	}
	if _, err := roll.Futile(); err != nil {
		return nil, err
	}
	roll, fits := roll.WithEdge(edge)
	if !fits {
		return nil, msg.Err("dice.no-d20")
	}
	return roll.With(func(name string) (int, error) {
		for _, given := range slices.Sorted(maps.Keys(d.Values)) {
			if strings.EqualFold(given, name) {
				return d.Values[given], nil
			}
		}
		return 0, msg.Err("dice.pass-value", "name", name)
	})
}

type rollCommand struct {
	diceExpression
	Dice []int  `placeholder:"3,4" help:"dice.help-dice" xor:"source"`
	Seed string `placeholder:"S" help:"dice.help-seed" xor:"source"`
}

func (c *rollCommand) Run(a *app) error {
	expr, err := c.parse()
	if err != nil {
		return err
	}
	table := dice.Table{Round: 1, Key: dice.RoundKey([]byte(cmp.Or(c.Seed, rand.Text())), 1)}
	if c.Dice != nil {
		table.Script = &dice.Script{Faces: c.Dice}
	}
	result, err := expr.Roll(table.Cup("cli", false), "roll")
	if err != nil {
		return err
	}
	out := publicjson.Roll{
		Expression: expr.String(), Total: result.Total, Dice: result.Dice(), Against: result.Against, Working: result.Working(),
	}
	line := msg.Raw(out.Working)
	if result.Against != nil {
		out.Success = new(result.Met())
		line = msg.T("dice.not-met", "working", out.Working)
		if result.Met() {
			line = msg.T("dice.met", "working", out.Working)
		}
	}
	if a.json {
		return a.printJSON(out)
	}
	a.say(line)
	return nil
}
