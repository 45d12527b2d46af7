package action

import (
	"cmp"
	"slices"

	"arbiter/adjudicate/internal/reading/phrase"
	"arbiter/adjudicate/internal/rulebook"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/words"
)

// A mention is words that name a move, or tell of a deed that the move is for.
type mention struct {
	move           *rulebook.Move
	part, from, to int
	named          bool
	weight         int
}

// What a mention weighs, and what adds to that or takes from it.
const (
	byWeapon, byDeed, byName, bySheet = 5, 9, 10, 13

	alone, suitsTarget = 4, 5
	// A mention is aside in a subordinate clause, or after a preposition: «стреляю из укрытия».
	aside, lacksTarget = -6, -7
	// A deed told of somebody else gives way to the writer's own, and stays a doubt: «крадусь; Гримм помогает».
	anothers = -2
	// rivalry is how near the weight of another move must come to be a doubt.
	rivalry = 3
)

// readMove sets the move.
func (r *reader) readMove() error {
	all := r.namedOutright()
	if all == nil && r.Book.DefaultMove != "" {
		r.Move = rulebook.Find(r.Book.Moves, r.Book.DefaultMove)
		return nil
	}
	if all == nil {
		all = r.likelyMoves(r.mentions())
	}
	if all == nil {
		return r.fallBack()
	}
	// Of equals the later wins, since a sentence ends on its deed: «выхватываю нож и бросаю».
	slices.SortStableFunc(all, func(a, b mention) int { return cmp.Or(b.weight-a.weight, b.from-a.from) })
	best := all[0]
	r.Move, r.verb = best.move, best
	for _, m := range all {
		overlaps := m.from < best.to && best.from < m.to
		switch {
		case m.move == best.move, slices.Contains(m.move.Yields, best.move.ID):
			r.verbs = append(r.verbs, m)
		case overlaps && m.named && best.named && m.weight == best.weight:
			head := r.words(best.from, best.to)
			text := msg.T("rules.ambiguous-move", "move", phrase.Short(head), "first", best.move.Label(), "second", m.move.Label())
			return r.Refuse("ambiguous-move", text, r.Reword(head, best.move.Label().In(r.Lang())))
		case !overlaps && m.weight >= best.weight-rivalry && r.rival == nil && (m.named || m.move.ID != r.Book.GeneralMove):
			r.rival = &m
		}
	}
	return nil
}

// namedOutright finds a move whose name is a piece by itself, or heads the tag with a colon.
func (r *reader) namedOutright() (all []mention) {
	for i, p := range r.parts {
		last := i
		if p.opener != "" {
			continue
		} else if i > 0 || !r.heads(i) {
			last = r.lastOfPiece(i)
		}
		name := r.written(i, last)
		if i > 0 && r.Book.Names.Clauses.FindWhole(name) != nil {
			continue
		}
		for _, move := range r.open(r.Book.Names.Moves.FindWhole(name)) {
			all = append(all, mention{move: move, part: i, from: p.first, to: r.parts[last].end, named: true})
		}
		if all != nil {
			break
		}
	}
	return all
}

// open keeps, of moves with one name, those of the actor's own, or else those open to all.
func (r *reader) open(moves []*rulebook.Move) []*rulebook.Move {
	own := slices.DeleteFunc(slices.Clone(moves), func(m *rulebook.Move) bool { return len(m.Only) == 0 || !m.OpenTo(r.Actor) })
	common := slices.DeleteFunc(slices.Clone(moves), func(m *rulebook.Move) bool { return len(m.Only) > 0 })
	switch {
	case len(own) > 0:
		return own
	case len(common) > 0:
		return common
	}
	return moves
}

// mentions weighs all that the tag says of moves and does not deny.
func (r *reader) mentions() (all []mention) {
	others := r.othersNamed()
	for i, p := range r.parts {
		if r.inKeyedClause(i) {
			continue
		}
		for _, m := range slices.Concat(r.namesIn(i), r.deedsIn(i), r.meansIn(i, others)) {
			suits := slices.ContainsFunc(others, func(a *game.Actor) bool { return slices.Contains(m.move.Targets, a.Kind) })
			switch {
			case m.move.GM && !r.Author.GM, r.denied(p, m.from), !m.named && (!m.move.OpenTo(r.Actor) || m.move.Targets != nil && !suits):
				continue
			case suits:
				m.weight += suitsTarget
			case m.move.Need("target") && others == nil && !r.namesClause("target"):
				m.weight += lacksTarget
			}
			if r.isAside(p, m.from) || m.named && r.cueAt(r.before(p, m.from), rulebook.PlaceCue) {
				m.weight += aside
			}
			if r.isAnothers(m) {
				m.weight += anothers
			}
			all = append(all, m)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(m mention) bool {
		return slices.ContainsFunc(all, func(other mention) bool {
			return slices.Contains(m.move.Yields, other.move.ID) && !r.isAside(r.parts[other.part], other.from)
		})
	})
}

// isAnothers is true of a verb in the third person, in a part that opens with somebody else's name.
func (r *reader) isAnothers(m mention) bool {
	first := r.parts[m.part].first
	if m.from <= first || !words.EndsIn(r.tokens[m.from].Text, "ет", "ит", "s") {
		return false
	}
	who := r.Called(r.words(first, m.from))
	return who != nil && who.Name != r.ActorName
}

// inKeyedClause is true of what follows a clause's name and a colon: «результат: убить его».
func (r *reader) inKeyedClause(at int) bool {
	for i := at; i >= 0 && r.parts[i].piece == r.parts[at].piece; i-- {
		if r.isKeyed(i) {
			return true
		}
	}
	return false
}

func (r *reader) namesClause(id string) bool {
	for i := range r.parts {
		if c, _ := keyOf(r.Book, r.written(i, r.lastOfPiece(i)), func(c *rulebook.Clause) bool { return c.ID == id }); c != nil {
			return true
		}
	}
	return false
}

// othersNamed lists whom the tag names, besides the one who acts.
func (r *reader) othersNamed() (others []*game.Actor) {
	for i := range r.tokens {
		if actor, _ := r.actorAt(i, len(r.tokens)); actor != nil && actor.Name != r.ActorName {
			others = append(others, actor)
		}
	}
	if others == nil && r.other != nil {
		return []*game.Actor{r.other}
	}
	return others
}

// namesIn finds moves by name in a part. An amount may stand within a name: «получает 3 урона».
func (r *reader) namesIn(at int) (all []mention) {
	p := r.parts[at]
	for i := p.first; i < p.end; i++ {
		moves, length := r.Book.Names.Moves.WholeAt(r.tokens[i:p.end])
		if i+2 < p.end && r.tokens[i+1].IsNumber() {
			if parted, n := r.Book.Names.Moves.WholeAt(slices.Concat(r.tokens[i:i+1], r.tokens[i+2:p.end])); n > max(length, 1) {
				moves, length = parted, n+1
			}
		}
		_, clause := r.Book.Names.Clauses.WholeAt(r.tokens[i:p.end])
		for _, move := range r.open(moves) {
			m := mention{move, at, i, i + length, true, byName + 2*(length-1)}
			if clause >= length && at > 0 {
				m.weight += aside
			} else if length == p.end-p.first {
				m.weight += alone
			}
			all = append(all, m)
		}
		i += max(length-1, 0)
	}
	return all
}

func (r *reader) deedsIn(at int) (all []mention) {
	for _, deed := range r.deeds(at) {
		for i := range r.Book.Moves {
			if move := &r.Book.Moves[i]; slices.Contains(move.Deeds, deed.Meaning) {
				all = append(all, mention{move, at, deed.Start, deed.End, false, r.weigh(at, deed)})
			}
		}
	}
	return all
}

// weigh counts a longer cue for more, and for less one that is a noun within a sentence, or outside the tag's first piece.
func (r *reader) weigh(at int, deed words.Match[string]) int {
	weight := byDeed + 2*(deed.Len()-1)
	isVerb := deed.Form&(words.Finite|words.Future|words.Infinitive|words.Gerund) != 0
	if !isVerb && deed.Len() == 1 && deed.Start > r.parts[at].first || r.parts[at].piece > 0 {
		weight -= rivalry + 1
	}
	return weight
}

// meansIn finds moves by what they are made with: a power on the sheet, or a weapon beside somebody's name.
func (r *reader) meansIn(at int, others []*game.Actor) (all []mention) {
	p := r.parts[at]
	for i := range r.Book.Moves {
		move := &r.Book.Moves[i]
		for at := p.first; at < p.end; at++ {
			m := mention{move: move, part: r.partOf(at), from: at, to: at}
			for _, id := range move.Needs {
				if _, length := r.bareAt(rulebook.Find(r.Book.Clauses, id), at, p.end); length > 0 && slices.Contains(move.Implies, id) {
					m.weight = bySheet
				}
			}
			if slices.Contains(move.Deeds, rulebook.WieldCue) && others != nil && r.likely == nil {
				if found, _ := r.carriedNames().At(r.tokens[at:p.end]); found != nil {
					m.weight = byWeapon
				}
			}
			if m.weight > 0 {
				all = append(all, m)
			}
		}
	}
	return all
}

// fallBack takes the game's general move for a tag that tells of no other, unless it misspells one.
func (r *reader) fallBack() error {
	head := r.written(0, r.lastOfPiece(0))
	near := r.Book.Names.Moves.Nearest(head)
	suggestion := r.Reword(head, near)
	for _, t := range r.tokens[:r.parts[r.lastOfPiece(0)].end] {
		for i := range r.Book.Moves {
			if move := &r.Book.Moves[i]; near == "" && move.IsHint(t.Text) && move.OpenTo(r.Actor) {
				near = move.Label().In(r.Lang())
				suggestion = r.Reword(head, near+": "+head)
			}
		}
	}
	if r.Move = rulebook.Find(r.Book.Moves, r.Book.GeneralMove); r.Move == nil || near != "" {
		return r.Refuse("unknown-move", phrase.Hint(msg.T("rules.unknown-move", "move", phrase.Short(head)), near), suggestion)
	}
	r.guessed = true
	return nil
}

// admit refuses a move that this author or actor may not make.
func (r *reader) admit() error {
	switch {
	case r.Move.GM && !r.Author.GM:
		return r.Refuse("gm-only", msg.T("rules.gm-move", "move", r.Move.Label()), nil)
	case r.Actor == nil && (!r.Move.NoActor || r.Reading.Actor != "" || !r.Author.GM):
		return r.Nobody
	case !r.Move.OpenTo(r.Actor):
		return r.Refuse("not-your-move", msg.T("rules.not-your-move", "move", r.Move.Label(), "owners", phrase.Listed(r.Move.Only)), nil)
	}
	if r.Move.NoActor && r.Reading.Actor == "" {
		r.Actor, r.ActorName = nil, ""
	}
	return nil
}
