package moderate

import (
	"context"
	"slices"
	"strings"

	"arbiter/internal/desk/draft"
	"arbiter/internal/desk/roster"
	"arbiter/internal/game"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// decisions lists what a GM can do with a finding.
var decisions = []storage.Measure{storage.Dismissed, storage.Allowed, storage.Upheld, storage.Rewrite, storage.Reopened}

// Decide records one of the decisions about findings. Asking for a rewrite upholds
// them and holds their posts' actions. An earlier decision can be changed at any time.
func (s *Service) Decide(ctx context.Context, episode int64, gm string, decision storage.Measure, ids ...string) error {
	if !slices.Contains(decisions, decision) {
		return msg.Err("moderate.no-decision", "decision", string(decision))
	}
	return s.change(ctx, episode, func(at *episodeTx) error {
		docket, err := at.docket()
		if err != nil {
			return err
		}
		for _, id := range ids {
			if err := at.decide(gm, decision, id, docket.Findings); err != nil {
				return err
			}
		}
		return nil
	})
}

func (at *episodeTx) decide(gm string, decision storage.Measure, id string, findings []Finding) error {
	var m storage.Moderation
	if i := slices.IndexFunc(findings, func(f Finding) bool { return f.ID == id }); i >= 0 {
		f := findings[i]
		m.Player, m.Account = f.Author.Name, accountOf(f.Author)
		m.Finding, m.FindingID, m.Post = &f.Finding, id, f.Post
	} else if before := at.log.latest(id); before != nil && decision != storage.Rewrite {
		m = *before
	} else {
		return msg.Err("moderate.no-finding", "id", id, "episode", at.review.Episode.ID)
	}
	m.Measure = decision
	if at.decision(id) == decision {
		return nil
	}
	if err := at.record(gm, m); err != nil {
		return err
	}
	at.holdForRewrite(m.Post, findings)
	return nil
}

func (at *episodeTx) decision(findingID string) storage.Measure {
	return at.log.decision(findingID, at.review.State.Cast)
}

// holdForRewrite holds a post's actions if any of its findings awaits a rewrite, and otherwise releases them.
func (at *episodeTx) holdForRewrite(post string, findings []Finding) {
	awaited := slices.ContainsFunc(findings, func(f Finding) bool { return f.Post == post && at.decision(f.ID) == storage.Rewrite })
	at.edits = append(at.edits, draft.AwaitRewrite(post, awaited))
}

// recordPermission records a permission or its end, which may lift a request for a rewrite or bring it back.
func (at *episodeTx) recordPermission(gm string, m storage.Moderation) error {
	before, err := at.docket()
	if err != nil {
		return err
	}
	if err := at.record(gm, m); err != nil {
		return err
	}
	for _, f := range before.Findings {
		if (f.Decision == storage.Rewrite) != (at.decision(f.ID) == storage.Rewrite) {
			at.holdForRewrite(f.Post, before.Findings)
		}
	}
	return nil
}

// Permit lets a player settle the fate of the one named, or with no name of anyone.
func (s *Service) Permit(ctx context.Context, episode int64, gm, player, about, reason string) error {
	return s.aboutPlayer(ctx, episode, player, func(at *episodeTx, m storage.Moderation) error {
		m.Measure, m.About, m.Reason = storage.Permitted, strings.TrimSpace(about), reason
		cast := roster.Names(at.review.State.Cast)
		switch found := cast.Find(about); len(found) {
		case 0: // someone whom the cast lacks: "охранник"
			if strings.HasPrefix(m.About, "«") || strings.HasPrefix(m.About, `"`) {
				m.About = strings.Trim(m.About, `«»"`)
			} else if near := cast.Nearest(about); near != "" {
				return msg.Err("moderate.misspelt", "name", m.About, "near", near)
			}
		case 1:
			m.About = found[0]
		default:
			return msg.Err("moderate.ambiguous", "name", about, "names", strings.Join(found, ", "))
		}
		return at.recordPermission(gm, m)
	})
}

// Consent records that a character's player lets another player act for it.
func (s *Service) Consent(ctx context.Context, episode int64, gm, player, character, reason string) error {
	return s.aboutPlayer(ctx, episode, player, func(at *episodeTx, m storage.Moderation) error {
		played := slices.DeleteFunc(slices.Clone(at.review.State.Actors), func(a game.Actor) bool { return len(a.Players) == 0 })
		switch found := roster.Names(game.Cast{Actors: played}).Find(character); len(found) {
		case 0:
			return msg.Err("moderate.no-character", "name", character)
		case 1:
			m.Measure, m.About, m.Reason = storage.Consented, found[0], reason
			return at.recordPermission(gm, m)
		default:
			return msg.Err("moderate.ambiguous", "name", character, "names", strings.Join(found, ", "))
		}
	})
}

// Revoke ends a permission or a consent, by its id in the log.
func (s *Service) Revoke(ctx context.Context, episode int64, gm string, id int64) error {
	return s.change(ctx, episode, func(at *episodeTx) error {
		for _, m := range at.log.permissions() {
			if m.ID == id {
				m.Measure, m.Revokes, m.Reason = storage.Revoked, id, ""
				return at.recordPermission(gm, m)
			}
		}
		return msg.Err("moderate.no-permission", "id", id)
	})
}

// Remove takes a player out of the episode: their unanswered tags are refused, and the GM plays their characters.
func (s *Service) Remove(ctx context.Context, episode int64, gm, player, reason string) error {
	return s.seat(ctx, episode, gm, player, storage.Removed, reason)
}

// Reinstate lets a removed player back in, with a clean record.
func (s *Service) Reinstate(ctx context.Context, episode int64, gm, player string) error {
	return s.seat(ctx, episode, gm, player, storage.Reinstated, "")
}

func (s *Service) seat(ctx context.Context, episode int64, gm, player string, measure storage.Measure, reason string) error {
	err := s.aboutPlayer(ctx, episode, player, func(at *episodeTx, m storage.Moderation) error {
		switch removed := at.log.isRemoved(game.Author{Accounts: []string{m.Account}}); {
		case removed && measure == storage.Removed:
			return msg.Err("moderate.already-removed", "player", m.Player)
		case !removed && measure == storage.Reinstated:
			return msg.Err("moderate.not-removed", "player", m.Player)
		}
		m.Measure, m.Reason = measure, reason
		return at.record(gm, m)
	})
	if err != nil {
		return err
	}
	return s.drafts.Recompute(ctx, episode)
}

// aboutPlayer is change, with an entry that names the player.
func (s *Service) aboutPlayer(ctx context.Context, episode int64, written string, work func(*episodeTx, storage.Moderation) error) error {
	return s.change(ctx, episode, func(at *episodeTx) error {
		present, err := partyOf(at.tx, at.review.Campaign, at.review.Episode)
		if err != nil {
			return err
		}
		player, err := present.find(written)
		if err != nil {
			return err
		}
		m := storage.Moderation{Player: player.Name, Account: accountOf(player)}
		// A player named before their first post keeps the account they were first logged under.
		i := slices.IndexFunc(at.log, func(old storage.Moderation) bool {
			return old.Measure == storage.Removed && player.Among([]string{old.Account})
		})
		if i >= 0 {
			m.Account = at.log[i].Account
		}
		return work(at, m)
	})
}
