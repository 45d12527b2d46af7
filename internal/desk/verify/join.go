package verify

import (
	"slices"

	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/storage"
)

// Join makes one topic of an episode's, given in order. The first keeps its opening post at the head.
// The rest merge by time, which puts each declaration of a dice topic before or after the hash that it is held against.
func Join(topics ...Topic) Topic {
	all := topics[0]
	all.addresses = map[string]string{}
	for _, t := range topics[1:] {
		posts := slices.Clone(t.Posts)
		for i := range posts {
			posts[i].ID = t.laterID(posts[i].ID)
			all.addresses[posts[i].ID] = t.address
		}
		opening := min(1, len(all.Posts))
		all.Posts = slices.Concat(all.Posts[:opening], byTime(all.Posts[opening:], posts))
	}
	return all
}

// laterID is what a label calls one of the topic's posts, if the topic is not its episode's first.
func (t Topic) laterID(id string) string { return storage.EpisodeTopic{Key: t.key}.PostID(id) }

// byTime keeps each list's own order, and where the times do not tell takes the earlier list first.
func byTime(earlier, later []post.Post) (merged []post.Post) {
	for len(earlier) > 0 && len(later) > 0 {
		if !later[0].Time.IsZero() && later[0].Time.Before(earlier[0].Time) {
			merged, later = append(merged, later[0]), later[1:]
		} else {
			merged, earlier = append(merged, earlier[0]), earlier[1:]
		}
	}
	return slices.Concat(merged, earlier, later)
}

// WithoutWords keeps of each post only who wrote it and when. A shared dice topic may show other episodes' keys.
func (t Topic) WithoutWords() Topic {
	t.Posts = slices.Clone(t.Posts)
	for i := range t.Posts {
		t.Posts[i].Body = post.Node{}
	}
	return t
}

// midway lists the topics whose keys begin after a round that is not at hand.
func (c *chain) midway(topic Topic) (found []Midway) {
	for _, k := range c.keys {
		address, later := topic.addresses[k.post.ID]
		if !later {
			address = topic.address
		}
		if address == "" || k.it.Round == stamp.Private {
			continue
		}
		if i := slices.IndexFunc(found, func(m Midway) bool { return m.Topic == address }); i >= 0 {
			found[i].Round = min(found[i].Round, k.it.Round)
		} else {
			found = append(found, Midway{address, k.it.Round})
		}
	}
	return slices.DeleteFunc(found, func(m Midway) bool {
		passedOver := c.hashes[m.Round-1] != nil && c.hashes[m.Round] != nil
		return m.Round == 1 || c.keysOf[m.Round-1] != nil || passedOver
	})
}
