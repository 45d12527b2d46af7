package publish

import (
	"cmp"
	"slices"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

const (
	// landingTime is how long a forum may go on working at a form after its answer is lost.
	landingTime = 2 * time.Minute
	// moderationTime is how long a post that the forum says it holds is awaited before the GM is asked.
	moderationTime = 24 * time.Hour
	// backlogAge is how long before publishing was switched on an approval still goes out unasked.
	backlogAge = time.Hour
)

// job is an approved reply, at the first of its parts that is not in the topic.
type job struct {
	storage.Sending
	draft   storage.Draft
	episode storage.Episode
	// topic is where the reply goes.
	topic  storage.EpisodeTopic
	board  Board
	to     forum.Destination
	outlet storage.Outlet
	found  []storage.ReplyPost
	// unsplit says why the reply has no parts.
	unsplit error
	inPlay  bool
	// unreadable is set while the topic's polls fail.
	unreadable bool
}

// firstJob returns nil if the episode has nothing for Arbiter to send.
func firstJob(tx *storage.Tx, episode int64, board Board) (*job, error) {
	approved, err := tx.Drafts(episode, storage.DraftApproved)
	if err != nil {
		return nil, err
	}
	for _, head := range approved {
		sending, err := tx.Sending(head.ID)
		if err != nil {
			return nil, err
		}
		if sending.ByHand {
			continue
		}
		j, err := loadJob(tx, head.ID, board)
		if err != nil || !j.leftToGM().IsZero() {
			return nil, err
		}
		return j, nil
	}
	return nil, nil
}

func loadJob(tx *storage.Tx, id int64, board Board) (j *job, err error) {
	j = &job{board: board}
	if j.draft, err = tx.Draft(id); err != nil {
		return nil, err
	}
	if j.episode, err = tx.Episode(j.draft.Episode); err != nil {
		return nil, err
	}
	if j.inPlay, err = draft.InPlay(tx, j.episode); err != nil {
		return nil, err
	}
	j.topic = j.episode.Latest()
	health, err := poll.HealthOfTopic(tx, j.topic)
	if err != nil {
		return nil, err
	}
	j.unreadable = health.Failing
	j.to = forum.Destination{Engine: j.topic.Engine, Canonical: j.topic.URL, SectionURL: health.SectionURL}
	if j.outlet, err = tx.Outlet(j.episode.Board); err != nil {
		return nil, err
	}
	if j.Sending, err = tx.Sending(id); err != nil {
		return nil, err
	}
	if j.found, err = tx.ReplyPosts(id); err != nil {
		return nil, err
	}
	if len(j.Parts) == 0 || !j.Left {
		j.Parts, j.unsplit = render.Parts(j.draft.Markdown, j.dialect())
	}
	next := 1
	for j.postOf(next) != "" && next < len(j.Parts) {
		next++
	}
	if next != j.Part {
		j.Attempt = storage.Attempt{Part: next}
	}
	return j, nil
}

func (j *job) dialect() render.Dialect {
	d := render.DialectOf(j.episode.Engine)
	d.MaxLength = cmp.Or(j.board.MaxReply, d.MaxLength)
	if j.outlet.Limit > 0 && j.outlet.LimitOver == j.board.MaxReply {
		d.MaxLength = min(d.MaxLength, j.outlet.Limit)
	}
	return d
}

func (j *job) postOf(part int) string {
	if i := slices.IndexFunc(j.found, func(p storage.ReplyPost) bool { return p.Part == part }); i >= 0 {
		return j.found[i].Post
	}
	return ""
}

// leftToGM says why Arbiter does not send the reply at all, if so.
func (j *job) leftToGM() msg.Text {
	switch {
	case !forum.TakesReplies(j.episode.Engine):
		return msg.T("publish.engine")
	case !j.board.Publish:
		return msg.T("publish.off")
	case !j.inPlay:
		return msg.T("publish.closed")
	case j.ByHand:
		return msg.T("publish.skipped")
	}
	return msg.Text{}
}

func (j *job) mayYetLand(now time.Time) bool {
	return j.Stage == storage.InFlight && now.Before(j.Sent.Add(landingTime))
}

// isOverdue reports whether a part that the forum took should have shown by now.
func (j *job) isOverdue(now time.Time) bool {
	if j.Why.IsZero() {
		return now.After(j.Sent.Add(landingTime))
	}
	return now.After(j.Sent.Add(moderationTime))
}

// doubt says why only the GM can decide to send the part, given that the topic does not show its mark.
func (j *job) doubt(found traces, now time.Time) msg.Text {
	lost := j.Stage == storage.InFlight && !j.mayYetLand(now)
	switch {
	case j.unsplit != nil:
		return msg.Explain(j.unsplit)
	case found.cutOtherwise, j.postOf(j.Part) != "":
		return msg.T("publish.cut-otherwise")
	case j.Ordered:
	case !found.lookalike.IsZero():
		return found.lookalike
	case j.Stage == storage.Taken:
		return cmp.Or(j.Why, msg.T("publish.unseen"))
	case lost && j.Topic != j.topic.Key:
		return msg.T("topics.sent-elsewhere")
	case lost && j.outlet.Moderated:
		return msg.T("publish.lost-moderated")
	case lost && j.Unanswered > 1:
		return msg.T("publish.lost-twice", "why", j.Why)
	case !j.Left && len(j.found) > 0:
		return msg.T("publish.begun", "post", j.found[0].Post)
	case !j.Left && j.draft.Decided.Before(j.outlet.Since.Add(-backlogAge)):
		return msg.T("publish.backlog")
	}
	return msg.Text{}
}

// ofPart adds which part is meant, if there are several.
func (j *job) ofPart(text msg.Text) msg.Text {
	if len(j.Parts) < 2 {
		return text
	}
	return msg.T("publish.of-part", "part", j.Part, "parts", len(j.Parts), "what", text)
}

func (j *job) about(text msg.Text) msg.Text {
	return msg.T("publish.about", "id", j.draft.ID, "what", text)
}

func (j *job) unseen() msg.Text { return j.ofPart(cmp.Or(j.Why, msg.T("publish.unseen"))) }

func (j *job) unanswered() msg.Text { return j.ofPart(msg.T("publish.unanswered", "why", j.Why)) }

func (j *job) question() error {
	return msg.Err("publish.question", "id", j.draft.ID, "what", j.ofPart(j.Why))
}
