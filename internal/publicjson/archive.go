package publicjson

import (
	"arbiter/internal/desk/archive"
)

type Archived struct {
	Path     string   `json:"path"`
	Format   string   `json:"format"`
	Warnings []string `json:"warnings"`
}

type ChronologyEntry struct {
	Episode string   `json:"episode"`
	Date    string   `json:"date"`
	Title   string   `json:"title"`
	URL     string   `json:"url"`
	Cast    []string `json:"cast"`
	Closed  bool     `json:"closed"`
	// Topics are those after the first.
	Topics []TopicLink `json:"topics,omitempty"`
}

type TopicLink struct {
	Role  string `json:"role"`
	Title string `json:"title"`
	URL   string `json:"url"`
}

type Imported struct {
	Campaign string            `json:"campaign"`
	Edition  archive.Edition   `json:"edition"`
	Episodes []ImportedEpisode `json:"episodes"`
}

type ImportedEpisode struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Line commits to the fresh keys of an episode that goes on.
	Line string `json:"line,omitempty"`
}

type Hit struct {
	Episode string `json:"episode"`
	Post    string `json:"post"`
	Author  string `json:"author"`
	Snippet string `json:"snippet"`
	// Topic is the address of the post's topic, if that is not the episode's first.
	Topic string `json:"topic,omitempty"`
}
