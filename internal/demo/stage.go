package demo

import (
	"context"
	"errors"
	"strings"

	"arbiter/internal/castfile"
	"arbiter/internal/demo/localforum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/pass"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

func (d *Demo) stage(ctx context.Context, lang msg.Lang) error {
	episodes, err := loadStory(lang)
	if err != nil {
		return err
	}
	for _, e := range episodes {
		if err := d.play(ctx, e, lang); err != nil {
			return err
		}
	}
	return d.sync(ctx)
}

// play does what the episode's GM and players would have done.
func (d *Demo) play(ctx context.Context, e episode, lang msg.Lang) error {
	cast, err := castfile.Parse(e.file, []byte(e.Cast))
	if err != nil {
		return err
	}
	topic, opening := d.Forum.AddTopic(e.Title), e.Posts[0]
	first := d.Forum.AddPost(topic, opening.Author, strings.TrimSpace(opening.Text))
	watched, err := d.Desk.Watch.Add(ctx, watch.Request{URL: d.URL + localforum.TopicPath(topic),
		Campaign: e.Campaign, Rules: storage.Rules{Name: e.Rules}, Cast: cast, GMs: []string{opening.Author}})
	if err != nil {
		return err
	}
	d.Forum.EditPost(first, strings.TrimSpace(opening.Text)+"\n\n[size=85]"+
		render.Commitment(draft.Commitment(watched.Episode), lang)+"[/size]")

	for _, p := range e.Posts[1:] {
		text := strings.TrimSpace(p.Text)
		if p.Answers {
			if text, err = d.answer(ctx, watched.Episode.ID, p.Author, text); err != nil {
				return err
			}
		}
		d.Forum.AddPost(topic, p.Author, text)
	}
	return nil
}

// answer approves the round so far, and returns the reply to post.
func (d *Demo) answer(ctx context.Context, episode int64, gm, narration string) (string, error) {
	if err := d.sync(ctx); err != nil {
		return "", err
	}
	open, err := d.Desk.Drafts.EditEpisode(ctx, episode, draft.Narrate(draft.AnyStory, func(n *game.Narration) { n.Opening = narration }))
	if err != nil {
		return "", err
	}
	approved, err := d.Desk.Drafts.Approve(ctx, draft.Seen{ID: open.ID, GM: gm}, false)
	return approved.BBCode, err
}

func (d *Demo) sync(ctx context.Context) error {
	synced, err := d.Desk.Pass.Sync(ctx, pass.Options{})
	for _, s := range synced {
		err = errors.Join(err, s.Err)
	}
	return err
}
