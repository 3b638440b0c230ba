package edgelist

import (
	"cmp"
	"regexp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

var placeSchema = schema{
	words: [3][]string{
		{"name", "city", "town", "place", "node", "id"},
		{"latitude", "lat", "y"},
		{"longitude", "lon", "long", "lng", "x"},
	},
	names:    1,
	required: 3,
	pair:     1,
	hints: [2]*regexp.Regexp{
		regexp.MustCompile(`\b(lat|north|y(pos|coord)?\b)|(lat|posy|coordy)\b|latitud`),
		regexp.MustCompile(`\b(lon|lng|east|x(pos|coord)?\b)|(lon|posx|coordx)\b|longitud`),
	},
	amend: func(h header, at *[3]int) bool {
		if at[0] == none {
			at[0] = slices.Index(h.words, "osmid") // OSMnx's table of nodes
		}
		return false
	},
}

// ReadPlaces reads rows of name, latitude and longitude, under the rules of a plain edge list.
// It passes each to add. has reports whether a name has been added.
func ReadPlaces(lines *text.Scanner, opts Options, add func(name string, lat, lon float64) error, has func(name string) bool) error {
	trimAll(opts.Columns[:])
	t, err := newRows(lines, &opts, &placeSchema)
	if err != nil {
		return err
	}
	_, err = t.each(func(row [3]string) (err error) {
		// Degrees are never in the thousands, so any mark is a decimal one.
		var degrees [2]float64
		for i, cell := range row[1:] {
			degrees[i], err = new(table.Numbers).Float(t.Line, cell)
			if err != nil {
				return t.Line.FailAtCell(cell, err)
			}
		}
		return t.Line.Fail(add(row[0], degrees[0], degrees[1]))
	})
	return cmp.Or(err, t.check(has))
}
