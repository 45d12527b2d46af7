package poll

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"testing"
	"time"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/demo/localforum"
	"arbiter/storage"
)

func TestFirstReadAndQuietPolls(t *testing.T) {
	for _, posts := range []int{1, 10, 25, 1200} {
		r := newRig(t, posts)
		if requests := r.expect(News{Added: posts}); requests != (posts+9)/10 {
			t.Errorf("%d posts took %d requests", posts, requests)
		}
		r.inStep()
		if e := r.episode(); !e.ReadWhole || e.Title != "Мост" || e.Engine != "phpbb" || r.counts().Declarations != posts {
			t.Errorf("%+v, %+v", e.Topic, r.counts())
		}
		if requests := r.expect(News{}); requests != 1 {
			t.Errorf("a quiet poll of %d posts took %d requests", posts, requests)
		}
		r.add(12)
		if requests := r.expect(News{Added: 12}); requests > 5 {
			t.Errorf("12 posts after %d took %d requests", posts, requests)
		}
		if requests := r.expect(News{}); requests != 1 {
			t.Errorf("the poll after them took %d requests", requests)
		}
	}
}

func TestAnyPageOfATopicMayBeWatched(t *testing.T) {
	r := newRig(t, 35)
	r.Poller = watching(t, r.url+"/viewtopic.php?p=23")
	r.expect(News{Added: 35})
	r.inStep()
	if got := r.episode().URL; got != r.url+localforum.TopicPath(1) {
		t.Errorf("its address is %s", got)
	}
}

func TestPostsOfTheOpenDraftAreRereadWhereverTheyAre(t *testing.T) {
	r := newRig(t, 95)
	r.expect(News{Added: 95})
	r.openDraft(11, 12, 40, 95)
	r.EditPost(12, "Второй вариант")
	r.EditPost(55, "Этот пост не в черновике")
	if requests := r.expect(News{Edited: 1}); requests != 3 {
		t.Errorf("%d requests", requests)
	}
	r.EditPost(12, "Третий вариант")
	r.DeletePost(3) // post 11 slides to the first page
	r.EditPost(11, "Сдвинут и изменён")
	r.DeletePost(40)
	r.poll(Options{})
	r.inStep()
	if r.stored(11).Version != 2 || r.stored(12).Version != 3 {
		t.Errorf("versions %d and %d", r.stored(11).Version, r.stored(12).Version)
	}
	must(t, r.Store.Read(t.Context(), func(tx *storage.Tx) error {
		body, err := tx.PostBody(r.stored(12).Row, 2)
		if body.PlainText() != "Второй вариант" {
			t.Errorf("the second version is %q", body.PlainText())
		}
		return err
	}))
}

func TestTheLastPageSeenIsGone(t *testing.T) {
	r := newRig(t, 41)
	r.expect(News{Added: 41})
	for _, id := range []int{2, 20, 21} {
		r.DeletePost(id)
	}
	r.add(2)
	r.expect(News{Added: 2, Deleted: 3})
	r.inStep()
	if requests := r.expect(News{}); requests != 1 {
		t.Errorf("the next poll took %d requests", requests)
	}
}

func TestAnOldDeletionIsFoundInFewRequests(t *testing.T) {
	r := newRig(t, 2005)
	r.expect(News{Added: 2005})
	restore := r.DeletePost(317)
	if requests := r.expect(News{Deleted: 1}); requests > 12 {
		t.Errorf("%d requests", requests)
	}
	restore()
	r.expect(News{})
	r.inStep()
	if p := r.stored(317); p.Version != 1 {
		t.Errorf("the restored post is at version %d", p.Version)
	}
}

func TestTheOpeningPostHeadsEveryPage(t *testing.T) {
	r := newRig(t, 35)
	r.RepeatOpening = true
	r.expect(News{Added: 35})
	r.add(9)
	r.expect(News{Added: 9})
	r.DeletePost(1) // now the second heads them
	r.expect(News{Deleted: 1})
	r.inStep()
	if requests := r.expect(News{}); requests != 1 {
		t.Errorf("%d requests", requests)
	}
}

func TestAFailureKeepsWhatWasReadAndDeletesNothing(t *testing.T) {
	for name, c := range map[string]struct {
		fault localforum.Fault
		want  error
	}{
		"not found":      {localforum.Answer(http.StatusNotFound, "<html><body>Not Found</body></html>"), nil},
		"unknown layout": {localforum.Answer(http.StatusOK, "<html><body><p>Скоро вернёмся</p></body></html>"), forum.ErrUnknownLayout},
		"cut off":        {localforum.CutOff, nil},
		"login wall":     {localforum.LoginWall, forum.ErrLoginWall},
		"challenge": {localforum.Answer(http.StatusForbidden,
			`<html><head><title>Just a moment...</title></head><body><form id="challenge-form"></form></body></html>`), forum.ErrChallenge},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, 15)
			r.expect(News{Added: 15})
			r.DeletePost(13)
			r.add(10)
			r.SetFault(c.fault.On("start=20"))
			_, err := r.try(Options{})
			if err == nil || c.want != nil && !errors.Is(err, c.want) || r.episode().Error.IsZero() {
				t.Fatalf("error %v, stored as %v", err, r.episode().Error)
			}
			if got := r.counts(); got.Posts != 21 || got.Deleted != 0 {
				t.Errorf("%+v", got)
			}

			r.SetFault(c.fault)
			if _, err := r.try(Options{Full: true}); err == nil || r.counts().Deleted != 0 {
				t.Errorf("with every page failing: %v, %+v", err, r.counts())
			}

			r.SetFault(nil)
			r.expect(News{Added: 4, Deleted: 1})
			if r.inStep(); !r.episode().Error.IsZero() {
				t.Errorf("the error stays: %v", r.episode().Error)
			}
		})
	}
}

// before changes the forum once, just before it answers an address that contains part.
func (r *rig) before(part string, change func()) {
	var once sync.Once
	r.SetFault(localforum.Fault(func(w http.ResponseWriter, req *http.Request, serve http.Handler) {
		once.Do(change)
		serve.ServeHTTP(w, req)
	}).On(part))
}

func TestAPostThatSlidesOverAPageBreakMidPollIsNotLost(t *testing.T) {
	r := newRig(t, 15)
	r.expect(News{Added: 15})
	r.add(10)
	r.before("start=20", func() { r.DeletePost(2) })
	r.expect(News{Added: 10})
	r.expect(News{Deleted: 1})
	r.inStep()

	r.before("start=10", func() { r.DeletePost(3) })
	if news, _ := r.poll(Options{Full: true}); news != (News{Deleted: 1}) {
		t.Errorf("news %+v", news)
	}
	r.inStep()
}

func TestAStoppedFirstReadResumes(t *testing.T) {
	r := newRig(t, 300)
	ctx, stop := context.WithCancel(t.Context())
	_, err := r.Topic(ctx, 1, Options{OnPage: func(p *forum.Page) bool {
		if p.Number == 12 {
			stop()
		}
		return true
	}})
	if e := r.episode(); err == nil || e.ReadWhole || !e.Error.IsZero() || r.counts().Posts < 120 {
		t.Fatalf("%v, %+v, %+v", err, e.Topic, r.counts())
	}
	r.poll(Options{OnPage: func(p *forum.Page) bool { return p.Number < 20 }})
	if r.episode().ReadWhole || r.counts().Posts != 200 {
		t.Fatalf("put off at %+v", r.counts())
	}
	if requests := r.expect(News{Added: 100}); requests > 12 {
		t.Errorf("%d requests", requests)
	}
	r.inStep()
}

func TestOldPagesAreRereadInTurn(t *testing.T) {
	r := newRig(t, 65)
	hidden := r.DeletePost(31) // as if it awaited approval
	r.expect(News{Added: 64})
	hidden()
	r.DeletePost(44) // so that the last page does not shift
	r.EditPost(5, "Старая правка")
	r.EditPost(58, "Другая")
	for range 4 {
		if _, requests := r.poll(Options{OldPages: 2}); requests > 5 {
			t.Errorf("%d requests", requests)
		}
	}
	r.inStep()
	r.sameWords()
	r.EditPost(5, "И ещё раз")
	for range 4 {
		r.poll(Options{OldPages: 2})
	}
	r.sameWords()
}

// drifting dates every post anew, as "5 minutes ago" does.
type drifting struct{ ingest.Reader }

func (d drifting) Read(ctx context.Context, address string) (*forum.Page, error) {
	page, err := d.Reader.Read(ctx, address)
	for i := range page.Posts {
		page.Posts[i].Time = page.Posts[i].Time.Add(time.Hour)
	}
	return page, err
}

func TestAPostsTimeNeverMoves(t *testing.T) {
	r := newRig(t, 2)
	r.expect(News{Added: 2})
	was := r.stored(2).Time
	r.Reader = drifting{r.Reader}
	r.expect(News{})
	r.EditPost(2, "Правка")
	if r.expect(News{Edited: 1}); !r.stored(2).Time.Equal(was) {
		t.Errorf("moved from %v to %v", was, r.stored(2).Time)
	}
}

// bare tells no more than a custom board with unknown addresses does.
type bare struct{ ingest.Reader }

func (b bare) Read(ctx context.Context, address string) (*forum.Page, error) {
	p, err := b.Reader.Read(ctx, address)
	if p == nil {
		return nil, err
	}
	return &forum.Page{Number: 1, Count: 1, URL: address, Prev: p.Prev, Next: p.Next, Posts: p.Posts}, nil
}

func TestABoardThatOnlyLinksItsPages(t *testing.T) {
	r := newRig(t, 41)
	r.Poller = watching(t, r.url+localforum.TopicPath(1)+"&start=20")
	r.Reader = bare{r.Reader}
	r.expect(News{Added: 41})
	if requests := r.expect(News{}); requests != 1 {
		t.Errorf("%d requests", requests)
	}
	r.DeletePost(4)
	r.DeletePost(5)
	r.add(1)
	r.expect(News{Added: 1})
	r.poll(Options{OldPages: 2}) // with no page numbers, only rereading finds old deletions
	r.inStep()
}
