package grid

import (
	"cmp"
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
	Width, Height int    // of the map; 0 in the oldest files, which do not give them
	Start, Goal   image.Point
	Length        float64 // of a cheapest path, true to 0.01
}

// ReadScenarios reads a Moving AI .scen file, of version 1 or of the older form that has no
// version line and no sizes. Of opts it uses only the limits.
func ReadScenarios(r io.Reader, opts *Options) ([]Scenario, error) {
	opts = cmp.Or(opts, new(Options))
	s := text.NewScanner(r, opts.Limits)
	mayBeOld := readScenarioVersion(s)
	t, err := table.New(s, table.Format{})
	if err != nil {
		return nil, err
	}
	var all []Scenario
	sized := true
	for {
		cells, err := t.Next()
		switch {
		case err != nil:
			return nil, err
		case cells == nil && all == nil:
			return nil, input.Errorf("the file has no scenarios")
		case cells == nil:
			return all, nil
		case len(all) == s.Limits.MaxNodes:
			return nil, s.Line.Fail(input.TooLarge("MaxNodes", s.Limits.MaxNodes, "rows"))
		case all == nil && mayBeOld:
			// The first row settles the form, so that a later one that has lost cells is refused.
			sized = len(cells) > 7 && table.LooksNumeric(cells[len(cells)-6])
		}
		row, err := parseScenario(t, cells, sized)
		if err != nil {
			return nil, err
		}
		all = append(all, row)
	}
}

// readScenarioVersion passes over the version line, if there is one, and reports whether the
// rows may be of the old form.
func readScenarioVersion(s *text.Scanner) (mayBeOld bool) {
	s.Try(func() bool {
		s.ScanData()
		version, stated := strings.CutPrefix(strings.ToLower(strings.Trim(s.Line.Text, " \t\"")), "version")
		mayBeOld = !stated || strings.HasPrefix(strings.TrimLeftFunc(version, text.IsSeparator), "0")
		return stated
	})
	return mayBeOld
}

func parseScenario(t *table.Table, cells []string, sized bool) (Scenario, error) {
	var row Scenario
	form := "bucket, map, width, height, start x and y, goal x and y, and length"
	fields := []*int{&row.Width, &row.Height, &row.Start.X, &row.Start.Y, &row.Goal.X, &row.Goal.Y}
	if !sized {
		form = "bucket, map, start x and y, goal x and y, and length"
		fields = fields[2:]
	}

	// Where spaces separate the cells, a map's name may take several.
	nameEnd := len(cells) - len(fields) - 1
	if nameEnd < 2 || nameEnd > 2 && (t.Separator != ' ' || table.LooksNumeric(cells[nameEnd-1])) {
		return row, t.Line.Errorf("want %s, but found %d cells", form, len(cells))
	}
	row.Map = strings.Clone(strings.Join(cells[1:nameEnd], " "))

	var err error
	row.Bucket, err = parseWholeCell(t, cells[0])
	for i := 0; i < len(fields) && err == nil; i++ {
		*fields[i], err = parseWholeCell(t, cells[nameEnd+i])
	}
	if err != nil {
		return row, err
	}
	length := cells[len(cells)-1]
	row.Length, err = new(table.Numbers).Float(t.Line, length)
	if err != nil || row.Length < 0 || math.IsInf(row.Length, 0) {
		return row, t.Line.FailAtCell(length, fmt.Errorf("%s is not a length", text.Quote(length)))
	}
	return row, nil
}

func parseWholeCell(t *table.Table, cell string) (int, error) {
	n, err := strconv.Atoi(cell)
	if err != nil {
		return 0, t.Line.FailAtCell(cell, fmt.Errorf("%s is not a whole number", text.Quote(cell)))
	}
	return n, nil
}
