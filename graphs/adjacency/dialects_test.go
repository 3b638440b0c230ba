package adjacency_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func ExampleRead_columns() {
	const file = "stop1,stop2,line,time\nQuay,Mill,4,3\nMill,Park,9,2\n"
	g, _ := adjacency.Read[int](strings.NewReader(file), &adjacency.Options{Columns: [3]string{"stop1", "stop2", "time"}})

	res, _ := g.Find(context.Background(), "Quay", "Park")
	fmt.Println(res.Path, res.Cost)
	// Output: [Quay Mill Park] 5
}

func ExampleRead_matrixMarket() {
	const file = `%%MatrixMarket matrix coordinate real symmetric
3 3 2
2 1 1.5
3 2 2.5`
	g, _ := adjacency.Read[float64](strings.NewReader(file), nil)

	res, _ := g.Find(context.Background(), "1", "3")
	fmt.Println(res.Path, res.Cost)
	// Output: [1 2 3] 4
}

// sortedEdges is edges, in an order that does not depend on the file's.
func sortedEdges(file string, opts *adjacency.Options) (string, error) {
	all, err := edges(strings.NewReader(file), opts)
	return strings.Join(slices.Sorted(strings.SplitSeq(all, "|")), "|"), err
}

func columns(chosen ...string) adjacency.Options {
	var opts adjacency.Options
	copy(opts.Columns[:], chosen)
	return opts
}

// TestEveryDialectGivesTheSameGraph writes random graphs in each dialect, and reads them back.
func TestEveryDialectGivesTheSameGraph(t *testing.T) {
	// In a row, the verbs are from, to, weight and the row's number. In a top, they are the counts of nodes and rows.
	dialects := []struct {
		top, row string
		bothWays bool
	}{
		{"%%%%MatrixMarket matrix coordinate integer general\n%% note\n%[1]d %[1]d %[2]d\n", "%[1]d  %[2]d %[3]d\n", false},
		{"%%%%MatrixMarket matrix coordinate real symmetric\n%[1]d %[1]d %[2]d\n", "%[1]d %[2]d %[3]d.0e+00\n", true},
		{"%% asym posweighted\n%% %[2]d %[1]d %[1]d\n", "%[1]d %[2]d\t%[3]d\t108204096%[4]d\n", false},
		{"%% sym posweighted\n%% %[2]d %[1]d %[1]d\n", "%[1]d\t%[2]d\t%[3]d\n", true},
		{"# Undirected graph\n# Nodes: %[1]d Edges: %[2]d\n# FromNodeId\tToNodeId\tSign\tWeight\n", "%[1]d\t%[2]d\t-1\t%[3]d\n", true},
		{"%[1]d\n%[2]d\n", " %[1]d  %[2]d %[3]d\n", false},
		{"# %[1]d %[2]d\n", "%[1]d %[2]d {'id': %[4]d, 'weight': %[3]d}\n", false},
		{"# %[1]d %[2]d\nid,source,target,length,cost,reverse_cost\n", "%[4]d,%[2]d,%[1]d,7,-1,%[3]d\n", false},
		{"# %[1]d %[2]d\nSource,Target,Type,Id,Weight\n", "%[1]d,%[2]d,Undirected,%[4]d,%[3]d\n", true},
		{"# %[1]d %[2]d\nu,v,key,oneway,length,geometry\n", "%[1]d,%[2]d,0,False,%[3]d,\"LINESTRING (1 2, 3 4)\"\n", true},
		{"c %[1]d\np sp %[1]d %[2]d\n", "c--\na %[1]d %[2]d %[3]d\n", false},
	}
	rng := workload.Random(1)
	for range 40 {
		nodes := 2 + rng.IntN(20)
		var arcs [][3]int
		for from := 2; from <= nodes; from++ {
			for to := 1; to < from; to++ {
				if to == 1 || rng.IntN(2) == 0 {
					arcs = append(arcs, [3]int{from, to, rng.IntN(50)})
				}
			}
		}
		for _, d := range dialects {
			file := fmt.Sprintf(d.top, nodes, len(arcs))
			var want []string
			for i, a := range arcs {
				file += fmt.Sprintf(d.row, a[0], a[1], a[2], i)
				want = append(want, fmt.Sprintf("%d>%d %d", a[0], a[1], a[2]))
				if d.bothWays {
					want = append(want, fmt.Sprintf("%d>%d %d", a[1], a[0], a[2]))
				}
			}
			slices.Sort(want)
			if got, err := sortedEdges(file, nil); got != strings.Join(want, "|") {
				t.Fatalf("%sgave %s, %v", file, got, err)
			}
		}
	}
}

func TestDialects(t *testing.T) {
	const banner = "%%MatrixMarket matrix "
	type options = adjacency.Options
	for _, c := range []struct {
		file string
		opts options
		want string
	}{
		{banner + "coordinate pattern symmetric\n3 3 2\n2 1\n% late\n3 3\n", options{}, "1>2 1|2>1 1|3>3 1"},
		{"%MatrixMarket MATRIX Coordinate Real General\n\n2 2 1\n01 2 0\n", options{}, "1>2 0"},
		{banner + "array real general\n2 2\n0\n3\n4\n0.0\n", options{}, "1>2 4|2>1 3"},
		{banner + "array integer symmetric\n3 3\n0\n1\n0\n0\n2\n0\n", options{}, "1>2 1|2>1 1|2>3 2|3>2 2"},
		{banner + "coordinate complex hermitian\n2 2 1\n2 1 -1 3\n", columns("1", "2"), "1>2 1|2>1 1"},

		{"% asym unweighted\n1 2 1 1082040961\n", options{}, "1>2 1"},
		{"% asym posweighted,,\n1,2,3\n", options{}, "1>2 3"},
		{"% asym signed\n1 2 -1\n", options{}, "1>2 1"},
		{"% bip unweighted\n% 2 2 1\n1 1\n2 1\n", options{}, "L1>R1 1|L2>R1 1|R1>L1 1|R1>L2 1"},
		{"% asym positive\n1 2 3 40\n", columns("1", "2", "4"), "1>2 40"},
		{"% a network\n% 7 9\n1,2\n", options{}, "1>2 1"},
		{"%C3%85re\t2\n1\t2\n", options{}, "%C3%85re>2 1|1>2 1"},

		{"# FromNodeId\tToNodeId\tRelationship\n1\t2\t-1\n", options{}, "1>2 1"},
		{"# SRC DST UNIXTS\n1 2 1082040961\n", options{}, "1>2 1"},
		{"# FromNodeId\tToNodeId\tTime\n1\t2\t1082040961\n", options{}, "1>2 1"},
		{"# NodeId\tNodeId\tTimestamp\n1\t2\t5\n", options{}, "1>2 1"},
		{"# from to time\nA B 5\nB C\n", options{}, "A>B 5|B>C 1"},
		{"# FromNodeId\tToNodeId\tLatency\n1\t2\t5\n", options{}, "1>2 5"},
		{"# to from km\nA B 5\n", options{}, "B>A 5"},
		{"# distance from to\nA B 5\n", options{}, "A>B 5"},
		{"# sorted by timestamp\n1 2 5\n", options{}, "1>2 5"},
		{"#from,to,km\nA,B,5\n", options{Header: graphs.WithHeader}, "A>B 5"},
		{"#\tfrom\tto\n1\t10\t20\n", options{}, "10>20 1"},
		{"#,a,b\n1,10,20\n", options{}, "10>20 1"},
		{"#id;source;target;cost\n1;10;20;3\n", options{}, "10>20 3"},

		{"2\n1\nA B\n", options{}, "A>B 1"},
		{"2\n0 1 5\n", options{Header: graphs.WithHeader}, "0>1 5"},
		{"3 2\n1 2\n2 3\n", options{Header: graphs.WithoutHeader}, "1>2 1|2>3 1|3>2 1"},
		{"1 2\n2 3\n3 1\n", options{}, "1>2 1|2>3 1|3>1 1"},

		{"a b {}\nb c {'weight': np.float64(1.5)}\n", options{}, "a>b 1|b>c 1.5"},
		{"a,b,{'name': \"it's 'weight': 9, }\", 'ids': [1, 2], 'weight': 2}\n", options{}, "a>b 2"},
		{"New York\tBoston\t{'length': 3.5, 'lanes': 2}\n", options{}, "New York>Boston 3.5"},
		{"(0, 0) (0, 1) {}\n", options{}, "(0, 0)>(0, 1) 1"},
		{"a b {'weight': 2, 'toll': '7'}\n", columns("1", "2", "toll"), "a>b 7"},
		{"a b {'weight': 2}\n", columns("1", "2"), "a>b 1"},

		{"id,source,target,cost,reverse_cost\n1,1,2,-1,4\n2,2,3,5,-1\n3,3,4,-1,-1\n", options{}, "2>1 4|2>3 5"},
		{"source,target,cost,reverse_cost,cost_s,reverse_cost_s\n1,2,1,1,30,40\n", columns("source", "target", "cost_s"), "1>2 30|2>1 40"},
		{"source,target,cost,reverse_cost,km\n1,2,-1,1,8\n", columns("source", "target", "km"), "2>1 8"},
		{"source,target,cost,reverse_cost\n1,2,3,4\n", columns("source", "target"), "1>2 1|2>1 1"},
		{"source,target,cost,reverse_cost\n1,2,3,-1\n2,3,4,5\n", columns("target", "source", "reverse_cost"), "3>2 5"},
		{"source,target,cost,reverse_cost,cost_s,reverse_cost_s\n1,2,1,1,30,-1\n", columns("source", "target", "cost_s"), "1>2 30"},
		{" id | source | target | cost | reverse_cost\n----+---+---+---+---\n 1 | 1 | 2 | 3 | -1\n 2 | 2 | 3 | 3 | -1\n(2 rows)\n", options{}, "1>2 3|2>3 3"},

		{"Source;Target;Type;Id;Label\nA;B;Directed;0;x\nB;C;Undirected;1;\n", options{}, "A>B 1|B>C 1|C>B 1"},
		{"Source,Target,Type\nA,B,undirected\n", options{}, "A>B 1|B>A 1"},
		{"from,to,type,km\nA,B,ferry,3\n", options{}, "A>B 3"},

		{"u,v,key,osmid,oneway,length\n1,2,0,\"[7, 8]\",False,5\n2,1,0,7,False,6\n2,3,0,9,True,1\n", options{}, "1>2 5|2>1 6|2>3 1"},
		{"u,v,oneway,length\n1,2,no,5\n2,3,-1,1\n", options{}, "1>2 5|2>1 5|3>2 1"},
		{"u,v,key,oneway,length,travel_time\n1,2,0,True,50,4\n", columns("u", "v", "travel_time"), "1>2 4"},
		{"u v\nv w\n", options{}, "u>v 1|v>w 1"},

		{"stop1,stop2,line,time\nQuay,Mill,4,3\n", columns("1", " 2", "4"), "Quay>Mill 3"},
		{"stop1,stop2,line,time\nQuay,Mill,4,3\n", columns("2", "1"), "Mill>Quay 1"},
		{"Stops\nStop A,Stop B,Line\nQuay,Mill,red\n", columns("stop_a", "2"), "Quay>Mill 1"},
		{"7,A,B,x,2\n8,B,C,y,3\n", columns("2", "3", "5"), "A>B 2|B>C 3"},
		{"# a b c\n1 2 3\n", columns("c", "a", "b"), "3>1 2"},
		{"0 1 4\n1 0 2\n4 2 0\n", columns("1", "2", "3"), "0>1 4|1>0 2|4>2 0"},

		{"x,y,z\nA,B,3\n", options{}, "A>B 3"},
		{"to from\nA B\n#a note\n", options{}, "B>A 1"},
		{"# Nodes: 2 Edges: 2\n2 1\n1 2\n", options{}, "1>2 1|2>1 1"},
		{"V1,V2,V3\n1,2,3\n", options{}, "1>2 3"},
		{"from_stop,to_stop\nA,B\n", options{}, "A>B 1"},
		{",a,b\n0,10,20\n", options{}, "10>20 1"},
		{"source,target,timestamp\n1,2,1082040961\n", options{}, "1>2 1"},
		{"von,nach,entfernung\nBonn,Köln,30\n", options{}, "Bonn>Köln 30"},
		{"from,to,km\nA,B,1\nfrom,to,km\nB,C,2\n", options{}, "A>B 1|B>C 2"},
		{"| from | to |\n|---|---|\n| A | B |\n", options{}, "A>B 1"},
		{"from,to,km,lines\nA,B,5,1;2\n", options{}, "A>B 5"},
		{"from,to,note,km\nA,B,\"one\n\n# two\nC,D,\"\"x\"\",9\",1\nB,C,,2\n", options{}, "A>B 1|B>C 2"},
		{"from\tto\tkm\tnote\nA\tB\t1\t\"two\nlines\"\n", options{}, "A>B 1"},
		{"\"Weird\tB\nC\t12\"\n", options{}, "\"Weird>B 1|C>12\" 1"},
		{"A,B,1\n#B,C,2\n#updated 2024\n", options{}, "A>B 1"},
		{"A\tB\t\nB\tC\t\n", options{}, "A>B 1|B>C 1"},
		{"cat dog 1\ncow cat 2\n", options{}, "cat>dog 1|cow>cat 2"},
		{"comment: roads\nc\tand\tmore\np sp 2 1\na 1 2 3\n", options{}, "1>2 3"},
	} {
		if got, err := sortedEdges(c.file, &c.opts); got != c.want {
			t.Errorf("%q gave %q, %v; want %q", c.file, got, err, c.want)
		}
	}
}

func TestDeclaredNodesExist(t *testing.T) {
	for file, want := range map[string][]string{
		"%%MatrixMarket matrix coordinate pattern general\n3 3 1\n1 2\n": {"1", "2", "3"},
		"3\n1\n0 1\n": {"0", "1", "2"},
		"3\n1\n1 3\n": {"1", "3"},
		"source,target,cost,reverse_cost\n1,2,-1,-1\n": {"1", "2"},
	} {
		g := testkit.Must(adjacency.Read[int](strings.NewReader(file), nil))(t)
		if got := slices.Collect(g.Nodes()); !slices.Equal(got, want) {
			t.Errorf("%q has the nodes %v, want %v", file, got, want)
		}
	}
}

func TestDoubtsAreRefused(t *testing.T) {
	const banner = "%%MatrixMarket matrix "
	for file, want := range map[string]string{
		banner + "coordinate real general\n2 2 2\n1 2 1\n":          "line 2: this line declares 2 edges, but the file has 1",
		banner + "coordinate real general\n2 2 1\n1 3 1\n":          `line 3: "3" is not among the nodes 1 to 2`,
		banner + "coordinate real general\n2 2 1\n1 2\n":            "line 3: want the cells",
		banner + "coordinate real general\n2 2 1\n1 2 -4\n":         "(AllowNegative); to ignore the values, choose the columns 1 and 2",
		banner + "coordinate real general\n2 3 1\n1 2 1\n":          "not square",
		banner + "coordinate real general\n":                        "want the Matrix Market sizes",
		banner + "coordinate real skew-symmetric\n":                 "(AllowNegative)",
		banner + "coordinate complex general\n":                     "not costs",
		banner + "coordinate real lopsided\n":                       "no matrix of the kind",
		banner + "coordinate pattern general\n9999999 9999999 0\n":  "far more than",
		banner + "array real general\n2 2\n0\n1\n1\n":               "ends in column 2",
		banner + "array real symmetric\n1 1\n0\n1\n":                "line 4: this entry is past",
		"% asym unweighted\n% 3 2 2\n1 2\n":                         "line 2: this line declares 3 edges",
		"% sym positive\n1 2 3\n#N/A 2 3\n":                         "line 3",
		"% sym dynamic\n1 2 -1 5\n":                                 "also removes edges",
		"3\n2\n0 1\n":                                               "line 2: this line declares 2 edges",
		"2\n2\n0 1\n1 2\n":                                          "line 1: this line declares 2 nodes",
		"3\n0 1\n1 2\n":                                             "if this is a count, state that there is a header",
		"a b {}\nNew York b {}\n":                                   "line 2: want two nodes",
		"a b {'weight': None}\n":                                    `"None" is not a number`,
		"a b {'length': 1}\nb c {}\n":                               `line 2: this edge has no attribute "length"`,
		"a b {'length': 1, 'time': 2}\n":                            "cannot tell whether",
		"source,target,cost,reverse_cost\n1,2,1,\n":                 `line 2: bad cost: the reverse_cost "" is not a number`,
		"u,v,oneway,length\n1,2,T,5\n":                              `line 2: oneway is "T"`,
		"stop1,stop2,line,time\nQuay,Mill,4,3\n":                    "choose those for from, to and weight (Columns)",
		"5 3\n1 2\n2 3\n4 5\n":                                      "line 1: \"5 3\" could be an edge, or the counts",
		"3,2\nA,B\nB,C\n":                                           "or the counts",
		"3 3 2\n1 2 5\n2 3 1\n":                                     "or the counts",
		"Lund,Malmö,N/A\nYstad,Eslöv,5\n":                           `line 1: "Lund,Malmö,N/A" could be a header, or a row`,
		"Lund,Malmö,far\nYstad,Eslöv,5\n":                           "could be a header, or a row",
		"a b five\nc d 5\n":                                         "could be a header, or a row",
		"Lund,Malmö,?\nYstad,Eslöv,5\n":                             "could be a header, or a row",
		"a,b,w1\nc,d,5\n":                                           "if this row names the columns, state that there is a header",
		"A,B,5\nB,C,\n":                                             "line 2: the weight is missing",
		"X,Y\nB\tC\nC\tD\n":                                         "line 1: want the cells",
		"A,B\nfrom,to,km\nA,B,1\n":                                  "line 1: \"A,B\" looks like a header or title",
		"#go,#rust\nA,B\n":                                          "line 1: \"#go,#rust\" could be a comment or a row",
		"id,from,to\n1,A,B\n#REF!,B,C\n":                            "line 3",
		"colour,from,to,km\n#f00,A,B,1\n#0f0,B,C,1\n":               "line 2",
		"A,1,2\nB,3,4\n\nA,B,9\n":                                   "line 1: the rows from here look like places",
		"1,2,9\n1,45.1,21.0\n2,44.0,26.0\n":                         "line 2: the rows from here look like places",
		"0 1 1\n1 0 0\n1 0 0\n":                                     "looks like an adjacency matrix",
		"0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n":                      "looks like an adjacency matrix",
		"A,B,C\n0,1,1\n1,0,0\n1,0,0\n":                              "looks like an adjacency matrix",
		"3\n0 1 1\n1 0 0\n1 0 0\n":                                  "looks like an adjacency matrix",
		",A,B\nA,0,1\nB,1,0\n":                                      "looks like an adjacency matrix",
		strings.Repeat(strings.Repeat("0 ", 100)+"\n", 100):         "looks like an adjacency matrix",
		"A: B\nB: C\n":                                              "looks like an adjacency list",
		"1: 2, 3\n2: 3\n3:\n":                                       "looks like an adjacency list",
		"1 -> 2\n2 -> 3\n":                                          "looks like an adjacency list",
		"A B C\nB C\nC A\n":                                         "looks like an adjacency list",
		"#script.py\n# GMT Mon Jan  1 00:00:00 2024\n#\n0 1 2\n1 2": "looks like an adjacency list",
		"0 1 2 3\n1 2\n":                                            "an adjacency list or an adjacency matrix is not read",
		"0 1 2\n1 2\n2\n":                                           "an adjacency list",
		"P2\n2 2\n255\n0 1\n1 0\n":                                  "a PGM image",
		"<?xml version=\"1.0\"?>\n<graphml>\n":                      "GraphML",
		"digraph G {\n1 -> 2\n}\n":                                  "DOT",
		"*Vertices 2\n*Arcs\n1 2\n":                                 "Pajek",
		"p edge 2 1\ne 1 2\n":                                       "want the DIMACS line",
	} {
		_, err := edges(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func TestBadColumns(t *testing.T) {
	const file = "stop1,stop2,time,time\nQuay,Mill,4,3\n"
	for want, opts := range map[string]adjacency.Options{
		`is named "stop3" (Columns); did you mean "stop1"`: columns("stop1", "stop3"),
		"columns 3 and 4 are both named":                   columns("1", "2", "time"),
		"no column is chosen for to":                       columns("1"),
		"column 1 is chosen twice":                         columns("1", "stop1"),
		"they count from 1":                                columns("0", "1"),
		"line 2: there is no column 9":                     columns("1", "2", "9"),
	} {
		_, err := edges(strings.NewReader(file), &opts)
		testkit.WantRefusal(t, fmt.Sprint(opts.Columns), err, want)
	}
	_, err := edges(strings.NewReader("a 1 2 3\n"), new(columns("1", "2")))
	testkit.WantRefusal(t, "DIMACS", err, "no columns to choose from")
	_, err = edges(nil, nil)
	testkit.WantRefusal(t, "no reader", err, "nil")
}

func TestCoordinateColumns(t *testing.T) {
	want := map[string]heuristic.LatLon{"7": {Lat: 57.5, Lon: 11.5}}
	for file, opts := range map[string]adjacency.Options{
		"osmid,y,x,street_count\n7,57.5,11.5,3\n":         {},
		"stop_id,zone,stop_lon,stop_lat\n7,A,11.5,57.5\n": columns("stop_id", "stop_lat", "3"),
		"# id lon lat\n7 11.5 57.5\n":                     {},
	} {
		if got, err := adjacency.ReadCoordinates(strings.NewReader(file), &opts); !cmp.Equal(got, want) {
			t.Errorf("%q gave %v, %v", file, got, err)
		}
	}
	_, err := adjacency.ReadCoordinates(strings.NewReader("A,1,2\n#1 Pier,3,4\n"), nil)
	testkit.WantRefusal(t, "a place that begins with #", err, "line 2")
}

func FuzzReadDialects(f *testing.F) {
	f.Add("%%MatrixMarket matrix array real symmetric\n2 2\n0\n1\n0\n", "", "")
	f.Add("% bip positive\n% 1 1 1\n1 1 2\n", "1", "3")
	f.Add("2\n1\n0 1\n", "", "")
	f.Add("(0, 1) b {'weight': f(2)}\n", "1", "2")
	f.Add("#,source,target,cost,reverse_cost\n1,a,b,1,-1\n", "source", "3")
	f.Add("u,v,oneway,length\n1,2,,\"3\n\"\n", "", "")
	f.Fuzz(func(t *testing.T, file, from, to string) {
		opts := &adjacency.Options{Columns: [3]string{from, to}, Limits: testkit.Small}
		if g, err := adjacency.Read[float32](strings.NewReader(file), opts); !testkit.Refused(t, err) {
			check(t, g)
		}
	})
}
