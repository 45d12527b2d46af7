package web

import (
	"arbiter/internal/desk/moderate"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// findingView is a finding with the address that takes the GM's decision.
type findingView struct {
	moderate.Finding
	Action string
}

// findings lists the suspected breaches in one post.
func (r reviewer) findings(postID string) (views []findingView) {
	for _, f := range r.Docket.Findings {
		if f.Post == postID {
			views = append(views, findingView{f, r.at.To("finding", "finding", f.ID)})
		}
	}
	return views
}

// Settled reports a finding that a permission covers: there is no decision to take back.
func (f findingView) Settled() bool {
	return f.Decision == storage.Permitted || f.Decision == storage.Consented
}

// decideInDraft takes a decision made on a draft's page.
func decideInDraft(v *visit) error {
	head, err := v.desk.Drafts.Head(v.ctx, v.id())
	if err != nil {
		return err
	}
	// The page that comes back must not slip in changes that the GM has not been told of.
	if head.Version != seen(v).Version {
		return v.refuse(msg.Err("draft.changed", "id", head.ID), showDraft)
	}
	if err := decideFinding(v); err != nil {
		return v.refuse(err, showDraft)
	}
	// Asking for a rewrite changes the draft.
	if head, err = v.desk.Drafts.Head(v.ctx, head.ID); err != nil {
		return err
	}
	return v.redirect(readPath(v, storage.Draft{DraftHead: head}, head.Version, "finding-"+v.field("finding")))
}

func decideFinding(v *visit) error {
	return v.desk.Moderation.Decide(v.ctx, v.about.episode, v.gm.Name, storage.Measure(v.field("decision")), v.field("finding"))
}
