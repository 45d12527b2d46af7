package draft

import (
	"strings"
	"testing"
)

func TestAWithdrawnReplyNamesTheDiceThatNoLongerCount(t *testing.T) {
	const d20 = "[бросок]1д20[/бросок]"
	for _, c := range []struct {
		name   string
		change func(tb *table, post string)
		lost   string
	}{
		{"nothing", func(*table, string) {}, ""},
		{"a modifier", func(tb *table, post string) { tb.editPost(post, "[бросок]1д20+1[/бросок]") }, ""},
		{"a die more", func(tb *table, post string) { tb.editPost(post, "[бросок]1д20+1д4[/бросок]") }, ""},
		{"a new action", func(tb *table, _ string) { tb.post("Мира", jump) }, ""},
		{"another die", func(tb *table, post string) { tb.editPost(post, "[бросок]1д100[/бросок]") }, "Мира — Бросок (d20)"},
		{"a deletion", func(tb *table, post string) { tb.deletePost(post) }, "Мира — Бросок (d20)"},
	} {
		t.Run(c.name, func(t *testing.T) {
			tb := newTable(t)
			post := tb.post("Мира", d20)
			tb.post("Олег", shove)
			approved := tb.approve()
			tb.post("Мастер", approved.BBCode)
			c.change(tb, post)
			note := tb.undo(tb.draft(approved.ID)).Reply.Amendments[0].Note
			_, lost, _ := strings.Cut(note, "не в счёт: ")
			lost, _, _ = strings.Cut(lost, ".")
			tb.equal([]any{lost, strings.Contains(note, "остались прежними")}, []any{c.lost, c.lost == ""})
		})
	}
}
