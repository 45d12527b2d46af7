package archive

import (
	"cmp"
	"crypto/rand"
	"errors"
	"slices"
	"strconv"

	"arbiter/internal/desk/draft"
	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// Imported is what an import added.
type Imported struct {
	Campaign storage.Campaign
	// Joined is set if the campaign was there already, and has kept its own sheets and settings.
	Joined   bool
	Episodes []storage.Episode
	// Boards are the settings that came with the episodes, for boards that had none.
	Boards []storage.Board
}

// Import adds the archive to the database. The caller's transaction makes that all or nothing.
func (f *File) Import(tx *storage.Tx, drafts *draft.Service) (result Imported, err error) {
	var c campaignJSON
	if err := f.value(f.top, "campaign", &c); err != nil {
		return result, err
	}
	rules := storage.Rules{Name: c.Rules.Name, Text: c.Rules.Text, Options: c.Rules.Options}
	if _, err := drafts.Rulebook(rules); err != nil {
		return result, f.damaged(msg.Raw("campaign.rules"), err)
	}
	result.Campaign, err = tx.CampaignNamed(c.Name)
	switch result.Joined = err == nil; {
	case errors.Is(err, storage.ErrNotFound):
		result.Campaign = storage.Campaign{
			Name: c.Name, Rules: rules, Settings: c.Settings, Sheets: c.Sheets, RemovedSheets: c.RemovedSheets, Created: c.Created,
		}
		err = tx.SaveCampaign(&result.Campaign)
	case err == nil && result.Campaign.Rules.Name != rules.Name:
		err = msg.Err("archive.other-rules", "campaign", result.Campaign.Name, "rules", result.Campaign.Rules.Name, "archived", rules.Name)
	}
	// A post of a shared dice topic names the episode that rules it, so every episode gets its id first.
	var restorers []*restorer
	ids := map[string]int64{}
	for i := 0; i < len(f.episodes) && err == nil; i++ {
		r := &restorer{
			File: f, tx: tx, in: f.episodes[i], sheets: result.Campaign.Sheets, episodeIDs: ids,
			rows: map[string]int64{}, versions: map[string]int{},
		}
		restorers, err = append(restorers, r), r.add(result.Campaign.ID)
	}
	for i := 0; i < len(restorers) && err == nil; i++ {
		err = restorers[i].restore(&result)
	}
	return result, err
}

// restorer imports one episode.
type restorer struct {
	*File
	tx      *storage.Tx
	in      members
	sheets  game.Cast
	head    episodeJSON
	episode storage.Episode
	// episodeIDs gives the archive's episodes their ids in the database.
	episodeIDs map[string]int64
	// rows and versions are by post id, and drafts holds ids in the order of their numbers.
	rows     map[string]int64
	versions map[string]int
	drafts   []int64
	// lastRound is the latest key that the old seed was used for, spent or not.
	lastRound int
	private   []dice.Roll
	hasOpen   bool
}

func (r *restorer) restore(result *Imported) error {
	for _, step := range []func() error{r.posts, r.replies, r.play, r.ledger, r.moderation, r.earlierWords, r.board} {
		if err := step(); err != nil {
			return err
		}
	}
	result.Episodes = append(result.Episodes, r.episode)
	saved, err := boardOf(r.tx, r.head.URL)
	if b := r.head.Reading.Board; b != nil && saved == nil && err == nil {
		b.Username, b.Publish = "", false
		result.Boards, err = append(result.Boards, *b), r.tx.SaveBoard(*b)
	}
	return err
}

// add stores the imported episode, under its old id if that is free.
func (r *restorer) add(campaign int64) error {
	head := &r.head
	if err := r.value(r.in, "episode", head); err != nil {
		return err
	}
	if err := checkFree(r.tx, head.URL, storage.Story); err != nil {
		return err
	}
	r.episode = storage.Episode{
		ID: head.ID, Campaign: campaign, URL: head.URL, Created: head.Created, Settings: head.Settings, Closed: head.Closed,
		Topic: head.Reading.topic(head.Title, head.Board, head.Engine),
	}
	r.episode.Seed = []byte(rand.Text() + rand.Text()) // the bin may hold the old one, but the archive's keys are not numbered by it
	if err := r.tx.AddEpisode(&r.episode); err != nil {
		return err
	}
	r.episodeIDs[strconv.FormatInt(head.ID, 10)] = r.episode.ID
	return r.addTopics()
}

func (r *restorer) replies() error {
	return eachRecord(r.File, r.in, "drafts", func(d draftJSON) error {
		open := d.Status == storage.DraftOpen
		unknown := func(p storage.RoundPost) bool { return max(p.Accepted.Version, p.Current.Version) > r.versions[p.ID] }
		if d.Number != len(r.drafts)+1 || open && (r.hasOpen || !r.head.Closed.IsZero()) || slices.ContainsFunc(d.Work.Posts, unknown) {
			return errWrong
		}
		r.hasOpen = r.hasOpen || open
		r.noteDice(d)
		stored := storage.Draft{Work: d.Work, Story: d.Story, Reply: d.Reply,
			Markdown: d.Markdown, BBCode: d.BBCode, DraftHead: storage.DraftHead{
				Episode: r.episode.ID, Status: d.Status, Version: d.Version, StoryVersion: d.StoryVersion, Mark: d.Mark,
				Opened: d.Opened, Decided: d.Decided, DecidedBy: d.DecidedBy, ByHand: d.ByHand, Undone: d.Undone}}
		if err := r.tx.SaveDraft(&stored); err != nil {
			return err
		}
		r.drafts = append(r.drafts, stored.ID)
		for _, part := range d.Posts {
			if r.rows[part.Post] == 0 {
				return errWrong
			}
			if err := r.tx.SaveReplyPost(stored.ID, part.Part, r.rows[part.Post]); err != nil {
				return err
			}
		}
		// The players' edition does not say whether a reply has left already.
		d.Sending.ByHand = d.Sending.ByHand || r.Edition != GM
		return r.tx.SaveSending(stored.ID, d.Sending)
	})
}

func (r *restorer) noteDice(d draftJSON) {
	if proof := d.Reply.Proof; proof != nil {
		r.lastRound = max(r.lastRound, proof.Round)
	}
	for _, roll := range slices.Concat(d.Reply.Verdict.Rolls(), d.Work.Kept) {
		r.lastRound = max(r.lastRound, roll.Round)
		if roll.Private && roll.By == dice.ByArbiter {
			r.private = append(r.private, roll)
		}
	}
}

func (r *restorer) ledger() error {
	return eachRecord(r.File, r.in, "ledger", func(e entryJSON) error {
		entry := storage.LedgerEntry{Episode: r.episode.ID, Kind: e.Kind, Effects: e.Effects, Time: e.Time, GM: e.GM}
		if e.Draft < 0 || e.Draft > len(r.drafts) || (e.Draft == 0) != (e.Kind == storage.Adjustment) {
			return errWrong
		} else if e.Draft > 0 {
			entry.Draft = r.drafts[e.Draft-1]
		}
		return r.tx.Append(entry)
	})
}

func (r *restorer) moderation() error {
	ids := []int64{0}
	return eachRecord(r.File, r.in, "moderation", func(m measureJSON) error {
		if m.Revokes < 0 || m.Revokes >= int64(len(ids)) {
			return errWrong
		}
		m.Revokes = ids[m.Revokes]
		entry := storage.Moderation{Episode: r.episode.ID, Time: m.Time, GM: m.GM, Measure: m.Measure, Player: m.Player,
			Account: m.Account, Position: m.Position, ModerationDetail: m.ModerationDetail}
		err := r.tx.RestoreModeration(&entry)
		ids = append(ids, entry.ID)
		return err
	})
}

func (r *restorer) earlierWords() error {
	if _, listed := r.in["earlier_words"]; !listed {
		return nil
	}
	return eachRecord(r.File, r.in, "earlier_words", func(w wordsJSON) error {
		return r.tx.AddEarlierWords(storage.EarlierWords{Episode: r.episode.ID, Round: w.Round, Field: w.Field, Text: w.Text, Time: w.Time})
	})
}

// play passes over the key that was in use, whose hash may be public: nobody
// has it any more, and a fresh key under its number would look like a forgery.
func (r *restorer) play() error {
	head, p := r.head, r.head.Play
	play := storage.Play{
		Begun: p.Begun, From: p.From, Rounds: p.Rounds, RoundBegan: p.RoundBegan, Declared: p.Declared, Withdrawn: p.Withdrawn, Left: p.Left,
		Map: head.Map.MovedTo(head.State.Cast, r.sheets), EarlierMap: p.EarlierMap, Reopened: p.Reopened, Revealed: head.Keys.Revealed,
	}
	if spent := head.Keys.Spent; len(spent) > 0 {
		play.Spent = spent[len(spent)-1].Round
	}
	if head.Closed.IsZero() {
		play.Spent = max(play.Spent+1, r.lastRound)
		slices.Reverse(r.private) // the latest showing of a roll comes first
		play.Inherited.Orphans = r.private
	} else {
		play.Inherited.Private, play.Inherited.Orphans = head.Keys.Private, head.Keys.Orphans
		final := storage.FinalState{Whole: head.State, Public: *cmp.Or(head.PublicState, &head.State), Sheets: p.SheetsBefore, Carried: p.Carried}
		final.Whole.Cast = final.Whole.Identified(r.sheets)
		final.Public.Cast = final.Public.Identified(final.Whole.Cast)
		play.Final = &final
	}
	play.Inherited.Keys = make([]dice.Key, play.Spent)
	for _, k := range head.Keys.Spent {
		play.Inherited.Keys[k.Round-1] = k.Key
	}
	r.episode.Play = play
	return r.tx.SavePlay(r.episode)
}

// board leaves alone what the database already knows of the forum.
func (r *restorer) board() error {
	head := r.head
	for _, a := range head.Accounts {
		if err := r.tx.BindAccount(head.Board, a.Name, a.AuthorID); err != nil {
			return err
		}
	}
	outlet, err := r.tx.Outlet(head.Board)
	if err == nil && outlet.Accounts == nil && outlet.Since.IsZero() {
		err = r.tx.SaveOutlet(head.Board, head.Posting)
	}
	if err != nil {
		return err
	}
	return r.tx.SaveBookmark(r.episode.ID, head.Reading.bookmark())
}
