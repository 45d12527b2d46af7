package verify

import (
	"regexp"
	"slices"
	"strings"

	"arbiter/internal/post"
	"arbiter/internal/stamp"
)

// stampedPost is a post with stamps among its author's own words.
type stampedPost struct {
	post.Post
	place int
	// opens is set for the topic's first stamps, if its starter wrote them.
	opens  bool
	stamps []stamp.Stamp
}

// account tells authors apart by forum id, since a guest can take any name.
type account struct{ id, guest string }

func (p *stampedPost) account() account { return accountOf(p.Post) }

func accountOf(p post.Post) account {
	if p.AuthorID != "" {
		return account{id: p.AuthorID}
	}
	return account{guest: p.Author}
}

// typedLooks is formatting that a board with BBCode turned off shows as it was typed.
var typedLooks = regexp.MustCompile(`(?i)\[/?(?:b|i|u|size|color|font)(?:=[^\[\]]*)?\]`)

func readStamps(topic Topic) []*stampedPost {
	var stamped []*stampedPost
	for i, p := range topic.Posts {
		if stamps := stamp.Read(typedLooks.ReplaceAllString(p.Body.OwnText(), "")); len(stamps) > 0 {
			opens := topic.FromStart && stamped == nil && accountOf(p) == accountOf(topic.Posts[0]) && (i == 0 || p.AuthorID != "")
			stamped = append(stamped, &stampedPost{p, i, opens, stamps})
		}
	}
	return stamped
}

// replyWriters works out the accounts whose stamps count.
func replyWriters(topic Topic, posts []*stampedPost) map[account]bool {
	links := keyLinks(posts)
	trusted := map[account]bool{leadWriter(topic, posts, links): true}
	for {
		before := len(trusted)
		for _, l := range links {
			l.extend(trusted)
		}
		if len(trusted) == before {
			return trusted
		}
	}
}

// namedWriters takes a name for a member's before a guest's. A text has no author to doubt.
func namedWriters(posts []*stampedPost, gms []string) map[account]bool {
	trusted := map[account]bool{{}: true}
	for _, gm := range gms {
		named := slices.DeleteFunc(slices.Clone(posts), func(p *stampedPost) bool {
			return !strings.EqualFold(p.Author, gm) && p.AuthorID != gm
		})
		member := slices.ContainsFunc(named, func(p *stampedPost) bool { return p.AuthorID != "" })
		for _, p := range named {
			if p.AuthorID != "" || !member {
				trusted[p.account()] = true
			}
		}
	}
	return trusted
}

// leadWriter is the topic's starter if they have written a reply or kept the
// opening post's promise. Otherwise it is whoever wrote the most replies, the
// earliest among equals.
func leadWriter(topic Topic, posts []*stampedPost, links []*link) account {
	replies := map[account]int{}
	for _, p := range posts {
		if p.replies() {
			replies[p.account()]++
		}
	}
	if starter := accountOf(topic.Posts[0]); topic.FromStart && replies[starter] > 0 {
		return starter
	}
	if openingPromiseKept(links) {
		return posts[0].account()
	}
	lead := posts[max(slices.IndexFunc(posts, (*stampedPost).replies), 0)].account()
	for _, p := range posts {
		if p.replies() && replies[p.account()] > replies[lead] {
			lead = p.account()
		}
	}
	return lead
}

func openingPromiseKept(links []*link) bool {
	return slices.ContainsFunc(links, func(l *link) bool { return l.promised != nil && l.promised[0].opens })
}

func (p *stampedPost) replies() bool {
	return holds[stamp.Mark](p) && (holds[stamp.Key](p) || holds[stamp.Roll](p))
}

func holds[T stamp.Stamp](p *stampedPost) bool {
	return slices.ContainsFunc(p.stamps, func(s stamp.Stamp) bool {
		_, ok := s.(T)
		return ok
	})
}

// link joins the posts that promised one key with those that showed it. Only a
// GM knows a key before it is shown, so it leads from one GM to another.
type link struct {
	promised, shown []*stampedPost
	// announced have the hash in a post of its own, as after a reopening. Anyone could copy that, so it never vouches for its author.
	announced []*stampedPost
}

func keyLinks(posts []*stampedPost) []*link {
	var links []*link
	byHash := map[string]*link{}
	for _, p := range posts {
		for _, s := range p.stamps {
			switch s := s.(type) {
			case stamp.Hash:
				if byHash[s.Value] == nil {
					byHash[s.Value] = &link{}
					links = append(links, byHash[s.Value])
				}
				// A promise counts where Arbiter has it put: at the topic's opening, or in a reply.
				if l := byHash[s.Value]; l.shown == nil && (p.opens || holds[stamp.Mark](p)) {
					l.promised = append(l.promised, p)
				} else if l.shown == nil {
					l.announced = append(l.announced, p)
				}
			case stamp.Key:
				if l := byHash[s.Value.Hash()]; l != nil {
					l.shown = append(l.shown, p)
				}
			}
		}
	}
	return slices.DeleteFunc(links, func(l *link) bool { return l.shown == nil })
}

// extend trusts one end of the link if only the other is trusted. Anyone can copy
// a key or a hash, into an old post too, so the first unedited post is the source.
func (l *link) extend(trusted map[account]bool) {
	isTrusted := func(p *stampedPost) bool { return trusted[p.account()] }
	promised, shown := slices.ContainsFunc(l.promised, isTrusted), slices.ContainsFunc(l.shown, isTrusted)
	promised = promised || !shown && slices.ContainsFunc(l.announced, isTrusted)
	if promised == shown || shown && l.promised == nil {
		return
	}
	other := l.shown
	if shown {
		other = l.promised
	}
	if i := slices.IndexFunc(other, func(p *stampedPost) bool { return !p.Edited }); i >= 0 {
		trusted[other[i].account()] = true
	} else if promised && len(other) == 1 || other[0].opens {
		trusted[other[0].account()] = true
	}
}
