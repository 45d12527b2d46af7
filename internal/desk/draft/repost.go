package draft

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// offerReposts looks for a tag that its author has written anew in a later post.
// One that follows a removed tag takes its slot at once, so that deleting a post
// never shows other dice; the deletion has made the draft stale in any case.
func (r *round) offerReposts() error {
	for _, again := range slices.Clone(r.draft.Work.Entries) {
		if !r.fresh[again.Source] {
			continue
		}
		first := r.firstTry(again)
		switch {
		case first == nil:
		case first.Gone:
			notice := storage.Notice{Kind: storage.Reposted, Post: again.Post, Source: first.Source}
			if err := r.replace(first.Source, again.Source); err != nil {
				return err
			}
			r.notify(notice)
		default:
			r.notify(storage.Notice{Kind: storage.Repost, Post: again.Post, Source: first.Source, Other: again.Source})
		}
	}
	clear(r.fresh)
	return nil
}

// firstTry returns the entry that again seems to replace: a removed one before one that stands.
func (r *round) firstTry(again storage.Entry) *storage.Entry {
	var standing *storage.Entry
	for i := range r.draft.Work.Entries {
		first := &r.draft.Work.Entries[i]
		if first.ByGM || first.Position >= again.Position || first.Kind != again.Kind || first.Kind == game.OrdersTag ||
			first.Private && !again.Private && r.draft.Story.After[first.Source] != "" || // its narration would become public
			!first.Author.Among(again.Author.Accounts) {
			continue
		}
		if first.Gone {
			return first
		}
		if words.Key(first.Actor) == words.Key(again.Actor) && (first.Rewriting || mostlySame(first.Text, again.Text)) {
			standing = first
		}
	}
	return standing
}

// mostlySame reports whether most of the words of each text are in the other.
func mostlySame(a, b string) bool {
	first, second := words.Split(a), words.Split(b)
	shared := 0
	for _, word := range first {
		if slices.Contains(second, word) {
			shared++
		}
	}
	return 2*shared > max(len(first), len(second))
}

// Replace rules the tag of entry again in the slot of entry first, on its dice,
// and sets first's own tag aside.
func Replace(first, again string) Edit {
	return func(r *round) error {
		for _, source := range []string{first, again} {
			if entry := r.entry(source); entry == nil {
				return noEntry(source)
			} else if entry.ByGM || first == again {
				return msg.Err("draft.cannot-replace")
			}
		}
		return r.replace(first, again)
	}
}

// replace swaps the two tags' slots, so that each post's later edits still find their own.
func (r *round) replace(first, again string) error {
	old, replacement := *r.entry(first), *r.entry(again)
	for _, postID := range slices.Compact([]string{old.Post, replacement.Post}) {
		err := r.changeSlots(postID, func(slot *storage.Slot) {
			switch slot.Source {
			case first:
				slot.Source, slot.Answered = again, true
			case again:
				slot.Source = first
			}
		})
		if err != nil {
			return err
		}
	}
	r.remove(first)
	r.remove(again)
	replacement.Source, replacement.Correction = first, old.Correction
	replacement.Correction.Reading = nil
	r.add(replacement)
	if story := &r.draft.Story; story.After[again] != "" {
		setAfter(story, first, paragraphs(story.After[first], story.After[again]))
		setAfter(story, again, "")
		r.draft.StoryVersion++
	}
	return nil
}
