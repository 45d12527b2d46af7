package archive

import (
	"cmp"
	"math"
	"slices"
	"time"

	"arbiter/adjudicate"
	"arbiter/internal/desk/byline"
	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// A chapter ends with its round, or at this length.
const (
	chapterPosts = 50
	chapterBytes = 200 << 10
	// In an episode of more than manyRounds, a chapter takes rounds until it has fewPosts.
	manyRounds = 100
	fewPosts   = 30
)

// volume is one episode on its way into a book. It holds only a summary of each post and ruling.
type volume struct {
	*source
	zone *time.Location
	// rulings are by the id of the post beside which they stand.
	rulings map[string][]ruled
	// replies are by post id. loose are those that the topic does not show, by position.
	replies map[string]*reply
	loose   []*reply
	rounds  int
	dice    render.DiceSummary
	// involved holds the actors that the episode's rounds name.
	involved map[string]bool

	voices   *byline.Voices
	speakers []*byline.Voice
	// talk holds the chapters of each talk topic, by its key.
	talk map[string][]stretch
	// illustrated holds the positions of the posts with pictures.
	illustrated []int64
}

type ruled struct {
	source, actor string
	kind          game.TagKind
	private       bool
	brief         *render.Brief
}

// reply is a draft's place in the book.
type reply struct {
	storage.DraftHead
	round int
	// lastPart is the post that ends it. One with no post follows the position after, and has its markdown.
	lastPart string
	after    int64
	markdown string
	// hasExtras is set if it has a map or private rulings, for which the book reads the draft again.
	hasExtras bool
	briefs    []*render.Brief
}

func newVolume(s *source, zone *time.Location) (*volume, error) {
	v := &volume{
		source: s, zone: zone, rulings: map[string][]ruled{}, replies: map[string]*reply{},
		involved: map[string]bool{}, voices: byline.In(s.tx, s.campaign, s.episode, s.state().Cast), talk: map[string][]stretch{},
	}
	err := s.eachDraft(func(d storage.DraftRecord) error {
		placed := v.place(d)
		if d.Stands() {
			v.rounds++
			v.count(d, placed)
		}
		return nil
	})
	slices.SortStableFunc(v.loose, func(a, b *reply) int { return cmp.Compare(a.after, b.after) })
	return v, err
}

func (v *volume) place(d storage.DraftRecord) *reply {
	verdict := d.Reply.Verdict
	r := &reply{DraftHead: d.DraftHead, round: d.Reply.Round, after: roundEnd(d),
		hasExtras: verdict.Battle != nil || slices.ContainsFunc(verdict.Rulings, func(r game.Ruling) bool { return r.Private })}
	for _, part := range d.Posts {
		v.replies[part.Post], r.lastPart = r, part.Post
	}
	if r.lastPart == "" && d.Markdown != "" {
		r.markdown = d.Markdown
		if r.after == 0 || d.Status == storage.DraftOpen {
			r.after = math.MaxInt64
		}
		v.loose = append(v.loose, r)
	}
	return r
}

func (v *volume) count(d storage.DraftRecord, placed *reply) {
	verdict := d.Reply.Verdict
	for _, e := range d.Reply.Effects() {
		v.involved[e.Actor] = v.involved[e.Actor] || !e.Quiet
	}
	if verdict.Battle != nil {
		for _, unit := range verdict.Battle.Units {
			v.involved[unit.Name] = true
		}
	}
	v.dice.Add(verdict, v.lang())
	for _, r := range verdict.Rulings {
		who := r.Who().In(v.lang())
		v.involved[who], v.involved[r.Target] = true, true
		if r.Post == "" && d.ByHand && len(d.Posts) > 0 {
			r.Post = d.Posts[0].Post // the GM's own post does not print it
		}
		if r.Post != "" && !r.Quiet {
			brief := render.NewBrief(r, v.lang())
			v.rulings[r.Post], placed.briefs = append(v.rulings[r.Post], ruled{
				r.Source, who, r.Kind, r.Private, &brief,
			}), append(placed.briefs, &brief)
		}
	}
}

// stretch is a run of posts that will become a chapter.
type stretch struct {
	from, to              int64
	posts, bytes          int
	first, last           time.Time
	firstRound, lastRound int
	// continuedIn names the story topic that it opens, if that is not the first.
	continuedIn string
}

func (s *stretch) isFull() bool { return s.posts >= chapterPosts || s.bytes >= chapterBytes }

func (s *stretch) add(p storage.PostOutline) {
	s.posts, s.bytes = s.posts+1, s.bytes+p.Size
	if !p.Time.IsZero() {
		s.first, s.last = cmp.Or(s.first, p.Time), p.Time
	}
}

// shows leaves the dice topics and the talk out of the story alone.
func (v *volume) shows(role storage.Role) bool {
	return role == storage.Story || role != storage.Aside && v.edition != Story
}

func (v *volume) plan() (chapters []stretch, whole stretch, err error) {
	ends := map[int64]*reply{}
	for _, r := range v.loose {
		if r.Stands() {
			ends[r.after] = r
		}
	}
	now, begun := stretch{from: math.MinInt64}, map[string]bool{"": true}
	endAt := func(position int64) {
		now.to = position
		chapters, now = append(chapters, now), stretch{from: position + 1}
	}
	err = v.tx.EachPostOutline(v.episode.ID, func(p storage.PostOutline) error {
		if topic := v.episode.TopicOf(p.ID); v.shows(topic.Role) && (!p.Deleted || v.edition == GM) {
			if p.Pictures {
				v.illustrated = append(v.illustrated, p.Position)
			}
			if topic.Role == storage.Talk {
				v.addTalk(topic, p)
				return nil
			}
			if topic.Role == storage.Story && !begun[topic.Key] {
				if now.posts > 0 {
					endAt(p.Position - 1)
				}
				now.continuedIn, begun[topic.Key] = topic.Name(), true
			}
			now.add(p)
			whole.add(p)
			if err := v.meet(p); err != nil {
				return err
			}
		}
		ended := ends[p.Position]
		if r := v.replies[p.ID]; r != nil && r.lastPart == p.ID && r.Stands() {
			ended = r
		}
		if ended != nil {
			now.firstRound, now.lastRound = cmp.Or(now.firstRound, ended.round), ended.round
		}
		worthAChapter := now.posts > 0 && (v.rounds <= manyRounds || now.posts >= fewPosts)
		if now.isFull() || ended != nil && worthAChapter {
			endAt(p.Position)
		}
		return nil
	})
	if now.posts > 0 || len(chapters) == 0 && len(v.loose) > 0 {
		chapters = append(chapters, now)
	}
	if len(chapters) > 0 {
		chapters[len(chapters)-1].to = math.MaxInt64
	}
	return chapters, whole, err
}

func (v *volume) bind(rules *adjudicate.Rulebook) (render.Episode, error) {
	chapters, whole, err := v.plan()
	e := render.Episode{Title: v.episode.Name(), URL: v.episode.URL, Notes: v.about(whole), Cast: v.cast()}
	for _, c := range chapters {
		e.Chapters = append(e.Chapters, render.Chapter{Note: v.note(c), Posts: func(visit func(render.BookPost) error) error {
			return v.chapter(c.from, c.to, visit)
		}})
	}
	if v.edition == Story {
		return e, err
	}
	e.Appendix = v.appendix()
	field := rules.Field(v.whole)
	if v.edition != GM {
		field = field.SeenBy(game.Everyone)
	}
	e.Final, e.Dice = v.sheets(rules), v.dice
	if v.episode.Play.Map != nil || slices.ContainsFunc(field.Units, func(u game.UnitResult) bool { return v.involved[u.Name] }) {
		e.Field = field
	}
	if !v.episode.Closed.IsZero() {
		e.Dice.Keys = &game.Reveal{Private: draft.PrivateKey(v.episode), Keys: map[int]dice.Key{}}
		if keys := draft.SpentKeys(v.episode); len(keys) > 0 {
			e.Dice.Keys.Keys[len(keys)] = keys[len(keys)-1]
		}
	}
	return e, err
}

func (v *volume) about(whole stretch) []string {
	facts := []msg.Text{msg.T("archive.posts", "n", whole.posts), msg.Raw(v.days(whole)), msg.T("archive.closed")}
	if v.episode.Closed.IsZero() {
		facts[2] = msg.T("archive.open")
	}
	notes := []string{v.episode.Settings.StoryDate, v.joined(facts...)}
	if !v.episode.ReadWhole {
		notes = append(notes, msg.T("archive.unread").In(v.lang()))
	}
	return slices.DeleteFunc(notes, func(note string) bool { return note == "" })
}

func (v *volume) note(c stretch) string {
	var topic, rounds msg.Text
	if c.continuedIn != "" {
		topic = msg.T("archive.continued-in", "title", c.continuedIn)
	}
	switch {
	case c.firstRound == 0 || v.edition == Story:
	case c.firstRound == c.lastRound:
		rounds = msg.T("archive.round", "n", c.firstRound)
	default:
		rounds = msg.T("archive.rounds", "first", c.firstRound, "last", c.lastRound)
	}
	return v.joined(topic, rounds, msg.Raw(v.days(c)))
}

func (v *volume) joined(texts ...msg.Text) string {
	return msg.Join(slices.DeleteFunc(texts, msg.Text.IsZero), " · ").In(v.lang())
}

func (v *volume) days(s stretch) string {
	if s.first.IsZero() {
		return ""
	}
	first, last := render.Day(s.first.In(v.zone), v.lang()), render.Day(s.last.In(v.zone), v.lang())
	if first == last {
		return first
	}
	return first + " – " + last
}
