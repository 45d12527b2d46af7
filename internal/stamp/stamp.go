// Package stamp writes and reads the small print of a reply: the labels of its
// rolls, its keys and hashes, and its mark. Each stands between ‹ and ›, which
// Defuse keeps out of everybody else's words.
//
// Stamps stay on forums for years, so their wording is a format. It is fixed
// here, and not in the catalogue, where it could be improved.
package stamp

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"arbiter/internal/dice"
	"arbiter/internal/idle"
	"arbiter/internal/msg"
)

// Private stands for the key of private rolls where a round's number is expected.
const Private = -1

var (
	keyWord         = msg.Text{RU: "ключ", EN: "key"}
	hashWord        = msg.Text{RU: "хеш ключа", EN: "hash of key"}
	privateKeyWord  = msg.Text{RU: "тайный ключ", EN: "private key"}
	privateHashWord = msg.Text{RU: "хеш тайного ключа", EN: "hash of the private key"}
	rollerWords     = map[dice.Roller]msg.Text{
		dice.ByGM:    {RU: "кубики мастера", EN: "the GM’s dice"},
		dice.ByForum: {RU: "кубики форума", EN: "the forum’s dice"},
	}
)

// Pattern matches any stamp.
var Pattern = regexp.MustCompile(`‹[^‹›]*›`)

// WithFaces matches a stamp in Markdown, with the dice before it if it labels any.
var WithFaces = regexp.MustCompile(`(?:\d+d(?:\d+|F): \*\*[−\d, ]+\*\* )?` + Pattern.String())

var (
	defuser  = strings.NewReplacer("‹", "«", "›", "»")
	diceLike = idle.Regexp(`(\d[*\\\p{Cf}]*d[\dF*\\\p{Cf}]+):`)
)

// Defuse returns text in which no stamp and no roll can be read.
func Defuse(text string) string { return diceLike().ReplaceAllString(defuser.Replace(text), "$1 =") }

// Enclose makes a stamp of its entries.
func Enclose(entries ...string) string { return "‹" + strings.Join(entries, "; ") + "›" }

// KeyName names a round's key, or the Private one.
func KeyName(round int) msg.Text { return name(keyWord, privateKeyWord, round) }

// HashName names the hash of a round's key, or of the Private one.
func HashName(round int) msg.Text { return name(hashWord, privateHashWord, round) }

func name(numbered, private msg.Text, round int) msg.Text {
	if round == Private {
		return private
	}
	return msg.Join([]msg.Text{numbered, msg.Raw(strconv.Itoa(round))}, " ")
}

// Entry gives a named key or hash its value.
func Entry(name msg.Text, value string, lang msg.Lang) string { return name.In(lang) + ": " + value }

// Faces writes a roll as it must stand just before its label: "2d6: **3, 4**".
func Faces(roll dice.Roll) string {
	faces := make([]string, len(roll.Faces))
	for i, face := range roll.Values() {
		faces[i] = msg.Number(face)
	}
	return fmt.Sprintf("%d%s: **%s**", len(faces), roll.Die(), strings.Join(faces, ", "))
}

// Label says where a roll came from. It names the key unless that is the key of
// the reply's own round.
func Label(roll dice.Roll, round int, lang msg.Lang) string {
	switch {
	case roll.By != dice.ByArbiter:
		return Enclose(rollerWords[roll.By].In(lang))
	case roll.Private:
		return Enclose(roll.Label, KeyName(Private).In(lang))
	case roll.Round != round:
		return Enclose(roll.Label, KeyName(roll.Round).In(lang))
	}
	return Enclose(roll.Label)
}

// Mark identifies a reply, or one part of it.
type Mark struct {
	ID string
	// Part counts from 1. A reply that was not split is part 1 of 1.
	Part, Of int
}

func (m Mark) String() string {
	if m.Of > 1 {
		return Enclose("Arbiter "+m.ID, fmt.Sprintf("%d/%d", m.Part, m.Of))
	}
	return Enclose("Arbiter " + m.ID)
}
