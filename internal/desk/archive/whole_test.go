package archive_test

import (
	"database/sql"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"arbiter/internal/desk/archive"
	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/search"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/storage"
)

// staysBehind lists the stored fields that an archive does not carry, each with the reason.
var staysBehind = map[string]string{
	"Episode.Seed":    "it gives every key away",
	"Rules.Path":      "it names a file of this machine",
	"Topic.Error":     "the next poll tells",
	"Bookmark.Stamp":  "it is a section's",
	"Bookmark.Reread": "it times this machine's polls",
	"Bookmark.Fresh":  "it times this machine's polls",
	"Draft.Parts":     "they only mark changes for a page that is open",
	"Post.Row":        "it is the database's own",
	"Post.stems":      "they are made from the body",
}

// goWhole are the types that the archive embeds, so that a new field of theirs needs no code.
var goWhole = strings.Fields(`CampaignSettings EpisodeSettings EarlierMap LeftEntry TopicStart Slot Work Sending Outlet ModerationDetail`)

// storedEpisode is all that the database holds of one.
type storedEpisode struct {
	Campaign   storage.Campaign
	Episode    storage.Episode
	Bookmarks  []storage.Bookmark
	Posts      []storage.PostRecord
	Earlier    []storage.PostVersion
	Drafts     []storage.DraftRecord
	Ledger     []storage.LedgerEntry
	Standing   storage.Standing
	Moderation []storage.Moderation
	Words      []storage.EarlierWords
	Accounts   []storage.Account
	Outlet     storage.Outlet
}

func (s shelf) stored() storedEpisode {
	return get(s, func(tx *storage.Tx) (all storedEpisode, err error) {
		check := func() { must(s.t, err) }
		all.Episode, err = tx.Episode(1)
		check()
		all.Campaign, err = tx.Campaign(1)
		check()
		for _, topic := range append(all.Episode.More, all.Episode.First()) {
			bookmark, err := tx.TopicBookmark(topic)
			must(s.t, err)
			all.Bookmarks = append(all.Bookmarks, bookmark)
		}
		must(s.t, tx.EachPostRecord(1, 0, 1<<62, func(p storage.PostRecord) error {
			earlier, err := tx.EarlierVersions(p.Post)
			all.Posts, all.Earlier = append(all.Posts, p), append(all.Earlier, earlier...)
			return err
		}))
		must(s.t, tx.EachDraftRecord(1, func(d storage.DraftRecord) error {
			if d.Status == storage.DraftOpen {
				d.Work.Kept = draft.KeptRolls(d.Draft) // its key stays behind
			}
			all.Drafts = append(all.Drafts, d)
			return nil
		}))
		all.Ledger, err = tx.Ledger(1)
		check()
		all.Standing, err = tx.Standing(1)
		check()
		all.Moderation, err = tx.ModerationLog(1)
		check()
		all.Words, err = tx.EarlierWords(1, -1)
		check()
		all.Accounts, err = tx.Accounts(all.Episode.Board)
		check()
		all.Outlet, err = tx.Outlet(all.Episode.Board)

		// An import has the keys in place of the seed, and an open episode goes on with new ones.
		e := &all.Episode
		e.Play.Inherited.Keys, e.Play.Inherited.Private = draft.SpentKeys(*e), draft.PrivateKey(*e)
		if e.Closed.IsZero() {
			e.Play.Spent, e.Play.Inherited = 0, storage.Inherited{}
		}
		return all, err
	})
}

// noteFields records, for each field of a stored type that the value reaches, whether it is ever set.
func noteFields(v reflect.Value, isSet map[string]bool) {
	switch t := v.Type(); {
	case t.Kind() == reflect.Pointer && !v.IsNil():
		noteFields(v.Elem(), isSet)
	case t.Kind() == reflect.Slice:
		for i := range v.Len() {
			noteFields(v.Index(i), isSet)
		}
	case t.Kind() != reflect.Struct || slices.Contains(goWhole, t.Name()):
	case t.PkgPath() == "arbiter/storage" || t == reflect.TypeFor[post.Post]() || t == reflect.TypeFor[storedEpisode]():
		for i := range t.NumField() {
			name := t.Field(i).Name
			isSet[t.Name()+"."+name] = isSet[t.Name()+"."+name] || !v.Field(i).IsZero()
			noteFields(v.Field(i), isSet)
		}
	}
}

// fillRareFields stores what it would take a long game to come by.
func (g table) fillRareFields(tx *storage.Tx) error {
	e, err := tx.Episode(1)
	must(g.t, err)
	e.Settings.StoryDate, e.Zone = "12 мая", "UTC+05:00"
	e.Play.Declared, e.Play.Withdrawn = 2, map[string][]string{"Мирра": {"g1"}}
	e.Play.Left = map[string]storage.LeftEntry{"p90.1": {Round: 2}}
	e.Play.Map = &game.Map{Ground: game.Ground{Width: 4, Height: 4}}
	e.Play.EarlierMap = &storage.EarlierMap{Drawing: game.Drawing{Width: 3, Height: 3}, Rounds: 1}
	bookmark, err := tx.Bookmark(1)
	must(g.t, err)
	bookmark.Locked, bookmark.SectionURL = true, g.url+"/section"
	must(g.t, tx.SaveReading(e.First(), bookmark))
	must(g.t, tx.SaveEpisodeSettings(1, e.Settings))
	must(g.t, tx.SavePlay(e))
	removed := storage.EpisodeTopic{Episode: 1, Key: "77", URL: g.url + "/old", Role: storage.Talk, Added: tx.Now, Removed: tx.Now}
	removed.Start.From = 5
	must(g.t, tx.PutTopic(removed))
	must(g.t, tx.SaveReading(removed, storage.Bookmark{Cursor: []byte("{}")}))

	c, err := tx.Campaign(1)
	must(g.t, err)
	c.RemovedSheets.Actors = []game.Actor{{ID: "gone", Name: "Ушедший", Kind: game.NPC}}
	c.Rules = storage.Rules{Name: "house.toml", Text: `extends = "percent"`, Options: map[string]string{"roll": "high"}}
	must(g.t, tx.SaveCampaign(&c))

	long := storage.PostRecord{Seen: tx.Now, Dirty: true, Post: storage.Post{Episode: 1, Position: 1}}
	long.ID, long.TooLong, long.Edited, long.Hash = "900", true, true, post.Hash(long.Body)
	must(g.t, tx.RestorePost(&long, nil))
	byHand := storage.DraftHead{Episode: 1, Status: storage.DraftRejected, Mark: "byhand00", ByHand: true, DecidedBy: "Смотритель"}
	must(g.t, tx.SaveDraft(&storage.Draft{DraftHead: byHand}))
	open, err := tx.OpenDraft(1)
	must(g.t, err)
	open.Work.Posts[0].Current.Deleted = true
	must(g.t, tx.SaveDraft(&open))
	must(g.t, tx.AddEarlierWords(storage.EarlierWords{Episode: 1, Round: 1, Field: "opening", Text: "Было иначе.", Time: tx.Now}))
	must(g.t, tx.SaveOutlet(e.Board, storage.Outlet{Since: tx.Now, Accounts: []string{"Бот"}}))
	gift := game.Effect{Kind: game.ItemEffect, Actor: "Мирра", Key: "фонарь", Delta: 1}
	must(g.t, tx.Append(storage.LedgerEntry{Episode: 1, Kind: storage.Adjustment, Effects: []game.Effect{gift}, GM: "Смотритель"}))
	sent := storage.Attempt{Part: 1, Stage: storage.InFlight, Sent: tx.Now}
	return tx.SaveSending(3, storage.Sending{Parts: []string{"ушло"}, Left: true, Attempt: sent})
}

// A field that is added to a stored type fails here until the game below sets it, and then until the archive carries it.
func TestImportLosesNothing(t *testing.T) {
	g := playedTable(t)
	_, err := g.Drafts.Undo(t.Context(), draft.Seen{ID: g.approve(1, game.Narration{Opening: "Поспешил."}).ID})
	must(t, err)
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true}))
	must(t, g.Drafts.Reopen(t.Context(), 1, "Смотритель", false))
	rolls := g.forum.AddTopic("Кубы")
	g.forum.AddPost(rolls, "Сойка", "[бросок]1d4[/бросок]")
	g.addTopic(1, rolls, storage.Dice)
	must(t, g.Store.Write(t.Context(), g.fillRareFields))

	isSet := map[string]bool{}
	leftOut := cmp.FilterPath(func(p cmp.Path) bool {
		field, isField := p.Last().(cmp.StructField)
		return isField && staysBehind[p.Index(-2).Type().Name()+"."+field.Name()] != ""
	}, cmp.Ignore())
	compare := func(what string) shelf {
		copied := roundTrip(t, g.shelf, archive.Request{Campaign: 1})
		noteFields(reflect.ValueOf(g.stored()), isSet)
		if diff := cmp.Diff(g.stored(), copied.stored(), leftOut, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("%s differs after an import:\n%s", what, diff)
		}
		return copied
	}
	compare("an open episode")
	carries, err := g.Drafts.Carries(t.Context(), 1)
	must(t, err)
	must(t, g.Drafts.Close(t.Context(), 1, draft.Closing{DropDraft: true, Carry: []string{carries[0].ID}}))
	copied := compare("a closed episode")

	for field, set := range isSet {
		if !set && staysBehind[field] == "" {
			t.Errorf("this game never sets %s, so nothing shows that an archive carries it", field)
		}
	}
	if hits, err := copied.Search.Find(t.Context(), search.Request{Words: "стартером"}); err != nil || len(hits) != 1 {
		t.Errorf("search found %d posts: %v", len(hits), err)
	}
	must(t, copied.Drafts.Reopen(t.Context(), 1, "Смотритель", true))
	if items := copied.stored().Campaign.Sheets.Actor("Мирра").Items; len(items) > 0 {
		t.Errorf("reopening left %v on the sheet", items)
	}
}

func TestEveryTableIsArchivedOrStaysBehind(t *testing.T) {
	archived := strings.Fields(`campaigns episodes topics bookmarks posts post_versions post_words slots drafts reply_posts sendings
		ledger standings moderation earlier_words accounts outlets boards`)
	ofThisDesk := strings.Fields(`sections section_topics logins sessions shares webhook revisions outlines earlier_rules`)
	db, err := sql.Open("sqlite", emptyShelf(t).Store.Path())
	must(t, err)
	defer func() { must(t, db.Close()) }()
	var tables string
	must(t, db.QueryRowContext(t.Context(), `SELECT group_concat(name, ' ' ORDER BY name) FROM pragma_table_list
		WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%'`).Scan(&tables))
	same(t, "the list of tables", slices.Sorted(slices.Values(append(archived, ofThisDesk...))), strings.Fields(tables))
}
