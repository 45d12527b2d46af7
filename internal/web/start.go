package web

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/access"
	"arbiter/internal/desk/newgame"
	"arbiter/internal/desk/watch"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/storage"
)

type startView struct {
	Campaigns []storage.Campaign
	// Campaign has no id if a new one is to be made.
	Campaign storage.Campaign
	Roles    access.Roles
	Address  string
	// Binned is set if the bin holds something, which may be all that there was.
	Binned bool
	// Limited is set for a GM who can begin no campaign, and IsAdmin for one who may change a board's settings.
	Limited, IsAdmin bool
	// Survey is nil until an address has been tried.
	Survey    *watch.Survey
	Troubles  []forum.Finding
	Posts     []foundPost
	Accounts  []foundAccount
	Rulebooks []rulebookCard
}

type foundPost struct {
	post.Post
	Tags int
}

type foundAccount struct {
	watch.Account
	// Fixed is set for one who is a GM of the campaign whatever is ticked here.
	GM, Fixed bool
	// Plays names the characters that the account already has.
	Plays []string
}

var startPage = newPage[startView]("start", inCampaigns, campaignParts)

func startViewOf(v *visit) (view startView, err error) {
	view.Address = v.field("address")
	v.back = "/start?" + url.Values{"address": {view.Address}, "campaign": {v.field("campaign")}}.Encode()
	view.Limited, view.IsAdmin = v.gm.Campaigns != nil, v.isAdmin()
	binned, err := binnedOf(v)
	if view.Binned = len(binned) > 0; err != nil {
		return view, err
	}
	if view.Campaigns, err = campaignsOf(v); err != nil {
		return view, err
	}
	if view.Limited {
		if len(view.Campaigns) == 0 {
			return view, v.may.Everything()
		}
		view.Campaign = view.Campaigns[0]
	}
	for _, c := range view.Campaigns {
		if fmt.Sprint(c.ID) == v.field("campaign") {
			view.Campaign = c
		}
	}
	view.Roles, err = v.desk.Campaigns.Roles(v.ctx, view.Campaign)
	return view, err
}

func showStart(v *visit) error {
	view, err := startViewOf(v)
	if err != nil {
		return err
	}
	return startPage.show(v, view)
}

// showSurvey shows what is at an address. It answers no GET, so that no link can send Arbiter anywhere.
func showSurvey(v *visit) error {
	view, err := startViewOf(v)
	if err != nil {
		return err
	}
	found, err := v.desk.Watch.Survey(v.ctx, view.Address)
	if err != nil {
		return v.refuse(err, showStart)
	}
	view.Survey = &found
	view.Troubles = slices.DeleteFunc(found.Findings, func(f forum.Finding) bool { return f.Level == forum.Fine })
	for _, p := range found.Posts[max(0, len(found.Posts)-postsPerPage):] {
		view.Posts = append(view.Posts, foundPost{p, len(ingest.Tags(p.Body, view.Campaign.Settings.TagNames))})
	}
	view.Accounts = view.foundAccounts(found.Accounts, v.gm)
	if view.Rulebooks, err = rulebookCards(v, "percent"); err != nil {
		return err
	}
	view.Rulebooks = append(view.Rulebooks, ownGameCard())
	return startPage.show(v, view)
}

// foundAccounts takes for the GM whoever is known as one, or else whoever opened the topic.
func (view startView) foundAccounts(accounts []watch.Account, me storage.Login) (rows []foundAccount) {
	for _, account := range accounts {
		author := game.Author{Accounts: []string{account.Name}}
		isGM, isMine := view.Roles.IsGM(author), author.Among(me.Accounts) || author.Among([]string{me.Name})
		row := foundAccount{Account: account, GM: isGM || isMine, Fixed: isGM && !isMine && view.Campaign.ID != 0}
		for _, actor := range view.Campaign.Sheets.Actors {
			if actor.PlayedBy(author) {
				row.Plays = append(row.Plays, actor.Name)
			}
		}
		rows = append(rows, row)
	}
	if len(rows) > 0 && !view.hasGM() && !slices.ContainsFunc(rows, func(a foundAccount) bool { return a.GM }) {
		rows[0].GM = true
	}
	return rows
}

// hasGM is unset for a new campaign, whose forum may be one that no login has an account on.
func (view startView) hasGM() bool { return view.Campaign.ID != 0 && len(view.Roles.GMs) > 0 }

func surveyAsMember(v *visit) error {
	return surveyWith(v, func(board *storage.Board, secret *storage.Secret) error {
		board.Username = cmp.Or(v.field("username"), board.Username)
		readSecret(v, secret)
		if v.field("password") == "" {
			return nil // a cookie is tried by the survey itself
		}
		if err := v.desk.Boards.TryLogin(v.ctx, *board, *secret); errors.Is(err, forum.ErrLoginRefused) {
			return msg.Err("settings.login-refused", "cause", err)
		}
		return nil // the survey tells of any other failure
	})
}

// surveyByGuess accepts the selectors that were guessed for an unknown layout.
func surveyByGuess(v *visit) error {
	return surveyWith(v, func(board *storage.Board, _ *storage.Secret) (err error) {
		board.Engine = "custom"
		board.Selectors, err = readSelectors(v.values("selector"))
		return err
	})
}

func surveyWith(v *visit, change func(*storage.Board, *storage.Secret) error) error {
	v.refusal = v.desk.Boards.Change(v.ctx, v.field("board"), change)
	return showSurvey(v)
}

func startWatching(v *visit) error {
	request, err := watchRequest(v)
	if err != nil {
		return v.refuse(err, showSurvey)
	}
	watched, err := v.desk.Watch.Add(v.ctx, request)
	if err != nil {
		return v.refuse(err, showSurvey)
	}
	v.desk.Daemon.Poke()
	next := fmt.Sprintf("/episodes/%d/welcome", watched.Episode.ID)
	if watched.Section.ID != 0 {
		next = fmt.Sprintf("/sections/%d", watched.Section.ID)
	}
	if request.Rules.Text != "" {
		next = fmt.Sprintf("/campaigns/%d/rules/new?episode=%d", watched.Campaign.ID, watched.Episode.ID)
	}
	if len(watched.KeptSheets) > 0 {
		return v.done(next, msg.T("start.kept", "names", strings.Join(watched.KeptSheets, ", ")))
	}
	return v.redirect(next)
}

func watchRequest(v *visit) (r watch.Request, err error) {
	view, err := startViewOf(v)
	if err != nil {
		return r, err
	}
	r = watch.Request{
		URL: view.Address, Campaign: view.Campaign.Name, Pick: v.checked("pick"),
		GMs: words.Accounts(append(v.values("gm"), v.list("other-gms")...)),
	}
	if since := storage.Since(v.field("since")); since == storage.SinceStart || since == storage.SinceNow {
		r.Since = since
	}
	if len(r.GMs) == 0 && !view.hasGM() {
		return r, msg.Err("start.no-gm")
	}
	r.Cast.Actors = newCharacters(v)
	if view.Campaign.ID != 0 {
		return r, nil
	}
	r.Campaign, r.Language, r.Rules.Name = v.field("name"), v.language("language"), v.field("rules")
	if r.Rules.Name == ownGame {
		// The usual answers stand until the GM has given their own.
		usual, err := newgame.Make(newgame.Usual(r.Campaign, r.Language))
		if err != nil {
			return r, err
		}
		r.Rules = usual.Rules
	}
	return r, v.desk.Campaigns.CheckNew(v.ctx, r.Campaign, r.Rules)
}

// newCharacters reads the names typed beside accounts. One name beside two accounts is one character.
func newCharacters(v *visit) (actors []game.Actor) {
	for _, account := range v.values("account") {
		for _, name := range v.list("character:" + account) {
			i := slices.IndexFunc(actors, func(a game.Actor) bool { return words.Key(a.Name) == words.Key(name) })
			if i < 0 {
				i, actors = len(actors), append(actors, game.Actor{Name: name, Kind: game.Character})
			}
			actors[i].Players = append(actors[i].Players, account)
		}
	}
	return actors
}
