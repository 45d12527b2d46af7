package draft

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// tellUnread adds to the reply the players' tags that got no ruling, unless the GM has dropped or held them.
func (r *round) tellUnread() error {
	reply := &r.draft.Reply
	refused := refusals(reply.Verdict)
	if len(refused) == 0 {
		return nil
	}
	view := r.playersView()
	type voice struct {
		post    string
		private bool
	}
	rehearsed := map[voice]map[string]game.Problem{}
	for _, entry := range r.draft.Work.Entries {
		problem, isRefused := refused[entry.Source]
		if !isRefused || !isPlayers(entry) || problem.Code == "removed-player" {
			continue
		}
		// Orders have no rulings: the battle's account answers them.
		if entry.Kind == game.OrdersTag && (entry.Flaw == nil || entry.Correction.Reading != nil) {
			continue
		}
		from := voice{entry.Post, entry.Private}
		if rehearsed[from] == nil {
			verdict, err := r.rehearse(view, entry)
			if err != nil {
				return err
			}
			rehearsed[from] = refusals(verdict)
		}
		unread := game.Unread{
			Post: entry.Post, Who: writerOf(entry, view.Cast), Written: entry.Text, Why: msg.T("reply.unread-why"), Private: entry.Private,
		}
		switch seen := rehearsed[from][entry.Source]; {
		case problem.Waivable:
			unread.Why = msg.T("reply.cannot-act")
		case seen.Code == problem.Code:
			unread.Why = seen.ForPlayer().Message
			if s := seen.Suggestion; s != nil && s.Text != entry.Text {
				unread.Likely = s.Text
			}
		}
		reply.Unread = append(reply.Unread, unread)
	}
	return nil
}

// isPlayers reports whether the entry is a player's, and still to be answered in this round.
func isPlayers(e storage.Entry) bool {
	return !e.ByGM && !e.Author.GM && !e.Held && !e.Gone && !e.Correction.Cancelled && !isWithheld(e)
}

// refusals gives, by declaration, the problem that left it or one of its group without a ruling.
func refusals(verdict game.Verdict) map[string]game.Problem {
	ruled, refused := map[string]bool{}, map[string]game.Problem{}
	for _, ruling := range verdict.Rulings {
		ruled[ruling.Source], ruled[game.DeclarationOf(ruling.Source)] = true, true
	}
	for _, problem := range verdict.Problems {
		if problem.Source != "" && !ruled[problem.Source] {
			refused[game.DeclarationOf(problem.Source)] = problem // doubts come first, and the refusal last
		}
	}
	return refused
}

// playersView is the table as players know it, with those whom the round brings in.
func (r *round) playersView() game.State {
	reply, view := r.draft.Reply, r.publicState()
	view.Cast = view.Joined(reply.Public().Effects())
	view.Actors = slices.DeleteFunc(view.Actors, func(a game.Actor) bool { return a.Has(game.Hidden) })
	view = reply.Veil.State(view)
	view.Cast = r.book.Prepare(view.Cast)
	return view
}

// rehearse rules a post's tags as written, on what players know and on no key. The round's own
// problems are worded for the GM, and their hints may name what is hidden; these cannot.
func (r *round) rehearse(view game.State, of storage.Entry) (game.Verdict, error) {
	round := game.Round{State: view, Dice: new(dice.Table)}
	for _, entry := range r.draft.Work.Entries {
		if entry.Post == of.Post && isPlayers(entry) && (of.Private || !entry.Private) {
			entry.Correction = game.Correction{}
			round.Declarations = append(round.Declarations, entry.Declaration)
		}
	}
	return r.book.Rule(round)
}

// writerOf names the author's character, if it is plain which, and otherwise the account.
func writerOf(entry storage.Entry, cast game.Cast) msg.Text {
	own := slices.DeleteFunc(slices.Clone(cast.Actors), func(a game.Actor) bool {
		return a.Kind != game.Character || !a.PlayedBy(entry.Author)
	})
	if i := slices.IndexFunc(own, func(a game.Actor) bool { return len(own) == 1 || a.Name == entry.Actor }); i >= 0 {
		return msg.Raw(own[i].Name)
	}
	return msg.T("reply.account", "name", entry.Author.Name)
}
