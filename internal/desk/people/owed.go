package people

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/moderate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
	"arbiter/storage"
)

// Sees tells which episodes the one who asks may see.
type Sees func(episode int64) bool

// SeesAll is for the command line, which has the whole database.
func SeesAll(int64) bool { return true }

// Owed is a campaign's list of who owes a post.
type Owed struct {
	Now time.Time
	// Debtors come longest silent first, and the GM last.
	Debtors []Debtor
	Away    storage.Absences
	// Posts are the list for the forum, in its markup. There are several only if one would be too long.
	Posts []string
}

// Debtor is a player, or with no name the GM.
type Debtor struct {
	Name  string
	Debts []Debt
}

// Debt is a post owed in one episode.
type Debt struct {
	moderate.Debt
	Episode storage.Episode
	// Days counts the whole days since it began.
	Days int
	// Secret keeps it off the list for the forum.
	Secret bool
}

// Owed lists who owes a post in the campaign's open episodes.
func (s *Service) Owed(ctx context.Context, campaign int64, sees Sees) (Owed, error) {
	return storage.Get(ctx, s.Store, func(tx *storage.Tx) (owed Owed, err error) {
		t, tableErr := s.open(tx, campaign)
		latest, latestErr := tx.LatestEpisode(campaign)
		episodes, err := tx.Episodes(campaign)
		if err = errors.Join(tableErr, latestErr, err); err != nil {
			return owed, err
		}
		owed.Now, owed.Away = tx.Now.In(t.zone), t.away()
		var debts []Debt
		for _, e := range episodes {
			if isClosed(e) || !sees(e.ID) {
				continue
			}
			here, err := s.debtsIn(t, e)
			if err != nil {
				return owed, err
			}
			debts = append(debts, here...)
		}
		owed.Debtors = byDebtor(debts)
		dialect := render.DialectOf(latest.Engine)
		owed.Posts, err = render.Parts(render.Owed(owed.public(t.Settings.Language), dialect), dialect)
		return owed, err
	})
}

func (s *Service) debtsIn(t *table, e storage.Episode) (debts []Debt, err error) {
	owing, debtsErr := s.Moderation.OwingIn(t.tx, t.Campaign, e)
	if len(owing.Debts) == 0 {
		return nil, debtsErr
	}
	whole, wholeErr := s.Drafts.StateIn(t.tx, e.ID, draft.Whole)
	public, err := s.Drafts.StateIn(t.tx, e.ID, draft.Public)
	for _, debt := range owing.Debts {
		plays := func(a game.Actor) bool { return a.PlayedBy(debt.Player) }
		onlyHidden := slices.ContainsFunc(whole.Actors, plays) && !slices.ContainsFunc(public.Actors, plays)
		debt.Since = cmp.Or(debt.Since.UTC(), e.Created).In(debt.Since.Location())
		debts = append(debts, Debt{debt, e, int(t.tx.Now.Sub(debt.Since).Hours() / 24), e.Settings.Unlisted || onlyHidden})
	}
	return debts, errors.Join(wholeErr, err)
}

func byDebtor(debts []Debt) (debtors []Debtor) {
	slices.SortStableFunc(debts, func(a, b Debt) int { return a.Since.Compare(b.Since) })
	var gm Debtor
	for _, debt := range debts {
		if debt.Player.Name == "" {
			gm.Debts = append(gm.Debts, debt)
			continue
		}
		i := slices.IndexFunc(debtors, func(d Debtor) bool { return d.Name == debt.Player.Name || debt.Player.Among([]string{d.Name}) })
		if i < 0 {
			i, debtors = len(debtors), append(debtors, Debtor{Name: debt.Player.Name})
		}
		debtors[i].Debts = append(debtors[i].Debts, debt)
	}
	if gm.Debts != nil {
		debtors = append(debtors, gm)
	}
	return debtors
}

// Title names the debtor.
func (d Debtor) Title() msg.Text {
	if d.Name == "" {
		return msg.T("people.gm")
	}
	return msg.Raw(d.Name)
}

// Text says since when the post is owed, and by when.
func (d Debt) Text() msg.Text {
	parts := []msg.Text{msg.T("people.since", "day", msg.Day(d.Since))}
	if d.Days > 0 {
		parts = append(parts, msg.T("web.days", "n", d.Days))
	}
	switch {
	case d.Late:
		parts = append(parts, msg.T("people.was-due", "time", msg.Moment(d.Deadline)))
	case !d.Deadline.IsZero():
		parts = append(parts, msg.T("people.due", "time", msg.Moment(d.Deadline)))
	}
	return msg.Join(parts, ", ")
}

// public is the list as players may see it.
func (o Owed) public(lang msg.Lang) game.DebtList {
	list := game.DebtList{Lang: lang, Made: o.Now}
	for _, debtor := range o.Debtors {
		entry := game.Debtor{Name: debtor.Title().In(lang)}
		for _, debt := range debtor.Debts {
			if !debt.Secret {
				topic := game.OwedTopic{Title: debt.Episode.Name(), URL: debt.Episode.Latest().URL, When: debt.Text()}
				entry.Topics = append(entry.Topics, topic)
			}
		}
		if entry.Topics != nil {
			list.Debtors = append(list.Debtors, entry)
		}
	}
	for _, absence := range o.Away {
		list.Away = append(list.Away, moderate.AwayText(absence, o.Now.Location()))
	}
	return list
}
