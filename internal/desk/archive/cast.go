package archive

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/post"
	"arbiter/internal/words"
	"arbiter/render"
	"arbiter/storage"
)

type account struct{ name, id string }

// voice is an account that writes in the episode.
type voice struct {
	name string
	gm   bool
	// actors are all that it plays, and characters those of them that a post can be headed with.
	actors     []string
	characters []string
	index      *words.Index[string]
}

func voiceOf(tx *storage.Tx, c storage.Campaign, e storage.Episode, cast game.Cast, who account) (*voice, error) {
	author, err := draft.AuthorOf(tx, c, e, who.name, who.id)
	v := &voice{name: cmp.Or(strings.TrimSpace(who.name), "—"), gm: author.GM}
	var own game.Cast
	for _, a := range cast.Actors {
		if !a.PlayedBy(author) {
			continue
		}
		v.actors = append(v.actors, a.Name)
		if a.Kind == game.Character {
			v.characters, own.Actors = append(v.characters, a.Name), append(own.Actors, a)
		}
	}
	v.index = roster.Names(own)
	return v, err
}

func (v *volume) meet(p storage.PostOutline) (err error) {
	who := account{p.Author, p.AuthorID}
	if v.voices[who] == nil {
		v.voices[who], err = voiceOf(v.tx, v.campaign, v.episode, v.state().Cast, who)
		v.speakers = append(v.speakers, v.voices[who])
	}
	return err
}

// nameIn heads a post: with its mask, the account's only character, or those that it acts for.
func (v *voice) nameIn(body post.Node, acting []string) string {
	mask := ""
	body.Without(post.Quote).Each(post.Mask, func(n post.Node) { mask = cmp.Or(mask, strings.TrimSpace(n.Attr)) })
	switch {
	case mask != "":
		return mask
	case v.gm:
		return v.name
	case len(v.characters) == 1:
		return v.characters[0]
	}
	var names []string
	for _, written := range acting {
		if found := v.index.Find(written); len(found) == 1 {
			names = withNew(names, found[0])
		}
	}
	return cmp.Or(strings.Join(names, ", "), v.name)
}

// mostRoles keeps a long talk among hundreds from opening with pages of names.
const mostRoles = 60

func (v *volume) authors() []string {
	return withNew(nil, convert(v.speakers[:min(len(v.speakers), mostRoles)], func(s *voice) string { return s.name })...)
}

// cast lists who plays whom, in order of appearance, and the GMs last.
func (v *volume) cast() []render.Role {
	var roles, gms []render.Role
	for _, s := range v.speakers {
		names, players := s.characters, s.name
		if len(names) == 0 && len(s.actors) > 0 {
			names = []string{strings.Join(s.actors, ", ")}
		}
		switch {
		case s.gm && strings.EqualFold(s.name, v.t("archive.gm")):
			gms = append(gms, render.Role{Name: s.name})
		case s.gm:
			gms = append(gms, render.Role{Name: s.name, Players: v.t("archive.gm")})
		case len(names) == 0:
			names = []string{s.name}
		}
		for _, name := range names {
			if i := slices.IndexFunc(roles, func(r render.Role) bool { return r.Name == name }); i >= 0 && name != players {
				roles[i].Players = strings.TrimPrefix(roles[i].Players+", "+players, ", ")
			} else if i < 0 && len(roles) < mostRoles && name == players {
				roles = append(roles, render.Role{Name: name})
			} else if i < 0 && len(roles) < mostRoles {
				roles = append(roles, render.Role{Name: name, Players: players})
			}
		}
	}
	return append(roles, gms...)
}
