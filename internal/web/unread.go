package web

import (
	"net/url"
	"strconv"

	"arbiter/internal/desk/draft"
	"arbiter/storage"
)

// readField carries the version of a draft up to which the GM has read it. What changed
// after that is marked, on every page that follows, until the GM says that they have seen it.
const readField = "seen"

// seen returns the draft as the form's page showed it. A form with no version has seen none.
func seen(v *visit) draft.Seen {
	as := draft.Seen{ID: v.id(), Version: int(v.position("version", 0)), AtDesk: true, GM: v.gm.Name}
	if as.Version == 0 {
		as.Version = -1
	}
	if read := int(v.position(readField, -1)); read >= 0 {
		as.Read = &read
	}
	return as
}

// readUpTo is the version that the request's page had been read up to. A page opened afresh is read as it stands.
func readUpTo(v *visit, d storage.Draft) int {
	read := int(v.position(readField, v.position("version", int64(d.Version))))
	if len(draft.ChangedSince(d, read)) == 0 {
		return d.Version
	}
	return read
}

// readPath leads back to a draft whose page was at this version, with its marks still on it.
func readPath(v *visit, d storage.Draft, version int, anchor string) string {
	query := url.Values{readField: {strconv.Itoa(int(v.position(readField, int64(version))))}}
	return (&url.URL{Path: pathOf(d), RawQuery: query.Encode(), Fragment: anchor}).String()
}
