package web

import (
	"testing"

	"arbiter/internal/desk/campaign"
)

func TestTheQuestionsAndTheVersionsFitAPhone(t *testing.T) {
	s := begun(t, "percent")
	s.editRules(campaign.HouseRules("ours.toml", wetRules))
	b := s.browse()
	b.open("/language/ru?back=/campaigns/1/rules/new")
	b.click("#preview-game")
	b.see("#odds", "успех с ценой от 7")
	b.look("new-game")
	b.click("#save-game")
	b.see("#to-sheets", "Заполнить листы")
	b.look("new-game-made")
	b.open("/campaigns/1/rules/versions")
	b.see("#versions", "дождь › значение: -5 → -15")
	b.look("rules-versions")
}
