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

// DOT writes a path through g for Graphviz, with the three cheapest other edges of each node on it.
// Name spells a node; if it is nil, fmt.Sprint does.
func DOT[N comparable, C search.Cost](w io.Writer, g search.Graph[N, C], path []N, name func(N) string) error {
	if len(path) == 0 {
		return errNothing
	}
	if name == nil {
		name = func(n N) string { return fmt.Sprint(n) }
	}
	var out strings.Builder
	out.WriteString("digraph path {\n\tnode [fontname=Helvetica, color=gray60, fontcolor=gray30];\n" +
		"\tedge [fontname=Helvetica, color=gray60, fontcolor=gray30];\n")
	ids := map[N]int{}
	declare := func(n N, style string) int {
		if _, known := ids[n]; !known {
			ids[n] = len(ids)
			fmt.Fprintf(&out, "\t%d [label=\"%s\"%s];\n", ids[n], escapeDOT(name(n)), style)
		}
		return ids[n]
	}
	const onPath = `, color="#d55e00", penwidth=3, fontcolor=black`
	declare(path[0], onPath+`, style=filled, fillcolor="#5fc9a8"`)
	declare(path[len(path)-1], onPath+`, style=filled, fillcolor="#f0e442", shape=box`)
	for _, n := range path {
		declare(n, onPath)
	}
	for i, n := range path {
		edges := slices.Clone(g.AppendEdges(nil, n))
		slices.SortStableFunc(edges, func(a, b search.Edge[N, C]) int { return cmp.Compare(a.Cost, b.Cost) })
		taken := i == len(path)-1 // whether the path's own edge has been written; the goal has none
		others := 0
		for _, e := range edges {
			style := ""
			switch {
			case !taken && e.To == path[i+1]:
				taken = true
				style = onPath + ", weight=10"
			case others == maxSideEdges, num.IsInf(e.Cost), e.To == n, i > 0 && e.To == path[i-1]:
				continue
			default:
				others++
			}
			to := declare(e.To, "")
			fmt.Fprintf(&out, "\t%d -> %d [label=\" %s\"%s];\n", ids[n], to, formatWeight(e.Cost), style)
		}
	}
	_, err := io.WriteString(w, out.String()+"}\n")
	return err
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
