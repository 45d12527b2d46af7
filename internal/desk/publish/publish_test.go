package publish

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/msg"
	"arbiter/storage"
)

func TestRepliesGoOutInOrderAndKeepTheInterval(t *testing.T) {
	r := newRig(t, localforum.Rules{Flood: 15 * time.Second})
	replies := []storage.Draft{r.approve("Раз."), r.approve("Два."), r.approve("Три.")}
	if s := r.standing(replies[1].ID); s.Text != msg.T("publish.behind", "id", replies[0].ID) {
		t.Errorf("the second: %s", s.Text.EN)
	}
	outcome, err := r.start().Episode(t.Context(), 1)
	must(t, err)
	posts := r.Posts(1)
	for i, reply := range replies {
		if got := posts[len(posts)-3+i]; got.BBCode != strings.TrimSpace(reply.BBCode) || got.Author != gm {
			t.Errorf("reply %d is %+v", i, got)
		}
	}
	// One refusal teaches the interval.
	if outcome.Posted != 3 || r.forms.Load() != 4 || r.Logins() != 1 {
		t.Errorf("%+v with %d forms and %d logins", outcome, r.forms.Load(), r.Logins())
	}
}

func TestALongIntervalIsLeftToALaterPass(t *testing.T) {
	r := newRig(t, localforum.Rules{Flood: 5 * time.Minute})
	first, second := r.approve(""), r.approve("")
	_ = r.pass(first, Posted, 1)
	_ = r.pass(second, Waiting, 0)
	r.wait(5 * time.Minute)
	must(t, r.pass(second, Posted, 1))
}

func TestTheLimitIsLearntFromARefusal(t *testing.T) {
	r := newRig(t, localforum.Rules{MaxLength: 1500})
	first, second := r.approve(longStory), r.approve(longStory)
	must(t, r.pass(first, Posted, 3))
	if len(r.holding(second)) != 3 || r.forms.Load() != 7 {
		t.Errorf("the second is in %d posts after %d forms", len(r.holding(second)), r.forms.Load())
	}
	var whole string
	for _, p := range r.holding(first) {
		whole += p.BBCode
	}
	if strings.Count(whole, "Дым") != 120 || strings.Count(whole, "/roll›") != 2 {
		t.Errorf("words are lost or repeated:\n%s", whole)
	}
}

func TestAnUnnamedLimitIsFoundByTrial(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve(longStory)
	r.onReplies(1, localforum.Answer(413, "Request Entity Too Large"))
	must(t, r.pass(reply, Posted, 2))
}

func TestMergedPartsAreFound(t *testing.T) {
	r := newRig(t, localforum.Rules{Merges: true})
	r.board.MaxReply, r.board.Username = 1500, "Писарь"
	first, second := r.approve(longStory), r.approve("")
	must(t, r.pass(first, Posted, 1))
	must(t, r.pass(second, Posted, 1))
	if r.forms.Load() != 4 || r.holding(first)[0].ID != r.holding(second)[0].ID {
		t.Errorf("%d forms for %+v", r.forms.Load(), r.Posts(1))
	}
}

func TestAFreshFormFollowsANewPostOrALapsedLogin(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	for _, event := range []func(){func() { r.AddPost(1, "Игрок", "Успел!") }, r.EndSessions} {
		reply := r.approve("")
		r.onReplies(1, after(event))
		must(t, r.pass(reply, Posted, 1))
	}
	if r.forms.Load() != 4 || r.Logins() != 2 {
		t.Errorf("%d forms, %d logins", r.forms.Load(), r.Logins())
	}
}

func TestAModeratedReplyIsNotRepeated(t *testing.T) {
	r := newRig(t, localforum.Rules{Moderated: true})
	reply := r.approve("")
	for range 3 {
		must(t, r.pass(reply, Sent, 0))
		r.wait(time.Hour)
	}
	if text := r.standing(reply.ID).Text.EN; !strings.Contains(text, "waits for a moderator") {
		t.Error(text)
	}
	r.ApprovePosts()
	must(t, r.pass(reply, Posted, 1))

	// Here a missing post proves nothing.
	next := r.approve("")
	r.onReplies(1, localforum.LoseAnswer)
	_ = r.pass(next, Sent, 0)
	r.wait(time.Hour)
	_ = r.pass(next, Asking, 0)
	r.ApprovePosts()
	must(t, r.start().Look(t.Context()))
	must(t, r.pass(next, Posted, 1))
}

func TestACaptchaIsLeftToTheGM(t *testing.T) {
	r := newRig(t, localforum.Rules{Captcha: true})
	reply := r.approve("")
	if err := r.pass(reply, Asking, 0); !strings.Contains(err.Error(), "CAPTCHA") && !strings.Contains(err.Error(), "капч") || r.forms.Load() != 0 {
		t.Errorf("%v after %d forms", err, r.forms.Load())
	}
	s := r.standing(reply.ID)
	if !strings.HasSuffix(s.ReplyURL, "/posting.php?mode=reply&t=1&f=1") {
		t.Error(s.ReplyURL)
	}
	r.AddPost(1, gm, s.Parts[0].Text)
	must(t, r.start().Look(t.Context()))
	must(t, r.pass(reply, Posted, 1))
}

func TestNothingGoesOutUnlessSwitchedOnAndOldRepliesAsk(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	r.board.Publish = false
	old, older := r.approve(""), r.approve("")
	must(t, r.pass(old, ByHand, 0))
	r.wait(48 * time.Hour)
	recent := r.approve("")
	r.board.Publish = true
	if err := r.pass(old, Asking, 0); !msg.Is(err, "publish.question") || r.forms.Load() != 0 {
		t.Fatalf("%v after %d forms", err, r.forms.Load())
	}
	must(t, r.answer(old.ID, Skip))
	must(t, r.answer(older.ID, Send))
	must(t, r.pass(recent, Posted, 1))
	must(t, r.pass(older, Posted, 1))
	must(t, r.pass(old, ByHand, 0))
}

func TestAReplyPastedWithoutItsMarkIsNotRepeated(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	reply := r.approve("Мост рухнул в реку, и отряд остался на том берегу.")
	r.AddPost(1, gm, "Ответ будет вечером.")
	pasted := r.AddPost(1, gm, reply.BBCode[:strings.Index(reply.BBCode, "‹key")])
	_ = r.pass(reply, Asking, 0)
	if s := r.standing(reply.ID); s.Text != msg.T("publish.lookalike", "post", pasted, "author", gm) {
		t.Error(s.Text.EN)
	}
	must(t, draft.New(r.store).MarkPosted(t.Context(), reply.ID, strconv.Itoa(pasted), draft.Part{}))
	must(t, r.pass(reply, Posted, 0))
}

func TestThePostingAccountNeedNotBeAGM(t *testing.T) {
	for name, byName := range map[string]bool{"by its name": true, "by another": false} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, localforum.Rules{})
			if r.board.Username = "Писарь"; !byName {
				r.board.Username += " " // the forum knows who is meant, as it would an e-mail address
			}
			r.board.MaxReply = 1500
			reply := r.approve("Пишите так: [бросок]1d6[/бросок]\n\n" + longStory)
			must(t, r.pass(reply, Posted, 3))
			if open := get(r, func(tx *storage.Tx) ([]storage.DraftHead, error) { return tx.Drafts(1, storage.DraftOpen) }); len(open) > 0 {
				t.Errorf("its reply opened a round: %+v", open)
			}
		})
	}
}

func TestAPlayerCannotForgeTheNextPart(t *testing.T) {
	r := newRig(t, localforum.Rules{})
	r.board.MaxReply = 1500
	reply := r.approve(longStory)
	forged := r.standing(reply.ID).Parts[1].Text
	r.onReplies(2, after(func() {
		if r.forms.Load() == 2 {
			r.AddPost(1, "Игрок", forged)
		}
	}))
	must(t, r.pass(reply, Posted, 4))
}
