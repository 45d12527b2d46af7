package draft

import (
	"testing"

	"arbiter/internal/game"
	"arbiter/storage"
)

func TestAGMWhoPlaysElsewhereActsForHerCharacterOnlyByName(t *testing.T) {
	const roll = "[бросок]2d6[/бросок]"
	tb := newTable(t)
	tb.changeCampaign(func(c *storage.Campaign) { c.Sheets.Actors[0].Name = "Лада" })
	tb.Write(func(tx *storage.Tx) error {
		return tx.SaveLogin(&storage.Login{Name: "mira", Accounts: []string{"Мира"}})
	})
	tb.post("Мира", roll+jump+"[бросок=Лада]2d6[/бросок]")
	actors := func(tb *table) (names []string) {
		for _, ruling := range tb.open().Reply.Verdict.Rulings {
			names = append(names, ruling.Actor)
		}
		return names
	}
	tb.equal(actors(tb), "[Лада Лада Лада]") // a GM may have a character in her own game

	other := tb.nextEpisode(storage.SinceStart)
	other.Write(func(tx *storage.Tx) error {
		return tx.SaveEpisodeSettings(other.episode, storage.EpisodeSettings{Since: storage.SinceStart, Playing: []string{"mira"}})
	})
	tb.refresh()
	tb.equal([]any{actors(tb), tb.open().Reply.Verdict.Problems[0].Source}, "[[Мира Лада] p1.2]")

	other.edit(Declare(other.post("Мира", roll), game.Reading{Kind: game.RollTag, Text: "1d6"}, false))
	tb.equal(actors(other), "[Лада Лада]")
}

func TestALoginsAccountLetsPlayBeginLate(t *testing.T) {
	tb := newTable(t).nextEpisode(storage.SinceGM)
	tb.Write(func(tx *storage.Tx) error {
		c, err := tx.Campaign(1)
		tb.Must(err)
		c.Settings.GMs = nil
		return tx.SaveCampaign(&c)
	})
	late := func(tx *storage.Tx) (bool, error) { return BeginsLate(tx, tb.stored()) }
	tb.equal(get(tb, late), false)
	tb.Write(func(tx *storage.Tx) error {
		return tx.SaveLogin(&storage.Login{Name: "gm", Accounts: []string{"Мастер"}})
	})
	tb.equal(get(tb, late), true)
}
