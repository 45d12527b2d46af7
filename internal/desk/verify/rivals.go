package verify

import (
	"maps"
	"slices"

	"arbiter/internal/stamp"
)

// claim is an account's replies.
type claim struct {
	Rival
	account account
	// rounds are those whose keys its replies lead with.
	rounds []int
}

func claimsIn(posts []*stampedPost) []*claim {
	var claims []*claim
	for _, p := range posts {
		if !p.replies() {
			continue
		}
		i := slices.IndexFunc(claims, func(c *claim) bool { return c.account == p.account() })
		if i < 0 {
			i, claims = len(claims), append(claims, &claim{Rival: Rival{Author: p.Author, Post: p.ID}, account: p.account()})
		}
		claims[i].Replies++
		for _, s := range p.stamps {
			if key, ok := s.(stamp.Key); ok && key.Leads {
				claims[i].rounds = append(claims[i].rounds, key.Round)
			}
		}
	}
	return claims
}

// overlaps tells rivals from two GMs who take turns.
func (c *claim) overlaps(other *claim) bool {
	return slices.ContainsFunc(c.rounds, func(round int) bool { return slices.Contains(other.rounds, round) })
}

// rivalsIn returns a trusted account and one that may be the GM in its place, or nil if the choice is safe.
// ok says whether the trusted accounts' dice passed the check.
func rivalsIn(topic Topic, posts []*stampedPost, trusted map[account]bool, ok bool) []Rival {
	claims := claimsIn(posts)
	// Arbiter never writes an opening post, so a reply there vouches for nobody.
	vouched := openingPromiseKept(keyLinks(posts)) && !posts[0].replies()
	trustedReplies := 0
	for _, c := range claims {
		if trusted[c.account] {
			trustedReplies += c.Replies
		}
	}
	for _, chosen := range claims {
		for _, other := range claims {
			// A guest can take a member's name, and no answer would tell the two apart.
			if !trusted[chosen.account] || other.Author == chosen.Author || trusted[other.account] && !chosen.overlaps(other) {
				continue
			}
			asLikely := !vouched && !trusted[other.account] && other.Replies >= trustedReplies
			if asLikely || !ok && checkAs(topic, posts, replaced(trusted, chosen.account, other.account)).OK {
				return []Rival{chosen.Rival, other.Rival}
			}
		}
	}
	return nil
}

func replaced(trusted map[account]bool, old, by account) map[account]bool {
	trusted = maps.Clone(trusted)
	trusted[old], trusted[by] = false, true
	return trusted
}
