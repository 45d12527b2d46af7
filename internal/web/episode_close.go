package web

import (
	"context"
	"fmt"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

type closingView struct {
	episodeHead
	Carries []draft.Carry
	Version formVersion
	// Reveal is the line with the last keys, once the episode is closed.
	Reveal string
	// NoCarry, if set, tells a GM who plays in the campaign who can change its sheets.
	NoCarry msg.Text
}

var closingPage = newPage[closingView]("episode-close", inCampaigns, campaignParts)

func closingViewOf(v *visit) (view closingView, err error) {
	if view.episodeHead, err = episodeOf(v, "close"); err != nil {
		return view, err
	}
	if err := mayCarry(v, view.Campaign); err != nil {
		view.NoCarry = msg.Explain(err)
	}
	if !view.Open() {
		view.Reveal, err = v.desk.Episodes.DiceLine(v.ctx, view.ID)
		return view, err
	}
	view.Carries, err = v.desk.Drafts.Carries(v.ctx, view.ID)
	view.Version = v.versionOf(view.atStake(), view.path("/close"))
	return view, err
}

// mayCarry refuses a GM whose own episode would change with the campaign's sheets.
func mayCarry(v *visit, campaign int64) error {
	if err := v.may.WholeCampaign(campaign); err != nil {
		return msg.Err("limits.no-carry", "cause", err)
	}
	return nil
}

// atStake is what closing writes into the sheets, and the draft that it drops.
func (view closingView) atStake() []any {
	var offers []game.Named
	for _, carry := range view.Carries {
		offers = append(offers, game.Named{ID: carry.ID, Name: carry.Text()})
	}
	return []any{offers, view.Draft.ID, view.Draft.Version}
}

func showClosing(v *visit) error {
	view, err := closingViewOf(v)
	if err != nil {
		return err
	}
	return closingPage.show(v, view)
}

func closeEpisode(v *visit) error {
	view, err := closingViewOf(v)
	if err != nil {
		return err
	}
	if err = v.hasSeen(view.atStake()); err == nil && view.Draft.ID != 0 && !v.checked("drop-draft") {
		err = msg.Err("story.draft-left")
	}
	if err == nil && len(v.r.PostForm["carry"]) > 0 {
		err = mayCarry(v, view.Campaign)
	}
	var closed episode.Closed
	if err == nil {
		// Once the episode is closed, its archive is written even if the GM leaves the page.
		closing := draft.Closing{Carry: v.r.PostForm["carry"], DropDraft: v.checked("drop-draft"), GM: v.gm.Name}
		closed, err = v.desk.Episodes.Close(context.WithoutCancel(v.ctx), view.ID, closing)
	}
	if err != nil {
		return v.refuse(err, showClosing)
	}
	if closed.Unarchived != nil {
		return v.refuse(closed.Unarchived, showClosing)
	}
	saved := msg.T("archive.saved-in", "path", v.desk.Config.ArchiveDir)
	return v.done(view.path("/close"), msg.Join(append([]msg.Text{saved}, closed.Warnings...), "\n"))
}

func reopenEpisode(v *visit) error {
	head, err := episodeOf(v, "close")
	if err == nil && v.checked("uncarry") {
		err = mayCarry(v, head.Campaign)
	}
	if err == nil {
		err = v.desk.Drafts.Reopen(v.ctx, v.id(), v.gm.Name, v.checked("uncarry"))
	}
	if err != nil {
		return v.refuse(err, showClosing)
	}
	v.desk.Daemon.Poke()
	return v.done(fmt.Sprintf("/episodes/%d/settings#hashes", v.id()), msg.T("story.reopened"))
}
