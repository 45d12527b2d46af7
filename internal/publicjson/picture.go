package publicjson

// Picture is a battle's map. JSON holds the file in base64.
type Picture struct {
	PNG []byte `json:"png"`
}
