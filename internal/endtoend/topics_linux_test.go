package endtoend

import (
	"slices"
	"strconv"

	"arbiter/internal/demo/localforum"
	"arbiter/storage"
)

// topicLimit is how many posts fill a story topic.
const topicLimit = 12

// episode is one of the campaign's games, as its GM and players know it.
type episode struct {
	id      int64
	players []string
	// story and others hold the forum's ids of its topics, and opening is the first one's first post.
	story, others []int
	opening       int
	// announced counts the closings and reopenings that the GM has dealt with.
	announced int
}

func (e *episode) current() int { return e.story[len(e.story)-1] }

func (e *episode) topics() []int { return slices.Concat(e.story, e.others) }

func (s *simulation) address(topic int) string { return s.url + localforum.TopicPath(topic) }

// begin opens two episodes that share a dice topic. The first has a talk topic too.
func (s *simulation) begin() {
	for _, players := range [][]string{{"mira", "orson"}, {"grak", "til"}} {
		topic := s.open()
		s.episodes = append(s.episodes, &episode{id: int64(topic), players: players, story: []int{topic}, opening: s.forum.Posts(topic)[0].ID})
	}
	s.diceTopic, s.talkTopic = s.newTopic("Кубы"), s.newTopic("Флудилка")
	add := func(e *episode, topic int, role string) {
		s.run("episode", "topic", "add", number(e.id), s.address(topic), "--role", role)
		e.others = append(e.others, topic)
	}
	add(s.episodes[0], s.diceTopic, "dice")
	add(s.episodes[1], s.diceTopic, "dice")
	add(s.episodes[0], s.talkTopic, "talk")
	s.run("sync") // play begins after the GM's last post as the first read finds it
	s.look()
}

func (s *simulation) newTopic(title string) int {
	topic := s.forum.AddTopic(title)
	s.forum.AddPost(topic, gm, "Открыто.")
	return topic
}

// continueStory moves the players to a new topic once theirs is full, before Arbiter knows of it. Half the full ones are locked.
func (s *simulation) continueStory(e *episode) {
	if len(s.forum.Posts(e.current())) < topicLimit || s.chore(e) != nil {
		return
	}
	s.tally.add("GM: continues a full topic")
	if s.dice.IntN(2) == 0 {
		s.forum.Lock(e.current())
	}
	e.story = append(e.story, s.newTopic("Раскоп"))
}

// chore is the command with which the GM would now add an episode's new topic, or place a post that Arbiter asks about.
func (s *simulation) chore(e *episode) []string {
	if watched, ok := s.stored.episodes[e.id]; !ok || len(watched.More)+1 < len(e.topics()) {
		return []string{"episode", "topic", "add", number(e.id), s.address(e.current())}
	}
	for _, p := range s.forum.Posts(s.diceTopic) {
		if held := s.stored.posts[heldPost{e.id, p.ID}]; held.Placed == storage.Unsure && slices.Contains(e.players, p.Author) {
			return []string{"episode", "topic", "place", number(e.id), held.ID}
		}
	}
	return nil
}

// noteChore remembers a post that the GM places: one that another episode had rolled is then rolled anew.
func (s *simulation) noteChore(chore []string) (name string) {
	if chore[2] == "place" {
		s.placed[chore[4]] = true
	}
	return "topic " + chore[2]
}

// postID is what an episode calls a post of one of its topics.
func (e *episode) postID(topic, post int) string {
	if topic == e.story[0] {
		return strconv.Itoa(post)
	}
	return storage.EpisodeTopic{Key: strconv.Itoa(topic)}.PostID(strconv.Itoa(post))
}
