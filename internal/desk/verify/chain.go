package verify

import (
	"slices"
	"sort"
	"strings"

	"arbiter/internal/stamp"
)

// placed is a stamp with where it stands: its post, and its order among all stamps.
type placed[T stamp.Stamp] struct {
	it    T
	post  *stampedPost
	order int
}

type shownRoll struct {
	placed[stamp.Roll]
	// own is the key on the dice line below the roll. In a split reply that line is
	// in another post, with the same mark.
	own  *placed[stamp.Key]
	mark string
}

// chain holds the rolls, keys and hashes that the GMs have published, in order.
type chain struct {
	rolls []*shownRoll
	keys  []*placed[stamp.Key]
	// keysOf and hashes are by round, byMark holds each reply's own key, and places
	// gives a post's place in the topic by its id.
	keysOf map[int][]*placed[stamp.Key]
	hashes map[int][]*placed[stamp.Hash]
	byMark map[string]*placed[stamp.Key]
	places map[string]int
	count  int
	// sealedAt gives each private hash the round of the hash beside it, from which it holds.
	sealedAt map[*placed[stamp.Hash]]int
}

// read adds a post, which holds several replies if the forum merged them.
func (c *chain) read(p *stampedPost) {
	var waiting []*shownRoll
	var own *placed[stamp.Key]
	round := 0
	for _, s := range p.stamps {
		c.count++
		switch s := s.(type) {
		case stamp.Roll:
			roll := &shownRoll{placed: placed[stamp.Roll]{s, p, c.count}}
			c.rolls, waiting, own = append(c.rolls, roll), append(waiting, roll), nil
		case stamp.Hash:
			hash := &placed[stamp.Hash]{s, p, c.count}
			c.hashes[s.Round] = append(c.hashes[s.Round], hash)
			if s.Round == stamp.Private {
				c.sealedAt[hash] = round
			} else {
				round = s.Round
			}
		case stamp.Key:
			key := &placed[stamp.Key]{s, p, c.count}
			c.keys, c.keysOf[s.Round] = append(c.keys, key), append(c.keysOf[s.Round], key)
			if s.Leads && s.Round != stamp.Private {
				for _, roll := range waiting {
					roll.own = key
				}
				waiting, own = nil, key
			}
		case stamp.Mark:
			for _, roll := range waiting {
				roll.mark = s.ID
			}
			if own != nil {
				c.byMark[s.ID] = own
			}
			waiting, own = nil, nil
		}
	}
}

// keyOf returns the key that a roll claims, or nil if it is not revealed.
func (c *chain) keyOf(roll *shownRoll) *placed[stamp.Key] {
	if roll.it.Round == 0 {
		if roll.own != nil {
			return roll.own
		}
		return c.byMark[roll.mark]
	}
	if roll.it.Round == stamp.Private {
		return c.privateKeyOf(roll)
	}
	keys := c.keysOf[roll.it.Round]
	if keys == nil {
		return nil
	}
	next := sort.Search(len(keys), func(i int) bool { return keys[i].order > roll.order })
	return keys[min(next, len(keys)-1)]
}

func (c *chain) firstShown(key *placed[stamp.Key]) *placed[stamp.Key] {
	keys := c.keysOf[key.it.Round]
	return keys[slices.IndexFunc(keys, func(k *placed[stamp.Key]) bool { return k.it.Value == key.it.Value })]
}

// promise returns the hash that stood for a key's round when it was revealed, at
// its first appearance. A later hash replaces an earlier one, so that a GM cannot
// publish several and pick among them.
func (c *chain) promise(key *placed[stamp.Key]) *placed[stamp.Hash] {
	var standing *placed[stamp.Hash]
	for _, h := range c.hashes[key.it.Round] {
		if h.order < key.order && (standing == nil || standing.it != h.it) {
			standing = h
		}
	}
	if standing != nil && key.it.Round == stamp.Private {
		return c.privatePromise(key, standing)
	}
	return standing
}

// declaredAt returns the place of the post that declared a roll, if that post is at hand.
func (c *chain) declaredAt(roll *shownRoll) (place int, known bool) {
	source, _, _ := strings.Cut(roll.it.Label, "/")
	if slot := strings.LastIndexByte(source, '.'); slot > 1 && source[0] == 'p' {
		place, known = c.places[source[1:slot]]
	}
	return place, known
}
