package review

import (
	"cmp"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
	"arbiter/storage"
)

// roundsRecalled is how far back an NPC's last action is looked for, so that a long episode's page is no slower.
const roundsRecalled = 5

// Band is the NPCs of one name who have yet to act in the round, and would do the same.
type Band struct {
	Names []string
	// Action is the words of their tag, without a target. Stated is set if it is their sheet's.
	Action string
	Stated bool
}

// bands finds what each NPC who can still act would usually do. It rules nothing.
func (p Page) bands(tx *storage.Tx) (bands []Band, err error) {
	idle := p.idleNPCs()
	last, err := p.lastActions(tx, idle)
	for _, npc := range idle {
		action := cmp.Or(npc.Usual, last[npc.Name], p.Book.UsualAction(p.State, npc).In(p.Campaign.Settings.Language))
		common, _ := game.CutNumber(npc.Name)
		i := slices.IndexFunc(bands, func(b Band) bool {
			theirs, _ := game.CutNumber(b.Names[0])
			return theirs == common && b.Action == action
		})
		if i >= 0 {
			bands[i].Names = append(bands[i].Names, npc.Name)
		} else if action != "" {
			bands = append(bands, Band{[]string{npc.Name}, action, npc.Usual != ""})
		}
	}
	return bands, err
}

// idleNPCs leaves out the hidden too, whom one careless tap would give away.
func (p Page) idleNPCs() []game.Actor {
	acted := map[string]bool{}
	for _, ruling := range p.Reply.Verdict.Rulings {
		acted[ruling.Actor] = acted[ruling.Actor] || p.isDeed(ruling)
	}
	return slices.DeleteFunc(p.After().Actors, func(a game.Actor) bool {
		isNPC := a.Kind == game.NPC || a.Usual != "" && len(a.Players) == 0
		return !isNPC || acted[a.Name] || a.Has(game.Hidden) || p.Book.IsDown(a)
	})
}

// isDeed tells what an actor does from what befalls them, such as taking harm or making a save.
func (p Page) isDeed(r game.Ruling) bool {
	return r.Kind == game.ActionTag && !r.Cancelled && p.Book.TakesTurn(r)
}

// lastActions returns, by name, what those with no usual action last did in public to somebody.
func (p Page) lastActions(tx *storage.Tx, npcs []game.Actor) (map[string]string, error) {
	wanted, last := map[string]bool{}, map[string]string{}
	for _, npc := range npcs {
		if npc.Usual == "" && p.State.Actor(npc.Name) != nil {
			wanted[npc.Name] = true
		}
	}
	if len(wanted) == 0 {
		return last, nil
	}
	heads, err := tx.Drafts(p.Episode.ID, storage.DraftApproved, storage.DraftPosted)
	for _, head := range slices.Backward(heads[max(len(heads)-roundsRecalled, 0):]) {
		if len(last) == len(wanted) {
			break
		}
		d, err := tx.Draft(head.ID)
		if err != nil {
			return nil, err
		}
		for _, ruling := range slices.Backward(d.Reply.Verdict.Rulings) {
			if !wanted[ruling.Actor] || last[ruling.Actor] != "" || ruling.Target == "" || ruling.Private || !p.isDeed(ruling) {
				continue
			}
			for _, entry := range d.Work.Entries {
				if entry.Source == game.DeclarationOf(ruling.Source) {
					reading := cmp.Or(entry.Correction.Reading, &entry.Reading)
					last[ruling.Actor] = withoutTarget(reading.Text, ruling, p.State.Cast, d.Reply.Lang)
				}
			}
		}
	}
	return last, err
}

// withoutTarget drops the pieces of a tag that name somebody. If the move was told in one of them, it is named instead.
func withoutTarget(text string, ruling game.Ruling, cast game.Cast, lang msg.Lang) string {
	var names words.Index[bool]
	names.Add(ruling.Target, true)
	names.Add(msg.T("review.target-clause", "name", "").In(lang), true)
	for _, actor := range cast.Actors {
		for _, name := range actor.Names() {
			names.Add(name, true)
		}
	}
	var kept []string
	retold := false
	for i, piece := range strings.FieldsFunc(text, func(r rune) bool { return r == ';' || r == '\n' }) {
		tokens, namesSomebody := words.Tokens(piece), false
		for at := range tokens {
			found, _ := names.At(tokens[at:])
			namesSomebody = namesSomebody || found != nil
		}
		if !namesSomebody {
			kept = append(kept, strings.TrimSpace(piece))
		} else if i == 0 {
			kept, retold = append(kept, ruling.Move.Name.In(lang)), true
		}
	}
	if retold && ruling.Weapon != "" && len(kept) == 1 {
		kept = append(kept, msg.T("npcs.weapon-clause", "name", ruling.Weapon).In(lang))
	}
	return strings.Join(kept, "; ")
}
