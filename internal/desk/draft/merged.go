package draft

import (
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// flagMergedTags tells the GM of tags in a reply's post that the reply did not
// have. A forum that merges a GM's posts puts them there, after a rule or as an
// edit, and nothing in a reply is ever ruled.
func (r *round) flagMergedTags(p storage.Post, replies []storage.Draft) error {
	if p.Version == 1 && !p.Body.Holds(post.Rule) {
		return nil
	}
	slots, _, err := r.slotsOf(p)
	if err != nil {
		return err
	}
	names := r.campaign.Settings.TagNames
	var known []game.Tag
	for _, slot := range slots {
		known = append(known, slot.Tag)
	}
	for _, d := range replies {
		known = append(known, ingest.Tags(post.FromBBCode(d.BBCode), names)...)
	}
	var merged []string
	for _, tag := range ingest.Tags(p.Body, names) {
		if !slices.ContainsFunc(known, func(k game.Tag) bool { return ingest.SameTag(k, tag) }) {
			merged = append(merged, tag.Text)
		}
	}
	notice := storage.Notice{Kind: storage.MergedTag, Post: p.ID, After: strings.Join(merged, " / ")}
	r.dismiss(notice.ID())
	if merged != nil {
		r.notify(notice)
	}
	return nil
}
