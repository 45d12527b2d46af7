package rulebook

import (
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
)

// Value returns the description of a key on an actor's sheet, or nil.
func (b *Book) Value(kind game.ActorKind, key string) *Value {
	if v := Find(b.Values, string(kind)+"."+key); v != nil {
		return v
	}
	if v := Find(b.Values, key); v != nil {
		return v
	}
	family, _, _ := strings.Cut(key, ":")
	return Find(b.Values, family)
}

// Tag returns the description of a tag, or nil.
func (b *Book) Tag(tag string) *Tag {
	if t := Find(b.Tags, tag); t != nil {
		return t
	}
	family, _, _ := strings.Cut(tag, ":")
	return Find(b.Tags, family)
}

// ValueLabel names a key of an actor's sheet for people.
func (b *Book) ValueLabel(kind game.ActorKind, key string) msg.Text {
	v := b.Value(kind, key)
	if v != nil && v.Name.IsZero() {
		v = b.Value("", key)
	}
	if v == nil {
		return msg.Raw(key)
	}
	return b.memberLabel(v.Entry, key)
}

// TagLabel names a tag for people.
func (b *Book) TagLabel(tag string) msg.Text {
	if t := b.Tag(tag); t != nil {
		return b.memberLabel(t.Entry, tag)
	}
	return msg.Raw(tag)
}

func (b *Book) memberLabel(family Entry, key string) msg.Text {
	member, ok := strings.CutPrefix(key, family.ID+":")
	if !ok {
		return family.Label()
	}
	return msg.T("rules.member", "family", family.Label(), "member", b.ValueLabel("", member))
}

// Text returns one of the book's lines, filled as msg.Text.Fill does. A key
// that the book lacks comes back in ⟨angle brackets⟩, which scenarios catch.
func (b *Book) Text(key string, args ...any) msg.Text {
	text, ok := b.Texts[key]
	if !ok {
		return msg.Raw("⟨" + key + "⟩")
	}
	return text.Fill(args...)
}

// Limits returns the least and the most that one of an actor's values may be.
func (b *Book) Limits(actor game.Actor, key string) (low, high int) {
	v := b.Value(actor.Kind, key)
	if v == nil {
		return -MaxNumber, MaxNumber
	}
	low, high = Bounds(v.Min, v.Max)
	if ceiling, ok := actor.Values[v.MaxFrom]; ok {
		high = min(high, ceiling)
	}
	return low, high
}

// Clamp returns as much of a change to an actor's value as its limits allow.
// A value that is out of them already goes no further out.
func (b *Book) Clamp(actor game.Actor, key string, delta int) int {
	now := actor.Values[key]
	low, high := b.Limits(actor, key)
	return min(max(now+delta, min(low, now)), max(high, now)) - now
}

// OutOfBounds tells of each value that a change to a sheet takes out of its limits, or further out than it was.
func (b *Book) OutOfBounds(before, after game.Actor) (faults []msg.Text) {
	excess := func(actor game.Actor, key string) int {
		n, has := actor.Values[key]
		if !has {
			return 0
		}
		low, high := b.Limits(actor, key)
		return max(low-n, n-high, 0)
	}
	for _, key := range SortedKeys(after.Values) {
		if excess(after, key) <= excess(before, key) {
			continue
		}
		low, high := b.Limits(after, key)
		bounds := Range(&low, &high)
		if low == -MaxNumber && high < MaxNumber {
			bounds = Range(nil, &high)
		} else if high == MaxNumber && low > -MaxNumber {
			bounds = Range(&low, nil)
		}
		fault := msg.T("rules.out-of-bounds", "what", b.ValueLabel(after.Kind, key), "value", after.Values[key], "bounds", bounds)
		faults = append(faults, fault)
	}
	return faults
}
