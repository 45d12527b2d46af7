package reply

import (
	"slices"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// changeView is what a round did to one actor, or to the scene.
type changeView struct {
	Who  string
	What []string
}

// subject is what an effect changes.
type subject struct {
	kind       game.EffectKind
	actor, key string
}

func subjectOf(e game.Effect) subject { return subject{e.Kind, e.Actor, e.Key} }

func (p writer) changes(effects []game.Effect) []changeView {
	shown := map[subject]bool{}
	for _, e := range effects {
		if !e.Quiet && e.Kind != game.ChoiceEffect {
			shown[subjectOf(e)] = true
		}
	}
	var views []changeView
	for _, e := range game.Net(effects) {
		if !shown[subjectOf(e)] {
			continue
		}
		who := p.Plain(e.Actor)
		if who == "" {
			who = p.T("reply.scene")
		}
		i := slices.IndexFunc(views, func(v changeView) bool { return v.Who == who })
		if i < 0 {
			i, views = len(views), append(views, changeView{Who: who})
		}
		views[i].What = append(views[i].What, p.change(e))
	}
	return views
}

func (p writer) change(e game.Effect) string {
	what := e.Label.In(p.reply.Lang)
	if what == "" {
		what = e.Key
	}
	way := "-gained"
	if e.Delta < 0 {
		way = "-lost"
	}
	switch e.Kind {
	case game.ValueEffect:
		return p.Plain(what + " " + msg.Number(e.Before) + " → " + msg.Number(e.Before+e.Delta))
	case game.ItemEffect:
		return p.Plain(what + " " + msg.Signed(e.Delta))
	case game.TagEffect:
		return p.T("reply.tag"+way, "tag", what)
	case game.JoinEffect:
		return p.T("reply.actor" + way)
	}
	switch {
	case e.From == "":
		return p.T("reply.sector-entered", "to", e.To)
	case e.To == "":
		return p.T("reply.sector-left", "from", e.From)
	}
	return p.T("reply.sector", "from", e.From, "to", e.To)
}
