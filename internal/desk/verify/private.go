package verify

import (
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/stamp"
)

// An episode has a new private key each time that it is reopened, and a label does not say which one
// it means. The GM may also leave out the line that revealed the old key, or the one that promised the new.

// privatePromise returns the hash to hold a private key against, given the last one before it.
func (c *chain) privatePromise(key *placed[stamp.Key], standing *placed[stamp.Hash]) *placed[stamp.Hash] {
	hashes := c.hashes[stamp.Private]
	// A closing line may be posted late. Two hashes for one round, though, would let the GM pick.
	own := slices.IndexFunc(hashes, func(h *placed[stamp.Hash]) bool { return h.it.Value == key.it.Value.Hash() })
	if own >= 0 && c.sealedAt[hashes[own]] < c.sealedAt[standing] && hashes[own].order < key.order {
		return hashes[own]
	}
	kept := func(k *placed[stamp.Key]) bool { return k.order < key.order && k.it.Value.Hash() == standing.it.Value }
	if standing.it.Value != key.it.Value.Hash() && slices.ContainsFunc(c.keysOf[stamp.Private], kept) {
		return nil // that hash was an earlier key's
	}
	return standing
}

// privateKeyOf returns the private key that gives a roll's faces. Failing that it returns one that
// should have, or nil if the roll may be on a key that is not revealed.
func (c *chain) privateKeyOf(roll *shownRoll) *placed[stamp.Key] {
	var suspect *placed[stamp.Key]
	closedAfter := false
	for _, key := range c.keysOf[stamp.Private] {
		if c.firstShown(key) != key {
			continue
		}
		hash := c.promise(key)
		// A key that follows the roll's own closing line could be made up to fit.
		tooLate := closedAfter && (hash == nil || hash.order > roll.order)
		closedAfter = closedAfter || key.order > roll.order
		if tooLate || c.declaredAfter(roll, key.post) || hash != nil && c.replacedBefore(hash, roll) {
			continue
		}
		if gives(key.it.Value, roll.it.Roll) {
			return key
		}
		suspect = key
	}
	inForce := func(h *placed[stamp.Hash]) bool { return h.order < roll.order && !c.replacedBefore(h, roll) }
	if slices.ContainsFunc(c.unrevealed(), inForce) || !closedAfter && c.reopenedBefore(roll) {
		return nil
	}
	return suspect
}

func gives(key dice.Key, roll dice.Roll) bool {
	return slices.Equal(key.Faces(roll.Label, len(roll.Faces), roll.Sides), roll.Faces)
}

func (c *chain) declaredAfter(roll *shownRoll, p *stampedPost) bool {
	declared, known := c.declaredAt(roll)
	return known && declared > p.place
}

// replacedBefore reports whether a later post had promised another private key when the roll was declared.
func (c *chain) replacedBefore(hash *placed[stamp.Hash], roll *shownRoll) bool {
	return slices.ContainsFunc(c.hashes[stamp.Private], func(h *placed[stamp.Hash]) bool {
		return h.it != hash.it && h.post.place > hash.post.place && c.declaredAfter(roll, h.post)
	})
}

// reopenedBefore reports whether a reply on a new key stands between the last closing line and the roll.
func (c *chain) reopenedBefore(roll *shownRoll) bool {
	reopened := false
	for _, key := range c.keys {
		if key.order < roll.order && c.firstShown(key) == key {
			reopened = key.it.Round != stamp.Private
		}
	}
	return reopened
}

// unrevealed lists, each once, the private hashes that no key has answered.
func (c *chain) unrevealed() []*placed[stamp.Hash] {
	answered := map[string]bool{}
	for _, key := range c.keysOf[stamp.Private] {
		if hash := c.promise(key); hash != nil {
			answered[hash.it.Value] = true
		}
	}
	var hashes []*placed[stamp.Hash]
	for _, h := range c.hashes[stamp.Private] {
		if !answered[h.it.Value] {
			answered[h.it.Value], hashes = true, append(hashes, h)
		}
	}
	return hashes
}

// skippedPrivate lists those of them that a later promise, since kept, has passed over.
func (c *chain) skippedPrivate() []*placed[stamp.Hash] {
	latest := 0
	for _, key := range c.keysOf[stamp.Private] {
		if hash := c.promise(key); hash != nil {
			latest = max(latest, hash.order)
		}
	}
	return slices.DeleteFunc(c.unrevealed(), func(h *placed[stamp.Hash]) bool { return h.order > latest })
}
