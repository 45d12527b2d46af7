package web

import (
	"html/template"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/campaign"
	"arbiter/internal/desk/players"
	"arbiter/internal/desk/verify"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/render"
)

// tableHead is what every page for players begins with. Their pages know nothing but this.
type tableHead struct {
	players.View
	// Root is the shared link's path, and Tab the page's own under it.
	Root, Tab string
	lang      msg.Lang
}

func playersPage[V any](name string) page[V] {
	return newPage[V]("play-"+name, noSection, campaignParts)
}

func tableOf(v *visit, tab string) (tableHead, error) {
	secret := v.r.PathValue("secret")
	table, err := v.desk.Players.Open(v.ctx, secret, v.position("episode", 0))
	if v.cookie(languageCookie) == "" && table.Language.Valid() {
		v.lang = table.Language
	}
	return tableHead{View: table, Root: "/play/" + secret, Tab: tab, lang: v.lang}, err
}

// TagName is what a tag is called in this campaign.
func (t tableHead) TagName(kind game.TagKind) string {
	if own := t.TagNames.Bracketed(kind); len(own) > 0 {
		return own[0]
	}
	return usualTagName(kind).In(t.lang)
}

// TagLines shows the lines that stand for a tag in this campaign.
func (t tableHead) TagLines(kind game.TagKind) (lines []string) {
	for _, name := range t.TagNames[kind] {
		if closer := game.DoubledBrackets[name]; closer != "" {
			lines = append(lines, name+"…"+closer)
		} else if game.OpensLine(name) {
			lines = append(lines, name+" …")
		}
	}
	return lines
}

// moves lists the moves that players may declare.
func (t tableHead) moves() []adjudicate.Move {
	moves := slices.DeleteFunc(t.Book.Describe().Moves, func(m adjudicate.Move) bool { return m.GM })
	for i, move := range moves {
		moves[i].Clauses = slices.DeleteFunc(move.Clauses, func(c adjudicate.Clause) bool { return c.GM })
	}
	// A move of somebody's own may be an NPC's secret.
	return slices.DeleteFunc(moves, func(m adjudicate.Move) bool {
		return !slices.ContainsFunc(append([]game.Actor{{}}, t.Played...), func(a game.Actor) bool { return t.Book.Allows(m.ID, a) })
	})
}

type playerSheetsView struct {
	tableHead
	Groups []sheetGroup
	Scene  []game.Named
	Map    template.HTML
}

var playerSheetsPage = playersPage[playerSheetsView]("sheets")

func showPlayerSheets(v *visit) error {
	head, err := tableOf(v, "/sheets")
	if err != nil {
		return err
	}
	view := playerSheetsView{tableHead: head, Groups: groupsOf(head.Book, game.Cast{Actors: head.Played, Items: head.State.Items}, "")}
	view.Scene = slices.DeleteFunc(head.Book.SceneForm(head.State).Tags, func(tag game.Named) bool { return !head.State.Scene.Has(tag.ID) })
	if head.Field != nil && len(head.Field.Units) > 0 {
		view.Map = template.HTML(render.Map(head.Field, v.lang))
	}
	return playerSheetsPage.show(v, view)
}

type playerRulesView struct {
	tableHead
	Rules adjudicate.Description
	Kinds []game.TagKind
}

var playerRulesPage = playersPage[playerRulesView]("rules")

func showPlayerRules(v *visit) error {
	head, err := tableOf(v, "/rules")
	if err != nil {
		return err
	}
	view := playerRulesView{tableHead: head, Rules: head.Book.Describe(), Kinds: campaign.TagKinds}
	view.Rules.Moves = head.moves()
	return playerRulesPage.show(v, view)
}

type postCheckView struct {
	tableHead
	Account, Text string
	Checked       []players.Checked
}

var postCheckPage = playersPage[postCheckView]("post")

func showPostCheck(v *visit) error {
	head, err := tableOf(v, "/post")
	if err != nil {
		return err
	}
	view := postCheckView{tableHead: head, Account: v.field("account"), Text: v.text("text")}
	view.Checked, v.refusal = head.Check(view.Account, view.Text)
	return postCheckPage.show(v, view)
}

type diceCheckView struct {
	tableHead
	Text   string
	Report verify.Report
	// Doubt is why the text does not prove its dice.
	Doubt msg.Text
}

var diceCheckPage = playersPage[diceCheckView]("dice")

// showDiceCheck goes by the pasted text alone. An address in it is only text.
func showDiceCheck(v *visit) error {
	head, err := tableOf(v, "/dice")
	if err != nil {
		return err
	}
	view := diceCheckView{tableHead: head, Text: v.field("text")}
	if view.Text != "" {
		view.Report = verify.Check(verify.ReadText(view.Text), nil)
		if err := view.Report.Err(); err != nil {
			view.Doubt = msg.Explain(err)
		}
	}
	return diceCheckPage.show(v, view)
}
