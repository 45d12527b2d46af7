package web

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"arbiter/internal/game"
	"arbiter/storage"
)

// model is what a game must be after what its GMs and players have done. It knows nothing of ledgers or versions.
type model struct {
	heroes []*hero
	closed bool
	// deeds are what the GMs declared, by source.
	deeds map[string]deed
	// rounds are the approvals that stand.
	rounds []approval
	// faces holds the die that each action has been seen to roll.
	faces map[string]int
	// words are all that a GM has typed, and posts the players' that are on the forum.
	words []string
	posts []int
	// unpolled is set while the forum has a change to the round that Arbiter has not read.
	unpolled bool
	// news counts the changes to what the draft shows, and shows is the latest of them.
	news  int
	shows string
}

type hero struct {
	id, name        string
	sheet, strength int
	// secrets are the things that the hero carries in secret.
	secrets map[string]bool
}

// deed is a change of strength, or a secret thing given.
type deed struct {
	who   *hero
	delta int
	thing string
}

type approval struct {
	draft int64
	done  []deed
	faces map[string]int
	held  []string
}

const leastStrength, mostStrength = 1, 10

func (d deed) do() deed {
	if d.thing != "" {
		d.who.secrets[d.thing] = true
	}
	before := d.who.strength
	d.who.strength = min(max(before+d.delta, leastStrength), mostStrength)
	d.delta = d.who.strength - before
	return d
}

func (m *model) hero(name string) *hero {
	return m.heroes[slices.IndexFunc(m.heroes, func(h *hero) bool { return h.name == name })]
}

// approve takes from the draft which actions it holds and what its amendments say, and works out the rest.
func (m *model) approve(d storage.Draft) {
	round := approval{draft: d.ID, faces: maps.Clone(m.faces)}
	for _, amendment := range d.Work.Amendments {
		for _, e := range amendment.Effects {
			if e.Kind == game.ValueEffect {
				round.done = append(round.done, deed{who: m.hero(e.Actor), delta: e.Delta}.do())
			}
		}
	}
	for _, entry := range d.Work.Entries {
		if entry.Held {
			round.held = append(round.held, entry.Source)
			delete(m.faces, entry.Source) // the button says that it will roll anew
		} else if deed, ours := m.deeds[entry.Source]; ours && !entry.Correction.Cancelled {
			round.done = append(round.done, deed.do())
		}
	}
	m.rounds = append(m.rounds, round)
}

func (m *model) undo() {
	round := m.rounds[len(m.rounds)-1]
	m.rounds = m.rounds[:len(m.rounds)-1]
	for _, done := range slices.Backward(round.done) {
		delete(done.who.secrets, done.thing)
		deed{who: done.who, delta: -done.delta}.do()
	}
	for _, source := range round.held {
		delete(m.faces, source)
	}
	maps.Copy(m.faces, round.faces)
}

// check holds the game to the model.
func (p *play) check() {
	open, all := p.drafts()
	p.noteNews(open)
	p.checkWords(all)
	p.checkDice(open)
	p.checkState()
	p.checkSecrets()
	p.checkRounds(open, all)
}

func (p *play) drafts() (open storage.Draft, all []storage.Draft) {
	must(p.t, p.desk.Store.Read(p.t.Context(), func(tx *storage.Tx) error {
		return tx.EachDraftRecord(1, func(d storage.DraftRecord) error {
			if all = append(all, d.Draft); d.Status == storage.DraftOpen {
				open = d.Draft
			}
			return nil
		})
	}))
	return open, all
}

func (p *play) noteNews(open storage.Draft) {
	shows := fmt.Sprint(open.ID, open.Story, open.Reply.Held, len(open.Work.Amendments))
	for _, post := range open.Work.Posts {
		shows += fmt.Sprint(post.ID, post.Current)
	}
	for _, ruling := range open.Reply.Verdict.Rulings {
		shows += fmt.Sprint(ruling.Source, ruling.Actor, ruling.Terms, ruling.Outcome.ID, ruling.Cancelled)
	}
	if shows != p.shows {
		p.shows, p.news = shows, p.news+1
	}
}

// The GM's words are never lost, and a reply is only ever what its draft computes.
func (p *play) checkWords(all []storage.Draft) {
	kept := p.get("/episodes/1/words").want(http.StatusOK).words()
	for _, d := range all {
		kept += fmt.Sprint(d.Story)
		if after := fmt.Sprint(d.Story.After); d.Reply.Story.Closing != d.Story.Closing {
			p.fail("words after an action have moved to the end unasked: %s", after)
		}
	}
	for _, words := range p.words {
		if !strings.Contains(kept, words) {
			p.fail("%q is lost", words)
		}
	}
	must(p.t, p.desk.Drafts.Recompute(p.t.Context(), 1))
	if _, again := p.drafts(); len(all) > 0 && again[len(again)-1].Version != all[len(all)-1].Version {
		p.fail("the stored draft was not the computed one")
	}
}

func (p *play) checkDice(open storage.Draft) {
	for _, ruling := range open.Reply.Verdict.Rulings {
		if faces := ruling.Faces(); len(faces) > 0 {
			if seen, rolled := p.faces[ruling.Source]; rolled && seen != faces[0] {
				p.fail("%s rolled %d, and now %d", ruling.Source, seen, faces[0])
			}
			p.faces[ruling.Source] = faces[0]
		}
	}
}

func (p *play) checkState() {
	state, sheets := p.state(1), p.campaign().Sheets
	for _, h := range p.heroes {
		actor, sheet := state.ActorByID(h.id), sheets.ActorByID(h.id)
		if actor == nil || sheet == nil {
			p.fail("%s is gone", h.name)
		}
		if got := sheet.Values["strength"]; got != h.sheet || sheet.Name != h.name {
			p.fail("the sheet of %s, with %d, is that of %s, with %d", h.name, h.sheet, sheet.Name, got)
		}
		if got := actor.Values["strength"]; got != h.strength {
			p.fail("%s has a strength of %d, want %d", h.name, got, h.strength)
		}
		if got, want := slices.Sorted(slices.Values(actor.Items)), slices.Sorted(maps.Keys(h.secrets)); !slices.Equal(got, want) {
			p.fail("%s carries %v, want %v", h.name, got, want)
		}
	}
}

func (p *play) checkSecrets() {
	told := p.get(p.shared + "/sheets").want(http.StatusOK).body
	told += p.get("/campaigns/1/archive?format=json&edition=players").want(http.StatusOK).body
	if at := strings.Index(told, secretThing); at >= 0 {
		p.fail("players can read %q", told[max(at-200, 0):at+20])
	}
}

// Every post's action is answered once or still waits, a ruling is revoked once, and the rounds that stand are the approved ones.
func (p *play) checkRounds(open storage.Draft, all []storage.Draft) {
	answers, revocations := map[string]int{}, map[string]int{}
	var standing []int64
	for _, d := range all {
		if d.Stands() {
			standing = append(standing, d.ID)
		} else if d.ID != open.ID {
			continue
		}
		for _, entry := range d.Work.Entries {
			if !entry.ByGM && (!entry.Held || d.ID == open.ID) {
				answers[entry.Post]++
			}
		}
		for _, amendment := range d.Work.Amendments {
			if amendment.Revokes {
				if revocations[amendment.Source]++; revocations[amendment.Source] > 1 {
					p.fail("%s is revoked twice", amendment.Source)
				}
			}
		}
	}
	if !slices.EqualFunc(standing, p.rounds, func(id int64, a approval) bool { return id == a.draft }) {
		p.fail("the drafts %v stand, want %+v", standing, p.rounds)
	}
	for _, id := range p.posts {
		if n := answers[strconv.Itoa(id)]; n != 1 && !p.unpolled && !p.closed {
			p.fail("the action of post %d is in %d drafts", id, n)
		}
	}
}
