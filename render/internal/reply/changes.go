package reply

import (
	"cmp"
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

func (p writer) changes(effects []game.Effect, wounds []game.Wound) []changeView {
	shown := map[subject]bool{}
	for _, e := range effects {
		// The ruling that brings somebody in has said so.
		isEntrance := e.Kind == game.JoinEffect && e.Delta > 0 && p.Compact()
		if !e.Quiet && e.Kind != game.ChoiceEffect && !isEntrance {
			shown[subjectOf(e)] = true
		}
	}
	var views []changeView
	add := func(actor, what string) {
		who := cmp.Or(p.Plain(actor), p.T("reply.scene"))
		i := slices.IndexFunc(views, func(v changeView) bool { return v.Who == who })
		if i < 0 {
			i, views = len(views), append(views, changeView{Who: who})
		}
		views[i].What = append(views[i].What, what)
	}
	for _, e := range game.Net(effects) {
		if shown[subjectOf(e)] {
			add(e.Actor, p.change(e))
		}
	}
	for _, wound := range wounds {
		add(wound.Actor, p.Text(wound.Grade))
	}
	return views
}

// bonus words a modifier by what it now is, or by what has just run out.
func (p writer) bonus(e game.Effect, what string) string {
	key, value := "reply.bonus", e.Before+e.Delta
	if cmp.Or(value, e.Before) < 0 {
		key = "reply.penalty"
	}
	if value == 0 {
		key, value = key+"-over", e.Before
	}
	return p.T(key, "value", msg.Signed(value), "what", small(what))
}

func (p writer) change(e game.Effect) string {
	what := cmp.Or(e.Label.In(p.reply.Lang), e.Key)
	way := "-gained"
	if e.Delta < 0 {
		way = "-lost"
	}
	switch e.Kind {
	case game.ValueEffect:
		if e.Bonus {
			return p.bonus(e, what)
		}
		if p.Compact() {
			what = small(what)
		}
		if e.Delta == 0 {
			return p.Plain(what + " " + msg.Number(e.Before))
		}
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
