package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/storage"
)

// exporter streams a JSON archive, a record a line.
type exporter struct {
	out    *bufio.Writer
	record bytes.Buffer
	book   *adjudicate.Rulebook
	// hidden and sheets are the edition's.
	hidden secrets
	sheets game.Cast
	// episodes holds the ids of all that it writes.
	episodes []int64
	// comma is what the next element of a list needs before it.
	comma string
}

func writeJSON(w io.Writer, c storage.Campaign, book *adjudicate.Rulebook, sources []*source) error {
	x := &exporter{out: bufio.NewWriterSize(w, 64<<10), book: book, sheets: c.Sheets}
	x.episodes = convert(sources, func(s *source) int64 { return s.episode.ID })
	edition := sources[0].edition
	if edition != GM {
		x.hidden = secretsOf(sources)
		x.sheets, c.Settings.Away, c.RemovedSheets = x.hidden.cast(c.Sheets), nil, game.Cast{}
	}
	opening := fmt.Sprintf("{\"format\":%q,\"version\":%d,\"edition\":%q,\n\"campaign\":", formatName, formatVersion, edition)
	rules := rulesJSON{c.Rules.Name, c.Rules.Text, c.Rules.Options}
	if err := x.put(opening, campaignJSON{c.Name, c.Created, rules, c.Settings, x.sheets, c.RemovedSheets}); err != nil {
		return err
	}
	before := ",\n\"episodes\":[{\n"
	for _, s := range sources {
		fmt.Fprint(x.out, before)
		if err := x.episode(s); err != nil {
			return err
		}
		before = "\n},{\n"
	}
	fmt.Fprint(x.out, "\n}]}\n")
	return x.out.Flush()
}

func (x *exporter) put(before string, record any) error {
	x.record.Reset()
	x.record.WriteString(before)
	encoder := json.NewEncoder(&x.record)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record); err != nil {
		return err
	}
	_, err := x.out.Write(bytes.TrimSuffix(x.record.Bytes(), []byte("\n")))
	return err
}

func (x *exporter) element(record any) error {
	before := x.comma + "\n"
	x.comma = ","
	return x.put(before, record)
}

// episode writes the head last, since it is made from the rest.
func (x *exporter) episode(s *source) error {
	authors, err := x.posts(s)
	if err != nil {
		return err
	}
	numbers, err := x.drafts(s)
	if err != nil {
		return err
	}
	effects, err := x.ledger(s, numbers)
	if err != nil {
		return err
	}
	if err := x.moderation(s); err != nil {
		return err
	}
	if err := x.earlierWords(s); err != nil {
		return err
	}
	head, err := headOf(s)
	if err != nil {
		return err
	}
	if s.edition != GM {
		head.PublicState, head.Posting, head.State = nil, storage.Outlet{}, x.publicState(s, effects)
		head.Keys, head.Map = keysJSON{Spent: head.Keys.Spent, Private: head.Keys.Private}, x.hidden.battleMap(s)
		head.Play = playJSON{Begun: head.Play.Begun, From: head.Play.From, Rounds: head.Play.Rounds, RoundBegan: head.Play.RoundBegan}
		head.Accounts = slices.DeleteFunc(head.Accounts, func(a accountJSON) bool { return !authors[a.AuthorID] })
	}
	return x.put("\n],\n\"episode\":", head)
}

func (x *exporter) list(opening string) {
	fmt.Fprint(x.out, opening)
	x.comma = ""
}

func (x *exporter) posts(s *source) (authors map[string]bool, err error) {
	x.list(`"posts":[`)
	authors = map[string]bool{}
	return authors, s.eachPost(func(p storage.PostRecord) error {
		authors[p.AuthorID] = true
		earlier, err := s.earlierVersions(p.Post)
		if err != nil {
			return err
		}
		if p.Place == p.Position {
			p.Place = 0
		}
		return x.element(postJSON{
			Topic: p.Topic, Place: p.Place, Placed: x.placedText(p.Placed), Aside: p.Role == storage.Aside,
			ID: p.ID, Position: p.Position, Author: p.Author, AuthorID: p.AuthorID, Time: p.Time, Edited: p.Edited, TooLong: p.TooLong,
			Deleted: p.Deleted, Page: p.Page, Declarations: p.Declarations, Pending: p.Dirty, Taken: p.Taken,
			Slots: convert(p.Slots, func(s storage.Slot) slotJSON { return slotJSON(s) }),
			Versions: append(convert(earlier, func(v storage.PostVersion) versionJSON { return versionJSON(v) }),
				versionJSON{p.Seen, p.Body}),
		})
	})
}

// drafts returns each draft's number by its id.
func (x *exporter) drafts(s *source) (numbers map[int64]int, err error) {
	x.list("\n],\n\"drafts\":[")
	numbers = map[int64]int{}
	return numbers, s.eachDraft(func(d storage.DraftRecord) (err error) {
		numbers[d.ID] = len(numbers) + 1
		if d.Status == storage.DraftOpen {
			d.Work.Kept = draft.KeptRolls(d.Draft)
		}
		if s.edition != GM {
			x.hidden.reply(&d.Reply)

			if d.Posts, err = standingParts(s, d.Posts); err != nil {
				return err
			}
		}
		return x.element(draftJSON{
			Number: numbers[d.ID], Status: d.Status, Version: d.Version, StoryVersion: d.StoryVersion, Mark: d.Mark,
			Opened: d.Opened, Decided: d.Decided, DecidedBy: d.DecidedBy, ByHand: d.ByHand, Undone: d.Undone,
			Posts: convert(d.Posts, func(p storage.ReplyPost) partJSON { return partJSON{p.Part, p.Post} }),
			Work:  d.Work, Story: d.Story, Reply: d.Reply, Markdown: d.Markdown, BBCode: d.BBCode, Sending: d.Sending,
		})
	})
}

func standingParts(s *source, parts []storage.ReplyPost) ([]storage.ReplyPost, error) {
	marks, err := s.tx.PostMarks(s.episode.ID, convert(parts, func(p storage.ReplyPost) string { return p.Post }))
	return slices.DeleteFunc(parts, func(p storage.ReplyPost) bool {
		topic := s.episode.TopicOf(p.Post)
		leftOut := !topic.Removed.IsZero() || topic.Role == storage.Dice
		return leftOut || slices.ContainsFunc(marks, func(m storage.PostMark) bool { return m.ID == p.Post && m.Deleted })
	}), err
}

// ledger returns the effects that it wrote, folded. Players get no undone approval, nor its undo.
func (x *exporter) ledger(s *source, numbers map[int64]int) (net []game.Effect, err error) {
	x.list("\n],\n\"ledger\":[")
	entries, err := s.tx.Ledger(s.episode.ID)
	if err != nil {
		return nil, err
	}
	for _, e := range entries {
		if s.edition != GM {
			e.GM, e.Effects = "", x.hidden.effects(e.Effects)
			if numbers[e.Draft] == 0 && (e.Draft != 0 || len(e.Effects) == 0) {
				continue
			}
			net = game.Net(append(net, e.Effects...))
		}
		if err := x.element(entryJSON{e.Kind, numbers[e.Draft], e.Time, e.GM, e.Effects}); err != nil {
			return nil, err
		}
	}
	return net, nil
}

func (x *exporter) moderation(s *source) error {
	x.list("\n],\n\"moderation\":[")
	if s.edition != GM {
		return nil
	}
	log, err := s.tx.ModerationLog(s.episode.ID)
	numbers := map[int64]int64{}
	for i := 0; i < len(log) && err == nil; i++ {
		m := log[i]
		numbers[m.ID], m.Revokes = int64(i+1), numbers[m.Revokes]
		err = x.element(measureJSON{m.Measure, m.Time, m.GM, m.Player, m.Account, m.Position, m.ModerationDetail})
	}
	return err
}

// earlierWords are the GM's alone, and have no list where there are none.
func (x *exporter) earlierWords(s *source) error {
	all, err := s.tx.EarlierWords(s.episode.ID, -1)
	if err != nil || s.edition != GM || len(all) == 0 {
		return err
	}
	x.list("\n],\n\"earlier_words\":[")
	for _, w := range slices.Backward(all) {
		if err := x.element(wordsJSON{w.Round, w.Field, w.Text, w.Time}); err != nil {
			return err
		}
	}
	return nil
}

// publicState is made from what the archive itself holds, so that it is the same after an import.
func (x *exporter) publicState(s *source, effects []game.Effect) game.State {
	if final := s.episode.Play.Final; final != nil {
		state := final.Public
		state.Cast = x.hidden.cast(state.Cast)
		state.Places = final.Public.Places
		return x.hidden.veil.State(state)
	}
	state := x.book.Prepare(x.sheets.Clone()).InEpisode(x.hidden.battleMap(s), effects)
	return x.hidden.veil.State(state) // the rulebook's defaults would pass for their numbers
}
