package web

import "testing"

func TestBrowserLeavesAnOpenQueueAloneBetweenChecks(t *testing.T) {
	b := newTable(t).browse()
	b.open("/")
	b.until(`performance.now() > performance.getEntriesByType("navigation")[0].loadEventEnd + 3000`)
	const earlyFetches = `performance.getEntriesByType("resource").filter(r => r.initiatorType == "fetch" && r.startTime < 15000).length`
	if n := evaluate[int](b, earlyFetches); n > 0 {
		t.Errorf("the queue was fetched %d times before its first check", n)
	}
}
