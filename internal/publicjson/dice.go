package publicjson

import (
	"fmt"
	"strings"

	"arbiter/internal/dice"
)

type Roll struct {
	Expression string `json:"expression"`
	Total      int    `json:"total"`
	Dice       []int  `json:"dice"`
	Against    *int   `json:"against,omitempty"`
	Success    *bool  `json:"success,omitempty"`
	Working    string `json:"working"`
}

type Odds struct {
	Expression   string   `json:"expression"`
	Mean         float64  `json:"mean"`
	Success      *float64 `json:"success,omitempty"`
	Distribution Totals   `json:"distribution"`
}

// Totals is an object with its keys in numeric order, which a map would not keep.
type Totals dice.Dist

func (t Totals) MarshalJSON() ([]byte, error) {
	entries := make([]string, len(t))
	for i, c := range t {
		entries[i] = fmt.Sprintf(`"%d":%v`, c.Value, c.P)
	}
	return []byte("{" + strings.Join(entries, ",") + "}"), nil
}
