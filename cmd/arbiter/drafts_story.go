package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/textfile"
)

// storyEdits returns the change to the narration. With no flag at all, the
// opening comes from standard input or, failing that, from the GM's editor.
func (c *draftsEditCommand) storyEdits(a *app, drafts *draft.Service, noOtherEdits bool) ([]draft.Edit, error) {
	version, opening := draft.AnyStory, c.Story
	switch {
	case c.StoryFile != "":
		text, err := a.readStory(c.StoryFile)
		if err != nil {
			return nil, err
		}
		opening = &text
	case noOtherEdits && c.Story == nil && c.Closing == nil:
		d, err := drafts.Draft(a.ctx, c.ID)
		if err != nil {
			return nil, err
		}
		text, err := a.askStory(d.Story.Opening)
		if err != nil {
			return nil, err
		}
		version, opening = d.StoryVersion, &text
	}
	return []draft.Edit{draft.Narrate(version, func(story *game.Narration) {
		if opening != nil {
			story.Opening = strings.TrimSpace(*opening)
		}
		if c.Closing != nil {
			story.Closing = strings.TrimSpace(*c.Closing)
		}
	})}, nil
}

func (a *app) readStory(path string) (string, error) {
	name, data, err := a.input(path)
	if err != nil {
		return "", err
	}
	return textfile.Text(name, data)
}

func (a *app) askStory(old string) (string, error) {
	if !isTerminal(a.in) {
		if text, err := a.readStory(standardStream); err != nil || strings.TrimSpace(text) != "" {
			return text, err
		}
	}
	editor := strings.Fields(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if len(editor) == 0 {
		return "", usageError{msg.Err("drafts.no-editor")}
	}
	// The file is left behind, so that the text outlives a refused save.
	file, err := os.CreateTemp("", "arbiter-story-*.md")
	if err != nil {
		return "", err
	}
	_, err = file.WriteString(old)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	command := exec.CommandContext(a.ctx, editor[0], append(editor[1:], file.Name())...)
	command.Stdin, command.Stdout, command.Stderr = a.in, a.errOut, a.errOut
	if err := command.Run(); err != nil {
		return "", msg.Err("drafts.editor-failed", "editor", editor[0], "cause", err)
	}
	a.note(msg.T("drafts.story-copy", "path", file.Name()))
	return a.readStory(file.Name())
}
