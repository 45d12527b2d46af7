package web

import (
	"fmt"
	"math"
	"time"

	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/episode"
	"arbiter/storage"
)

// episodeHead is what every page of an episode begins with.
type episodeHead struct {
	episode.Overview
	// Tab is the page's own, in campaign/heads.html.
	Tab string
}

// episodeOf finds the route's episode.
func episodeOf(v *visit, tab string) (episodeHead, error) {
	overview, err := v.desk.Episodes.Overview(v.ctx, v.id())
	v.veil(&overview.Game, &overview.State)
	return episodeHead{overview, tab}, err
}

func (e episodeHead) path(rest string) string { return fmt.Sprintf("/episodes/%d%s", e.ID, rest) }

// Round is the number of the round being played.
func (e episodeHead) Round() int { return e.Play.Rounds + 1 }

// DraftPath leads to the open draft, or to an empty one.
func (e episodeHead) DraftPath() string {
	if e.Draft.ID != 0 {
		return draftPath(e.Draft.ID)
	}
	return e.path("/draft")
}

// Deadline is when the round's time runs out, or the zero time.
func (e episodeHead) Deadline() time.Time { return draft.Deadline(e.Episode, e.Draft) }

// PostURL is where a post is on the forum.
func (e episodeHead) PostURL(id string) string { return forum.PostURL(e.Locate(id)) }

const postsPerPage = 20

type storyView struct {
	episodeHead
	storage.PostPage
	// Found is the post that the address asked for.
	Found string
}

// Before and After are the positions from which the pages on either side are read.
func (view storyView) Before() int64 { return view.Posts[0].Position }
func (view storyView) After() int64  { return view.Posts[len(view.Posts)-1].Position }

var storyPage = newPage[storyView]("episode", inCampaigns, campaignParts)

// showStory shows the latest posts, or those before or after a position, or those from a post on.
func showStory(v *visit) error {
	head, err := episodeOf(v, "story")
	if err != nil {
		return err
	}
	view := storyView{episodeHead: head, Found: v.field("post")}
	switch episodes := v.desk.Episodes; {
	case view.Found != "":
		view.PostPage, err = episodes.PostsFrom(v.ctx, head.ID, view.Found, postsPerPage)
	case v.r.Form.Has("after"):
		view.PostPage, err = episodes.PostsAfter(v.ctx, head.ID, v.position("after", math.MinInt64), postsPerPage)
	default:
		view.PostPage, err = episodes.PostsBefore(v.ctx, head.ID, v.position("before", math.MaxInt64), postsPerPage)
	}
	if err != nil {
		return err
	}
	return storyPage.show(v, view)
}
