package archive

import (
	"errors"
	"slices"
	"sort"
	"strings"

	"arbiter/ingest"
	"arbiter/ingest/forum"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/post"
	"arbiter/internal/stamp"
	"arbiter/render"
	"arbiter/storage"
)

// chapter visits the posts between two positions, and the replies that follow them.
func (v *volume) chapter(from, to int64, visit func(render.BookPost) error) error {
	show := func(p render.BookPost, err error) error {
		if err != nil || v.edition == Story && p.Body.IsBlank() {
			return err
		}
		return visit(p)
	}
	loose := v.loose[sort.Search(len(v.loose), func(i int) bool { return v.loose[i].after >= from }):]
	showLoose := func(upTo int64) (err error) {
		for ; len(loose) > 0 && loose[0].after <= upTo && err == nil; loose = loose[1:] {
			err = show(v.looseReply(loose[0]))
		}
		return err
	}
	err := v.eachPostBetween(from, to, func(p storage.PostRecord) error {
		if p.Role == storage.Talk || !v.shows(p.Role) {
			return nil
		}
		if err := showLoose(p.Position - 1); err != nil {
			return err
		}
		return show(v.post(p))
	})
	if err != nil {
		return err
	}
	return showLoose(to)
}

func (v *volume) t(key string, args ...any) string { return msg.T(key, args...).In(v.lang()) }

func (v *volume) post(p storage.PostRecord) (shown render.BookPost, err error) {
	voice, err := v.voices.Of(p.Author, p.AuthorID)
	if err != nil {
		return shown, err
	}
	speaker := voice.At(p.Time)
	body, actors := v.withRulings(p)
	shown = render.BookPost{
		ID: p.ID, URL: forum.PostURL(v.episode.Locate(p.ID)), Time: p.Time.In(v.zone), Body: body, GM: speaker.GM,
	}
	shown.Name = speaker.Heading(p.Body, actors)
	if shown.Name != speaker.Name {
		shown.Account = speaker.Name
	}
	if speaker.GM && !strings.EqualFold(speaker.Name, v.t("archive.gm")) {
		shown.Notes = append(shown.Notes, v.t("archive.gm"))
	}
	if p.Role == storage.Dice {
		shown.Notes = append(shown.Notes, v.t("archive.in-dice-topic"))
	}
	switch r := v.replies[p.ID]; {
	case v.edition == Story && (r != nil || speaker.GM):
		shown.Body, err = v.narrative(shown.Body, r)
	case r != nil:
		shown.Body = render.Subdued(shown.Body, r.briefs)
		if r.lastPart == p.ID {
			err = v.addSecretsAndMap(&shown, r)
		}
	}
	if err != nil {
		return shown, err
	}
	return v.withHistory(shown, p)
}

// withHistory says if the post is cut short or deleted, and adds the earlier versions that the edition has.
func (v *volume) withHistory(shown render.BookPost, p storage.PostRecord) (render.BookPost, error) {
	if p.TooLong {
		shown.Notes = append(shown.Notes, v.t("archive.too-long"))
	}
	if !p.Deleted.IsZero() {
		shown.Notes = append(shown.Notes, v.t("archive.deleted"))
	}
	earlier, err := v.earlierVersions(p.Post)
	for i, version := range earlier {
		caption := v.t("archive.version", "n", i+1, "day", render.Day(version.Seen.In(v.zone), v.lang()))
		shown.Body = extended(shown.Body, render.Captioned(caption, true, version.Body))
	}
	return shown, err
}

func extended(body post.Node, more ...post.Node) post.Node {
	if len(more) == 0 {
		return body
	}
	return post.Node{Kind: post.Root, Children: append([]post.Node{body}, more...)}
}

// withRulings puts each ruling in its tag's place, and any others at the end.
// It also returns the names that the post acts under.
func (v *volume) withRulings(p storage.PostRecord) (body post.Node, actors []string) {
	body, rulings := p.Body, slices.Clone(v.rulings[p.ID])
	for _, r := range rulings {
		actors = append(actors, r.actor)
	}
	if p.Declarations > 0 || len(p.Slots) > 0 {
		body = ingest.Excise(body, v.campaign.Settings.TagNames, func(tags []ingest.Excised) [][]post.Node {
			cards := make([][]post.Node, len(tags))
			slots := ingest.Match(tagsOf(p.Slots), convert(tags, func(e ingest.Excised) game.Tag { return e.Tag }))
			for i, tag := range tags {
				actors = append(actors, tag.Actor)
				if v.edition == Story {
					continue
				}
				var brief *render.Brief
				n := slices.IndexFunc(rulings, func(r ruled) bool { return slots[i] >= 0 && r.source == p.Slots[slots[i]].Source })
				if n >= 0 {
					brief = rulings[n].brief
					rulings = slices.Delete(rulings, n, n+1)
				}
				cards[i] = []post.Node{render.Card(tag.Kind, tag.Actor, tag.Words, brief, v.lang())}
			}
			return cards
		})
	}
	if v.edition == Story {
		return body.Without(post.Dice), actors
	}
	return extended(body, convert(rulings, func(r ruled) post.Node {
		card := render.Card(r.kind, "", post.Node{}, r.brief, v.lang())
		if r.private {
			return post.Node{Kind: post.Hidden, Children: []post.Node{card}}
		}
		return card
	})...), actors
}

// narrative leaves of a reply what the GM wrote, in the forum's wording: the GM may have cut or
// reworded something there. A reply that was undone is known only by its mark.
func (v *volume) narrative(body post.Node, r *reply) (post.Node, error) {
	var d storage.Draft
	var err error
	if r != nil {
		d, err = v.tx.Draft(r.ID)
	} else if marks := stamp.Marks(body.OwnText()); len(marks) > 0 {
		d, err = v.tx.MarkedDraft(v.episode.ID, marks[0].ID)
	}
	var mechanics render.Mechanics
	switch {
	case err != nil && !errors.Is(err, storage.ErrNotFound):
		return body, err
	case d.ID == 0, d.ByHand:
	case d.Version == 0: // it came from a players' archive, which does not keep the text as it was approved
		mechanics = render.MechanicsOf(d.Reply, render.Dialect{})
	default:
		mechanics = render.MechanicsIn(d.Markdown, d.Reply.Story)
	}
	return mechanics.Narrative(body), nil
}

func (v *volume) addSecretsAndMap(shown *render.BookPost, r *reply) error {
	if !r.hasExtras {
		return nil
	}
	d, err := v.tx.Draft(r.ID)
	if err != nil {
		return err
	}
	if v.edition != GM {
		shown.Battle = d.Reply.Public().Verdict.Battle
		return nil
	}
	shown.Battle = d.Reply.Verdict.Battle
	for _, m := range render.PrivateMessages(d.Reply, render.Dialect{}) {
		shown.Body = extended(shown.Body, render.Captioned(v.t("archive.private-for", "who", m.Actor), false, render.ReplyNode(m.Markdown)))
	}
	return nil
}

// looseReply is a reply that the topic does not show, in Arbiter's wording.
func (v *volume) looseReply(r *reply) (shown render.BookPost, err error) {
	shown = render.BookPost{Name: v.t("archive.reply", "n", r.round), GM: true, Time: r.Decided.In(v.zone), Body: v.looseBody(r)}
	if v.edition == Story {
		shown.Name = v.t("archive.narrator")
		shown.Body, err = v.narrative(shown.Body, r)
		return shown, err
	}
	shown.Notes = []string{v.t("archive.unposted")}
	if !r.Stands() {
		shown.Notes = []string{v.t("archive.draft", "status", draft.StatusText(r.DraftHead))}
	}
	shown.Body = render.Subdued(shown.Body, r.briefs)
	err = v.addSecretsAndMap(&shown, r)
	if r.Status == storage.DraftRejected {
		shown.Body, shown.Battle = render.Captioned(v.t("archive.its-text"), true, shown.Body), nil
	}
	return shown, err
}

func (v *volume) looseBody(r *reply) post.Node {
	body := render.ReplyNode(r.markdown)
	if v.edition != GM {
		return body.Without(post.Hidden)
	}
	return body
}

// pictures lists each use of a picture or an attachment that the edition shows.
func (v *volume) pictures() (wanted []wantedPicture, err error) {
	topic := v.episode.Latest().URL
	var note func(post.Node)
	note = func(n post.Node) {
		switch {
		case n.Kind == post.Text:
		case n.File != "":
			wanted = append(wanted, wantedPicture{n.File, topic, n.FileName(), n.Thumbnail()})
		case n.Kind == post.Image:
			wanted = append(wanted, wantedPicture{address: n.Attr, topic: topic})
		default:
			for _, child := range n.Children {
				note(child)
			}
		}
	}
	for _, r := range v.loose {
		note(v.looseBody(r))
	}
	for i := 0; i < len(v.illustrated) && err == nil; i++ {
		err = v.eachPostBetween(v.illustrated[i], v.illustrated[i], func(p storage.PostRecord) error {
			topic = v.episode.TopicOf(p.ID).URL
			note(p.Body)
			return nil
		})
	}
	return wanted, err
}
