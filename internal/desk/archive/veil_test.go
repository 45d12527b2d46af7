package archive_test

import (
	"testing"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

// ambush has a compact round posted, in which NPCs came from a template and a whole group rolled.
func ambush(t *testing.T) table {
	g := newTable(t)
	c := get(g.shelf, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) })
	c.Sheets.Templates = []game.Actor{{Name: "Гоблин", Kind: game.NPC, Values: map[string]int{"hp": 77713}, Usual: "ТАЙНА-повадка"}}
	c.Settings.Aliases = []game.Alias{{Word: "мускул", Means: "Сила"}}
	must(t, g.Store.Plan(t.Context(), func(tx *storage.Tx) error { return g.Drafts.SaveCampaignIn(tx, &c) }))
	g.post("Сойка", "Мирра оглядывается.")
	g.post("Кремень", "[действие=все]Держать дверь; Сила[/действие]")
	declare := func(actor, text string) draft.Edit {
		return draft.Declare("", game.Reading{Kind: game.ActionTag, Actor: actor, Text: text}, false)
	}
	d, err := g.Drafts.EditEpisode(t.Context(), 1, declare("", "Ввести персонажа; Гоблин ×2"), declare("Гоблин 1", "Изменить значение; hp −66602"))
	must(t, err)
	first := draft.InOrder(d)[1].Source
	_, err = g.Drafts.EditEpisode(t.Context(), 1, draft.NarrateInstead(first, "Петли стонут."))
	must(t, err)
	d, err = g.Drafts.Approve(t.Context(), draft.Seen{ID: d.ID}, true)
	must(t, err)
	g.post("Смотритель", d.BBCode)
	return g
}

func TestPlayersArchivesKeepAnNPCsNumbersVeiled(t *testing.T) {
	g := ambush(t)
	for _, format := range []archive.Format{archive.HTML, archive.EPUB, archive.Markdown, archive.JSON} {
		text := g.text(format, archive.Players)
		holds(t, string(format), text, "Гоблин 2", "Петли стонут.")
		lacks(t, string(format), text, "77713", "66602", "11111", "ТАЙНА")
	}
	holds(t, "the GM's copy", g.text(archive.JSON, archive.GM), "77713", "ТАЙНА-повадка")
}

func TestTheStoryEditionOfACompactReplyIsTheGMsWords(t *testing.T) {
	text := ambush(t).text(archive.Markdown, archive.Story)
	holds(t, "the story", text, "Петли стонут.")
	lacks(t, "the story", text, "1d100", "при шансе")
}

func TestTemplatesAliasesAndGroupsMoveWithAnArchive(t *testing.T) {
	g := ambush(t)
	copied := roundTrip(t, g.shelf, archive.Request{Episode: 1})
	c := get(copied, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) })
	same(t, "what came along", []any{1, 1, true, true}, []any{len(c.Sheets.Templates), len(c.Settings.Aliases), c.Settings.Compact, c.Settings.VeilNPCs})
	holds(t, "the book", copied.text(archive.HTML, archive.GM), "Ставр", "Ильза")
}
