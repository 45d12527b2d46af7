package watch

import (
	"cmp"
	"slices"

	"arbiter/internal/config"
	"arbiter/internal/desk/poll"
	"arbiter/internal/msg"
	"arbiter/storage"
)

// store makes the whole move in one transaction.
func (m *move) store(tx *storage.Tx) error {
	t, err := tx.TopicKeyed(m.topic.Episode, m.topic.Key)
	if err != nil || t.URL != m.topic.URL {
		return cmp.Or(err, msg.Err("watch.move-raced"))
	}
	if err := m.storeCopies(tx, t.URL); err != nil {
		return err
	}
	switch {
	case m.from == m.to:
		return nil
	case m.whole:
		err = m.storeBoard(tx)
	default:
		err = m.unlist(tx)
	}
	if err != nil {
		return err
	}
	return m.storeSettings(tx)
}

// storeCopies moves the topic in every episode that holds it. An episode's topics stay on one board.
func (m *move) storeCopies(tx *storage.Tx, address string) error {
	episodes, err := tx.Episodes(0)
	for _, e := range episodes {
		for _, t := range append([]storage.EpisodeTopic{e.First()}, e.More...) {
			if t.URL != address {
				continue
			}
			if len(e.Topics()) > 1 && m.from != m.to && !m.whole {
				return msg.Err("topics.move-alone", "title", e.Name())
			}
			if err := m.storeTopic(tx, t, m.URL); err != nil {
				return err
			}
		}
	}
	return err
}

func (m *move) storeTopic(tx *storage.Tx, t storage.EpisodeTopic, address string) error {
	var listed int64 // a section lists only first topics
	if t.Key == "" {
		listed = t.Episode
	}
	// The GM may have added the new address while it could not be read.
	if other, err := tx.EpisodeAt(address); err == nil && other.ID != t.Episode && t.Removed.IsZero() {
		if gone, err := tx.AbsorbEpisode(other.ID, listed); err != nil || !gone {
			return cmp.Or(err, msg.Err("watch.move-taken", "url", address, "id", other.ID, "title", other.Name()))
		}
	}
	if err := tx.MoveTopic(t, address, m.to); err != nil {
		return err
	}
	if err := poll.Rewind(tx, t); err != nil || t.Board == m.to || !m.inherits && !m.whole {
		return err
	}
	return cmp.Or(carryAccounts(tx, t.Board, m.to), carryOutlet(tx, t.Board, m.to))
}

func carryAccounts(tx *storage.Tx, from, to string) error {
	accounts, err := tx.Accounts(from)
	for _, a := range accounts {
		if err := tx.BindAccount(to, a.Name, a.AuthorID); err != nil {
			return err
		}
	}
	return err
}

// carryOutlet keeps whom Arbiter has posted as, whose replies would otherwise be read as a player's.
func carryOutlet(tx *storage.Tx, from, to string) error {
	outlet, err := tx.Outlet(from)
	if err != nil || len(outlet.Accounts) == 0 && outlet.Since.IsZero() {
		return err
	}
	own, err := tx.Outlet(to)
	if err != nil {
		return err
	}
	outlet.Accounts = slices.Concat(outlet.Accounts, withoutAccounts(own.Accounts, outlet.Accounts))
	return tx.SaveOutlet(to, outlet)
}

// storeBoard moves the board's other episodes and its sections.
func (m *move) storeBoard(tx *storage.Tx) error {
	others, err := m.neighbours(tx)
	if err != nil {
		return err
	}
	for _, t := range others {
		switch err := m.storeTopic(tx, t, m.rebased(t.URL)); {
		case err == nil && t.Key == "":
			m.Episodes++
		case err == nil:
		case msg.Is(err, "watch.move-taken"):
			m.Notes = append(m.Notes, msg.T("watch.moved-not", "title", t.Name()))
		default:
			return err
		}
	}
	sections, err := tx.Sections()
	for _, section := range sections {
		if m.isBehind(section.URL) {
			err = cmp.Or(err, m.storeSection(tx, section))
		}
	}
	m.Notes = slices.Insert(m.Notes, 0, msg.T("watch.moved-board", "episodes", m.Episodes, "sections", m.Sections))
	return err
}

func (m *move) storeSection(tx *storage.Tx, section storage.Section) error {
	address := m.rebased(section.URL)
	// One that was added again at its new address gives way to the one that has the GM's ticks.
	if again, err := tx.SectionAt(address); err == nil && again.ID != section.ID {
		if again.Campaign != section.Campaign {
			m.Notes = append(m.Notes, msg.T("watch.moved-not", "title", cmp.Or(section.Title, section.URL)))
			return nil
		}
		if err := tx.RemoveSection(again.ID); err != nil {
			return err
		}
	}
	rows, err := tx.SectionTopics(section.ID)
	for _, row := range rows {
		row.URL = m.rebased(row.URL)
		err = cmp.Or(err, tx.SaveSectionTopic(row))
	}
	m.Sections++
	return cmp.Or(err, tx.MoveSection(section.ID, address))
}

// unlist takes a topic that has moved alone out of its old section, whose list would show it as quiet for good.
func (m *move) unlist(tx *storage.Tx) error {
	row, err := tx.ListedAs(m.topic.Episode)
	if err != nil || row.Section == 0 || !m.isBehind(row.URL) {
		return err
	}
	row.Episode, row.Followed = 0, false
	return tx.SaveSectionTopic(row)
}

// storeSettings comes last: the file of passwords is not rolled back with the transaction.
func (m *move) storeSettings(tx *storage.Tx) error {
	if m.inherits || m.whole {
		left, err := m.addressesLeft(tx)
		if err != nil {
			return err
		}
		if err := m.settings.Carry(tx, m.topic.URL, m.to, left); err != nil {
			return err
		}
	}
	now, err := m.settings.SavedIn(tx)
	m.Notes = append(m.Notes, now.Losses(m.earlier, m.topic.URL, m.to)...)
	return err
}

// addressesLeft lists all that is watched outside the new root.
func (m *move) addressesLeft(tx *storage.Tx) (left []string, err error) {
	episodes, err := tx.Episodes(0)
	if err != nil {
		return nil, err
	}
	for _, e := range episodes {
		left = append(left, e.URL)
	}
	sections, err := tx.Sections()
	for _, section := range sections {
		left = append(left, section.URL)
	}
	return slices.DeleteFunc(left, func(address string) bool { return config.Covers(m.to, address) && !m.isBehind(address) }), err
}
