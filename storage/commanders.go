package storage

// Commanders lists the players of the units that an episode's latest approved round left in the field, if it was a battle.
func (tx *Tx) Commanders(episode int64) ([]string, error) {
	return all(tx, func(name *string) []any { return []any{name} },
		`SELECT DISTINCT player.value
		FROM drafts, json_each(reply, '$.verdict.battle.units') unit, json_each(unit.value, '$.players') player
		WHERE drafts.id = (SELECT max(id) FROM drafts WHERE episode = ? AND status IN ('approved', 'posted'))
			AND unit.value ->> '$.strength.after' > 0`, episode)
}
