package publicjson

import (
	"maps"

	"arbiter/storage"
)

type Campaign struct {
	Name      string            `json:"name"`
	Rules     string            `json:"rules"`
	Options   map[string]string `json:"options"`
	Language  string            `json:"language"`
	GMs       []string          `json:"gms"`
	Proof     bool              `json:"proof"`
	GMDice    bool              `json:"gm_dice"`
	ForumDice bool              `json:"forum_dice"`
	// Style is "compact" or "full".
	Style    string `json:"style"`
	VeilNPCs bool   `json:"veil_npcs"`
	Status   bool   `json:"status"`
	MapGrid  bool   `json:"map_grid"`
	// Aliases gives the meaning of each of the table's own words.
	Aliases map[string]string `json:"aliases"`
}

func NewCampaign(c storage.Campaign) Campaign {
	s := c.Settings
	described := Campaign{Name: c.Name, Rules: c.Rules.Name, Options: map[string]string{}, Language: string(s.Language),
		GMs: List(s.GMs), Proof: !s.NoProof, GMDice: s.GMDice, ForumDice: s.ForumDice, Aliases: map[string]string{}}
	described.Style, described.VeilNPCs, described.Status, described.MapGrid = "full", s.VeilNPCs, s.Status, s.MapGrid
	if s.Compact {
		described.Style = "compact"
	}
	maps.Copy(described.Options, c.Rules.Options)
	for _, alias := range s.Aliases {
		described.Aliases[alias.Word] = alias.Means
	}
	return described
}

type Cast struct {
	Actors map[string]Actor `json:"actors"`
	TOML   string           `json:"toml,omitempty"`
}

type Watched struct {
	Campaign    string `json:"campaign"`
	Episode     string `json:"episode,omitempty"`
	Section     string `json:"section,omitempty"`
	URL         string `json:"url"`
	Title       string `json:"title"`
	Hash        string `json:"hash,omitempty"`
	PrivateHash string `json:"private_hash,omitempty"`
	// Commitment is the line for the opening post.
	Commitment string `json:"commitment,omitempty"`
}
