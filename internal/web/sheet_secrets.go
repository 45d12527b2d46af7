package web

import (
	"cmp"
	"slices"

	"arbiter/adjudicate"
	"arbiter/internal/game"
	"arbiter/internal/msg"
)

func secretID(s game.Subject) string { return string(s.Kind) + ":" + s.Key }

// secretsOf words a sheet's secrets.
func secretsOf(book *adjudicate.Rulebook, sheet game.Actor) (secrets []game.Named) {
	if sheet.Secrets == nil {
		return nil
	}
	sheet = book.WithKeys(sheet)
	names := map[game.Subject]msg.Text{}
	for _, form := range []adjudicate.Form{book.ActorForm(sheet), book.ActorForm(sheet.Public())} {
		for _, value := range form.Values {
			names[game.Subject{Kind: game.ValueEffect, Key: value.ID}] = value.Name
		}
		for _, tag := range form.Tags {
			names[game.Subject{Kind: game.TagEffect, Key: tag.ID}] = tag.Name
		}
	}
	for _, s := range sheet.Secrets {
		name, shown := names[s.Subject]
		switch name = cmp.Or(name, msg.Raw(s.Key)); {
		case !shown && s.Kind != game.ItemEffect: // the rules' own bookkeeping
			continue
		case s.Kind == game.ValueEffect, s.Delta > 1:
			name = msg.Join([]msg.Text{name, msg.Raw(msg.Signed(s.Delta))}, " ")
		case s.Delta < 0:
			name = msg.T("sheets.secret-lack", "what", name)
		}
		secrets = append(secrets, game.Named{ID: secretID(s.Subject), Name: name})
	}
	return secrets
}

// readSecrets reveals the secrets that the GM has unticked. A change to one that stays ticked is secret too,
// and any other change is public unless the form says otherwise.
func readSecrets(v *visit, was, sheet game.Actor) game.Actor {
	sheet.Secrets = nil
	plain := was
	plain.Secrets = nil
	var told []game.Subject
	for _, secret := range was.Secrets {
		id := secretID(secret.Subject)
		if slices.Contains(v.values("secret-shown"), id) && !slices.Contains(v.values("secret"), id) {
			told = append(told, secret.Subject)
		}
	}
	changed := game.Differences(plain, sheet)
	// An item's figures are part of its name, so to edit a secret one is to swap it for another.
	swapsSecret := slices.ContainsFunc(changed, func(s game.Subject) bool {
		return s.Kind == game.ItemEffect && was.Unknown(s) > 0 && sheet.Amount(s) == 0 && !slices.Contains(told, s)
	})
	for _, s := range changed {
		takesItsPlace := swapsSecret && s.Kind == game.ItemEffect && was.Amount(s) == 0
		if was.Unknown(s) == 0 && !takesItsPlace && !v.checked("in-secret") {
			told = append(told, s)
		}
	}
	return sheet.KnownAs(was.Public().Adopt(sheet, told...))
}
