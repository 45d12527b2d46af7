package draft

import (
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// mostRecent is how many of an author's earlier tags a new one is compared with.
const mostRecent = 10

// offerReposts looks for a tag that its author has written anew in a later post.
// One that follows a removed tag takes its slot at once, so that deleting a post
// never shows other dice; the deletion has made the draft stale in any case.
func (r *round) offerReposts() error {
	// What may be a quote or a signature is nobody's second try.
	if err := r.doubtRepeats(); err != nil {
		return err
	}
	type tries struct{ gone, standing []storage.Entry }
	type series struct {
		account string
		kind    game.TagKind
	}
	earlier, published := map[series]*tries{}, map[string]bool{}
	for _, roll := range r.draft.Work.Kept {
		source, _, _ := strings.Cut(roll.Label, "/")
		published[source] = true
	}
	for _, again := range slices.Clone(r.draft.Work.Entries) {
		accounts := again.Author.Accounts
		if again.ByGM || isWithheld(again) || again.Kind == game.OrdersTag || accounts == nil {
			continue
		}
		own := series{accounts[len(accounts)-1], again.Kind}
		if earlier[own] == nil {
			earlier[own] = &tries{}
		}
		before := earlier[own]
		if again.Gone {
			before.gone = append(before.gone, again)
			continue
		}
		// Once a die is published, it does not matter whether the old post went before the new one came or after.
		i := slices.IndexFunc(before.gone, func(first storage.Entry) bool {
			return r.mayReplace(first, again) && (r.fresh[again.Source] || published[first.Source] && !published[again.Source])
		})
		if i >= 0 {
			first := before.gone[i].Source
			if err := r.replace(first, again.Source); err != nil {
				return err
			}
			r.notify(storage.Notice{Kind: storage.Reposted, Post: again.Post, Source: first})
			before.gone, again.Source = slices.Delete(before.gone, i, i+1), first
		} else if r.fresh[again.Source] {
			r.offerRepost(before.standing[max(0, len(before.standing)-mostRecent):], again)
		}
		before.standing = append(before.standing, again)
	}
	clear(r.fresh)
	return nil
}

// mayReplace keeps the narration of a private action from becoming public.
func (r *round) mayReplace(first, again storage.Entry) bool {
	return first.Position < again.Position && (!first.Private || again.Private || wordsByEntry(r.draft.Story)[first.Source] == nil)
}

// offerRepost asks about the latest of the standing entries that again seems to repeat.
func (r *round) offerRepost(standing []storage.Entry, again storage.Entry) {
	for _, first := range slices.Backward(standing) {
		alike := first.Rewriting || mostlySame(first.Text, again.Text)
		if alike && r.mayReplace(first, again) && words.Key(first.Actor) == words.Key(again.Actor) {
			r.notify(storage.Notice{Kind: storage.Repost, Post: again.Post, Source: first.Source, Other: again.Source})
			return
		}
	}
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
	story := &r.draft.Story
	for field, text := range takeWords(story, again) {
		kind, source := splitField(field)
		field = kind + first + strings.TrimPrefix(source, again)
		SetField(story, field, paragraphs(Fields(*story)[field], text))
		r.draft.StoryVersion++
	}
	return nil
}
