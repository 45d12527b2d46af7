package web

import (
	"arbiter/internal/desk/draft"
)

// insteadView is the field for the GM's own sentence.
type insteadView struct {
	Source string
	// Own is what the GM wrote, and Stock what the rules say.
	Own, Stock string
}

// instead returns nil for an action that has no sentence to replace.
func (r reviewer) instead(action draft.Action) *insteadView {
	ruling := action.Ruling
	if ruling == nil || ruling.Cancelled {
		return nil
	}
	return &insteadView{Source: ruling.Source, Own: r.Story.Instead[ruling.Source], Stock: draft.StockSentence(r.Reply, *ruling)}
}

// strayView asks what is to become of words whose ruling is cancelled, gone or changed.
type strayView struct {
	target
	draft.Stray
	Cancelled bool
	// Stock is what the rules say now.
	Stock string
}

func (r reviewer) strayWords() (views []strayView) {
	for _, source := range draft.StrayWords(r.Draft) {
		view := strayView{target: r.at.on(source), Stray: draft.StrayOf(r.Draft, source)}
		if ruling := view.Ruling; ruling != nil {
			view.Cancelled, view.Stock = ruling.Cancelled, draft.StockSentence(r.Reply, *ruling)
		}
		views = append(views, view)
	}
	return views
}
