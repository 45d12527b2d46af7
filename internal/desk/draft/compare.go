package draft

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/internal/words"
	"arbiter/storage"
)

// dieAddress matches a die's label, which names its key only once that is spent.
var dieAddress = regexp.MustCompile(`‹[^›]*›`)

// unposted compares the draft with a post that the GM is asked about, if that is a reply of Arbiter's. It returns the
// lines of the draft's rulings that the post lacks: a backup knows nothing of corrections made after it.
func (r *round) unposted(n storage.Notice) (lines []string, err error) {
	p, err := r.tx.Post(r.episode.ID, n.Post)
	if err != nil {
		return nil, err
	}
	marks := stamp.Marks(p.Body.OwnText())
	if len(marks) == 0 {
		return nil, nil
	}
	posted, err := r.replyText(marks[0].ID)
	if err != nil {
		return nil, err
	}
	then := *r
	then.draft.Story = game.Narration{}
	then.splitAt(n.Position)
	if err := then.compute(); err != nil {
		return nil, err
	}
	whole := then.draft.Reply
	then.draft.Reply = game.Reply{
		Lang: whole.Lang, Round: whole.Round, Verdict: whole.Verdict, Unread: whole.Unread, Tags: whole.Tags,
		Compact: whole.Compact, Veil: whole.Veil, Wounds: whole.Wounds,
	}
	then.write()
	for line := range strings.Lines(post.FromBBCode(then.draft.BBCode).PlainText()) {
		if !strings.Contains(posted, bareWords(line)) {
			lines = append(lines, strings.TrimSpace(dieAddress.ReplaceAllString(line, "")))
		}
	}
	return lines, nil
}

// replyText joins the words of the posts in question that bear a mark, since a long reply comes in parts.
func (r *round) replyText(mark string) (text string, err error) {
	for _, n := range r.draft.Work.Notices {
		if n.Kind != storage.ByHand {
			continue
		}
		p, err := r.tx.Post(r.episode.ID, n.Post)
		if err != nil {
			return "", err
		}
		if slices.ContainsFunc(stamp.Marks(p.Body.OwnText()), func(m stamp.Mark) bool { return m.ID == mark }) {
			text += bareWords(p.Body.PlainText())
		}
	}
	return text, nil
}

// bareWords leaves out what a forum may change. Each word has a space on either side, so that 7 is not found in 72.
func bareWords(text string) string {
	return strings.Join(slices.Concat([]string{""}, words.Split(dieAddress.ReplaceAllString(text, " ")), []string{""}), " ")
}
