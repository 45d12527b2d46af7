package demo

import (
	"embed"
	"io/fs"
	"path"

	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

//go:embed story
var storyFiles embed.FS

// episode is a file of the story: a topic, and the campaign that plays in it.
type episode struct {
	file string

	Campaign string `toml:"campaign"`
	Rules    string `toml:"rules"`
	Title    string `toml:"title"`
	// Cast is the text of a cast file.
	Cast string `toml:"cast"`
	// Posts begin with the GM's.
	Posts []storyPost `toml:"post"`
}

type storyPost struct {
	Author string `toml:"author"`
	Text   string `toml:"text"`
	// Answers makes the post the approved reply to the round so far, with Text as its narration.
	Answers bool `toml:"answers"`
}

func loadStory(lang msg.Lang) ([]episode, error) {
	files, err := fs.Glob(storyFiles, path.Join("story", string(lang), "*.toml"))
	if err != nil {
		return nil, err
	}
	episodes := make([]episode, len(files))
	for i, file := range files {
		data, err := storyFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		if _, err := textfile.TOML(file, data, &episodes[i]); err != nil {
			return nil, err
		}
		episodes[i].file = file
	}
	return episodes, nil
}
