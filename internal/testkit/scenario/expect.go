package scenario

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/publicjson"
	"arbiter/render"
)

// faults collects what differs from a step's expectations.
type faults []string

func (f *faults) unless(ok bool, format string, args ...any) {
	if !ok {
		*f = append(*f, fmt.Sprintf(format, args...))
	}
}

func (s step) faults(before game.State, verdict game.Verdict) []string {
	var f faults
	got := publicjson.NewRound(before, verdict, "", msg.EN)
	s.checkProblems(&f, got)
	if s.Rulings != nil {
		f.unless(len(got.Rulings) == len(s.Rulings),
			"want %d rulings, got %d and problems %+v", len(s.Rulings), len(got.Rulings), got.Problems)
	}
	for i, ruling := range got.Rulings[:min(len(got.Rulings), len(s.Rulings))] {
		want, plain := s.Rulings[i], loose(ruling).(rawTOML)
		if _, byID := want["terms"].(rawTOML); byID {
			plain["terms"] = termsByID(ruling.Terms)
		}
		f.compare(fmt.Sprintf("rulings[%d]", i), want, plain)
	}
	orders := rawTOML{}
	for _, order := range slices.Backward(got.Orders) {
		orders[order.Unit] = loose(order)
	}
	f.compare("orders", s.Orders, orders)
	if s.Dice != nil {
		var used []int
		for _, roll := range verdict.Rolls() {
			used = append(used, roll.Faces...)
		}
		f.unless(len(used) >= len(s.Dice) && slices.Equal(used[len(used)-len(s.Dice):], s.Dice),
			"dice: want %v, used %v; problems %+v", s.Dice, used, got.Problems)
	}
	s.checkAfter(&f, got)
	s.checkReply(&f, verdict)
	if s.Pending != nil {
		after := before.Clone()
		after.Apply(verdict.Effects()...)
		f.unless(len(after.Choices) == *s.Pending, "want %d pending choices, got %+v", *s.Pending, after.Choices)
	}
	return f
}

func termsByID(terms []publicjson.Term) rawTOML {
	byID := rawTOML{}
	for _, term := range terms {
		byID[term.ID] = float64(term.Value)
	}
	return byID
}

func (s step) checkProblems(f *faults, got publicjson.Round) {
	var codes, suggestions []string
	for _, p := range got.Problems {
		codes = append(codes, p.Code)
		if p.Suggestion != nil {
			suggestions = append(suggestions, p.Suggestion.Text, p.Suggestion.Actor)
		}
	}
	f.unless(!s.Refused || len(got.Rulings) == 0 && codes != nil, "want a refusal, got %d rulings and problems %v", len(got.Rulings), codes)
	switch want := s.Problem.(type) {
	case bool:
		f.unless(want == (codes != nil), "want problem = %v, got %+v", want, got.Problems)
	case string:
		f.unless(slices.Contains(codes, want), "want the problem %s, got %+v", want, got.Problems)
	}
	f.unless(!slices.Contains(codes, s.NoProblem), "false alarm: %s", s.NoProblem)
	f.unless(s.Suggestion == "" || slices.Contains(suggestions, s.Suggestion), "want the suggestion %q, got %q", s.Suggestion, suggestions)
}

func (s step) checkAfter(f *faults, got publicjson.Round) {
	got.Actors["scene"] = got.Scene
	for name, want := range s.After {
		actor, ok := got.Actors[name]
		f.unless(ok, "after: no actor %s", name)
		held := slices.Concat(actor.Tags, actor.Items)
		for key, value := range want {
			switch key {
			case "has", "lacks":
				names, ok := value.([]any)
				f.unless(ok, "%s.%s must be a list", name, key)
				for _, tag := range names {
					f.unless(slices.Contains(held, fmt.Sprint(tag)) == (key == "has"), "%s: want %s %v, got %v", name, key, tag, held)
				}
			case "sector":
				f.compare(name+".sector", value, actor.Sector)
			default:
				f.compare(name+"."+key, value, float64(actor.Values[key]))
			}
		}
	}
}

func (s step) checkReply(f *faults, verdict game.Verdict) {
	if s.Says == nil && s.NeverSays == nil {
		return
	}
	reply := ""
	for _, lang := range []msg.Lang{msg.RU, msg.EN} {
		reply += strings.ReplaceAll(render.Markdown(game.Reply{Lang: lang, Round: 1, Verdict: verdict}, render.Dialect{}), `\`, "")
	}
	for _, words := range s.Says {
		f.unless(strings.Contains(reply, words), "the reply does not say %q:\n%s", words, reply)
	}
	for _, words := range s.NeverSays {
		f.unless(!strings.Contains(reply, words), "the reply says %q:\n%s", words, reply)
	}
}

// loose turns a value into JSON's own types.
func loose(value any) (plain any) {
	data, _ := json.Marshal(value) // the public types always encode
	_ = json.Unmarshal(data, &plain)
	return plain
}

// compare checks the keys that want has. Each element of a list must match one
// that was got, and an empty list wants an empty one.
func (f *faults) compare(where string, want, got any) {
	switch want := want.(type) {
	case rawTOML:
		inner, _ := got.(rawTOML)
		for key, value := range want {
			f.compare(where+"."+key, value, inner[key])
		}
	case []any:
		list, _ := got.([]any)
		f.unless(len(want) > 0 || len(list) == 0, "%s: want none, got %v", where, list)
		for _, element := range want {
			f.unless(slices.ContainsFunc(list, func(other any) bool {
				return matches(element, other)
			}), "%s: want %v among %v", where, element, list)
		}
	case int64:
		f.unless(got == float64(want), "%s: want %v, got %v", where, want, got)
	case float64:
		number, ok := got.(float64)
		f.unless(ok && math.Abs(number-want) <= 1e-4, "%s: want %v, got %v", where, want, got)
	default:
		f.unless(want == got || want == false && got == nil, "%s: want %v, got %v", where, want, got)
	}
}

func matches(want, got any) bool {
	var f faults
	f.compare("", want, got)
	return f == nil
}
