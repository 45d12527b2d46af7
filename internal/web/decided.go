package web

import (
	"maps"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/publish"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// decidedView is a draft that is approved, posted or set aside.
type decidedView struct {
	roundView
	Status     msg.Text
	Publishing publish.Progress
	// Parts are the posts to send, in order.
	Parts   []partView
	Private []privateView
	// Candidates may be the reply, posted without its mark.
	Candidates         []storage.Post
	CanUndo, PointedAt bool
	// Story is the narration of a draft set aside, for the GM to copy.
	Story string
}

type partView struct {
	Number int
	publish.Part
}

type privateView struct{ Actor, Player, Text string }

var decidedPage = newPage[decidedView]("decided", inQueue, "review/*.html")

func (r reviewer) showDecided() (err error) {
	view := decidedView{Status: draft.StatusText(r.DraftHead), Publishing: r.Publishing, Candidates: r.Context.Candidates}
	view.PointedAt = r.Context.PointedAt
	view.CanUndo = r.Stands() && r.Context.Latest == r.ID && r.Episode.Closed.IsZero()
	if view.roundView, err = r.round(); err != nil {
		return err
	}
	if !r.Stands() {
		view.Story = storyText(r.Story, r.Work.Entries)
		return decidedPage.show(r.v, view)
	}

	for i, part := range view.Publishing.Parts {
		view.Parts = append(view.Parts, partView{i + 1, part})
	}
	dialect := render.DialectOf(r.Episode.Engine)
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

// Manual reports whether posting the reply is left to the GM.
func (d decidedView) Manual() bool { return d.Publishing.State == publish.ByHand }

// Unremarkable reports a reply that is posted by hand only because the board always is.
func (d decidedView) Unremarkable() bool {
	return slices.Contains([]msg.Text{msg.T("publish.off"), msg.T("publish.engine")}, d.Publishing.Text)
}

func storyText(story game.Narration, entries []storage.Entry) string {
	sources := slices.AppendSeq(slices.Collect(maps.Keys(story.Instead)), maps.Keys(story.After))
	slices.Sort(sources)
	sources = slices.Compact(sources)
	texts := []string{story.Opening}
	for _, entry := range entries {
		for _, source := range sources {
			if game.DeclarationOf(source) == entry.Source {
				texts = append(texts, story.Instead[source], story.After[source])
			}
		}
	}
	return strings.TrimSpace(strings.Join(msg.NonEmpty(append(texts, story.Closing)...), "\n\n"))
}
