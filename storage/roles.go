package storage

// EpisodesWithPlayingGMs lists the episodes in which a GM plays, with those in the bin.
func (tx *Tx) EpisodesWithPlayingGMs() ([]Episode, error) {
	return all(tx, episodeColumns, selectEpisodes+`WHERE settings ->> '$.playing' IS NOT NULL ORDER BY id`)
}

// EpisodeCampaigns maps the id of every episode, in the bin too, to that of its campaign.
func (tx *Tx) EpisodeCampaigns() (map[int64]int64, error) {
	campaigns := map[int64]int64{}
	err := each(tx, func(ids *[2]int64) []any { return []any{&ids[0], &ids[1]} }, func(ids [2]int64) error {
		campaigns[ids[0]] = ids[1]
		return nil
	}, `SELECT id, campaign FROM episodes`)
	return campaigns, err
}
