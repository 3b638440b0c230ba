package adjacency

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// appendFields is strings.Fields without its allocation.
func appendFields(dst []string, s string) []string {
	for field := range strings.FieldsSeq(s) {
		dst = append(dst, field)
	}
	return dst
}

// isDIMACSComment reports whether a line that begins with the given field is a comment.
func isDIMACSComment(field string) bool { return field[0] == 'c' || field[0] == 'C' }

// isDIMACS looks past any comments for a "p" line or one of the given kind. Both
// have more fields than a row of an edge list.
func isDIMACS(s *text.Scanner, kind string) bool {
	found := false
	s.Peek(func(line text.Line) bool {
		f := strings.Fields(strings.ToLower(line.Text))
		switch {
		case isDIMACSComment(f[0]):
			return true
		case strings.Count(strings.TrimSpace(line.Text), "\t") == 2 && line.Text[1] == '\t':
			// This is an edge, with a space in a name.
		case f[0] == "p":
			found = len(f) >= 4 && slices.Contains([]string{"sp", "aux", "edge", "max"}, f[1])
		case f[0] == kind:
			found = len(f) == 4 && table.LooksNumeric(f[1]) && table.LooksNumeric(f[2]) && !strings.Contains(line.Text, ";")
		}
		return false
	})
	return found
}

// checkNoColumns refuses an option that would otherwise be ignored.
func checkNoColumns(opts *Options) error {
	if opts.Columns != [3]string{} {
		return input.Errorf("a DIMACS file has no columns to choose from (Columns)")
	}
	return nil
}

// A problem is the "p" line of a DIMACS file.
type problem struct {
	line   text.Line // zero if there is none
	counts []int
}

// scanDIMACS calls row with the three values of each line of the given kind. The
// "p" line, if any, must have the form given, in which N stands for a count.
func scanDIMACS(s *text.Scanner, kind, form string, row func(p *problem, values []string) error) (problem, error) {
	var p problem
	var f []string
	for rows := 0; s.ScanData(); {
		var err error
		f = appendFields(f[:0], s.Line.Text)
		switch {
		case strings.EqualFold(f[0], kind) && len(f) == 4:
			err = row(&p, f[1:])
			rows++
		case isDIMACSComment(f[0]):
		case strings.EqualFold(f[0], "p") && p.counts == nil && rows == 0:
			p.line = s.Line
			p.counts, err = parseProblem(f, form)
		default:
			err = fmt.Errorf("want a line such as \"%s 1 2 3\", but found %s", kind, text.Quote(s.Line.Text))
		}
		if err != nil {
			return p, s.Line.Fail(err)
		}
	}
	return p, s.Err()
}

func parseProblem(fields []string, form string) ([]int, error) {
	var counts []int
	fits := func(field, want string) bool {
		if want != "N" {
			return strings.EqualFold(field, want)
		}
		n, err := strconv.ParseUint(field, 10, 31)
		counts = append(counts, int(n))
		return err == nil
	}
	if !slices.EqualFunc(fields, strings.Fields(form), fits) {
		return nil, fmt.Errorf("want the DIMACS line %q, with each N a count below 2³¹", form)
	}
	return counts, nil
}

// node parses a node's number, and checks it against the "p" line.
func (p *problem) node(s string) (int32, error) {
	n, err := strconv.ParseUint(s, 10, 31)
	switch {
	case err != nil:
		return 0, errors.New(text.Quote(s) + " is not the number of a node")
	case p.counts != nil && (n < 1 || int(n) > p.counts[0]):
		return 0, fmt.Errorf("node %d is not among the nodes 1 to %d that line %d declares", n, p.counts[0], p.line.Number)
	}
	return int32(n), nil
}

func readDIMACS[N comparable, C search.Cost](s *text.Scanner, opts *Options, name func(int) N) (*Graph[N, C], error) {
	if err := checkNoColumns(opts); err != nil {
		return nil, err
	}
	var b Builder[N, C]
	numbers := table.Numbers{Mark: opts.DecimalMark}
	listed := 0
	tooMany := input.TooLarge("MaxNodes", s.Limits.MaxNodes, "nodes")
	p, err := scanDIMACS(s, "a", "p sp N N", func(p *problem, values []string) error {
		if p.counts != nil && p.counts[0] > s.Limits.MaxNodes {
			return tooMany
		}
		from, err1 := p.node(values[0])
		to, err2 := p.node(values[1])
		cost, err3 := parseWeight[C](&numbers, s.Line, values[2])
		b.arcs = appendArcs(b.arcs, from, to, cost, opts.Undirected)
		listed++
		return cmp.Or(err1, err2, err3)
	})
	if err := cmp.Or(err, numbers.Close()); err != nil {
		return nil, err
	}

	var ids []int32
	switch {
	case p.counts == nil:
		ids = renumber(b.arcs)
	case p.counts[1] != listed:
		return nil, p.line.Errorf("this line declares %d arcs, but the file has %d", p.counts[1], listed)
	case p.counts[0] > 2*listed+input.MaxIsolated:
		return nil, p.line.Errorf("this line declares %d nodes, far more than %d arcs can join", p.counts[0], listed)
	default:
		ids = make([]int32, p.counts[0])
		for i := range ids {
			ids[i] = int32(i + 1)
		}
		for i := range b.arcs {
			b.arcs[i].From--
			b.arcs[i].To--
		}
	}
	if len(ids) > s.Limits.MaxNodes {
		return nil, p.line.Fail(tooMany)
	}
	for _, id := range ids {
		b.AddNode(name(int(id)))
	}
	return build(&b)
}

// renumber numbers the ends of arcs from 0, and returns their old numbers. It keeps
// their order, as nodes with near numbers are usually near, and then share a cache line.
func renumber[C search.Cost](arcs []csr.Arc[C]) []int32 {
	numbers := map[int32]int32{}
	for _, a := range arcs {
		numbers[a.From], numbers[a.To] = 0, 0
	}
	ids := slices.Sorted(maps.Keys(numbers))
	for i, id := range ids {
		numbers[id] = int32(i)
	}
	for i, a := range arcs {
		arcs[i].From, arcs[i].To = numbers[a.From], numbers[a.To]
	}
	return ids
}
