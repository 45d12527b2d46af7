package web

import (
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// narration reads those of the story's fields that the form holds.
func narration(v *visit) draft.Edit {
	version, err := v.number("story-version")
	if err != nil || version < 0 {
		version = 0
	}
	return draft.Narrate(version, func(story *game.Narration) {
		for name := range v.r.PostForm {
			if source, ok := strings.CutPrefix(name, "after:"); ok {
				story.After[source] = v.text(name)
			} else if name == "opening" {
				story.Opening = v.text(name)
			} else if name == "closing" {
				story.Closing = v.text(name)
			}
		}
	})
}

// narrate saves the GM's words whatever else has happened to the draft, and
// reports whether they are all that has changed since the GM saw it.
func (s *Server) narrate(v *visit) (saved storage.Draft, asSeen bool, err error) {
	if episode, ok := episodeInPath(v); ok {
		saved, err = s.desk.Drafts.EditEpisode(v.ctx, episode, narration(v))
		return saved, saved.Version <= 1, err
	}
	return s.desk.Drafts.SaveStory(v.ctx, seen(v), narration(v))
}

func (s *Server) saveStory(v *visit) error {
	saved, _, err := s.narrate(v)
	if err != nil {
		return s.refuseStory(v, err)
	}
	return v.redirect(pathOf(saved) + "#story")
}

// refuseStory hands the text back even if the draft's page no longer has a field for it.
func (s *Server) refuseStory(v *visit, reason error) error {
	if msg.Is(reason, "draft.not-open") && !v.live() {
		return reason
	}
	return v.refuse(reason, s.showDraft)
}

// autosaved answers the script that saves the narration as it is typed.
type autosaved struct {
	Path         string `json:"path"`
	Version      int    `json:"version"`
	StoryVersion int    `json:"storyVersion"`
	Preview      string `json:"preview"`
	// Changed says that the page is out of date, and must keep the version that it has.
	Changed bool `json:"changed"`
	// Clash says that somebody else's words were saved first; the preview shows them.
	Clash bool `json:"clash"`
}

func (s *Server) autosave(v *visit) error {
	saved, asSeen, err := s.narrate(v)
	clash := msg.Is(err, "draft.story-changed")
	if clash {
		saved, err = s.routeDraft(v)
	}
	if err != nil {
		return err
	}
	return v.json(autosaved{Path: pathOf(saved), Version: saved.Version, StoryVersion: saved.StoryVersion,
		Preview: linkedPictures.Markdown(saved.Markdown), Changed: !asSeen, Clash: clash})
}

// tellVersion lets an open page learn that its draft has moved on.
func (s *Server) tellVersion(v *visit) error {
	d, err := s.routeDraft(v)
	if err != nil {
		return err
	}
	return v.json(d.Version)
}

// routeDraft returns the draft that the address names, as it is stored.
func (s *Server) routeDraft(v *visit) (storage.Draft, error) {
	if episode, ok := episodeInPath(v); ok {
		open, err := s.desk.Drafts.ReviewEpisode(v.ctx, episode)
		return open.Draft, err
	}
	return s.desk.Drafts.Draft(v.ctx, v.id())
}
