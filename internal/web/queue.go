package web

import (
	"cmp"
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/queue"
	"arbiter/internal/msg"
	"arbiter/storage"
)

const whoseCookie = "arbiter_queue"

type queueView struct {
	// Mine is set while the queue is narrowed to the GM's own; Shared, if that makes a difference.
	Mine, Shared bool
	// Others counts the drafts that Mine leaves out.
	Others int
	// Troubled, Drafts and Unposted may list the same episode; Idle are those with no draft.
	Troubled, Drafts, Unposted, Idle []queueRow
	Failing                          []storage.Section
	Checked                          time.Time
	// Trouble is the machine's: a full disk, a backup that failed.
	Trouble msg.Text
	// unseenTopics has the addresses of the topics of the episodes that the GM may not see.
	unseenTopics map[string]bool
	// served has, by a later topic's address, the episodes that hold it and that the GM sees, whether or not they are listed.
	served map[string][]storage.Episode
}

type queueRow struct{ queue.Waiting }

var queuePage = newPage[queueView]("queue", inQueue)

func showQueue(v *visit) error {
	view, campaigns, err := queueOf(v)
	if err != nil {
		return err
	}
	if campaigns == 0 {
		return v.redirect("/start")
	}
	if trouble := v.desk.Daemon.Trouble(); trouble != nil {
		view.Trouble = msg.Explain(trouble)
	}
	return queuePage.show(v, view)
}

func queueOf(v *visit) (view queueView, campaigns int, err error) {
	waiting, err := v.desk.Queue.Waiting(v.ctx)
	whose := v.field("whose")
	if whose == "mine" || whose == "all" {
		v.setCookie(whoseCookie, whose, 365*24*time.Hour)
	}
	guest := v.gm.ID == 0 // the demo's visitor runs every game
	view = queueView{Mine: cmp.Or(whose, v.cookie(whoseCookie)) == "mine" && !guest}
	view.unseenTopics, view.served = map[string]bool{}, map[string][]storage.Episode{}
	view.Failing = slices.DeleteFunc(waiting.Failing, func(s storage.Section) bool { return !v.seesCampaign(s.Campaign) })
	accounts := append([]string{v.gm.Name}, v.gm.Accounts...)
	for _, w := range waiting.Episodes {
		if !v.seesEpisode(w.ID) {
			for _, t := range w.Topics() {
				view.unseenTopics[t.URL] = true
			}
			continue
		}
		for _, t := range w.LaterTopics {
			view.served[t.URL] = append(view.served[t.URL], w.Episode)
		}
		if w.Checked.After(view.Checked) {
			view.Checked = w.Checked
		}
		// A login's accounts are GMs in all its campaigns, but an episode with GMs of its own is theirs to answer.
		byLogin := len(v.gm.Accounts) > 0 && len(w.Settings.GMs) == 0
		if !guest && !byLogin && !w.RunBy(accounts) {
			view.Shared = true
			if view.Mine {
				if w.Draft != nil {
					view.Others++
				}
				continue
			}
		}
		row := queueRow{w}
		if !w.Paused && (!w.Error.IsZero() || w.Locked || w.Moved) {
			view.Troubled = append(view.Troubled, row)
		}
		if len(w.Unposted) > 0 {
			view.Unposted = append(view.Unposted, row)
		}
		if w.Draft != nil {
			view.Drafts = append(view.Drafts, row)
		} else if len(w.Unposted) == 0 && !w.Paused {
			view.Idle = append(view.Idle, row)
		}
	}
	return view, waiting.Campaigns, err
}

func syncNow(v *visit) error {
	v.desk.Daemon.Poke()
	return v.done(v.field("back"), msg.T("queue.checking"))
}

// showNext goes to the oldest draft of the queue but this one.
func showNext(v *visit) error {
	view, _, err := queueOf(v)
	if err != nil {
		return err
	}
	for _, row := range view.Drafts {
		if row.Draft.ID != v.id() {
			return v.redirect(draftPath(row.Draft.ID))
		}
	}
	return v.redirect("/")
}

func (r queueRow) Deadline() time.Time {
	if r.Turn.Pace != storage.Free {
		return r.Turn.Deadline
	}
	if r.Draft == nil {
		return draft.Deadline(r.Episode, storage.DraftHead{})
	}
	return draft.Deadline(r.Episode, r.Draft.DraftHead)
}
