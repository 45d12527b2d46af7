package web

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"arbiter/adjudicate"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/desk/review"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// target addresses the forms of a draft, or of one action in it.
type target struct {
	// Path is the draft's page.
	Path    string
	Version int
	// Read is the version up to which the GM has read the draft, and Unread names the parts that have changed since.
	Read   int
	Unread map[string]bool
	// Open is set while the draft can be changed.
	Open   bool
	source string
}

// To is where a form sends a change, with the version that the GM sees and any pairs of a name and a value.
func (t target) To(change string, more ...string) string {
	query := url.Values{"version": {strconv.Itoa(t.Version)}}
	if t.Read != t.Version {
		query.Set(readField, strconv.Itoa(t.Read))
	}
	if t.source != "" {
		query.Set("source", t.source)
	}
	for pair := range slices.Chunk(more, 2) {
		query.Set(pair[0], pair[1])
	}
	return t.Path + "/" + change + "?" + query.Encode()
}

// With is the draft's page, as far as it is read, with one of its forms out, and any pairs of a name and a value.
func (t target) With(form, value string, more ...string) string {
	query := url.Values{readField: {strconv.Itoa(t.Read)}}
	if form != "" {
		query.Set(form, value)
	}
	for pair := range slices.Chunk(more, 2) {
		query.Set(pair[0], pair[1])
	}
	return (&url.URL{Path: t.Path, RawQuery: query.Encode(), Fragment: form}).String()
}

func (t target) on(source string) target {
	t.source = source
	return t
}

// roundView is what the pages of an open draft and of a decided one share. It holds no seed.
type roundView struct {
	target
	Head     storage.DraftHead
	Title    string
	TopicURL string
	Campaign storage.Campaign
	Round    int
	Markdown string
	Engine   string
	Steps    []stepView
	// Rest are the rulings of no action, such as the end of the turn, and Problems those of none.
	Rest       []actionView
	Problems   []game.Problem
	Battle     *battleView
	Amendments []game.Amendment
}

// reviewView is an open draft.
type reviewView struct {
	roundView
	draft.Context
	Review  reviewFacts
	Notices []noticeView
	Docket  moderate.Docket
	Pending []pendingView
	NPCs    npcsView
	Order   orderView
	// Declare and Amend are set while their forms are out.
	Declare *declareView
	Amend   *amendView
	// Unlooked is set if approval has just failed to read the topic.
	Unlooked bool
}

var reviewPage = newPage[reviewView]("review", inQueue, "review/*.html")

// reviewer builds the views of one draft.
type reviewer struct {
	review.Page
	v     *visit
	at    target
	rules adjudicate.Description
	after game.State
}

// byEpisode reports whether the route names a draft by its {episode}, in place of its {id}.
func (v *visit) byEpisode() bool { return v.r.PathValue("episode") != "" }

// openDraftPath leads to an episode's open draft, or to an empty one.
func openDraftPath(episode int64) string { return fmt.Sprintf("/episodes/%d/draft", episode) }

func pathOf(d storage.Draft) string {
	if d.ID == 0 {
		return openDraftPath(d.Episode)
	}
	return draftPath(d.ID)
}

func reviewOf(v *visit) (page review.Page, err error) {
	if v.byEpisode() {
		page, err = v.desk.Reviews.Episode(v.ctx, v.about.episode)
	} else {
		page, err = v.desk.Reviews.Draft(v.ctx, v.id())
	}
	v.veil(&page.Campaign, &page.State)
	return page, err
}

func showDraft(v *visit) error {
	page, err := reviewOf(v)
	if err != nil {
		return err
	}
	if page.ID == 0 && !page.Episode.Closed.IsZero() {
		return msg.Err("draft.closed", "episode", page.Episode.ID)
	}
	r := reviewer{Page: page, v: v, rules: page.Book.Describe(), after: page.After(),
		at: target{Path: pathOf(page.Draft), Version: page.Version, Open: page.Status == storage.DraftOpen}}
	if r.at.Read = readUpTo(v, page.Draft); !r.at.Open {
		return r.showDecided()
	}
	r.at.Unread = draft.ChangedSince(page.Draft, r.at.Read)
	view := reviewView{
		Context: r.Context, Docket: r.Docket, Review: r.facts(), Notices: r.notices(), Declare: r.declare(""),
		Unlooked: msg.Is(v.refusal, "review.not-looked"), Pending: r.pending(), NPCs: r.npcs(), Order: r.order(),
	}
	if view.Amend, err = amendForm(r); err != nil {
		return err
	}
	if view.roundView, err = r.round(); err != nil {
		return err
	}
	return reviewPage.show(v, view)
}

func (r reviewer) round() (view roundView, err error) {
	view = roundView{
		target: r.at, Head: r.DraftHead, Title: r.Episode.Name(), TopicURL: r.Episode.Latest().URL, Campaign: r.Campaign,
		Round: cmp.Or(r.Reply.Round, r.Episode.Play.Rounds+1), Markdown: r.Markdown, Engine: r.Episode.Engine,
		Problems: r.Rest.Problems, Amendments: r.Reply.Amendments,
	}
	for _, step := range r.Steps {
		view.Steps = append(view.Steps, r.step(step))
	}
	for _, ruling := range r.Rest.Rulings {
		action := r.action(draft.Action{Ruling: &ruling})
		saysSomething := len(ruling.Result)+len(ruling.Rolls)+len(action.Effects) > 0
		if saysSomething && !ruling.Quiet {
			view.Rest = append(view.Rest, action)
		}
	}
	view.Battle, err = r.battle()
	return view, err
}

func (r reviewer) postURL(id string) string {
	return forum.PostURL(r.Episode.Locate(id))
}

func (r reviewer) stillPending(choice game.Choice) bool {
	return slices.ContainsFunc(r.after.Choices, func(c game.Choice) bool { return c.ID == choice.ID })
}

func draftPath(id int64) string { return "/drafts/" + strconv.FormatInt(id, 10) }
