package verify

import (
	"regexp"
	"strconv"
	"strings"

	"arbiter/internal/msg"
	"arbiter/internal/stamp"
)

// Text tells the whole report to a person, a finding a line.
func (r Report) Text() msg.Text {
	var lines []msg.Text
	if len(r.GMs) > 0 {
		lines = append(lines, msg.T("verify.gms", "names", strings.Join(r.GMs, ", ")))
	}
	for _, key := range r.Keys {
		lines = append(lines, key.Text())
	}
	for _, roll := range r.Rolls {
		lines = append(lines, roll.Text())
	}
	for _, p := range r.Ignored {
		lines = append(lines, msg.T("verify.ignored", "post", postName(p.Post), "author", p.Author))
	}
	for _, m := range r.Midway {
		lines = append(lines, msg.T("verify.midway", "topic", m.Topic, "round", m.Round))
	}
	return msg.Join(append(lines, r.Summary()), "\n")
}

// Summary counts the findings on rolls in one line.
func (r Report) Summary() msg.Text {
	early := 0
	for _, roll := range r.Rolls {
		if roll.BeforeHash || roll.AfterKey {
			early++
		}
	}
	parts := []msg.Text{msg.T("verify.sum-verified", "count", r.Count(Verified), "all", len(r.Rolls))}
	add := func(key string, count int) {
		if count > 0 {
			parts = append(parts, msg.T(key, "count", count))
		}
	}
	add("verify.sum-mismatch", r.Count(Mismatch))
	add("verify.sum-unpromised", early)
	add("verify.sum-others", r.Count(GMDice)+r.Count(ForumDice))
	add("verify.sum-unchecked", r.Count(NoKey)+r.Count(NoLabel))
	return msg.Join(parts, " ")
}

// Text tells the finding on a roll.
func (r Roll) Text() msg.Text {
	subject := r.Label
	finding := msg.T("verify.roll-"+string(r.Status), "expected", list(r.Expected))
	if len(r.Faces) == 0 {
		finding = msg.T("verify.roll-unreadable")
	} else {
		subject += " " + strconv.Itoa(len(r.Faces)) + "d" + strconv.Itoa(r.Sides) + ": " + list(r.Faces)
	}
	var doubts []msg.Text
	if r.BeforeHash {
		doubts = append(doubts, msg.T("verify.before-hash"))
	}
	if r.AfterKey {
		doubts = append(doubts, msg.T("verify.after-key"))
	}
	return line(r.Status, r.Post, msg.Raw(strings.TrimSpace(subject)), finding, doubts)
}

// Text tells the finding on a key.
func (k Key) Text() msg.Text {
	name, finding := stamp.KeyName(k.Round), "verify.key-"+string(k.Status)
	if k.Private {
		name = stamp.KeyName(stamp.Private)
	}
	if k.Private && k.Status == Skipped {
		finding = "verify.private-key-skipped"
	}
	promise := msg.T("verify.hash-above")
	if k.HashPost != "" {
		promise = msg.T("verify.hash-in", "post", postName(k.HashPost))
	}
	var doubts []msg.Text
	if k.HashEdited && k.EditReason == "" {
		doubts = append(doubts, msg.T("verify.hash-edited"))
	} else if k.HashEdited && k.EditReason != Confirmed {
		doubts = append(doubts, msg.T("verify.hash-"+string(k.EditReason)))
	}
	return line(k.Status, k.Post, name, msg.T(finding, "hash", promise), doubts)
}

func (r Rival) text() msg.Text {
	return msg.T("verify.rival", "author", r.Author, "count", r.Replies, "post", postName(r.Post))
}

// postName spells out the id of a later topic's post, "14-t6", since a player sees only the two numbers.
func postName(id string) msg.Text {
	if m := laterPost.FindStringSubmatch(id); m != nil {
		return msg.T("verify.post-of-topic", "post", m[1], "topic", m[2])
	}
	return msg.Raw(id)
}

var laterPost = regexp.MustCompile(`^(.+)-t([0-9A-Za-z]+)$`)

func line(status Status, post string, subject, finding msg.Text, doubts []msg.Text) msg.Text {
	sign := "?"
	switch status {
	case Mismatch:
		sign = "✗"
	case Verified:
		sign = "✓"
	}
	if post != "" {
		subject = msg.T("verify.in-post", "post", postName(post), "subject", subject)
	}
	findings := msg.Join(append([]msg.Text{finding}, doubts...), "; ")
	return msg.Join([]msg.Text{msg.Raw(sign), subject, msg.Raw("—"), findings}, " ")
}

func list(faces []int) string {
	numbers := make([]string, len(faces))
	for i, face := range faces {
		numbers[i] = strconv.Itoa(face)
	}
	return strings.Join(numbers, ", ")
}
