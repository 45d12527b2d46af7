package publish

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/storage"
)

var dropped = localforum.Answer(http.StatusGatewayTimeout, "Gateway Timeout")

func TestAStoredReplyWhoseAnswerIsLostIsPostedOnce(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("")
	r.onReplies(1, func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
		localforum.LoseAnswer(w, req, serve)
		r.SetFault(dropped)
	})
	// However long the topic cannot be read, nothing is sent.
	for range 2 {
		if err := r.pass(reply, Sent, 1); err == nil {
			t.Error("no error while the forum is down")
		}
		r.wait(time.Hour)
	}
	r.SetFault(nil)
	must(t, r.pass(reply, Posted, 1))
	if ledger := get(r, func(tx *storage.Tx) ([]storage.LedgerEntry, error) { return tx.Ledger(1) }); len(ledger) != 1 || r.forms.Load() != 1 {
		t.Errorf("%d ledger entries, %d forms", len(ledger), r.forms.Load())
	}
}

func TestAReplyThatNeverArrivedIsRepeatedOnceAndThenAsks(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("")
	r.onReplies(2, dropped)
	for i, step := range []struct {
		state State
		forms int64
		then  time.Duration
	}{{Sent, 1, time.Minute}, {Sent, 1, landingTime}, {Sent, 2, landingTime}, {Asking, 2, time.Hour}, {Asking, 2, 0}} {
		if err := r.pass(reply, step.state, 0); err == nil || r.forms.Load() != step.forms {
			t.Fatalf("pass %d: %v after %d forms", i, err, r.forms.Load())
		}
		r.wait(step.then)
	}
	must(t, r.answer(reply.ID, Send))
	must(t, r.pass(reply, Posted, 1))
}

func TestAForumsWordIsNotTakenForAPost(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("")
	r.onReplies(1, func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
		http.Redirect(w, req, "/viewtopic.php?p=3#p3", http.StatusFound)
	})
	must(t, r.pass(reply, Sent, 0))
	r.wait(time.Hour)
	if _ = r.pass(reply, Asking, 0); r.forms.Load() != 1 {
		t.Errorf("%d forms", r.forms.Load())
	}
}

func TestAReplyThatLandsLateIsNotRepeated(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("")
	r.onReplies(1, dropped)
	_ = r.pass(reply, Sent, 0)
	must(t, r.answer(reply.ID, Send)) // even the GM's word does not skip the search
	r.AddPost(1, gm, reply.BBCode)
	must(t, r.pass(reply, Posted, 1))
}

// The database is put back to what it was while the form was in flight, which is all that a crash leaves.
func TestACrashAtAnyPartLosesAndRepeatsNothing(t *testing.T) {
	for name, stored := range map[string]bool{"stored": true, "not stored": false} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, localforum.Rules{})
			r.board.MaxReply = 1500
			reply := r.approve(longStory)
			for range 3 {
				ctx, kill := context.WithCancel(t.Context())
				restores := make(chan func(), 1)
				skip := !stored && r.forms.Load() > 0 // the part lost last time gets through
				r.onReplies(2, func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
					if skip {
						skip = false
						serve.ServeHTTP(w, req)
						return
					}
					if restores <- r.backUp(); stored {
						serve.ServeHTTP(httptest.NewRecorder(), req)
					}
					kill()
					dropped(w, req, serve)
				})
				_, _ = r.start().Episode(ctx, 1)
				(<-restores)()
				if r.answer(reply.ID, Send) == nil {
					t.Error("a reply that may be on its way was ordered again")
				}
				r.wait(landingTime)
			}
			r.SetFault(nil)
			must(t, r.pass(reply, Posted, 3))
			for i, p := range r.holding(reply) {
				if !strings.Contains(p.BBCode, []string{"1/3", "2/3", "3/3"}[i]) {
					t.Errorf("post %d is %s", i, p.BBCode)
				}
			}
		})
	}
}

func TestARestoredBackupDoesNotRepeatAReply(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	r.board.Username = "Писарь"
	seen := r.draft("")
	asOpen := r.backUp()
	reply, err := draft.New(r.store).Approve(t.Context(), seen, false)
	must(t, err)
	asApproved := r.backUp()
	must(t, r.pass(reply, Posted, 1))

	asApproved()
	must(t, r.pass(reply, Posted, 1))

	asOpen()
	must(t, r.start().Look(t.Context()))
	r.wait(time.Hour)
	_, err = draft.New(r.store).Approve(t.Context(), seen, false)
	must(t, err)
	_ = r.pass(reply, Asking, 1)
}

func TestAHalfPostedReplyFromABackupAsksAndNeverMixesCuts(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	r.board.MaxReply = 1500
	reply := r.approve(longStory)
	r.AddPost(1, gm, r.standing(reply.ID).Parts[0].Text)
	_ = r.pass(reply, Asking, 1)
	r.board.MaxReply = 900
	must(t, r.answer(reply.ID, Send))
	_ = r.pass(reply, Asking, 1)
	r.board.MaxReply = 1500
	must(t, r.answer(reply.ID, Send))
	must(t, r.pass(reply, Posted, 3))
}

func TestUndoWhileSending(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	r.board.MaxReply = 1500
	undo := func(d storage.Draft) localforum.Fault {
		return after(func() {
			if _, err := draft.New(r.store).Undo(t.Context(), draft.Seen{ID: d.ID}); err != nil {
				t.Error(err)
			}
		})
	}
	reply := r.approve(longStory)
	r.SetFault(undo(reply).On("posting.php"))
	must(t, r.pass(reply, "", 0))

	r.SetFault(nil)
	reply = r.approve("")
	if len(reply.Reply.Amendments) > 0 {
		t.Errorf("a note on a reply that nobody saw: %+v", reply.Reply.Amendments)
	}
	r.onReplies(1, undo(reply))
	must(t, r.pass(reply, "", 1))
	if next := r.approve(""); len(next.Reply.Amendments) != 1 {
		t.Errorf("players are not told that the part they saw is undone: %+v", next.Reply.Amendments)
	}
}

// The desk locks the board; this is what holds if that fails.
func TestASecondSenderFindsThePartClaimed(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("")
	r.SetFault(after(func() {
		r.onReplies(1, dropped)
		_, _ = r.start().Episode(t.Context(), 1)
	}).On("posting.php"))
	if _ = r.pass(reply, Sent, 0); r.forms.Load() != 1 {
		t.Errorf("%d forms", r.forms.Load())
	}
}
