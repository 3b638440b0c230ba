package grid

import (
	"fmt"
	"image"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// A Scenario is a row of a Moving AI scenario file: a query and its answer under the
// zero [Rules].
type Scenario struct {
	Bucket        int
	Map           string // the map's file; look for its base name beside the scenario file
	Width, Height int    // of the map
	Start, Goal   image.Point
	Length        float64 // of a cheapest path, true to 0.01
}

// ReadScenarios reads a Moving AI .scen file. Of opts it uses only the limits.
func ReadScenarios(r io.Reader, opts *Options) ([]Scenario, error) {
	if opts == nil {
		opts = new(Options)
	}
	s := text.NewScanner(r, opts.Limits)
	if s.ScanData() && !strings.HasPrefix(strings.ToLower(strings.Trim(s.Line.Text, " \t\"")), "version") {
		s.Unread(s.Line)
	}
	t, err := table.New(s, 0, 0)
	var all []Scenario
	for err == nil {
		var cells []string
		if cells, err = t.Next(); cells == nil {
			break
		}
		if len(all) == s.Limits.MaxNodes {
			return nil, s.Line.Fail(input.TooLarge("MaxNodes", s.Limits.MaxNodes, "rows"))
		}
		var row Scenario
		row, err = parseScenario(t, cells)
		all = append(all, row)
	}
	switch {
	case err != nil:
		return nil, err
	case len(all) == 0:
		return nil, input.Errorf("the file has no scenarios")
	}
	return all, nil
}

func parseScenario(t *table.Table, cells []string) (row Scenario, err error) {
	numbers := len(cells) - 7 // where they begin, as a map's name may hold spaces
	if numbers < 2 || numbers > 2 && (t.Separator != ' ' || table.LooksNumeric(cells[numbers-1])) {
		return row, t.Line.Errorf("want bucket, map, width, height, start x and y, goal x and y, and length, but found %d cells", len(cells))
	}
	row.Map = strings.Clone(strings.Join(cells[1:numbers], " "))
	cells[numbers-1] = cells[0]
	for i, field := range []*int{&row.Bucket, &row.Width, &row.Height, &row.Start.X, &row.Start.Y, &row.Goal.X, &row.Goal.Y} {
		cell := cells[numbers-1+i]
		if *field, err = strconv.Atoi(cell); err != nil {
			return row, t.FailAtCell(cell, fmt.Errorf("%s is not a whole number", text.Quote(cell)))
		}
	}
	length := cells[len(cells)-1]
	if row.Length, err = new(table.Numbers).Float(t.Line, length); err != nil || row.Length < 0 || math.IsInf(row.Length, 0) {
		return row, t.FailAtCell(length, fmt.Errorf("%s is not a length", text.Quote(length)))
	}
	return row, nil
}
