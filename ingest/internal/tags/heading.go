package tags

import (
	"strings"

	"arbiter/internal/game"
)

// findBareOrders looks for a line that says only "Приказы".
func (s *scanner) findBareOrders(gap span) {
	for at := gap.from; at < gap.to && !s.isFull(); {
		heading := span{at, s.lineEnd(at)}
		at = heading.to + 1
		if heading.to > gap.to || !s.startsLine(heading.from) || !s.names.isOrdersHeading(s.text[heading.from:heading.to]) {
			continue
		}
		orders := s.paragraphFrom(heading.to, gap.to)
		text := s.text[orders.from:orders.to]
		// With nothing below it but a tag, it is only that tag's heading.
		if text != "" || gap.to == len(s.text) {
			name := tagName{kind: game.OrdersTag, written: strings.Trim(s.text[heading.from:heading.to], " \t:")}
			s.add(span{heading.from, orders.to}, name, "", text, nil).words.from = heading.to
		}
		at = orders.to
	}
}
