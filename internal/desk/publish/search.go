package publish

import (
	"context"
	"slices"

	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/words"
	"arbiter/storage"
)

// traces are what the topic holds of a reply, beyond the parts that its draft has recognised.
type traces struct {
	// ours is the first part, sent by Arbiter under an account that the draft did not know.
	ours *storage.Post
	// lookalike names a post that may be the reply.
	lookalike msg.Text
	// cutOtherwise is set if the parts in the topic are not the job's own.
	cutOtherwise bool
}

// search goes through the posts since the draft was opened: a restored backup
// may hold as open a draft whose reply is already out.
func (j *job) search(tx *storage.Tx) (found traces, err error) {
	campaign, err := tx.Campaign(j.episode.Campaign)
	if err != nil || j.unsplit != nil {
		return found, err
	}
	written, authors := wordSet(post.FromBBCode(j.Parts[j.Part-1]).OwnText()), draft.AuthorsIn(tx, campaign, j.episode)
	err = tx.EachPostSeenSince(j.episode.ID, j.draft.Opened, func(p storage.Post) error {
		text := p.Body.OwnText()
		marks := stamp.Marks(text)
		i := slices.IndexFunc(marks, func(m stamp.Mark) bool { return m.ID == j.draft.Mark })
		suspect := false
		switch {
		case i >= 0 && len(j.found) > 0:
			// By now any player can copy the mark.
			isPart := slices.ContainsFunc(j.found, func(f storage.ReplyPost) bool { return f.Post == p.ID })
			found.cutOtherwise = found.cutOtherwise || isPart && marks[i].Of != len(j.Parts)
		case i >= 0 && j.Left && found.ours == nil && p.AuthorID != "" && marks[i].Part == 1 && marks[i].Of == len(j.Parts):
			found.ours = &p
		case i >= 0:
			suspect = true
		case len(marks) == 0 && !j.answers(p) && resembles(text, written):
			author, err := authors.Of(p.Author, p.AuthorID)
			if err != nil {
				return err
			}
			suspect = author.GM || author.Among(j.outlet.Accounts)
		}
		if suspect {
			found.lookalike = msg.T("publish.lookalike", "post", p.ID, "author", p.Author)
		}
		return nil
	})
	return found, err
}

// answers reports whether the post is of the reply's round, or older. The reply may well repeat its words.
func (j *job) answers(p storage.Post) bool {
	return p.Position <= j.episode.Play.From ||
		slices.ContainsFunc(j.draft.Work.Posts, func(listed storage.RoundPost) bool { return listed.ID == p.ID })
}

// adopt learns whom Arbiter posts as, which a pasted cookie or a login by e-mail address does not tell.
func (r *run) adopt(ctx context.Context, j *job, first *storage.Post) error {
	err := r.change(ctx, j, func(j *job) { j.outlet.Accounts = append(j.outlet.Accounts, draft.IDAccount(first.AuthorID)) })
	if err != nil {
		return err
	}
	return r.Drafts.MarkPosted(ctx, j.draft.ID, first.ID, draft.Part{N: 1, Of: len(j.Parts)})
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
	return shared*2 > len(reply)
}
