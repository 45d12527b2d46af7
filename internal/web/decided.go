package web

import (
	"strings"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// decidedView is a draft that is approved, posted or set aside.
type decidedView struct {
	roundView
	Status msg.Text
	// Parts are the posts to send, in order. Unsplit says why there is only one, if it is too long.
	Parts    []partView
	Unsplit  msg.Text
	ReplyURL string
	Private  []privateView
	// Candidates may be the reply, posted without its mark.
	Candidates []storage.Post
	CanUndo    bool
	// Story is the narration of a draft set aside, for the GM to copy.
	Story string
}

type partView struct {
	Number int
	Text   string
	// URL is its place in the topic, once it is found there.
	URL string
}

type privateView struct{ Actor, Player, Text string }

var decidedPage = newPage[decidedView]("decided", inQueue, "review/*.html")

// stands reports whether the draft's effects are in the ledger.
func (r reviewer) stands() bool {
	return r.Status == storage.DraftApproved || r.Status == storage.DraftPosted
}

func (s *Server) showDecided(r reviewer, around draft.Around) (err error) {
	view := decidedView{Status: draft.StatusText(r.DraftHead), ReplyURL: forum.ReplyURL(r.Episode.Engine, r.Episode.URL),
		Candidates: around.Candidates, CanUndo: r.stands() && around.Latest == r.ID && r.Episode.Closed.IsZero()}
	if view.roundView, err = r.round(); err != nil {
		return err
	}
	if !r.stands() {
		view.Story = storyText(r.Story, r.Work.Entries)
		return decidedPage.show(r.v, view)
	}
	board, err := s.desk.Board(r.v.ctx, r.Episode.URL)
	if err != nil {
		return err
	}
	dialect := render.DialectOf(r.Episode.Engine)
	if board.MaxReply > 0 {
		dialect.MaxLength = board.MaxReply
	}
	texts, err := render.Parts(r.Markdown, dialect)
	if err != nil {
		view.Unsplit = msg.Explain(err)
	}
	if err != nil || r.ByHand {
		texts = []string{r.BBCode}
	}
	for i, text := range texts {
		part := partView{Number: i + 1, Text: text}
		for _, found := range around.Found {
			if found.Part == part.Number {
				part.URL = r.postURL(found.Post)
			}
		}
		view.Parts = append(view.Parts, part)
	}
	for _, message := range render.PrivateMessages(r.Reply, dialect) {
		private := privateView{Actor: message.Actor, Text: render.BBCode(message.Markdown, dialect)}
		for _, p := range r.Work.Posts {
			if p.ID == message.Post {
				private.Player = p.Author.Name
			}
		}
		view.Private = append(view.Private, private)
	}
	return decidedPage.show(r.v, view)
}

func storyText(story game.Narration, entries []storage.Entry) string {
	text := story.Opening
	for _, entry := range entries {
		if words := story.After[entry.Source]; words != "" {
			text += "\n\n" + words
		}
	}
	return strings.TrimSpace(text + "\n\n" + story.Closing)
}
