package adjacency

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/names"
	"github.com/pathfinder/pathfinder/internal/text"
	"github.com/pathfinder/pathfinder/search"
)

// A preamble is what the comments at the top of a SNAP file declare.
type preamble struct {
	undirected bool
	edges      int
	counted    text.Line // where edges is declared, if it is
}

var snapCounts = regexp.MustCompile(`^# Nodes: \d+\s+Edges: (\d{1,9})\s*$`)

func readPreamble(s *text.Scanner) (p preamble) {
	for s.Scan() {
		if !s.Line.Blank() && !s.Line.Comment() {
			s.Unread(s.Line)
			break
		}
		s.NoteComment()
		p.undirected = p.undirected || strings.HasPrefix(s.Line.Text, "# Undirected graph")
		if m := snapCounts.FindStringSubmatch(s.Line.Text); m != nil {
			p.edges, _ = strconv.Atoi(m[1])
			p.counted = s.Line
		}
	}
	return p
}

// check compares the declared edges with the rows, which may list each both ways.
func (p preamble) check(rows int) error {
	if p.counted.Number > 0 && rows != p.edges && rows != 2*p.edges {
		return p.counted.Errorf("this comment declares %d edges, but the file has %d", p.edges, rows)
	}
	return nil
}

var countsPattern = regexp.MustCompile(`^\s*\d+\s+\d+\s*$`)

var edgeColumns = schema{
	{"from", "source", "src", "start", "origin", "fromnode", "fromnodeid", "fromid", "sourceid", "sourcenode", "node1", "city1", "från"},
	{"to", "target", "dst", "dest", "destination", "end", "tonode", "tonodeid", "toid", "targetid", "targetnode", "node2", "city2", "till"},
	{"weight", "cost", "distance", "dist", "length", "km", "miles", "time", "minutes", "seconds", "value"},
}

func readEdgeList[C search.Cost](s *text.Scanner, opts *Options, p preamble) (*Graph[string, C], error) {
	t, err := newRows(s, opts, edgeColumns, 2)
	if err != nil {
		return nil, err
	}
	var b Builder[string, C]
	var seen census
	add := b.AddEdge
	if opts.Undirected || p.undirected {
		add = b.AddUndirected
	}
	for {
		row, more, err := t.next()
		if err != nil {
			return nil, err
		} else if !more {
			break
		}
		cost := C(1)
		if seen.count(t.Line, row[2] != ""); row[2] != "" {
			if cost, err = parseWeight[C](&t.Numbers, t.Line, row[2]); err != nil {
				return nil, t.FailAtCell(row[2], err)
			}
		}
		if add(name(&b, row[0]), name(&b, row[1]), cost); b.nodes.Len() > s.Limits.MaxNodes {
			return nil, t.Line.Fail(input.TooLarge("MaxNodes", s.Limits.MaxNodes, "nodes"))
		}
	}
	if err := cmp.Or(seen.check(t, opts), p.check(seen.rows)); err != nil {
		return nil, err
	}
	if err := t.close(func(name string) bool { _, ok := b.table().Find(name); return ok }); err != nil {
		return nil, err
	}
	return build(&b)
}

// A census notes which rows have weights.
type census struct {
	rows, unweighted               int
	firstUnweighted, firstWeighted text.Line
}

func (c *census) count(line text.Line, weighted bool) {
	if c.rows++; weighted {
		c.firstWeighted = cmp.Or(c.firstWeighted, line)
	} else {
		c.unweighted, c.firstUnweighted = c.unweighted+1, cmp.Or(c.firstUnweighted, line)
	}
}

// check returns an error if a row without a weight is unlikely to mean a weight of 1.
func (c *census) check(t *rows, opts *Options) error {
	switch bare := c.firstUnweighted; {
	case c.unweighted == 0 || c.unweighted == c.rows:
	case t.allNamed:
		return bare.Errorf("the weight is missing, though the header has a column for it and line %d fills that", c.firstWeighted.Number)
	case c.unweighted == 1 && bare.Number < c.firstWeighted.Number && opts.Header == graphs.DetectHeader && countsPattern.MatchString(bare.Text):
		return bare.Errorf("%s could be an edge, or the counts of nodes and edges; state whether there is a header", text.Quote(bare.Text))
	}
	return nil
}

// name returns the node for a cell. A new name is copied, so that it does not keep
// its whole line in memory.
func name[C search.Cost](b *Builder[string, C], cell string) string {
	cell = names.Compose(cell)
	if number, known := b.table().Find(cell); known {
		return b.nodes.Key(number)
	}
	return strings.Clone(cell)
}

// build is Build with a reader's errors.
func build[N comparable, C search.Cost](b *Builder[N, C]) (*Graph[N, C], error) {
	if b.table().Len() == 0 {
		return nil, input.Errorf("the file has no edges")
	}
	g, err := b.Build()
	if err != nil {
		return nil, input.Fail(err)
	}
	return g, nil
}
