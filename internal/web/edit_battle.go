package web

import (
	"cmp"
	"strconv"

	"arbiter/internal/desk/draft"
	"arbiter/internal/game"
)

// optionalNumber is nil for a field that is left empty.
func optionalNumber(v *visit, name string) (*int, error) {
	n, err := v.number(name)
	if v.field(name) == "" {
		return nil, err
	}
	return &n, err
}

// readOverruling takes an empty field for one that was cleared: the form shows all that was ruled.
func readOverruling(v *visit) (draft.Edit, error) {
	loss, badLoss := optionalNumber(v, "loss")
	morale, badMorale := optionalNumber(v, "morale")
	call := game.UnitCall{Loss: loss, Morale: morale, Sector: v.field("sector"), Note: v.field("note")}
	return draft.OverruleUnit(v.field("unit"), call), cmp.Or(badLoss, badMorale)
}

func readCarryingOut(v *visit) (draft.Edit, error) {
	line, badLine := v.number("line")
	which, badWhich := v.number("which")
	return draft.CarryOut(line, which, v.checked("on")), cmp.Or(badLine, badWhich)
}

func readSplit(v *visit) (draft.Edit, error) {
	var changes []draft.PartChange
	for i := 0; v.r.Form.Has("name-" + strconv.Itoa(i)); i++ {
		strength, err := optionalNumber(v, "strength-"+strconv.Itoa(i))
		if err != nil {
			return nil, err
		}
		changes = append(changes, draft.PartChange{Name: v.field("name-" + strconv.Itoa(i)), Strength: strength})
	}
	line, err := v.number("line")
	return draft.SplitUnit(line, v.field("unit"), changes), err
}
