package storage

// Share returns the secret of a campaign's link for players, or "" if it is not shared.
func (tx *Tx) Share(campaign int64) (string, error) {
	return one(tx, itself[string], nil, `SELECT secret FROM shares WHERE campaign = ?`, campaign)
}

// SaveShare replaces a campaign's link; an empty secret ends the sharing.
func (tx *Tx) SaveShare(campaign int64, secret string) error {
	if secret == "" {
		return tx.exec(`DELETE FROM shares WHERE campaign = ?`, campaign)
	}
	return tx.exec(`INSERT OR REPLACE INTO shares (campaign, secret) VALUES (?, ?)`, campaign, secret)
}

// SharedCampaign returns the campaign that a link's secret opens.
func (tx *Tx) SharedCampaign(secret string) (Campaign, error) {
	return one(tx, campaignColumns, notFound("players.no-link"),
		selectCampaigns+`WHERE removed = 0 AND id = (SELECT campaign FROM shares WHERE secret = ?)`, secret)
}
