// Package sample holds a reply with something of every kind, for the tests of rendering.
package sample

import (
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

var seed = []byte("a seed for tests")

func both(ru, en string) msg.Text { return msg.Text{RU: ru, EN: en} }

func named(id, ru, en string) game.Named { return game.Named{ID: id, Name: both(ru, en)} }

func Rolled(source string, private bool, count, sides int) []dice.Roll {
	table := dice.Table{Round: 3, Key: dice.RoundKey(seed, 3), PrivateKey: dice.PrivateKey(seed)}
	cup := table.Cup(source, private)
	cup.Roll("roll", count, sides)
	return cup.Rolls()
}

func Wounds(actor string, before, delta int) game.Effect {
	return game.Effect{Kind: game.ValueEffect, Actor: actor, Key: "hp", Label: both("здоровье", "health"), Before: before, Delta: delta}
}

// Reply has one of everything that a reply can hold. Whatever players must not
// see has the word SECRET in it.
func Reply(lang msg.Lang) game.Reply {
	partial, success := named("partial", "частичный успех", "partial success"), named("success", "успех", "success")
	shot, grab := Rolled("p101.1", false, 1, 100), Rolled("p102.1", false, 2, 6)
	return game.Reply{
		Lang: lang, Round: 3, Mark: "k3x9a2bq", Held: []string{"Мирра", "Мирра"},
		Story: game.Narration{
			Opening: "Шлюз поддаётся **не сразу**.\n- Кто здесь? - шепчет часовой.\n- Свои.",
			After:   map[string]string{"p101.1": "Фонарь гаснет.", "p103.1": "SECRET story"},
			Closing: "Где-то внизу воет сирена (палуба 8).",
		},
		Amendments: []game.Amendment{{Round: 2, Note: "Броня не была учтена.", Effects: []game.Effect{Wounds("Кайс", 5, 1)}}},
		Proof:      &game.Proof{Round: 3, Key: dice.RoundKey(seed, 3), NextHash: dice.RoundKey(seed, 4).Hash()},
		Verdict: game.Verdict{
			Problems: []game.Problem{{Code: "unknown-move", Source: "p105.1", Message: msg.Raw("SECRET problem"),
				Suggestion: &game.Reading{Actor: "Кайс", Text: "SECRET reading"}}},
			Rulings: []game.Ruling{{
				Source: "p101.1", Actor: "Ирма", Move: named("check", "проверка", "check"), Said: "Стреляю в фонарь",
				Terms: []game.Term{
					{Label: both("Ловкость", "Agility"), Value: 14, Working: "7×2"},
					{Label: both("Стрельба", "Shooting"), Value: 50},
					{Label: msg.Raw("упор"), Value: 10, Claimed: true},
					{Label: both("темнота", "darkness"), Value: -25, Default: true},
					{Label: msg.Raw("удача"), Value: 30, Off: true},
				},
				Formula: "d100 ≤ 49", Chance: new(49), Rolls: shot, Total: &shot[0].Faces[0], Outcome: success,
				Changes: []msg.Text{both("Мастер изменил исход.", "The GM shifted the outcome.")},
				Effects: []game.Effect{
					{Kind: game.ItemEffect, Actor: "Ирма", Key: "патрон", Delta: -1},
					{Kind: game.TagEffect, Key: "dark", Label: both("темно", "dark"), Delta: 1},
					{Kind: game.ValueEffect, Key: "SECRET timer", Delta: 1, Quiet: true},
					{Kind: game.TagEffect, Actor: "Ирма", Key: "SECRET tag", Delta: 1, Private: true},
				},
			}, {
				Source: "p103.1", Post: "103", Actor: "Лис", Move: Called("SECRET move"), Private: true,
				Rolls: Rolled("p103.1", true, 1, 20), Effects: []game.Effect{Wounds("Часовой", 6, -2)},
			}, {
				Source: "p102.1", Actor: "Кайс", Move: named("seize", "захватить силой", "seize by force"), Target: "Часовой",
				Terms: []game.Term{
					{Label: both("Жёсткость", "Hard"), Value: 2},
					{Label: msg.Raw("нож"), Value: 2, Sum: both("урон", "harm"), ByGM: true},
				},
				Formula: "2d6+2", Rolls: grab, Total: new(grab[0].Faces[0] + grab[0].Faces[1] + 2), Outcome: partial,
				Odds: []game.Odds{
					{Named: named("miss", "провал", "miss"), P: 1. / 6}, {Named: partial, P: 5. / 12}, {Named: success, P: 5. / 12},
				},
				Result:  []msg.Text{both("Противники обмениваются ударами.", "They trade blows.")},
				Prompts: []msg.Text{msg.Raw("SECRET prompt")},
				Choices: []game.Choice{
					{ID: "p102.1/seize", Actor: "Кайс", Prompt: both("Чего вы добились", "What you gain"),
						Picks: 2, Pending: true, Options: []game.Option{
							{
								Named: named("hold", "удержать", "take hold"),
							}, {Named: named("scare", "напугать", "frighten")}, {Named: named("hurt", "ранить", "hurt")},
						}},
					{ID: "p102.1/cost", ForGM: true, Prompt: msg.Raw("SECRET cost"), Picks: 1, Pending: true, Options: []game.Option{
						{Named: Called("SECRET option")},
					}},
				},
				Effects: []game.Effect{
					Wounds("Часовой", 4, -1), Wounds("Кайс", 6, -2), {Kind: game.SectorEffect, Actor: "Кайс", From: "B-2", To: "B-3"},
				},
			}, {
				Source: "gm1", Actor: "Часовой", Move: named("attack", "атака", "attack"),
				Formula: "1d20+3", Total: new(11), Against: new(15),
				Rolls:     []dice.Roll{{Label: "gm1/attack", Sides: 20, Faces: []int{8}, By: dice.ByGM}},
				RollNames: map[string]msg.Text{"gm1/attack": both("атака", "attack")}, Outcome: named("miss", "промах", "miss"),
			}, {
				Source: "p104.1", Actor: "Ирма", Move: named("check", "проверка", "check"), Said: "Лечу на луну", Cancelled: true,
			}},
		},
	}
}

func Called(name string) game.Named { return game.Named{ID: "x", Name: msg.Raw(name)} }
