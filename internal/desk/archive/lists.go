package archive

import "slices"

func convert[A, B any](list []A, to func(A) B) (converted []B) {
	for _, element := range list {
		converted = append(converted, to(element))
	}
	return converted
}

func withNew(list []string, more ...string) []string {
	for _, s := range more {
		if !slices.Contains(list, s) {
			list = append(list, s)
		}
	}
	return list
}
