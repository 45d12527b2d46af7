package publish

import (
	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// State is where a reply stands on its way to the forum.
type State string

// States. A draft that is open or rejected has the empty one.
const (
	// ByHand is for the GM to copy and post.
	ByHand State = "by-hand"
	// Waiting goes out by itself.
	Waiting State = "waiting"
	// Sent has left, and has not been seen in the topic.
	Sent State = "sent"
	// Asking waits for the GM's answer, and so do the replies after it.
	Asking State = "asking"
	Posted State = "posted"
)

// Progress is what the GM is shown of a reply's publishing.
type Progress struct {
	Draft, Episode int64
	Title          string
	State          State
	// Text says what is going on, and what to do.
	Text msg.Text
	// ReplyURL is the topic's reply form.
	ReplyURL string
	// Parts are the posts that the reply is made of, in the forum's markup.
	Parts []Part
	// CanSend and CanSkip say whether Send and Skip apply.
	CanSend, CanSkip bool
}

// Part is one post of a reply. Post and URL are set once it is in the topic.
type Part struct{ Text, Post, URL string }

// ProgressOf tells how a draft's publishing stands, given its board's settings.
func ProgressOf(tx *storage.Tx, id int64, board Board) (Progress, error) {
	j, err := loadJob(tx, id, board)
	if err != nil {
		return Progress{}, err
	}
	return j.progress(tx)
}

func (j *job) progress(tx *storage.Tx) (Progress, error) {
	e, id, board := j.episode, j.draft.ID, j.board
	s := Progress{Draft: id, Episode: e.ID, Title: e.Name(), ReplyURL: j.to.FormURL()}
	if !j.draft.Stands() {
		return s, nil
	}
	if j.unsplit != nil {
		j.Parts = []string{j.draft.BBCode}
	}
	for i, text := range j.Parts {
		part := Part{Text: text, Post: j.postOf(i + 1)}
		if part.Post != "" {
			part.URL = forum.PostURL(e.Locate(part.Post))
		}
		s.Parts = append(s.Parts, part)
	}
	first, err := firstJob(tx, e.ID, board)
	switch byHand := j.leftToGM(); {
	case j.draft.Status == storage.DraftPosted:
		s.State, s.Text = Posted, msg.T("publish.posted")
	case !byHand.IsZero():
		s.State, s.Text = ByHand, byHand
		s.CanSend = j.ByHand && board.Publish && j.inPlay
	case j.Stage == storage.Stopped:
		s.State, s.Text, s.CanSend = Asking, j.ofPart(j.Why), true
	case j.Stage == storage.Taken:
		s.State, s.Text, s.CanSend = Sent, j.unseen(), true
	case j.Stage == storage.InFlight:
		// With no word of its fate, it may be on its way at this moment.
		s.State, s.Text, s.CanSend = Sent, j.unanswered(), !j.Why.IsZero() || !j.mayYetLand(tx.Now)
	case first != nil && first.draft.ID != id:
		s.State, s.Text = Waiting, msg.T("publish.behind", "id", first.draft.ID)
	default:
		s.State, s.Text = Waiting, j.ofPart(j.awaited())
	}
	s.CanSkip = s.State != Posted && s.State != ByHand
	return s, err
}

// awaited says what a reply that is first in the queue waits for.
func (j *job) awaited() msg.Text {
	switch blocked := j.board.LoginBlock(); {
	case blocked != nil:
		return msg.T("publish.blocked", "why", blocked)
	case !j.Why.IsZero():
		return j.Why
	case j.unreadable:
		return msg.T("publish.failing", "why", j.topic.Error)
	}
	return msg.T("publish.next-pass")
}

// Send is the GM's word that the part in doubt is not in the topic and should go
// out. The next pass still looks for its mark first.
func Send(tx *storage.Tx, id int64, board Board) error {
	return answer(tx, id, board, func(s Progress, j *job) bool {
		if (s.State == Sent || s.State == ByHand) && !s.CanSend {
			return false
		}
		// Putting a reply back in the queue says nothing of a part that is on its way.
		if !j.ByHand || j.Stage == storage.Unsent || j.Stage == storage.Stopped {
			j.Attempt = storage.Attempt{Part: j.Part, Ordered: true}
		}
		j.ByHand = false
		return true
	})
}

// Skip takes a reply out of the queue, for the GM to post or to leave. Later ones go on.
func Skip(tx *storage.Tx, id int64, board Board) error {
	return answer(tx, id, board, func(_ Progress, j *job) bool {
		j.ByHand = true
		return true
	})
}

func answer(tx *storage.Tx, id int64, board Board, apply func(Progress, *job) bool) error {
	j, err := loadJob(tx, id, board)
	if err != nil {
		return err
	}
	s, err := j.progress(tx)
	switch {
	case err != nil:
		return err
	case s.State == "":
		return msg.Err("draft.not-approved", "id", id)
	case s.State == Posted || !apply(s, j):
		return msg.Err("publish.about", "id", id, "what", s.Text)
	}
	return tx.SaveSending(id, j.Sending)
}

// NextPart returns the first part of an approved reply that is not in the topic, and how many there are.
func (s Progress) NextPart() (part, of int) {
	for i, p := range s.Parts {
		if p.Post == "" {
			return i + 1, len(s.Parts)
		}
	}
	return len(s.Parts), len(s.Parts)
}
