package dice

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"arbiter/internal/msg"
)

func scripted(faces ...int) *Cup { return (&Table{Script: &Script{Faces: faces}}).Cup("test", false) }

func checkRolls(t *testing.T, cup *Cup, want ...Roll) {
	t.Helper()
	if diff := cmp.Diff(want, cup.Rolls()); diff != "" || cup.Err() != nil {
		t.Errorf("error %v, rolls (-want +got):\n%s", cup.Err(), diff)
	}
}

func TestEachRollHasItsOwnStream(t *testing.T) {
	cup := (&Table{Round: 3, Key: testKey}).Cup("p1.1", false)
	cup.Roll("hit", 2, 20)
	cup.again()
	cup.Roll("harm", 1, 6)
	cup.Roll("hit", 1, 20)
	checkRolls(t, cup,
		Roll{Label: "p1.1/hit", Sides: 20, Round: 3, Faces: testKey.Faces("p1.1/hit", 3, 20)},
		Roll{Label: "p1.1/harm", Sides: 6, Round: 3, Faces: testKey.Faces("p1.1/harm", 1, 6)},
		Roll{Label: "p1.1/hit~2", Sides: 20, Round: 3, Faces: testKey.Faces("p1.1/hit~2", 1, 20)})
}

func TestALargerPoolKeepsItsFirstDice(t *testing.T) {
	table := &Table{Round: 1, Key: testKey}
	few, many := table.Cup("p1.1", false).Roll("hit", 3, 6), table.Cup("p1.1", false).Roll("hit", 12, 6)
	if !slices.Equal(few, many[:3]) {
		t.Errorf("%v does not begin %v", few, many)
	}
}

func TestPrivateRollsUseThePrivateKey(t *testing.T) {
	private := PrivateKey([]byte("seed"))
	cup := (&Table{Round: 3, Key: testKey, PrivateKey: private}).Cup("p1.1", true)
	cup.Roll("hit", 5, 20)
	checkRolls(t, cup, Roll{Label: "p1.1/hit", Sides: 20, Private: true, Faces: private.Faces("p1.1/hit", 5, 20)})
}

func TestKeptRollsAreReplayedAndTheRestUseTheNewKey(t *testing.T) {
	kept := Roll{Label: "p1.1/hit", Sides: 6, Round: 1, Faces: []int{6, 1}}
	cup := (&Table{Round: 2, Key: testKey, Kept: []Roll{kept}}).Cup("p1.1", false)
	cup.Roll("hit", 4, 6)
	checkRolls(t, cup, kept, Roll{Label: "p1.1/hit", Sides: 6, Round: 2, Faces: testKey.Faces("p1.1/hit", 2, 6)})

	again := (&Table{Round: 3, Key: "another", Kept: cup.Rolls()}).Cup("p1.1", false)
	again.Roll("hit", 4, 6)
	checkRolls(t, again, cup.Rolls()...)
}

func TestAKeptRollOfOtherDiceIsNotReplayed(t *testing.T) {
	kept := []Roll{{Label: "p1.1/hit", Sides: 20, Round: 1, Faces: []int{19}}}
	cup := (&Table{Round: 2, Key: testKey, Kept: kept}).Cup("p1.1", false)
	cup.Roll("hit", 1, 6)
	checkRolls(t, cup, Roll{Label: "p1.1/hit", Sides: 6, Round: 2, Faces: testKey.Faces("p1.1/hit", 1, 6)})
}

func TestEnteredDiceComeFirst(t *testing.T) {
	cup := (&Table{Round: 1, Key: testKey}).Cup("p1.1", false)
	cup.Enter([]int{4}, ByForum)
	cup.Roll("hit", 2, 6)
	checkRolls(t, cup,
		Roll{Label: "p1.1/hit", Sides: 6, By: ByForum, Faces: []int{4}},
		Roll{Label: "p1.1/hit", Sides: 6, Round: 1, Faces: testKey.Faces("p1.1/hit", 1, 6)})
}

func TestAScriptRunsAcrossCupsUntilItRunsOut(t *testing.T) {
	table := &Table{Script: &Script{Faces: []int{3, 4, 5}}}
	table.Cup("p1.1", false).Roll("hit", 2, 6)
	cup := table.Cup("p1.2", false)
	cup.Roll("hit", 1, 6)
	checkRolls(t, cup, Roll{Label: "p1.2/hit", Sides: 6, By: ByGM, Faces: []int{5}})
	if cup.again(); !msg.Is(cup.Err(), "dice.ran-out") {
		t.Errorf("got %v", cup.Err())
	}
}

func TestAGivenFaceMustBeOnTheDie(t *testing.T) {
	for _, face := range []int{0, 7, -1} {
		cup := scripted(face)
		if cup.Roll("hit", 1, 6); !msg.Is(cup.Err(), "dice.no-such-face") {
			t.Errorf("%d: got %v", face, cup.Err())
		}
	}
}
