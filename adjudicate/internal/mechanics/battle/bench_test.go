package battle_test

import (
	"fmt"
	"testing"

	"arbiter/internal/game"
)

// front is two lines of units face to face, each with an order in full sentences.
func front(units int) game.Round {
	arms := []struct{ kind, name, order string }{
		{"armor", "Танковый корпус", "прорвать оборону в секторе %[2]s и выдвинуться к реке"},
		{"infantry", "Пехотная бригада", "атаковать «%[1]s», затем закрепиться"},
		{"artillery", "Батарея", "перевести весь огонь на вражеские резервы в секторе %[2]s"},
		{"air", "Эскадрилья", "нанести удар по отряду «%[1]s». Не отвлекаться на обозы"},
		{"engineers", "Сапёрная рота", "заминировать дорогу в %[2]s"},
	}
	nickname := func(i int) string {
		syllables := []string{"ба", "ве", "ги", "до", "ку", "ла", "ми", "но", "ру", "са", "те", "фи", "хо", "цу", "ша"}
		return syllables[i%15] + syllables[i/15%15] + []string{"рон", "мак", "тис", "вул", "дор"}[i/225]
	}
	sector := func(i int) string { return fmt.Sprintf("%c-%d", 'A'+i/2%20, 2+i/40*4+i%2) }
	state := game.State{Cast: game.Cast{Places: []game.Place{{Name: "река", Sector: "J-12", Tags: []string{"river"}}}}}
	var lines [2][]string
	for i := range units {
		arm := arms[i%len(arms)]
		name := fmt.Sprintf("%s «%s»", arm.name, nickname(i))
		state.Actors = append(state.Actors, unit(name, sides[i%2], arm.kind, sector(i), 100))
		lines[i%2] = append(lines[i%2], name+" — "+fmt.Sprintf(arm.order, nickname(i^1), sector(i^1)))
	}
	return round(state, 1, orders(sides[0], lines[0]...), orders(sides[1], lines[1]...))
}

func BenchmarkRoundOf200Units(b *testing.B) {
	r := front(200)
	if verdict := rule(b, r); len(verdict.Problems) > 0 {
		b.Fatal(verdict.Problems[0].Message)
	}
	for b.Loop() {
		rule(b, r)
	}
}

func BenchmarkForecastOf20Units(b *testing.B) { forecast(b, 20) }

func BenchmarkForecastGrowth(b *testing.B) {
	for _, units := range []int{100, 1000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) { forecast(b, units) })
	}
}

func forecast(b *testing.B, units int) {
	r, rules := front(units), book(b)
	for b.Loop() {
		if _, err := rules.Forecast(r, 1000); err != nil {
			b.Fatal(err)
		}
	}
}
