package main

import (
	"strings"
	"testing"
)

const slopes = " AdjacencyGraph samples/slopes.txt Harbour Farm "

func TestBellmanFordTakesNegativeWeights(t *testing.T) {
	cycle := " AdjacencyGraph " + scratchFile(t, "cycle", "S A 1\nA B -3\nB A 1\nB A 0.5\nA S 5\nB G 1\n") + " S G "
	places := scratchFile(t, "places", "Harbour,52,1\nLake,52,2\nPass,53,1\nFarm,53,2\n")
	for _, c := range []struct {
		line, want string // on stdout or stderr
		status     status
	}{
		{"bellmanford" + slopes, "Farm: 4\nNumber of edges: 3\nHarbour --[8]-> Pass --[-5.5]-> Lake --[1.5]-> Farm\n", found},
		{"bellmanford" + slopes + "-max-cost 4", "Farm: 4\n", found}, // though the pass costs 8
		{"bellmanford" + slopes + "-max-cost 3", "(-max-cost)", stopped},
		{"bellmanford" + slopes + "-depth 2", "Farm: 4.5\n", found},
		{"bellmanford" + slopes + "-coordinates " + places, "Farm: 4\n", found},
		{"bellmanford" + slopes + "-count", "counting the cheapest paths: bad cost", badInput},
		{"bellmanford" + slopes + "-alternatives 1", "looking for alternatives: bad cost", badInput},
		{"bellmanford" + slopes + "-closest", "needs a query without -closest", badInput},
		{"bellmanford" + cycle, "Negative cycle of cost -2.5: A --[-3]-> B --[0.5]-> A\n", noPath},
		{"bellmanford" + cycle + "-json", `{"found":false,"error":"negative cycle","cost":-2.5,"path":["A","B","A"],`, noPath},
		{"bellmanford,ucs" + cycle, "negative cycle: A --[-3]-> B --[0.5]-> A\n", badInput},
		{"bellmanford AdjacencyGraph samples/towns.txt Ashford Dunmere -count", "Number of cheapest paths: 1\n", found},
		{"auto" + slopes, `line 5, column 14: bad cost: the weight "-5" is negative, which only the Bellman-Ford algorithm takes (bellmanford)`, badInput},
	} {
		if r := command("", c.line); r.status != c.status || !strings.Contains(r.stdout+r.stderr, c.want) {
			t.Errorf("%s: %+v; want status %d and %q", c.line, r, c.status, c.want)
		}
	}
}

func TestOnlyBellmanFordAnswersOnNegativeWeights(t *testing.T) {
	const all = "bellmanford,random,bfs,dfs,dls,iddfs,ucs,greedy,astar,idastar,anytime,beam,bidi,ch,auto"
	lines := command("", "-json "+all+slopes).lines(t)
	if len(lines) != strings.Count(all, ",")+1 || lines[0].Cost != "4" {
		t.Fatalf("%+v", lines)
	}
	for _, line := range lines[1:] {
		if line.Found || !strings.Contains(line.Error, "from Pass to Harbour costs -5") {
			t.Errorf("%+v", line)
		}
	}
}
