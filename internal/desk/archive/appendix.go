package archive

import (
	"cmp"

	"arbiter/ingest/forum"
	"arbiter/render"
	"arbiter/storage"
)

func (v *volume) addTalk(topic storage.EpisodeTopic, p storage.PostOutline) {
	parts := v.talk[topic.Key]
	if parts == nil || parts[len(parts)-1].isFull() {
		parts = append(parts, stretch{from: p.Position})
	}
	last := &parts[len(parts)-1]
	last.add(p)
	last.to, v.talk[topic.Key] = p.Position, parts
}

// appendix holds the talk topics, one after another.
func (v *volume) appendix() (chapters []render.Chapter) {
	for _, topic := range v.episode.More {
		for i, part := range v.talk[topic.Key] {
			title := v.t("archive.appendix", "title", topic.Name())
			if i > 0 {
				title = v.t("archive.appendix-part", "title", topic.Name(), "n", i+1)
			}
			posts := func(visit func(render.BookPost) error) error { return v.eachTalkPost(topic, part, visit) }
			chapters = append(chapters, render.Chapter{Title: title, Note: v.days(part), Posts: posts})
		}
	}
	return chapters
}

// eachTalkPost shows people under their own names, and their tags as typed: nothing is played there.
func (v *volume) eachTalkPost(topic storage.EpisodeTopic, part stretch, visit func(render.BookPost) error) error {
	return v.eachPostBetween(part.from, part.to, func(p storage.PostRecord) error {
		if p.Topic != topic.Key || p.Role == storage.Aside {
			return nil
		}
		shown, err := v.withHistory(render.BookPost{
			ID: p.ID, URL: forum.PostURL(v.episode.Locate(p.ID)), Name: cmp.Or(p.Author, "—"), Time: p.Time.In(v.zone), Body: p.Body,
		}, p)
		if err != nil {
			return err
		}
		return visit(shown)
	})
}
