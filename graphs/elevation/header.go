package elevation

import (
	"slices"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// headerLines counts the lines for the size, the start and the goal.
const headerLines = 3

// A header is what a file's first lines declare. The zero header stands for none.
type header struct {
	line        text.Line // the first
	rows, cols  int
	start, goal Pos
}

func (h header) contradictedBy(found string) error {
	return h.line.Errorf("the header declares %d rows of %d cells, but the file has %s (if these lines are heights, state that there is no header)",
		h.rows, h.cols, found)
}

// A headerDoubt records that the first three lines of a map two cells wide may be a header
// whose start or goal is off the map. They are read as heights. If the file then has exactly the
// rows that such a header declares, it was one, and Read reports its fault.
type headerDoubt struct {
	rows int   // the number declared, plus the header's own lines
	err  error // the header's fault, or nil if there is no doubt
}

// readHeader reads the header, if there is one. A map two cells wide begins much like
// one, so there three lines count as a header only if they make sense as one.
func readHeader(s *text.Scanner, presence graphs.Header) (header, headerDoubt, error) {
	if presence == graphs.WithoutHeader {
		return header{}, headerDoubt{}, nil
	}
	var lines []text.Line // the header's, and the first row of heights
	s.Try(func() bool {
		for len(lines) <= headerLines && scanRow(s) {
			lines = append(lines, s.Line)
		}
		return false
	})
	h, ok := parseHeader(lines)
	if !ok && presence == graphs.WithHeader {
		return header{}, headerDoubt{}, input.Errorf("want a header of three lines: rows and columns, the start, and the goal")
	}
	if !ok {
		return header{}, headerDoubt{}, nil
	}

	fault := h.checkEnds(lines)
	if fault == nil {
		for range headerLines {
			scanRow(s)
		}
		return h, headerDoubt{}, h.line.Fail(input.CheckCells(h.rows, h.cols, s.Limits.MaxCells))
	}

	isNotTwoWide := func(row text.Line) bool { return row.CountCells(3) != 2 }
	if presence == graphs.WithHeader || slices.ContainsFunc(lines[headerLines:], isNotTwoWide) {
		return header{}, headerDoubt{}, fault
	}
	var doubt headerDoubt
	hasEndOnMap := h.start.within(h.rows, h.cols) || h.goal.within(h.rows, h.cols)
	if h.cols == 2 && hasEndOnMap {
		doubt = headerDoubt{rows: headerLines + h.rows, err: fault}
	}
	return header{}, doubt, nil
}

// parseHeader reports whether the first lines are pairs of whole numbers, as a header's are.
func parseHeader(lines []text.Line) (header, bool) {
	if len(lines) < headerLines {
		return header{}, false
	}
	var pairs [headerLines]Pos
	for i := range pairs {
		numbers, err := lines[i].Ints()
		if err != nil || len(numbers) != 2 {
			return header{}, false
		}
		pairs[i] = Pos{Row: numbers[0], Col: numbers[1]}
	}
	size, start, goal := pairs[0], pairs[1], pairs[2]
	return header{line: lines[0], rows: size.Row, cols: size.Col, start: start, goal: goal}, true
}

// checkEnds returns an error if the start or the goal is off the map. lines are those of the header.
func (h header) checkEnds(lines []text.Line) error {
	for i, end := range []Pos{h.start, h.goal} {
		if !end.within(h.rows, h.cols) {
			return lines[1+i].Errorf("%v is off a map of %d rows and %d columns", end, h.rows, h.cols)
		}
	}
	return nil
}
