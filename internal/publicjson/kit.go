package publicjson

import "arbiter/internal/desk/kit"

// Kit is the players' guide and sheets, each as the posts to paste.
type Kit struct {
	Episode int64      `json:"episode"`
	Engine  string     `json:"engine"`
	Guide   []string   `json:"guide"`
	Sheets  []KitSheet `json:"sheets"`
}

// KitSheet is one character's.
type KitSheet struct {
	Name  string   `json:"name"`
	Posts []string `json:"posts"`
}

// NewKit describes a kit that was written for an episode.
func NewKit(p kit.Posts) Kit {
	k := Kit{Episode: p.Episode.ID, Engine: p.Episode.Engine, Guide: p.Texts[0].Posts, Sheets: []KitSheet{}}
	for _, sheet := range p.Texts[1:] {
		k.Sheets = append(k.Sheets, KitSheet{sheet.Character, sheet.Posts})
	}
	return k
}
