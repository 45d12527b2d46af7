package publish

import (
	"cmp"
	"context"
	"errors"
	"time"
	"unicode/utf8"

	"arbiter/ingest/forum"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// leastLimit keeps a misread refusal from cutting replies to ribbons.
const leastLimit = 500

// change applies edit to the job as it is stored now, which the GM may have changed.
func (r *run) change(ctx context.Context, seen *job, edit func(*job)) error {
	return r.Store.Write(context.WithoutCancel(ctx), func(tx *storage.Tx) error {
		j, err := loadJob(tx, seen.draft.ID, r.Board)
		if err != nil || j.Part != seen.Part {
			return err
		}
		edit(j)
		*seen = *j
		return errors.Join(tx.SaveSending(j.draft.ID, j.Sending), tx.SaveOutlet(j.episode.Board, j.outlet))
	})
}

// send makes one attempt at the job's part.
func (r *run) send(ctx context.Context, j *job) (more bool, err error) {
	text, before := j.Parts[j.Part-1], j.Sending
	reply, err := r.Client.PrepareReply(ctx, j.to, text)
	switch {
	case errors.Is(err, forum.ErrCaptcha):
		return true, r.change(ctx, j, func(j *job) { j.Stage, j.Why = storage.Stopped, msg.Explain(err) })
	case err != nil:
		return false, r.putOff(ctx, j, msg.Explain(err))
	}

	claimed := false
	err = r.change(ctx, j, func(j *job) {
		// Fetching the form took time, in which the GM may have undone or skipped the reply.
		claimed = j.draft.Status == storage.DraftApproved && !j.ByHand && j.Stage == before.Stage && j.Unanswered == before.Unanswered
		if claimed {
			j.Left = true
			j.Attempt = storage.Attempt{
				Part: j.Part, Stage: storage.InFlight, Sent: r.Store.Now(), Topic: j.topic.Key, Unanswered: j.Unanswered + 1,
			}
		}
	})
	if err != nil || !claimed {
		return true, err
	}
	receipt := reply.Send(ctx)
	r.looked, r.sent = false, append(r.sent, j.draft.ID)
	if err := r.change(ctx, j, func(j *job) { j.record(receipt, before, r.Store.Now()) }); err != nil {
		return false, err
	}
	if j.Stage != storage.Unsent {
		r.refusals = 0
	} else if r.refusals++; r.refusals == mostRefusals || receipt.Fate == forum.NotSent {
		return false, r.putOff(ctx, j, receipt.Why)
	}
	return true, nil
}

// putOff leaves the part to the next pass.
func (r *run) putOff(ctx context.Context, j *job, why msg.Text) error {
	return cmp.Or(ctx.Err(), r.change(ctx, j, func(j *job) { j.Why = why }), msg.Err("publish.put-off", "id", j.draft.ID, "why", why))
}

// record notes the forum's answer to a part that was in flight.
func (j *job) record(receipt forum.Receipt, before storage.Sending, now time.Time) {
	j.Why = receipt.Why
	switch receipt.Fate {
	case forum.Unknown:
		j.Sent, j.outlet.Next = now, now.Add(j.outlet.Interval)
	case forum.Accepted, forum.Queued:
		j.Stage, j.outlet.Next = storage.Taken, now.Add(j.outlet.Interval)
		j.outlet.Moderated = receipt.Fate == forum.Queued
	case forum.Refused:
		j.Stage, j.Left = storage.Stopped, before.Left
	case forum.NotSent, forum.Outdated, forum.TooSoon, forum.TooLong:
		j.Stage, j.Left, j.Unanswered, j.Ordered = storage.Unsent, before.Left, before.Unanswered, before.Ordered
	}
	if receipt.Fate == forum.TooSoon {
		wait := receipt.Wait + time.Second // forums count whole seconds
		j.outlet.Next = now.Add(wait)
		if wait <= mostWaiting {
			// A longer one is more likely a day's quota than the pause between any two posts.
			j.outlet.Interval = max(j.outlet.Interval, wait)
		}
	}
	if receipt.Fate == forum.TooLong {
		j.learnLimit(receipt.Limit)
	}
}

// learnLimit takes the forum's word, unless it gave none or the part was cut to fit that already.
func (j *job) learnLimit(said int) {
	limit := said
	if used := j.dialect().MaxLength; said == 0 || said >= used {
		limit = min(used, utf8.RuneCountInString(j.Parts[j.Part-1])) * 2 / 3
	}
	if limit >= leastLimit {
		j.outlet.Limit, j.outlet.LimitOver = limit, j.board.MaxReply
	}
	switch {
	case limit < leastLimit:
		j.Stage = storage.Stopped
	case len(j.found) > 0:
		// The parts in the topic already say how many there are.
		j.Stage, j.Why = storage.Stopped, msg.T("publish.too-long-midway", "why", j.Why)
	default:
		j.Parts = nil
	}
}
