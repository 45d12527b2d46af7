package draft

import (
	"testing"

	"arbiter/internal/game"
)

const landing = "Мира цепляется за край."

// reworded returns a table whose one action has succeeded, and has the GM's own sentence.
func reworded(t *testing.T) *table {
	tb := newTable(t)
	tb.post("Мира", jump)
	tb.edit(SetOutcome("p1.1", "success", false), NarrateInstead("p1.1", landing))
	tb.equal(tb.open().Reply.Story.Instead, map[string]string{"p1.1": landing})
	return tb
}

func TestAnOwnSentenceWaitsWhenItsOutcomeChanges(t *testing.T) {
	answers := map[string]struct {
		edit Edit
		want string
	}{
		"kept":      {PlaceWords("p1.1", Stay), landing},
		"dropped":   {PlaceWords("p1.1", Discard), ""},
		"rewritten": {NarrateInstead("p1.1", "Мира срывается."), "Мира срывается."},
		"cleared":   {NarrateInstead("p1.1", " "), ""},
		"put back":  {SetOutcome("p1.1", "success", false), landing},
	}
	for name, answer := range answers {
		t.Run(name, func(t *testing.T) {
			tb := reworded(t)
			changed := tb.edit(NarrateAfter("p1.1", "Темнеет."), SetOutcome("p1.1", "failure", false))
			tb.equal(len(changed.Reply.Story.Instead), 0)
			_, err := tb.Approve(t.Context(), tb.seen(), true)
			tb.Refused(err, "words.outdated-waits")
			tb.edit(answer.edit)
			told := tb.approve().Reply.Story
			tb.equal(told.Instead["p1.1"], answer.want)
			tb.equal(told.After["p1.1"], "Темнеет.")
		})
	}
}

func TestAnOwnSentenceOutlivesNewArithmetic(t *testing.T) {
	tb := reworded(t)
	tb.edit(AddModifier("p1.1", game.Modifier{Label: "ветер", Value: -1}))
	tb.equal(tb.approve().Reply.Story.Instead["p1.1"], landing)
}

func TestAnOwnSentenceFollowsItsActionThroughHoldAndUndo(t *testing.T) {
	tb := reworded(t)
	tb.post("Олег", shove)
	tb.edit(Hold("p1.1", true))
	tb.equal(len(tb.approve().Reply.Story.Instead), 0)
	second := tb.approve()
	tb.equal(second.Reply.Story.Instead["p1.1"], landing)
	tb.equal(tb.undo(second).Reply.Story.Instead["p1.1"], landing)
}

func TestAnOwnSentenceOfACancelledActionCanStayUnderIt(t *testing.T) {
	tb := reworded(t)
	tb.equal(StrayWords(tb.edit(Cancel("p1.1", true))), []string{"p1.1"})
	told := tb.edit(PlaceWords("p1.1", Stay)).Reply.Story
	tb.equal(told.After["p1.1"], landing)
	tb.equal(len(told.Instead), 0)
}

func TestAClearedSentenceCanBeHadBack(t *testing.T) {
	tb := reworded(t)
	tb.edit(NarrateInstead("p1.1", ""))
	earlier, err := tb.EarlierWords(t.Context(), tb.episode)
	tb.Must(err)
	tb.equal(tb.edit(TakeUpWords(earlier[0].ID)).Reply.Story.Instead["p1.1"], landing)
}

func TestWordsAreSortedByTheDeclarationOfAGroup(t *testing.T) {
	member := game.MemberSource("p1.1", "a", "b")
	story := game.Narration{After: map[string]string{"p1.10": "Другое."}, Instead: map[string]string{member: landing}}
	if taken := takeWords(&story, "p1.1"); len(taken) != 1 || taken[InsteadField+member] != landing || len(story.Instead) != 0 {
		t.Errorf("took %v, and left %v", taken, story)
	}
}
