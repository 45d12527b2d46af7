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

// Comparison sets a draft beside a reply of Arbiter's that the database does not know: one pasted before
// approval, or approved after the backup that has since been restored.
type Comparison struct {
	// Effects are those that the draft would apply.
	Effects []game.Effect
	// Unposted are the lines of the draft's rulings that the reply lacks. What only the reply has cannot be told from narration.
	Unposted []string
}

// compare returns nil for a post that the GM wrote by hand.
func (r *round) compare(n storage.Notice) (*Comparison, error) {
	posted, isReply, err := r.repliesUntil(n)
	if err != nil || !isReply {
		return nil, err
	}
	then := *r
	then.draft.Story = game.Narration{}
	then.splitAt(n.Position)
	if err := then.compute(); err != nil {
		return nil, err
	}
	whole := then.draft.Reply
	c := &Comparison{Effects: whole.Effects()}
	then.draft.Reply = game.Reply{
		Lang: whole.Lang, Round: whole.Round, Verdict: whole.Verdict, Unread: whole.Unread, Tags: whole.Tags,
		Compact: whole.Compact, Veil: whole.Veil, Wounds: whole.Wounds,
	}
	for i := range whole.Verdict.Rulings {
		whole.Verdict.Rulings[i].Result = nil // the GM may have put it in other words
	}
	then.write()
	for line := range strings.Lines(post.FromBBCode(then.draft.BBCode).PlainText()) {
		if !strings.Contains(posted, bareWords(line)) {
			c.Unposted = append(c.Unposted, strings.TrimSpace(dieAddress.ReplaceAllString(line, "")))
		}
	}
	return c, nil
}

// repliesUntil joins the words of the unknown replies up to a notice's, and of its later parts, and reports whether it is one.
func (r *round) repliesUntil(last storage.Notice) (text string, isReply bool, err error) {
	for _, n := range r.draft.Work.Notices {
		if n.Kind != storage.ByHand {
			continue
		}
		p, err := r.tx.Post(r.episode.ID, n.Post)
		if err != nil {
			return "", false, err
		}
		marks := stamp.Marks(p.Body.OwnText())
		if len(marks) > 0 && (n.Position <= last.Position || marks[0].Part > 1) {
			text, isReply = text+bareWords(p.Body.PlainText()), isReply || n.Post == last.Post
		}
	}
	return text, isReply, nil
}

// bareWords leaves out what a forum may change. Each word has a space on either side, so that 7 is not found in 72.
func bareWords(text string) string {
	return strings.Join(slices.Concat([]string{""}, words.Split(dieAddress.ReplaceAllString(text, " ")), []string{""}), " ")
}
