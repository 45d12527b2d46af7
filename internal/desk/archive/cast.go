package archive

import (
	"slices"
	"strings"

	"arbiter/internal/desk/byline"
	"arbiter/render"
	"arbiter/storage"
)

// meet adds a post's author to the speakers.
func (v *volume) meet(p storage.PostOutline) error {
	voice, err := v.voices.Of(p.Author, p.AuthorID)
	if !slices.Contains(v.speakers, voice) {
		v.speakers = append(v.speakers, voice)
	}
	return err
}

// mostRoles keeps a long talk among hundreds from opening with pages of names.
const mostRoles = 60

func (v *volume) authors() []string {
	return withNew(nil, convert(v.speakers[:min(len(v.speakers), mostRoles)], func(s *byline.Voice) string { return s.Name })...)
}

// cast lists who plays whom, in order of appearance, and the GMs last.
func (v *volume) cast() []render.Role {
	var roles, gms []render.Role
	for _, s := range v.speakers {
		names := s.Characters
		if len(names) == 0 && len(s.Actors) > 0 {
			names = []string{strings.Join(s.Actors, ", ")}
		}
		switch {
		case s.GM && strings.EqualFold(s.Name, v.t("archive.gm")):
			gms = append(gms, render.Role{Name: s.Name})
		case s.GM:
			gms = append(gms, render.Role{Name: s.Name, Players: v.t("archive.gm")})
		case len(names) == 0:
			names = []string{s.Name}
		}
		for _, name := range names {
			roles = withPlayer(roles, name, s.Name)
		}
	}
	return append(roles, gms...)
}

// withPlayer adds an account to those who play a role. One that plays under its own name is not named twice.
func withPlayer(roles []render.Role, name, player string) []render.Role {
	i := slices.IndexFunc(roles, func(r render.Role) bool { return r.Name == name })
	if i < 0 && len(roles) < mostRoles {
		i, roles = len(roles), append(roles, render.Role{Name: name})
	}
	if i >= 0 && player != name {
		roles[i].Players = strings.TrimPrefix(roles[i].Players+", "+player, ", ")
	}
	return roles
}
