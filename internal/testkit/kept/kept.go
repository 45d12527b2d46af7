// Package kept tells whether a newer JSON text still holds all of an older one.
package kept

import (
	"encoding/json"
	"fmt"
)

// Lost names what the newer text has dropped or changed. It may add fields. A text that is not JSON must be the same.
func Lost(older, newer string) []string {
	var before, after any = older, newer
	if json.Valid([]byte(older)) && json.Valid([]byte(newer)) {
		_, _ = json.Unmarshal([]byte(older), &before), json.Unmarshal([]byte(newer), &after) // both are valid
	}
	return lost("", before, after)
}

func lost(path string, before, after any) (found []string) {
	switch before := before.(type) {
	case map[string]any:
		if after, ok := after.(map[string]any); ok {
			for key, value := range before {
				found = append(found, lost(path+"."+key, value, after[key])...)
			}
			return found
		}
	case []any:
		if after, ok := after.([]any); ok && len(after) == len(before) {
			for i := range before {
				found = append(found, lost(fmt.Sprintf("%s[%d]", path, i), before[i], after[i])...)
			}
			return found
		}
	default:
		if before == after {
			return nil
		}
	}
	return []string{fmt.Sprintf("%s was %.80v, and is %.80v", path, fmt.Sprint(before), fmt.Sprint(after))}
}
