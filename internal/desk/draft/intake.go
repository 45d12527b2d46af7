package draft

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// take updates the draft from the present version of one post.
func (r *round) take(p storage.Post) error {
	inStory := p.Role == storage.Story
	if !r.isOpen() && !inStory {
		return nil // it is looked at if the episode is reopened
	}
	r.seen[p.Row] = storage.Post{Row: p.Row, Version: p.Version, Deleted: p.Deleted, Post: post.Post{AuthorID: p.AuthorID}}
	if !r.isRuled(p) {
		return r.letGo(p)
	}
	author, err := r.authors.Of(p.Author, p.AuthorID)
	if err != nil {
		return err
	}
	if !r.isOpen() { // only its last replies are still looked for
		_, err := r.takeReply(p, author)
		return err
	}
	if err := r.skipShownKeys(p); err != nil {
		return err
	}
	if inStory {
		if isReply, err := r.takeReply(p, author); isReply || err != nil {
			return err
		}
	} else if author.GM && len(stamp.Marks(p.Body.OwnText())) > 0 {
		return nil // a copy of a reply, with its examples of tags
	}
	slots, taken, err := r.slotsOf(p)
	if err != nil {
		return err
	}
	var tags []game.Tag
	if p.Deleted.IsZero() {
		tags = ingest.Tags(p.Body, r.campaign.Settings.TagNames)
	} else {
		r.stopAsking(p.ID)
	}
	isOpen := func(slot storage.Slot) bool { return !slot.Answered }
	if len(tags) > 0 && r.post(p.ID) == nil && (!taken || slices.ContainsFunc(slots, isOpen)) {
		answered, err := r.inherit(p)
		if err != nil {
			return err
		}
		if answered != nil {
			slots, taken = answered, true
		}
	}
	if !taken && p.Deleted.IsZero() {
		// A GM's tags may go with an answer to the players, but not with one to the GM's own tags.
		byPlayer := func(p storage.RoundPost) bool { return !p.Author.GM }
		mayAnswer := author.GM && inStory && !stamp.HasKit(p.Body.OwnText()) && !stamp.IsHashLine(p.Body.OwnText())
		if mayAnswer && (len(tags) == 0 || slices.ContainsFunc(r.draft.Work.Posts, byPlayer)) {
			r.askIfAnswered(p)
		}
		if !author.GM || len(tags) > 0 {
			r.list(p, author)
		}
	}
	slots, tagsChanged := r.fillSlots(p, author, slots, tags)
	if err := r.noteChange(p, tagsChanged); err != nil {
		return err
	}
	if taken || p.Deleted.IsZero() { // otherwise it is new to the draft if it ever comes back
		r.slots[p.Row] = slots
	}
	return nil
}

// fillSlots gives each of the post's tags its slot, and the draft what follows from that.
func (r *round) fillSlots(p storage.Post, author game.Author, old []storage.Slot, tags []game.Tag) (slots []storage.Slot, changed bool) {
	before := make([]game.Tag, len(old))
	for i, slot := range old {
		before[i] = slot.Tag
	}
	continues := ingest.Match(before, tags)
	late := r.post(p.ID) == nil && !author.GM && r.episode.Play.Rounds > 0
	numbered := len(old)
	for i, tag := range tags {
		var slot storage.Slot
		if continues[i] >= 0 {
			slot = old[continues[i]]
		} else {
			numbered++
			slot = storage.Slot{Source: sourceOf(p.ID, numbered), Gone: true}
		}
		same := !slot.Gone && ingest.SameTag(slot.Tag, tag)
		switch entry := r.entry(slot.Source); {
		case entry != nil:
			changed = changed || entry.Gone || !ingest.SameTag(entry.Tag, tag)
			reword(entry, tag)
		case same:
		case slot.Answered:
			r.flagAnswered(p, slot, tag.Text)
		default:
			changed = true
			r.list(p, author)
			r.enter(p, author, slot.Source, tag, late && !ingest.SameTag(slot.Tag, tag)) // one that was set aside is not new
		}
		slot.Tag, slot.Gone = tag, false
		slots = append(slots, slot)
	}
	r.orderEntries(p.ID, slots)

	for i, slot := range old {
		if slices.Contains(continues, i) {
			continue
		}
		if entry := r.entry(slot.Source); entry != nil && !entry.Gone {
			changed, entry.Gone, r.removed[slot.Source] = true, true, true
		} else if entry == nil && slot.Answered && !slot.Gone {
			r.flagAnswered(p, slot, "")
		}
		slot.Gone = true
		slots = append(slots, slot)
	}
	return slots, changed
}

// sourceOf names a slot with the characters that a die's label may hold.
func sourceOf(postID string, number int) string {
	id := strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' || c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' {
			return c
		}
		return '-'
	}, postID)
	return "p" + id + "." + strconv.Itoa(number)
}

// reword gives an entry its tag's new words, which outdate the GM's reading of the old ones.
func reword(entry *storage.Entry, tag game.Tag) {
	if !ingest.SameTag(entry.Tag, tag) {
		entry.Tag, entry.Correction.Reading = tag, nil
	}
	entry.Gone = false
}

func (r *round) enter(p storage.Post, author game.Author, source string, tag game.Tag, late bool) {
	r.fresh[source] = true
	r.add(storage.Entry{Position: p.Position, Declaration: game.Declaration{Tag: tag, Source: source, Post: p.ID, Author: author}})
	r.welcomeBack(p, source)
	if late {
		r.notify(storage.Notice{Kind: storage.LateTag, Post: p.ID, Source: source})
	}
}

func (r *round) flagAnswered(p storage.Post, slot storage.Slot, now string) {
	notice := storage.Notice{Kind: storage.AnsweredEdit, Post: p.ID, Source: slot.Source, Before: slot.Tag.Text, After: now}
	if earlier := r.notice(notice.ID()); earlier != nil {
		notice.Before = earlier.Before
		if notice.Before == now {
			r.dismiss(notice.ID()) // the tag is back as it was answered
			return
		}
	} else if slot.Gone && slot.Tag.Text == now {
		return
	}
	r.notify(notice)
}

// orderEntries puts a post's entries in the order of its tags, and the GM's after them.
func (r *round) orderEntries(postID string, slots []storage.Slot) {
	listed := r.post(postID)
	if listed == nil {
		return
	}
	ranks := map[string]int{}
	for i, slot := range slots {
		ranks[slot.Source] = i - len(slots)
	}
	entries := r.draft.Work.Entries
	first := sort.Search(len(entries), func(i int) bool { return entries[i].Position >= listed.Position })
	end := sort.Search(len(entries), func(i int) bool { return entries[i].Position > listed.Position })
	slices.SortStableFunc(entries[first:end], func(a, b storage.Entry) int { return cmp.Compare(ranks[a.Source], ranks[b.Source]) })
}

// noteChange makes the draft stale if a post of the round no longer says what the GM accepted.
func (r *round) noteChange(p storage.Post, tagsChanged bool) error {
	listed := r.post(p.ID)
	if listed == nil {
		return nil
	}
	listed.Dice = p.Role == storage.Dice
	wasStale, edited := listed.Changed(), listed.Current.Version != p.Version
	listed.Current, listed.TooLong = storage.PostState{Version: p.Version, Deleted: !p.Deleted.IsZero()}, p.TooLong
	if !listed.Changed() || listed.Current.Deleted || listed.Accepted.Deleted {
		return nil
	}
	accepted, err := r.tx.PostBody(p.Row, listed.Accepted.Version)
	if err == nil && !tagsChanged && !wasStale && sameWords(accepted, p.Body) {
		listed.Accepted = listed.Current
	} else if err == nil && edited {
		err = AwaitRewrite(p.ID, false)(r)
	}
	return err
}

// sameWords reports whether two versions differ only in spacing and looks.
func sameWords(a, b post.Node) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return squeeze(a.PlainText()) == squeeze(b.PlainText()) && squeeze(a.OwnText()) == squeeze(b.OwnText())
}
