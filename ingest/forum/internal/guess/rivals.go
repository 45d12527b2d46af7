package guess

import "slices"

// givesWayTo reports whether another reading shows this one to be wrong.
func (r reading) givesWayTo(other reading) bool {
	return len(other.posts) > 1 && (r.wraps(other) || r.isPartOf(other) || r.remarksOn(other))
}

// wraps reports whether the texts of these posts hold most of the other's.
func (r reading) wraps(other reading) bool {
	swallowed := 0
	for _, post := range other.posts {
		if slices.ContainsFunc(r.body.found, func(body *element) bool { return body != nil && body.holds(post) }) {
			swallowed++
		}
	}
	return swallowed > 1 && 2*swallowed > len(other.posts) && other.trust > r.trust/5 && other.score > r.score/6
}

// isPartOf reports whether the other has all these posts and more, as it does if these are only the odd rows.
func (r reading) isPartOf(other reading) bool {
	isOwn := func(post *element) bool { return !slices.Contains(other.posts, post) }
	return len(r.posts) > 1 && other.body.name == r.body.name && other.body.count() > r.body.count() &&
		other.author.share() == 1 && other.trust > r.trust*0.7 && !slices.ContainsFunc(r.posts, isOwn)
}

// remarksOn reports whether these stand after the texts of the other's posts: inside those posts, or in lists between them.
func (r reading) remarksOn(other reading) bool {
	isHeld, under := true, map[int]bool{}
	for _, remark := range r.posts {
		i := len(other.posts) - 1
		for i >= 0 && other.posts[i].at > remark.at {
			i--
		}
		if i < 0 || other.author.found[i] == nil || other.body.found[i] == nil {
			return false
		}
		if remark.overlaps(other.author.found[i]) || remark.at < other.body.found[i].end {
			return false
		}
		isHeld, under[i] = isHeld && other.posts[i].holds(remark), true
	}
	return isHeld && other.trust > r.trust*0.6 || len(under) > 1 && other.trust > r.trust && other.body.name != r.body.name
}
