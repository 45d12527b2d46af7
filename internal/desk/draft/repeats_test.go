package draft

import (
	"testing"

	"arbiter/storage"
)

func tableOn(t *testing.T, engine string) *table {
	tb := newTable(t)
	tb.Write(func(tx *storage.Tx) error {
		e := storage.Episode{
			Campaign: 1, URL: "http://forum.test/other", Seed: []byte("seed"), Settings: storage.EpisodeSettings{Since: storage.SinceStart},
			Topic: storage.Topic{Board: "http://forum.test/", Engine: engine, ReadWhole: true},
		}
		err := tx.AddEpisode(&e)
		tb.episode = e.ID
		return err
	})
	return tb
}

func TestARepeatedTagWaitsWhereQuotesAreUnknown(t *testing.T) {
	for _, engine := range []string{"custom", "mybb.ru"} {
		tb := tableOn(t, engine)
		tb.post("Мира", jump)
		tb.approve()
		tb.post("Олег", "Мира писала: "+jump+"\n"+shove)
		d := tb.open()
		if rulings := d.Reply.Verdict.Rulings; len(rulings) != 1 || rulings[0].Source != "p2.2" || len(d.Reply.Unread) != 0 {
			t.Fatalf("%s: the reply is:\n%s", engine, d.Markdown)
		}
		if d = tb.edit(Waive("p2.1")); rulingOf(d.Reply.Verdict, "p2.1") == nil {
			t.Errorf("%s: not ruled after all: %+v", engine, d.Reply.Verdict.Problems)
		}
	}
}

func TestARepeatedTagIsRuledWhereQuotesAreKnown(t *testing.T) {
	for engine, first := range map[string]string{"phpbb": jump, "mybb.ru": "[quote]Ров глубок.[/quote]" + jump} {
		tb := tableOn(t, engine)
		tb.post("Мира", first)
		tb.approve()
		tb.post("Мира", jump)
		if verdict := tb.open().Reply.Verdict; len(verdict.Rulings) != 1 {
			t.Errorf("%s: %+v", engine, verdict.Problems)
		}
	}
}
