package publicjson

import (
	"strconv"
)

type Path struct {
	Path string `json:"path"`
}

type Restored struct {
	Database string `json:"database"`
	Replaced string `json:"replaced"`
}

type Version struct {
	Version  string `json:"version"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
}

type ListedRulebook struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	About string `json:"about"`
}

// ID writes an id as JSON has it: a string, which JavaScript cannot round.
func ID(id int64) string { return strconv.FormatInt(id, 10) }

// List makes JSON print an empty list in place of null.
func List[T any](s []T) []T { return append([]T{}, s...) }
