package fetch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"time"
)

// pauseRecord is what one run tells the next about a host.
type pauseRecord struct {
	LastDone  time.Time `json:"last_done"`
	AskedTill time.Time `json:"asked_till"`
}

func pausePath(folder, host string) string {
	if folder == "" {
		return ""
	}
	name := sha256.Sum256([]byte(host))
	return filepath.Join(folder, fmt.Sprintf("pause-%x.json", name[:8]))
}

// recall takes in what other runs have recorded. The caller holds h.mu.
func (h *host) recall() {
	if h.path == "" {
		return
	}
	var saved pauseRecord
	data, err := os.ReadFile(h.path)
	// A record from the future was made before the clock was put back.
	if err != nil || json.Unmarshal(data, &saved) != nil || saved.LastDone.After(time.Now()) {
		return
	}
	if saved.LastDone.After(h.lastDone) {
		h.lastDone = saved.LastDone
	}
	if saved.AskedTill.After(h.askedTill) {
		h.askedTill = saved.AskedTill
	}
}

// record does its best: a folder that cannot be written must not stop the reading. The caller holds h.mu.
func (h *host) record() {
	if h.path == "" || os.MkdirAll(filepath.Dir(h.path), 0o700) != nil {
		return
	}
	h.recall()
	data, _ := json.Marshal(pauseRecord{h.lastDone, h.askedTill})
	_ = os.WriteFile(h.path, data, 0o600)
}
