package edgelist

import (
	"slices"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// namedColumns returns the index of each column under a header, which may name only some.
func (s *schema) namedColumns(h header, below []table.Row) ([3]int, error) {
	at, ambiguous := s.locate(h)
	if s.lacksAnEnd(h.cells) {
		return at, h.line.Errorf("this header lacks the column %s", s.words[slices.Index(at[:], none)][0])
	}
	if len(h.cells) <= 2 && (at[0] == none || at[1] == none) && at[2] != none {
		return [3]int{0, 1, 2}, nil
	}

	var unnamed []int
	for i := range max(len(h.cells), 3) {
		if !slices.Contains(at[:], i) {
			unnamed = append(unnamed, i)
		}
	}
	// A table may number its rows in a first column with no name.
	width := len(h.cells)
	if width > 2 && h.words[0] == "" && h.words[1] != "" && (at[0] == none) == (at[1] == none) && isNumeric(below, 0) {
		unnamed = unnamed[1:]
		width--
	}
	isClear := !ambiguous && !slices.Contains(at[:s.required], none) && (at[2] != none || h.hasOnlyRemarks(unnamed))
	if width <= 3 {
		isClear = s.placeUnnamed(h, &at, unnamed)
	}
	if !isClear {
		return at, h.line.Errorf("cannot tell which of these %d columns to use; choose those for %s (Columns)", len(h.cells), s)
	}
	return at, nil
}

// placeUnnamed gives the columns that are not named the places that are left, in order unless their names
// hint otherwise. It reports whether the header then agrees.
func (s *schema) placeUnnamed(h header, at *[3]int, unnamed []int) bool {
	first, second := &at[s.pair], &at[s.pair+1]
	isNamed := [2]bool{*first != none, *second != none}
	for column := range at {
		if at[column] != none || len(unnamed) == 0 {
			continue
		}
		place := unnamed[0]
		unnamed = unnamed[1:]
		// A weight comes after the ends. Any other column, such as a row's number, is not one.
		mayBeWeight := place > max(at[0], at[1]) && !slices.Contains(notWeights, h.word(place))
		if column < s.required || mayBeWeight {
			at[column] = place
		}
	}
	if s.hintsAt(1, h.cell(*first)) && s.hintsAt(0, h.cell(*second)) {
		*first, *second = *second, *first
	}
	// No other column may have a better claim to either place. A weight such as time_to_go has none.
	for i, column := range at[s.pair:][:2] {
		isRival := func(cell string) bool { return s.hintsAt(i, cell) && !measure.MatchString(cell) }
		if !isNamed[i] && !s.hintsAt(i, h.cell(column)) && slices.ContainsFunc(h.cells, isRival) {
			return false
		}
	}
	return true
}

// hasOnlyRemarks reports whether none of the columns could be the weight.
func (h header) hasOnlyRemarks(columns []int) bool {
	return !slices.ContainsFunc(columns, func(i int) bool {
		return !slices.Contains(notWeights, h.word(i)) && !slices.Contains(remarks, h.word(i))
	})
}

// String lists the columns for an error.
func (s *schema) String() string {
	return s.words[0][0] + ", " + s.words[1][0] + " and " + s.words[2][0]
}

// trimAll removes the spaces around each of some strings, in place.
func trimAll(all []string) []string {
	for i := range all {
		all[i] = strings.TrimSpace(all[i])
	}
	return all
}

// isColumnName tells a chosen column's name from its number.
func isColumnName(chosen string) bool {
	_, err := strconv.Atoi(chosen)
	return chosen != "" && err != nil
}

// matches returns the cells that have a name: those that are spelled so, or else those that
// differ from it in case and punctuation.
func (h header) matches(name string) []int {
	var exact, near []int
	name = names.Compose(name)
	for i, cell := range h.cells {
		cell = names.Compose(cell)
		if cell == name {
			exact = append(exact, i)
		} else if word(cell) != "" && word(cell) == word(name) {
			near = append(near, i)
		}
	}
	if exact == nil {
		return near
	}
	return exact
}

// namesChosenColumns reports whether the options choose columns by name, and h has all those names.
func namesChosenColumns(h header, opts *Options) bool {
	isMissing := func(chosen string) bool { return isColumnName(chosen) && h.matches(chosen) == nil }
	return slices.ContainsFunc(opts.Columns[:], isColumnName) && !slices.ContainsFunc(opts.Columns[:], isMissing)
}

// chosenColumns returns the index of each column that the options choose. The sample is for errors.
func (s *schema) chosenColumns(opts *Options, h header, sample []table.Row) ([3]int, error) {
	at := [3]int{none, none, none}
	if h.cells == nil {
		h = header{line: sample[0].Line}
	}
	for column, chosen := range opts.Columns {
		index, err := h.find(chosen)
		switch {
		case err != nil:
			return at, err
		case index == none && column < s.required:
			return at, input.Errorf("no column is chosen for %s (Columns)", s.words[column][0])
		case index != none && slices.Contains(at[:], index):
			return at, input.Errorf("column %d is chosen twice (Columns)", index+1)
		}
		at[column] = index
	}
	return at, nil
}

// find returns the index of a column that is chosen by name or by number, or none for "".
func (h header) find(chosen string) (int, error) {
	if chosen == "" {
		return none, nil
	}
	if number, err := strconv.Atoi(chosen); err == nil {
		if number < 1 {
			return none, input.Errorf("there is no column %d: they count from 1 (Columns)", number)
		}
		return number - 1, nil
	}
	switch matches := h.matches(chosen); len(matches) {
	case 0:
		return none, h.line.Errorf("no column of %s is named %s (Columns)%s",
			text.Quote(h.line.Text), text.Quote(chosen), names.Suggest(chosen, slices.Values(h.cells)))
	case 1:
		return matches[0], nil
	default:
		return none, h.line.Errorf("columns %d and %d are both named %s; choose one by its number (Columns)", matches[0]+1, matches[1]+1, text.Quote(chosen))
	}
}
