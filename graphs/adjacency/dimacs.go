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
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// isDIMACSComment reports whether a line that is not blank begins with c.
func isDIMACSComment(l text.Line) bool { return strings.EqualFold(strings.TrimSpace(l.Text)[:1], "c") }

// isDIMACS looks past any comments for a "p" line or one of the given kind. Both
// have more fields than a row of an edge list.
func isDIMACS(s *text.Scanner, kind string) bool {
	found := false
	s.Peek(func(line text.Line) bool {
		if isDIMACSComment(line) {
			return true
		}
		switch fields := strings.Fields(strings.ToLower(line.Text)); {
		case strings.Count(strings.TrimSpace(line.Text), "\t") == 2 && line.Text[1] == '\t':
			// This is an edge, with a space in a name.
		case fields[0] == "p":
			found = len(fields) >= 4 && slices.Contains([]string{"sp", "aux", "edge", "max"}, fields[1])
		case fields[0] == kind:
			found = len(fields) == 4 && table.LooksNumeric(fields[1]) && table.LooksNumeric(fields[2]) && !strings.Contains(line.Text, ";")
		}
		return false
	})
	return found
}

// A problemLine is the "p" line of a DIMACS file. It is zero if the file has none.
type problemLine struct {
	text.Line
	nodes int
	arcs  int // a file of coordinates declares none
}

func (p *problemLine) exists() bool { return p.Number > 0 }

// scanDIMACS calls row with the three values of each line of the given kind. The
// "p" line, if any, must have the form given, in which N stands for a count.
func scanDIMACS(s *text.Scanner, opts *Options, kind, form string, row func(p *problemLine, values []string) error) (problemLine, error) {
	var p problemLine
	if opts.Columns != [3]string{} {
		return p, input.Errorf("a DIMACS file has no columns to choose from (Columns)")
	}
	var fields []string
	for rows := 0; s.ScanData(); {
		if isDIMACSComment(s.Line) {
			continue
		}
		var err error
		fields = slices.AppendSeq(fields[:0], strings.FieldsSeq(s.Line.Text))
		switch {
		case strings.EqualFold(fields[0], kind) && len(fields) == 4:
			err = row(&p, fields[1:])
			rows++
		case strings.EqualFold(fields[0], "p") && !p.exists() && rows == 0:
			p, err = parseProblem(s.Line, form)
		default:
			err = fmt.Errorf("want a line such as \"%s 1 2 3\", but found %s", kind, text.Quote(s.Line.Text))
		}
		if err != nil {
			return p, s.Line.Fail(err)
		}
	}
	return p, s.Err()
}

func parseProblem(line text.Line, form string) (problemLine, error) {
	var counts []int
	fits := func(field, want string) bool {
		if want != "N" {
			return strings.EqualFold(field, want)
		}
		n, err := strconv.ParseUint(field, 10, 31)
		counts = append(counts, int(n))
		return err == nil
	}
	if !slices.EqualFunc(strings.Fields(line.Text), strings.Fields(form), fits) {
		return problemLine{}, fmt.Errorf("want the DIMACS line %q, with each N a count below 2³¹", form)
	}
	p := problemLine{Line: line, nodes: counts[0]}
	if len(counts) > 1 {
		p.arcs = counts[1]
	}
	return p, nil
}

// node parses a node's number, and checks it against the "p" line.
func (p *problemLine) node(s string) (int32, error) {
	n, err := strconv.ParseUint(s, 10, 31)
	switch {
	case err != nil:
		return 0, errors.New(text.Quote(s) + " is not the number of a node")
	case p.exists() && (n < 1 || int(n) > p.nodes):
		return 0, fmt.Errorf("node %d is not among the nodes 1 to %d that line %d declares", n, p.nodes, p.Number)
	}
	return int32(n), nil
}

func readDIMACS[N comparable, C search.Cost](s *text.Scanner, opts *Options, name func(int) N) (*Graph[N, C], error) {
	b := Builder[N, C]{AllowNegative: opts.AllowNegative}
	numbers := table.Numbers{Mark: opts.DecimalMark}
	listed := 0
	tooMany := input.TooLarge("MaxNodes", s.Limits.MaxNodes, "nodes")
	p, err := scanDIMACS(s, opts, "a", "p sp N N", func(p *problemLine, values []string) error {
		if p.nodes > s.Limits.MaxNodes {
			return tooMany
		}
		from, fromErr := p.node(values[0])
		to, toErr := p.node(values[1])
		cost, costErr := parseWeight[C](&numbers, s.Line, values[2], opts.AllowNegative)
		b.arcs = appendArcs(b.arcs, from, to, num.Widen(cost), opts.Undirected)
		listed++
		return cmp.Or(fromErr, toErr, costErr)
	})
	if err := cmp.Or(err, numbers.Close()); err != nil {
		return nil, err
	}

	var ids []int32
	switch {
	case !p.exists():
		ids = renumber(b.arcs)
	case p.arcs != listed:
		return nil, p.Errorf("this line declares %d arcs, but the file has %d", p.arcs, listed)
	case p.nodes > 2*listed+input.MaxIsolated:
		return nil, p.Errorf("this line declares %d nodes, far more than %d arcs can join", p.nodes, listed)
	default:
		ids = renumberDeclared(b.arcs, p.nodes)
	}
	if len(ids) > s.Limits.MaxNodes {
		return nil, p.Fail(tooMany)
	}
	for _, id := range ids {
		b.AddNode(name(int(id)))
	}
	return build(&b)
}

// renumberDeclared is renumber for the nodes 1 to count, whether or not they have arcs.
func renumberDeclared(arcs []csr.Arc, count int) []int32 {
	for i := range arcs {
		arcs[i].From--
		arcs[i].To--
	}
	ids := make([]int32, count)
	for i := range ids {
		ids[i] = int32(i + 1)
	}
	return ids
}

// renumber numbers the ends of arcs from 0, and returns their old numbers. It keeps
// their order, as nodes with near numbers are usually near, and then share a cache line.
func renumber(arcs []csr.Arc) []int32 {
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
