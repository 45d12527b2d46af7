package web

import (
	"strings"
	"testing"

	"arbiter/internal/msg"
)

func TestRefusalsSendNobodyToATerminal(t *testing.T) {
	for _, key := range []string{
		"battle.no-event", "battle.no-line", "battle.no-units", "draft.gm-dice-off", "draft.no-entry", "draft.not-latest",
		"moderate.no-finding", "section.no-topic", "storage.no-campaign", "storage.no-draft", "storage.no-post",
	} {
		for _, lang := range []msg.Lang{msg.RU, msg.EN} {
			_, words := (&visit{lang: lang}).explain(msg.Err(key))
			if strings.Contains(words, "arbiter ") || !strings.HasPrefix(msg.T(key).In(lang), words) {
				t.Errorf("%s reads %q", key, words)
			}
		}
	}
}
