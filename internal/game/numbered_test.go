package game

import "testing"

func TestCutNumberTellsACountFromAPartOfTheName(t *testing.T) {
	for _, name := range []string{"Гоблин 12", "Гоблин №12", "Гоблин #12", "Гоблин12"} {
		if common, number := CutNumber(name); common != "Гоблин" || number != 12 {
			t.Errorf("%s: got %q and %d", name, common, number)
		}
	}
	for _, name := range []string{"Гоблин", "R2D2", "T-34", "12", "№ 5", "Гоблин 0", "Гоблин 99999999999"} {
		if common, number := CutNumber(name); common != name || number != 0 {
			t.Errorf("%s: got %q and %d", name, common, number)
		}
	}
}
