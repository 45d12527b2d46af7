package verify

import (
	"slices"
	"strings"

	"arbiter/internal/post"
	"arbiter/internal/stamp"
)

// EditReason is what the topic shows of why a post with a hash is marked as edited.
type EditReason string

// Reasons. Only Confirmed proves that the hash is the first one; the others are the usual, innocent causes of the mark.
const (
	Confirmed EditReason = "confirmed" // an unedited post had the same hash by the time that the players answered
	Merged    EditReason = "merged"    // the forum joined two of the GM's posts
	Opening   EditReason = "opening"   // the hash is in the opening post, which is older than it
)

// mergingEngine appends a member's post to their last one, after a rule, and marks that as edited.
const mergingEngine = "mybb"

func editReason(topic Topic, hash *placed[stamp.Hash], trusted map[account]bool) EditReason {
	switch {
	case !hash.post.Edited:
		return ""
	case isConfirmed(topic.Posts[hash.post.place+1:], hash.it.Value, trusted):
		return Confirmed
	case topic.Engine == mergingEngine && isMerged(hash.post.Body):
		return Merged
	case topic.FromStart && hash.post.place == 0 && !holds[stamp.Mark](hash.post):
		return Opening
	}
	return ""
}

// isConfirmed looks as far as the first post that is not a GM's: a later copy could be of a hash already swapped.
func isConfirmed(later []post.Post, hash string, trusted map[account]bool) bool {
	for _, p := range later {
		if !p.Edited && strings.Contains(p.Body.PlainText(), hash) {
			return true
		}
		if !trusted[accountOf(p)] {
			break
		}
	}
	return false
}

// isMerged finds a rule that no single post of Arbiter's has: after a reply's mark, or before a line of hashes alone.
func isMerged(body post.Node) bool {
	var parts [][]stamp.Stamp
	for rest := body.Children; len(rest) > 0; {
		end := slices.IndexFunc(rest, func(n post.Node) bool { return n.Kind == post.Rule })
		if end < 0 {
			end = len(rest)
		}
		parts = append(parts, stamp.Read(post.Node{Kind: post.Root, Children: rest[:end]}.OwnText()))
		rest = rest[min(end+1, len(rest)):]
	}
	for i := 1; i < len(parts); i++ {
		before, after := &stampedPost{stamps: parts[i-1]}, &stampedPost{stamps: parts[i]}
		if holds[stamp.Mark](before) || holds[stamp.Hash](after) && !holds[stamp.Key](after) && !holds[stamp.Mark](after) {
			return true
		}
	}
	return false
}
