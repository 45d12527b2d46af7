package draft

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// AwaitRewrite holds a post's actions, so that no reply shows their dice, until
// the post is edited or replaced. With await false it gives up waiting.
func AwaitRewrite(postID string, await bool) Edit {
	return func(r *round) error {
		for i, entry := range r.draft.Work.Entries {
			// An action that the GM already holds stays held after the rewrite.
			if entry.Post != postID || entry.ByGM || entry.Rewriting == await || await && entry.Held {
				continue
			}
			r.draft.Work.Entries[i].Rewriting = await
			if err := Hold(entry.Source, await)(r); err != nil {
				return err
			}
		}
		return nil
	}
}

// removals are the players whom the GM has removed from the episode.
type removals []game.Author

// unseat leaves their characters to the GM, so that no battle awaits their orders.
func (removed removals) unseat(state *game.State) {
	for i, actor := range state.Actors {
		state.Actors[i].Players = slices.DeleteFunc(slices.Clone(actor.Players), func(account string) bool {
			return slices.ContainsFunc(removed, func(player game.Author) bool { return player.Among([]string{account}) })
		})
	}
}

// refuse reports whether the entry is a removed player's, and says so unless the GM has dismissed it.
func (removed removals) refuse(entry storage.Entry) (problems []game.Problem, refused bool) {
	refused = !entry.Author.GM && slices.ContainsFunc(removed, func(player game.Author) bool { return entry.Author.Among(player.Accounts) })
	if refused && !entry.Correction.Cancelled {
		problems = append(problems, game.Problem{
			Code: "removed-player", Source: entry.Source, Post: entry.Post, Private: entry.Private,
			Message: msg.T("moderate.tag-refused", "player", entry.Author.Name),
		})
	}
	return problems, refused
}
