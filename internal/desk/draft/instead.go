package draft

import (
	"cmp"
	"maps"
	"strings"

	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// NarrateInstead sets the GM's words that replace one ruling's stock sentences. No words bring those back.
func NarrateInstead(source, text string) Edit { return narrateRuling(InsteadField, source, text) }

// StockSentence is what the reply would say of a ruling, as one text: with none of the numbers that are the GM's.
func StockSentence(reply game.Reply, ruling game.Ruling) string {
	if len(ruling.Telling) > 0 {
		ruling = *cmp.Or(rulingOf(reply.Veiled().Verdict, ruling.Source), &ruling)
	}
	return msg.Join(ruling.Result, " ").In(reply.Lang)
}

// dropStock takes out the sentences that are the stock ones after all, so that those go on following their rulings.
func (r *round) dropStock(story *game.Narration) {
	for source, text := range story.Instead {
		ruling := rulingOf(r.draft.Reply.Verdict, source)
		if ruling != nil && text != r.draft.Story.Instead[source] && strings.TrimSpace(text) == StockSentence(r.draft.Reply, *ruling) {
			delete(story.Instead, source)
		}
	}
}

// justWritten stands in Entry.Reworded until the round is next ruled, since the same edit may also change the ruling.
const justWritten = "new"

// vouch notes that the GM means their sentence for the ruling as it now is.
func (r *round) vouch(source string) {
	if entry := r.entry(game.DeclarationOf(source)); entry != nil {
		setReworded(entry, source, justWritten)
	}
}

// noteRewordings ties each sentence just written to what its ruling says.
func (r *round) noteRewordings(verdict game.Verdict) {
	for source := range r.draft.Story.Instead {
		if entry := r.entry(game.DeclarationOf(source)); entry != nil && entry.Reworded[source] == justWritten {
			setReworded(entry, source, gist(rulingOf(verdict, source)))
		}
	}
}

func setReworded(entry *storage.Entry, source, gist string) {
	reworded := map[string]string{} // copies of the entry share the old one
	maps.Copy(reworded, entry.Reworded)
	reworded[source] = gist
	entry.Reworded = reworded
}

// gist digests what a sentence about a ruling could tell. A change to the arithmetic alone leaves it as it is.
func gist(ruling *game.Ruling) string {
	if ruling == nil {
		return digest()
	}
	return digest(ruling.Actor, ruling.Move.ID, ruling.Target, ruling.Outcome.ID, ruling.Damage, ruling.Cancelled, ruling.Result)
}
