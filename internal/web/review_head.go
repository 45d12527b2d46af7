package web

import (
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// reviewFacts are what an open draft says of itself as a whole.
type reviewFacts struct {
	Story     game.Narration
	Deadline  time.Time
	Warnings  []msg.Text
	KeepsTurn bool
	// Problems counts them all, and FirstProblem is the anchor of the first.
	Problems     int
	FirstProblem string
	// Orphans are the GM's words, by source, after actions that have left the round.
	Orphans map[string]string
	Stray   []strayView
	// Blank are the characters who act on a blank sheet.
	Blank []seat
	// Noted are the actors with notes: first those who act or are acted on.
	Noted []game.Actor
	// FirstUnread is the anchor of the first part that is marked as changed.
	FirstUnread string
}

func (r reviewer) facts() reviewFacts {
	problems := r.Reply.Verdict.Problems
	facts := reviewFacts{Story: r.Story, Deadline: r.Deadline, Warnings: r.Warnings, KeepsTurn: r.Work.KeepsTurn,
		Problems: len(problems), FirstProblem: "problems", Orphans: map[string]string{}}
	if !r.Episode.Error.IsZero() {
		facts.Warnings = append(facts.Warnings, msg.T("review.forum-failing", "cause", r.Episode.Error))
	}
	listed := map[string]bool{}
	for _, entry := range r.Work.Entries {
		listed[entry.Source] = true
	}
	if len(problems) > 0 && listed[game.DeclarationOf(problems[0].Source)] {
		facts.FirstProblem = problems[0].Source
	}
	for source, text := range r.Story.After {
		if !listed[game.DeclarationOf(source)] {
			facts.Orphans[source] = text
		}
	}
	facts.Stray, facts.Blank, facts.FirstUnread = r.strayWords(), r.blankSheets(), r.firstUnread()
	facts.Noted = r.noted()
	return facts
}

func (r reviewer) noted() []game.Actor {
	var inRound, others []game.Actor
	for _, actor := range r.State.Actors {
		takesPart := func(ruling game.Ruling) bool { return ruling.Actor == actor.Name || ruling.Target == actor.Name }
		switch {
		case actor.Notes == "":
		case slices.ContainsFunc(r.Reply.Verdict.Rulings, takesPart):
			inRound = append(inRound, actor)
		default:
			others = append(others, actor)
		}
	}
	return append(inRound, others...)
}

func (r reviewer) blankSheets() (blank []seat) {
	for _, actor := range r.Campaign.Sheets.Actors {
		rolls := func(ruling game.Ruling) bool { return ruling.Actor == actor.Name && ruling.Terms != nil }
		if roster.IsBlank(actor) && slices.ContainsFunc(r.Reply.Verdict.Rulings, rolls) {
			blank = append(blank, seat{Character: actor.Name, Form: sheetFormPath(r.Campaign.ID, "was", actor.Name, r.at.Path)})
		}
	}
	return blank
}

func (r reviewer) firstUnread() string {
	anchors := []string{draft.RoundPart, draft.AmendedPart}
	for _, step := range r.Steps {
		if step.Post != nil {
			anchors = append(anchors, draft.PostPart(step.Post.ID))
		}
		for _, action := range step.Actions {
			anchors = append(anchors, action.Source)
		}
	}
	anchors = append(anchors, draft.BattlePart, draft.StoryPart)
	if i := slices.IndexFunc(anchors, func(anchor string) bool { return r.at.Unread[anchor] }); i >= 0 {
		return anchors[i]
	}
	return ""
}

type noticeView struct {
	target
	draft.Notice
	// About is the post that the notice concerns, if any.
	About storage.Post
	URL   string
	// Reply is the draft of a reply that has gone from the topic.
	Reply int64
}

func (r reviewer) notices() (views []noticeView) {
	for _, n := range r.Notices {
		view := noticeView{target: r.at, Notice: n}
		if n.Post != "" {
			view.About, view.URL = r.Context.Noticed[n.Post], r.postURL(n.Post)
		}
		if n.Kind == storage.ReplyGone {
			view.Reply = r.Context.Marked[n.Source]
		}
		if n.Kind == storage.Repost {
			key := "review.repost"
			if n.Rerolls {
				key = "reroll.question"
			}
			view.Text = msg.T(key, "author", view.About.Author, "first", r.wording(n.Source), "again", r.wording(n.Other))
		}
		views = append(views, view)
	}
	return views
}

func (r reviewer) wording(source string) string {
	for _, entry := range r.Work.Entries {
		if entry.Source == source {
			return msg.Excerpt(entry.Text, 120)
		}
	}
	return source
}

// Applies words what answering by a reply of Arbiter's would change.
func (n noticeView) Applies() []msg.Text { return effectTexts(n.Compared.Effects) }
