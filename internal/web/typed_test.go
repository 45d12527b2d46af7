package web

import (
	"net/http"
	"slices"
	"testing"

	"arbiter/storage"
)

func TestFormsReadNumbersAndListsAsTheyAreTyped(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.review().press("form[id^=modifier] button", "label", "wind", "value", "+ 2%").want(http.StatusOK)
	if added := g.stored().Work.Entries[0].Correction.Added; len(added) != 1 || added[0].Value != 2 {
		t.Errorf("added %v", added)
	}
	g.review().press("form[id^=modifier] button", "label", "wind", "value", "%").want(http.StatusUnprocessableEntity)

	g.get("/campaigns/1/settings").press("#save", "gms", " ; ").want(http.StatusUnprocessableEntity, "at least one GM")
	g.get("/campaigns/1/settings").press("#save", "gms", "Keeper; Warden").want(http.StatusOK)
	c, err := storage.Get(t.Context(), g.desk.Store, func(tx *storage.Tx) (storage.Campaign, error) { return tx.Campaign(1) })
	if err != nil || !slices.Equal(c.Settings.GMs, []string{"Keeper", "Warden"}) {
		t.Errorf("the GMs are %q: %v", c.Settings.GMs, err)
	}
}

func TestTheDeskMovesTheStart(t *testing.T) {
	g := newTable(t)
	g.write("Jay", seize)
	g.get("/episodes/1/settings").press("#move-start", "since", "now").want(http.StatusOK)
	if g.review().Find(first).Length() != 0 {
		t.Error("the action is still in the draft")
	}
	back := g.get("/episodes/1/settings").press("#move-start", "since", "start").want(http.StatusOK)
	if back.Find(first).Length() != 1 {
		t.Errorf("the action has not come back:\n%s", back.words())
	}
}
