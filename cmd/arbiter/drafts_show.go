package main

import (
	"fmt"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/review"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
	"arbiter/storage"
)

type draftsShowCommand struct {
	draftID
	Format string `enum:"markdown,bbcode" default:"markdown" placeholder:"markdown|bbcode" help:"drafts.help-format"`
}

func (c *draftsShowCommand) Run(a *app) error { return a.showDraft(c.ID, c.Format == "bbcode") }

// showDraft prints the reply, and on standard error what is for the GM alone.
func (a *app) showDraft(id int64, bbcode bool) error {
	d, err := a.desk()
	if err != nil {
		return err
	}
	review, err := d.Reviews.Draft(a.ctx, id)
	if err != nil {
		return err
	}
	if a.json {
		return a.printJSON(publicjson.NewShownDraft(review, a.lang))
	}
	a.note(msg.T("drafts.heading", "id", id, "title", review.Episode.Title,
		"status", draft.StatusText(review.DraftHead), "version", review.Version))
	a.note(msg.Text{})
	if bbcode {
		fmt.Fprintln(a.out, printable(strings.TrimSpace(review.BBCode)))
	} else {
		fmt.Fprintln(a.out, printable(strings.TrimSpace(review.Markdown)))
	}
	if notes := gmNotes(review, bbcode, a.lang); notes != "" {
		fmt.Fprintf(a.errOut, "\n%s\n%s\n", msg.T("drafts.for-gm").In(a.lang), printable(notes))
	}
	return nil
}

func gmNotes(review review.Page, bbcode bool, lang msg.Lang) string {
	var lines []string
	if review.Status == storage.DraftOpen {
		for _, step := range review.Steps {
			lines = append(lines, stepLines(step, lang)...)
			lines = append(lines, offerLines(review, step, lang)...)
		}
		for _, warning := range review.Warnings {
			lines = append(lines, "! "+warning.In(lang))
		}
		for _, notice := range review.Notices {
			lines = append(lines, "! "+notice.Text.In(lang), "  "+noticeCommand(review.ID, notice.Notice))
		}
		for _, source := range draft.StrayWords(review.Draft) {
			stray := draft.StrayOf(review.Draft, source).Notice(source)
			lines = append(lines, "! "+stray.In(lang), fmt.Sprintf("  arbiter drafts edit %d --on %s --words end|drop|keep", review.ID, source))
		}
		lines = append(lines, awaitedLines(review, lang)...)
		lines = append(lines, docketLines(review.Docket, lang)...)
	}
	if notes := render.Notes(review.Reply.Verdict, lang); notes != "" {
		lines = append(lines, "", strings.TrimSpace(notes))
	}
	dialect := render.DialectOf(review.Episode.Engine)
	for _, private := range render.PrivateMessages(review.Reply, dialect) {
		text := private.Markdown
		if bbcode {
			text = render.BBCode(text, dialect)
		}
		lines = append(lines, "", msg.T("drafts.private", "actor", private.Actor).In(lang), strings.TrimSpace(text))
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

func noticeCommand(id int64, n storage.Notice) string {
	switch n.Kind {
	case storage.ByHand:
		return fmt.Sprintf("arbiter drafts answer %d %s apply|drop|wait", id, n.Post)
	case storage.Repost:
		return fmt.Sprintf("arbiter drafts edit %d --on %s --replace-with %s", id, n.Source, n.Other)
	}
	return fmt.Sprintf("arbiter drafts edit %d --dismiss %s", id, n.ID())
}

func stepLines(step draft.Step, lang msg.Lang) []string {
	heading := msg.T("drafts.step-gm")
	if step.Post != nil {
		heading = msg.T("drafts.step-post", "post", step.Post.ID, "author", step.Author.Name)
	}
	lines := []string{heading.In(lang)}
	switch {
	case step.Changed && step.Diff == nil:
		lines = append(lines, "  ! "+msg.T("drafts.post-deleted").In(lang))
	case step.Changed:
		lines = append(lines, "  ! "+msg.T("drafts.post-edited", "diff", draft.DiffText(step.Diff)).In(lang))
	}
	if len(step.Actions) == 0 {
		lines = append(lines, "  "+msg.T("drafts.untagged", "text", msg.Excerpt(step.Post.Body.OwnText(), 160)).In(lang))
	}
	for _, action := range step.Actions {
		lines = append(lines, fmt.Sprintf("  %s  %s → %s", action.Source, msg.Excerpt(action.Text, 60), actionState(action).In(lang)))
		if action.Ruling == nil || len(action.Ruling.Terms) == 0 {
			continue
		}
		var terms []string
		for _, term := range action.Ruling.Terms {
			terms = append(terms, fmt.Sprintf("%s=%d", term.ID, term.Value))
		}
		lines = append(lines, "      "+strings.Join(terms, "  "))
	}
	return lines
}

// isFault is false for an order that was read, and only waits for the GM's decision.
func isFault(p game.Problem) bool { return p.Code != "conditional-order" && p.Code != "detachment" }

func actionState(action draft.Action) msg.Text {
	switch {
	case action.Gone:
		return msg.T("drafts.action-gone")
	case action.Held:
		return msg.T("drafts.action-held")
	case action.Correction.Cancelled:
		return msg.T("drafts.action-cancelled")
	case action.Ruling != nil && action.Ruling.Outcome.ID != "":
		return action.Ruling.Outcome.Name
	case action.Ruling == nil && slices.ContainsFunc(action.Problems, isFault):
		return msg.T("drafts.action-problem")
	case action.Ruling == nil && len(action.Problems) > 0:
		return msg.T("fight.action-waits")
	}
	return msg.T("drafts.action-ruled")
}
