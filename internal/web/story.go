package web

import (
	"maps"
	"slices"
	"strconv"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// wasField begins the name of the hidden field that says what a narration's field held when the page was made.
const wasField = "was:"

// narration reads those of the story's fields that the form holds. A form that does not say
// what they held, as a script's may not, is taken whole or not at all, by its story-version.
func narration(v *visit, clashes *[]string) draft.Edit {
	var typed []draft.Typed
	merges := false
	for _, name := range slices.Sorted(maps.Keys(v.r.PostForm)) {
		if draft.IsField(name) {
			typed = append(typed, draft.Typed{Field: name, Was: v.text(wasField + name), Now: v.text(name)})
			merges = merges || v.r.PostForm.Has(wasField+name)
		}
	}
	if merges {
		return draft.Merge(typed, clashes)
	}
	version, _ := v.number("story-version") // one that is no number is that of no story
	return draft.Narrate(max(version, 0), func(story *game.Narration) {
		for _, t := range typed {
			draft.SetField(story, t.Field, t.Now)
		}
	})
}

// narrated is a draft after the GM's words.
type narrated struct {
	storage.Draft
	// asSeen is set if they are all that has changed since the GM saw it.
	asSeen bool
	// clashes are the fields in which somebody else's words were saved first.
	clashes []string
}

// narrate saves the GM's words whatever else has happened to the draft.
func narrate(v *visit) (n narrated, err error) {
	if v.byEpisode() {
		n.Draft, err = v.desk.Drafts.EditEpisode(v.ctx, v.about.episode, draft.NoteUnopened(&n.asSeen), narration(v, &n.clashes))
	} else {
		n.Draft, n.asSeen, err = v.desk.Drafts.SaveStory(v.ctx, seen(v), narration(v, &n.clashes))
	}
	if err != nil {
		return n, err
	}
	// A page that comes back refused shows what is saved now, but for the words that clashed.
	for name := range v.r.Form {
		if draft.IsField(name) && !slices.Contains(n.clashes, name) {
			v.r.Form.Del(name)
		}
	}
	if n.asSeen {
		v.r.Form.Set("version", strconv.Itoa(n.Version))
	}
	return n, nil
}

// withStory saves the narration that comes with a form, and returns the draft as the GM has now seen it.
func withStory(v *visit) (draft.Seen, error) {
	if !v.r.PostForm.Has("story-version") {
		return seen(v), nil
	}
	n, err := narrate(v)
	switch {
	case err == nil && n.clashes != nil:
		err = msg.Err("draft.story-changed")
	case err == nil && !n.asSeen:
		err = msg.Err("draft.changed", "id", n.ID)
	}
	return seen(v), err
}

func saveStory(v *visit) error {
	n, err := narrate(v)
	if err == nil && n.clashes != nil {
		err = msg.Err("draft.story-changed")
	}
	if err != nil {
		return refuseStory(v, err)
	}
	return v.redirect(readPath(v, n.Draft, max(seen(v).Version, 0), "story"))
}

// refuseStory hands the text back even if the draft's page no longer has a field for it.
func refuseStory(v *visit, reason error) error {
	if msg.Is(reason, "draft.not-open") && !v.live() && v.r.PostForm.Has("story-version") {
		return reason
	}
	return v.refuse(reason, showDraft)
}

// autosaved answers the script that saves the narration as it is typed.
type autosaved struct {
	Path         string `json:"path"`
	Version      int    `json:"version"`
	StoryVersion int    `json:"storyVersion"`
	Preview      string `json:"preview"`
	// Changed says that the page is out of date, and must keep the version that it has.
	Changed bool `json:"changed"`
	// Clash says that somebody else's words were saved first; the preview shows them, and Theirs holds them by field.
	Clash  bool              `json:"clash"`
	Theirs map[string]string `json:"theirs"`
}

func autosave(v *visit) error {
	n, err := narrate(v)
	clash := n.clashes != nil || msg.Is(err, "draft.story-changed")
	if msg.Is(err, "draft.story-changed") {
		n.Draft, err = routeDraft(v)
	}
	if err != nil {
		return err
	}
	episode, err := v.desk.Episodes.Overview(v.ctx, n.Episode)
	if err != nil {
		return err
	}
	theirs := map[string]string{}
	for _, field := range n.clashes {
		theirs[field] = draft.Fields(n.Story)[field]
	}
	return v.json(autosaved{Path: pathOf(n.Draft), Version: n.Version, StoryVersion: n.StoryVersion,
		Preview: string(previewOf(n.Markdown, episode.Engine)), Changed: !n.asSeen, Clash: clash, Theirs: theirs})
}

// tellVersion lets an open page learn that its draft has moved on.
func tellVersion(v *visit) error {
	d, err := routeDraft(v)
	if err != nil {
		return err
	}
	return v.json(d.Version)
}

// routeDraft returns the draft that the address names, as it is stored.
func routeDraft(v *visit) (storage.Draft, error) {
	if v.byEpisode() {
		open, err := v.desk.Drafts.ReviewEpisode(v.ctx, v.about.episode)
		return open.Draft, err
	}
	return v.desk.Drafts.Draft(v.ctx, v.id())
}
