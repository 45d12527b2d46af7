package web

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// editReader turns a form into a change to a draft.
type editReader func(*visit) (draft.Edit, error)

// edits are the changes, by the last part of their address.
var edits = map[string]editReader{
	"accept-changes": acceptChanges,
	"dismiss":        func(v *visit) (draft.Edit, error) { return draft.Dismiss(v.field("notice")), nil },
	"keep-turn":      func(v *visit) (draft.Edit, error) { return draft.KeepTurn(v.checked("on")), nil },
	"replace":        func(v *visit) (draft.Edit, error) { return draft.Replace(v.field("source"), v.field("with")), nil },
	"place-words": func(v *visit) (draft.Edit, error) {
		return draft.PlaceWords(v.field("source"), draft.Placing(v.field("placing"))), nil
	},
	"usual-order": func(*visit) (draft.Edit, error) { return draft.UsualOrder(), nil },
	"initiative":  readInitiative,
	"declare":     readDeclaration,
	"suggested":   readSuggested,
	"amend":       readAmendment,
	"unamend":     withNumber("index", func(_ *visit, index int) draft.Edit { return draft.Unamend(index) }),

	"suggestion": onSource(draft.AcceptSuggestion),
	"sheet":      onSource(draft.AcceptSheet),
	"reset":      onSource(draft.Reset),
	"withdraw":   onSource(draft.Withdraw),
	"waive":      onSource(draft.Waive),
	"shift":      switchOnSource(draft.Shift),
	"hold":       switchOnSource(draft.Hold),
	"cancel":     switchOnSource(draft.Cancel),
	"strike": func(v *visit) (draft.Edit, error) {
		return draft.StrikeTerm(v.field("source"), v.field("term"), v.checked("on")), nil
	},
	"term": withNumber("value", func(v *visit, value int) draft.Edit { return draft.SetTerm(v.field("source"), v.field("term"), value) }),
	"modifier": withNumber("value", func(v *visit, value int) draft.Edit {
		return draft.AddModifier(v.field("source"), game.Modifier{Label: v.field("label"), Value: value})
	}),
	"outcome": func(v *visit) (draft.Edit, error) {
		return draft.SetOutcome(v.field("source"), v.field("outcome"), v.checked("no-dice")), nil
	},
	"reread": func(v *visit) (draft.Edit, error) {
		return draft.Reread(v.field("source"), game.Reading{Actor: v.field("actor"), Text: v.field("text")}), nil
	},
	"dice": readDice,
	"pick": readPick,

	"close-orders": func(v *visit) (draft.Edit, error) { return draft.CloseOrders(v.checked("on")), nil },
	"order":        func(v *visit) (draft.Edit, error) { return draft.GiveOrder(v.field("text")), nil },
	"reword-line":  withNumber("line", func(v *visit, line int) draft.Edit { return draft.RewordLine(line, v.field("text")) }),
	"strike-line":  withNumber("line", func(_ *visit, line int) draft.Edit { return draft.RewordLine(line, "") }),
	"restore-line": withNumber("line", func(_ *visit, line int) draft.Edit { return draft.RestoreLine(line) }),
	"overrule":     readOverruling,
	"restore-unit": func(v *visit) (draft.Edit, error) { return draft.OverruleUnit(v.field("unit"), game.UnitCall{}), nil },
	"carry-out":    readCarryingOut,
	"split":        readSplit,
	"unsplit":      withNumber("line", func(v *visit, line int) draft.Edit { return draft.UnsplitUnit(line, v.field("unit")) }),
	"event":        readEvent,
}

// acceptChanges is also the GM's word that they have seen all that the page marks.
func acceptChanges(v *visit) (draft.Edit, error) {
	v.r.Form.Del(readField)
	return draft.AcceptChanges(), nil
}

func onSource(edit func(source string) draft.Edit) editReader {
	return func(v *visit) (draft.Edit, error) { return edit(v.field("source")), nil }
}

func switchOnSource(edit func(source string, on bool) draft.Edit) editReader {
	return func(v *visit) (draft.Edit, error) { return edit(v.field("source"), v.checked("on")), nil }
}

func withNumber(name string, edit func(*visit, int) draft.Edit) editReader {
	return func(v *visit) (draft.Edit, error) {
		n, err := v.number(name)
		if v.field(name) == "" {
			err = msg.Err("review.no-number")
		}
		return edit(v, n), err
	}
}

func readDice(v *visit) (draft.Edit, error) {
	var faces []int
	isSeparator := func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;+", r) }
	for word := range strings.FieldsFuncSeq(v.field("faces"), isSeparator) {
		face, err := strconv.Atoi(word)
		if err != nil {
			return nil, msg.Err("web.not-a-number", "text", word)
		}
		faces = append(faces, face)
	}
	return draft.EnterDice(v.field("source"), faces), nil
}

// maxRepeats is more than any choice allows.
const maxRepeats = 100

// readPick takes the ticked options, and those that may be picked again by their counts.
func readPick(v *visit) (draft.Edit, error) {
	options := slices.Clone(v.r.Form["option"])
	for _, option := range v.r.Form["repeatable"] {
		times, err := v.number("times:" + option)
		if err != nil {
			return nil, err
		}
		options = append(options, slices.Repeat([]string{option}, min(max(times, 0), maxRepeats))...)
	}
	if v.checked("clear") {
		options = nil
	}
	return draft.Pick(v.field("choice"), options...), nil
}

func readEvent(v *visit) (draft.Edit, error) {
	call := game.EventCall{ID: v.field("event"), Dropped: v.checked("drop"), Kind: v.field("kind"),
		Unit: v.field("unit"), Side: v.field("side"), Sector: v.field("sector"), Text: v.field("text")}
	strength, err := v.number("strength")
	if name := v.field("joiner"); name != "" {
		call.Joiner = &game.Actor{Name: name, Players: v.list("players"), Tags: v.list("type")}
		if strength != 0 {
			call.Joiner.Values = map[string]int{"strength": strength}
		}
	}
	return draft.CallEvent(call), err
}

// applyEdit changes the draft of the route. An episode with none opens one.
func applyEdit(v *visit, as draft.Seen, edit draft.Edit) (storage.Draft, error) {
	if v.byEpisode() {
		return v.desk.Drafts.EditEpisode(v.ctx, v.about.episode, draft.Unopened(), edit)
	}
	return v.desk.Drafts.Edit(v.ctx, as, edit)
}

func editDraft(read editReader) handler {
	return func(v *visit) error {
		as, err := withStory(v)
		if err != nil {
			return refuseStory(v, err)
		}
		edit, err := read(v)
		if err != nil {
			return v.refuse(err, showDraft)
		}
		edited, err := applyEdit(v, as, edit)
		if err != nil {
			return v.refuse(err, showDraft)
		}
		anchor := v.field("source")
		if v.r.Form.Has(orderField) {
			anchor = orderField
		} else if v.r.Form.Has("declare") {
			anchor = draft.LastDeclared(edited, strings.TrimPrefix(v.field("declare"), noPost))
		}
		return v.redirect(readPath(v, edited, edited.Version, anchor))
	}
}
