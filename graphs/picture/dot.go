package picture

import (
	"cmp"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/search"
)

// maxSideEdges keeps the surroundings of a path legible in a dense graph.
const maxSideEdges = 3

// These are lists of Graphviz attributes, to follow a label.
const (
	plainStyle    = ""
	pathStyle     = `, color="#d55e00", penwidth=3, fontcolor=black`
	pathEdgeStyle = pathStyle + ", weight=10"
	startStyle    = pathStyle + `, style=filled, fillcolor="#5fc9a8"`
	goalStyle     = pathStyle + `, style=filled, fillcolor="#f0e442", shape=box`
)

const dotHeader = `digraph path {
	node [fontname=Helvetica, color=gray60, fontcolor=gray30];
	edge [fontname=Helvetica, color=gray60, fontcolor=gray30];
`

// DOT writes a path through g for Graphviz, with the three cheapest other edges of each node on it.
// Name spells a node; if it is nil, fmt.Sprint does.
func DOT[N comparable, C search.Cost](w io.Writer, g search.Graph[N, C], path []N, name func(N) string) error {
	if g == nil || len(path) == 0 {
		return errNothing
	}
	if w == nil {
		return errNoWriter
	}
	if name == nil {
		name = func(n N) string { return fmt.Sprint(n) }
	}
	d := digraph[N, C]{name: name, ids: map[N]int{}}
	d.declare(path[0], startStyle)
	d.declare(path[len(path)-1], goalStyle)
	for _, n := range path {
		d.declare(n, pathStyle)
	}
	passed := map[N]bool{}
	for i, n := range path {
		sideEdges := maxSideEdges
		if passed[n] {
			sideEdges = 0 // they were drawn on the first visit
		}
		passed[n] = true
		d.addEdgesFrom(g, path, i, sideEdges)
	}
	_, err := io.WriteString(w, dotHeader+d.statements.String()+"}\n")
	return err
}

// A digraph collects the statements of a DOT file.
type digraph[N comparable, C search.Cost] struct {
	name       func(N) string
	ids        map[N]int // of the nodes that have been declared
	statements strings.Builder
}

// declare adds a node, unless it is there already.
func (d *digraph[N, C]) declare(n N, style string) {
	if _, known := d.ids[n]; known {
		return
	}
	id := len(d.ids)
	d.ids[n] = id
	fmt.Fprintf(&d.statements, "\t%d [label=\"%s\"%s];\n", id, escapeDOT(d.name(n)), style)
}

func (d *digraph[N, C]) addEdge(from N, e search.Edge[N, C], style string) {
	d.declare(e.To, plainStyle)
	fmt.Fprintf(&d.statements, "\t%d -> %d [label=\" %s\"%s];\n", d.ids[from], d.ids[e.To], formatWeight(e.Cost), style)
}

// addEdgesFrom adds the edge that the path takes from its ith node, and up to sideEdges of that
// node's cheapest others. It leaves out loops, impassable edges and those that lead a step back.
func (d *digraph[N, C]) addEdgesFrom(g search.Graph[N, C], path []N, i, sideEdges int) {
	from := path[i]
	edges := slices.Clone(g.AppendEdges(nil, from))
	slices.SortStableFunc(edges, func(a, b search.Edge[N, C]) int { return cmp.Compare(a.Cost, b.Cost) })
	needsPathEdge := i+1 < len(path)
	for _, e := range edges {
		if needsPathEdge && e.To == path[i+1] {
			d.addEdge(from, e, pathEdgeStyle)
			needsPathEdge = false
			continue
		}
		leadsBack := i > 0 && e.To == path[i-1]
		isWorthShowing := e.To != from && !leadsBack && !num.IsInf(e.Cost)
		if isWorthShowing && sideEdges > 0 {
			d.addEdge(from, e, plainStyle)
			sideEdges--
		}
	}
}

// formatWeight gives every digit of a cost, with no exponent.
func formatWeight[C search.Cost](cost C) string {
	if !num.IsFloat[C]() {
		return fmt.Sprintf("%d", any(cost))
	}
	return strconv.FormatFloat(float64(cost), 'f', -1, reflect.TypeFor[C]().Bits())
}

// escapeDOT makes Graphviz show s as it is, with any control character spelled out.
func escapeDOT(s string) string {
	var out strings.Builder
	for _, r := range s {
		switch {
		case r == '"', r == '\\':
			out.WriteString(`\` + string(r))
		case r == '&':
			out.WriteString("&amp;")
		case !unicode.IsGraphic(r) && !shapesText(r):
			fmt.Fprintf(&out, `\\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// shapesText reports whether r is invisible but part of a spelling, as the joiners are in Persian
// and in emoji. The marks that reorder text do not count.
func shapesText(r rune) bool {
	return unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Bidi_Control, r)
}
