package edgelist

import (
	"cmp"
	"regexp"

	"github.com/pathfinder/pathfinder/internal/input"
)

// A KONECT file (Kunegis, 2013) begins with its kinds of edge and of weight, and perhaps the
// counts of edges and nodes. A row is from, to, and perhaps a weight and a time.

var (
	konectKinds  = regexp.MustCompile(`^\s*%\s*(sym|asym|bip)(?:\s+(\w+))?[\s,;]*$`)
	konectCounts = regexp.MustCompile(`^\s*%\s*(\d{1,9})\s+(\d+)\s+(\d+)\s*$`)
)

func readKONECT(r *reader, o opening) error {
	kinds := konectKinds.FindStringSubmatch(o.percents[0].Text)
	format, weights := kinds[1], kinds[2]
	t, err := r.bareRows(o)
	if err != nil {
		return err
	}
	t.width = 4
	if !r.opts.choosesColumns() {
		switch weights {
		case "unweighted", "positive", "signed", "multisigned": // "positive" counts parallel edges
			t.at[weightColumn] = none
		case "dynamic":
			return o.percents[0].Errorf("a dynamic KONECT file also removes edges; to read all that it ever has, choose the columns 1 and 2 (Columns)")
		}
	}

	found, err := t.eachEdge(func(e Edge) error {
		e.BothWays = format != "asym"
		if format == "bip" { // Each side is numbered from 1.
			e.From = "L" + e.From
			e.To = "R" + e.To
		}
		return adviseOnWeights(r.add(e, &t.Numbers))
	})
	return cmp.Or(err, t.check(r.graph.Has), r.applyKONECTCounts(o, format, found))
}

// applyKONECTCounts checks the count of edges, if there is one, and adds the declared nodes unless they are far too many.
func (r *reader) applyKONECTCounts(o opening, format string, found int) error {
	line := o.percents[min(1, len(o.percents)-1)]
	counts := konectCounts.FindStringSubmatch(line.Text)
	if counts == nil {
		return nil
	}
	edges, _ := parseCount(counts[1])
	err := checkCount(line, edges, found)
	sides := []string{""}
	if format == "bip" {
		sides = []string{"L", "R"}
	}
	for i, side := range sides {
		if nodes, _ := parseCount(counts[2+i]); nodes-r.graph.Len() <= input.MaxIsolated {
			err = cmp.Or(err, r.addDeclared(line, side, 1, nodes))
		}
	}
	return err
}
