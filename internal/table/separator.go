package table

import (
	"regexp"
	"slices"

	"github.com/pathfinder/pathfinder/internal/text"
)

// candidates are the separators other than spaces, in order of how rarely each occurs within a name.
var candidates = []rune{'\t', ';', '|', ','}

// findSeparator returns the candidate that gives a header, or else the first that splits most
// lines, or else a space.
func findSeparator(sample []text.Line, isHeader func(cells, below []string) bool) rune {
	found := ' '
	for _, separator := range candidates {
		rows := make([]Row, len(sample))
		for i, line := range sample {
			rows[i] = Split(line, separator)
		}
		if isHeader != nil && found != '\t' && hasHeader(rows, isHeader) {
			return separator
		}
		if found == ' ' && splitsMost(rows, separator) {
			found = separator
		}
	}
	return found
}

// hasHeader reports whether one of the first rows is a header, as wide as every row below it.
func hasHeader(rows []Row, isHeader func(cells, below []string) bool) bool {
	for i := 0; i <= MaxTitles && i+1 < len(rows); i++ {
		differs := func(row Row) bool { return row.Width != rows[i].Width }
		if len(rows[i].Cells) > 1 && !slices.ContainsFunc(rows[i+1:], differs) && isHeader(rows[i].Cells, rows[i+1].Cells) {
			return true
		}
	}
	return false
}

// spacedDecimals matches a row such as "A B 1,5", which is not two cells.
var spacedDecimals = regexp.MustCompile(`^\s*([^\s,]+\s+){2}[-+−]?\d+,\d+([eE][-+]?\d+)?\s*$|^\s*[^\s,]+(\s+[-+−]?\d+(,\d+)?){2}\s*$`)

func splitsMost(rows []Row, separator rune) bool {
	split := 0
	for _, row := range rows {
		if len(row.Cells) > 1 && (separator != ',' || !spacedDecimals.MatchString(row.Line.Text)) {
			split++
		}
	}
	switch {
	case split == 0:
		return false
	case 2*split > len(rows):
		return true
	}
	// A title or two may stand above even a short table, but not below it.
	return len(rows[len(rows)-1].Cells) > 1 && split+2 >= len(rows) && (separator == '\t' || split > 1)
}
