package battlefield

import "slices"

// typeAmong returns the unit type that a sheet's tags give it, or "".
func (s *Section) typeAmong(tags []string) string {
	return firstAmong(tags, s.Types, s.Ages, func(a age) []string { return a.Types })
}

// terrainAmong returns the terrain that a place's tags give it, or "".
func (s *Section) terrainAmong(tags []string) string {
	return firstAmong(tags, s.Terrain, s.Ages, func(a age) []string { return a.Terrain })
}

// firstAmong returns the first tag that the table has. One of another age counts only if there is no other,
// since a sheet tagged `cavalry` and `recon` may use the first as a mere word.
func firstAmong[T any](tags []string, table map[string]T, ages map[string]age, listed func(age) []string) string {
	tags = slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { _, known := table[tag]; return !known })
	if len(tags) == 0 {
		return ""
	}
	isCommon := func(tag string) bool {
		for _, a := range ages {
			if slices.Contains(listed(a), tag) {
				return false
			}
		}
		return true
	}
	return tags[max(slices.IndexFunc(tags, isCommon), 0)]
}
