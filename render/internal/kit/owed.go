package kit

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render/internal/markup"
)

// Owed writes the list of who owes a post.
func Owed(list game.DebtList, d markup.Dialect) string {
	v := view{Kit: game.Kit{Lang: list.Lang}, dialect: d}
	blocks := []string{"**" + v.T("people.list-title", "time", msg.Moment(list.Made)) + "**"}
	section := func(title string, items []string) {
		blocks = append(blocks, "**"+title+"**", "* "+strings.Join(items, "\n* "))
	}
	for _, debtor := range list.Debtors {
		var items []string
		for _, topic := range debtor.Topics {
			items = append(items, "["+v.Plain(topic.Title)+"](<"+markup.StrictAddress(topic.URL)+">) — "+v.Plain(topic.When.In(list.Lang)))
		}
		section(v.Plain(debtor.Name), items)
	}
	if len(list.Debtors) == 0 {
		blocks = append(blocks, v.T("moderate.nobody-awaited"))
	}
	var away []string
	for _, text := range list.Away {
		away = append(away, v.Plain(text.In(list.Lang)))
	}
	if away != nil {
		section(v.T("people.away"), away)
	}
	return strings.Join(blocks, "\n\n")
}
