package reply

import (
	"maps"
	"slices"

	"arbiter/internal/dice"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/internal/stamp"
)

// Commitment is the line for an episode's opening post. It is plain text, and
// can be pasted into any forum as it is.
func Commitment(c game.Commitment, lang msg.Lang) string {
	entries := []string{stamp.Entry(stamp.HashName(c.Round), c.Hash, lang)}
	if c.PrivateHash != "" {
		entries = append(entries, stamp.Entry(stamp.HashName(stamp.Private), c.PrivateHash, lang))
	}
	return msg.T("reply.commitment").In(lang) + " " + stamp.Enclose(entries...)
}

// Reveal is the line that gives up an episode's last keys, as plain text.
func Reveal(r game.Reveal, lang msg.Lang) string {
	entries := keyEntries(r.Keys, lang)
	if r.Private != "" {
		entries = append(entries, stamp.Entry(stamp.KeyName(stamp.Private), string(r.Private), lang))
	}
	return msg.T("reply.reveal").In(lang) + " " + stamp.Enclose(entries...)
}

// proofLine starts with the reply's own key, which is how a reader tells it from earlier ones.
func proofLine(proof game.Proof, lang msg.Lang) string {
	entries := []string{stamp.Entry(stamp.KeyName(proof.Round), string(proof.Key), lang)}
	if proof.Key == "" {
		entries[0] = msg.T("reply.key-later", "key", stamp.KeyName(proof.Round)).In(lang)
	}
	entries = append(entries, keyEntries(proof.Earlier, lang)...)
	if proof.NextHash != "" {
		entries = append(entries, stamp.Entry(stamp.HashName(proof.Round+1), proof.NextHash, lang))
	}
	return stamp.Enclose(entries...)
}

func keyEntries(keys map[int]dice.Key, lang msg.Lang) []string {
	var entries []string
	for _, round := range slices.Sorted(maps.Keys(keys)) {
		entries = append(entries, stamp.Entry(stamp.KeyName(round), string(keys[round]), lang))
	}
	return entries
}
