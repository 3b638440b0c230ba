package edgelist

import (
	"cmp"
	"regexp"
)

// A KONECT file (Kunegis, 2013) begins with its kinds of edge and of weight, and perhaps the
// counts of edges and nodes. A row is from, to, and perhaps a weight and a time.

var (
	konectKinds  = regexp.MustCompile(`^\s*%\s*(sym|asym|bip)(?:\s+(\w+))?[\s,;]*$`)
	konectCounts = regexp.MustCompile(`^\s*%\s*(\d{1,9})\s+\d+\s+\d+\s*$`)
)

func isKONECT(o opening, _ *Options) bool {
	return len(o.percents) > 0 && konectKinds.MatchString(o.percents[0].Text)
}

func readKONECT(r *reader, o opening) error {
	kinds := konectKinds.FindStringSubmatch(o.percents[0].Text)
	format, weights := kinds[1], kinds[2]
	r.skip(o.percents)
	t, err := newBareRows(r.lines, &r.opts, o)
	if err != nil {
		return err
	}
	t.width = 4
	if !r.opts.choosesColumns() {
		switch weights {
		case "unweighted", "signed", "multisigned":
			t.at[weightColumn] = none
		case "dynamic":
			return o.percents[0].Errorf("a dynamic KONECT file also removes edges; to read all that it ever has, choose the columns 1 and 2 (Columns)")
		}
	}

	for found := 0; ; found++ {
		e, more, err := t.nextEdge()
		if err != nil {
			return err
		}
		if !more {
			return cmp.Or(checkKONECTCount(o, found), t.check(r.graph.Has))
		}
		e.BothWays = format != "asym"
		if format == "bip" { // Each side is numbered from 1.
			e.From = "L" + e.From
			e.To = "R" + e.To
		}
		if err := r.add(e, &t.Numbers); err != nil {
			return advise(err, "to ignore the weights, choose the columns 1 and 2 (Columns)")
		}
	}
}

func checkKONECTCount(o opening, found int) error {
	if len(o.percents) < 2 {
		return nil
	}
	counts := konectCounts.FindStringSubmatch(o.percents[1].Text)
	if counts == nil {
		return nil
	}
	declared, _ := parseCount(counts[1])
	return checkCount(o.percents[1], declared, found)
}
