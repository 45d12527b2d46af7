package publish

import (
	"context"
	"errors"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/render"
	"arbiter/storage"
)

// errFound means that the job is out of date: its part is in the topic.
var errFound = errors.New("found")

// search looks among the posts since the approval for what the draft did not
// recognise: the part under an account that it did not know, or a post much like it.
func (r *run) search(ctx context.Context, j *job) (lookalike msg.Text, err error) {
	if j.unsplit != nil {
		return lookalike, nil
	}
	var ours *storage.Post
	written := wordSet(post.FromBBCode(j.Parts[j.Part-1]).OwnText())
	err = r.Store.Read(ctx, func(tx *storage.Tx) error {
		return tx.EachPostSeenSince(j.episode.ID, j.draft.Decided, func(p storage.Post) error {
			text := p.Body.OwnText()
			marks := render.FindMarks(text)
			marked := slices.ContainsFunc(marks, func(m render.Mark) bool { return m.ID == j.draft.Mark })
			if slices.ContainsFunc(j.found, func(f storage.ReplyPost) bool { return f.Post == p.ID }) {
				j.cutOtherwise = j.cutOtherwise || slices.ContainsFunc(marks, func(m render.Mark) bool { return m.ID == j.draft.Mark && m.Of != len(j.Parts) })
			}
			switch {
			// Until a part is out, no player knows the mark; after that, anyone can copy it.
			case marked && len(j.found) == 0 && j.Left && ours == nil && p.AuthorID != "" &&
				slices.Contains(marks, render.Mark{ID: j.draft.Mark, Part: 1, Of: len(j.Parts)}):
				ours = &p
			case marked && len(j.found) == 0, len(marks) == 0 && !p.Time.Before(j.draft.Decided.AddDate(0, 0, -1)) && resembles(text, written):
				lookalike = msg.T("publish.lookalike", "post", p.ID, "author", p.Author)
			}
			return nil
		})
	})
	if err != nil || ours == nil {
		return lookalike, err
	}
	// A pasted cookie, or a login by e-mail address, does not tell the account's name.
	if err := r.change(ctx, j, func(j *job) { j.outlet.Accounts = append(j.outlet.Accounts, "#"+ours.AuthorID) }); err != nil {
		return lookalike, err
	}
	if err := r.Drafts.MarkPosted(ctx, j.draft.ID, ours.ID, draft.Part{N: 1, Of: len(j.Parts)}); err != nil {
		return lookalike, err
	}
	return lookalike, errFound
}

func wordSet(text string) map[string]bool {
	set := map[string]bool{}
	for _, word := range words.Split(text) {
		set[word] = true
	}
	return set
}

// resembles reports whether a text has most of a reply's words, as a copy whose mark was lost would.
func resembles(text string, reply map[string]bool) bool {
	shared := 0
	for word := range wordSet(text) {
		if reply[word] {
			shared++
		}
	}
	return shared*3 > len(reply)*2
}
