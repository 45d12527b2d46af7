package draft

import (
	"testing"
	"time"

	"arbiter/internal/game"
	"arbiter/storage"
)

func TestALoanMakesACharacterOneOfEveryoneOnlyInItsOwnTime(t *testing.T) {
	for ended, want := range map[time.Duration]int{-time.Hour: 1, time.Hour: 2} {
		tb := newTable(t)
		until := tb.stored().Created.Add(ended)
		tb.changeCampaign(func(c *storage.Campaign) {
			c.Sheets.Actor("Мира").Handovers = []game.Handover{{From: []string{"Мира"}, To: "Олег", Since: until.Add(-24 * time.Hour), Until: until}}
		})
		tb.store.Now = func() time.Time { return until.Add(2 * time.Hour) }
		tb.post("Олег", "Стоит у ворот.")
		tb.post("Мастер", "[действие=все]Держать дверь; Сила[/действие]")
		tb.equal(len(tb.open().Reply.Verdict.Rulings), want)
	}
}
