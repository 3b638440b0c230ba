package adjacency_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/searchtest"
)

// edges reads a file and spells it as "A>B 3|…".
func edges(r io.Reader, opts *adjacency.Options) (string, error) {
	g, err := adjacency.Read[float64](r, opts)
	if err != nil {
		return "", err
	}
	var all []string
	for n := range g.Nodes() {
		for _, e := range g.AppendEdges(nil, n) {
			all = append(all, fmt.Sprintf("%s>%s %v", n, e.To, e.Cost))
		}
	}
	return strings.Join(all, "|"), nil
}

func TestVariantsOfOneFile(t *testing.T) {
	files := testkit.Encodings("Åre, SE\tOld Town\t1.5\nOld Town\tC\t2\n")
	for _, s := range []string{
		"# roads\n A\u030are, SE \t Old Town\t1,5\t\t\n\n\nOld Town\tC\t2",
		"Åre, SE;Old Town;1,5;\n;;;\nOld Town;C;2;\n",
		"\"Åre, SE\" , \"Old Town\",1.5\nOld Town, C, 2\n",
		"\"Åre, SE\"   \"Old Town\" 1,5\n\"Old Town\" C 2\n",
		"From,To,Distance (km)\n\"Åre, SE\",Old Town,\"1,5\"\nOld Town,C,2\n",
		"Roads, all of them\n\nStad\tGranne\tAvstånd\nÅre, SE\tOld Town\t1.5\nOld Town\tC\t2\n",
		"Roads of 2024\n\nÅre, SE\tOld Town\t1.5\nOld Town\tC\t2\n",
		"Roads;;\nsource;target;weight\nÅre, SE;Old Town;1.5\nOld Town;C;2\n",
		"sep=|\nweight|target|source\n1.5|Old Town|Åre, SE\n2|C|Old Town\n",
		",from,to,colour,weight\n0,\"Åre, SE\",Old Town,red,1.5\n1,Old Town,C,,2\n",
	} {
		files[s] = strings.NewReader(s)
	}
	for name, r := range files {
		if got, err := edges(r, nil); got != "Åre, SE>Old Town 1.5|Old Town>C 2" {
			t.Errorf("%q gave %q, %v", name, got, err)
		}
	}
}

func TestCloseCalls(t *testing.T) {
	type options = adjacency.Options
	for _, c := range []struct {
		file string
		opts options
		want string
	}{
		{"A B 1,5\nB C 2,5\n", options{}, "A>B 1.5|B>C 2.5"},
		{"A B +1,5\n", options{}, "A>B 1.5"},
		{"A B 1,5E-03\n", options{}, "A>B 0.0015"},
		{"New York,Los Angeles\n", options{}, "New York>Los Angeles 1"},
		{"A\tB\nB\tC\t2\n", options{}, "A>B 1|B>C 2"},
		{"from,to\nA,B\n", options{}, "A>B 1"},
		{"left right\n1 2\n", options{}, "1>2 1"},
		{"left right\nA B\n", options{}, "left>right 1|A>B 1"},
		{"left right\nA B\n", options{Header: graphs.WithHeader}, "A>B 1"},
		{"from to\nto B\n", options{Header: graphs.WithoutHeader}, "from>to 1|to>B 1"},
		{"a b 1\nc a 2\np q 3\n", options{}, "a>b 1|c>a 2|p>q 3"},
		{"a\t1 2\t3\n", options{}, "a>1 2 3"},
		{",from,to\n7,A,B\n", options{}, "A>B 1"},
		{"from,to,length,weight\nA,B,900,2\n", options{}, "A>B 2"},
		{"Roads\nSweden\nfrom,to,km\nA,B,3\n", options{}, "A>B 3"},
		{"3 2\n1 2 5\n", options{Header: graphs.WithHeader}, "1>2 5"},
		{"# Undirected graph (each pair once): x\n1\t2\n", options{}, "1>2 1|2>1 1"},
		{"c a 2\n", options{}, "c>a 2"},
		{"A;1 B;2\n", options{Separator: ' '}, "A;1>B;2 1"},
		{"A\tB\t1,250\nB\tC\t0,5\n", options{}, "A>B 1.25|B>C 0.5"},
		{"A\tB\t1,250\n", options{DecimalMark: '.'}, "A>B 1250"},
		{"A\tB\t1.250,5\n", options{}, "A>B 1250.5"},
		{"\"Weird\" Al\t12\" Single\n", options{}, "\"Weird\" Al>12\" Single 1"},
		{"A B 2\nB B inf\n", options{Undirected: true}, "A>B 2|B>A 2|B>B +Inf"},
		{"# Undirected graph: x\n# Nodes: 2 Edges: 1\n1\t2\n", options{}, "1>2 1|2>1 1"},
		{"c roads\np sp 3 2\na 2 1 5\nc more\na 1 2 0\n", options{}, "1>2 0|2>1 5"},
		{"a 2000000000 0 5\n", options{}, "2000000000>0 5"},
	} {
		if got, err := edges(strings.NewReader(c.file), &c.opts); got != c.want {
			t.Errorf("%q gave %q, %v; want %q", c.file, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for file, want := range map[string]string{
		"":                                    "no edges",
		"S G 3\nS A 4\nA G -2\n":              `line 3, column 5: bad cost: the weight "-2" is negative`,
		"S G NaN\nS A 4\n":                    `line 1, column 5: bad cost: the weight "NaN" is not a number`,
		"from,to,time,distance\nA,B,1,2\n":    "cannot tell which",
		"#1 Hit,B,2\nB,#1 Hit,3\n":            "line 1: this comment begins with the node",
		"start,end,O.5\nstart,a,1\na,end,1\n": "line 1",
		"Lund,Malmö,l8\nA,B,3\n":              "line 1",
		"3 2\n1 2 5\n2 3 7\n":                 "line 1: \"3 2\" could be an edge, or the counts",
		"S G 1e999\n":                         "too large",
		"S G 1O\nS A 4\n":                     "line 1",
		"S G far\nS A 4\n":                    `looks like a header or title, but "S" is also a node`,
		"from to\nto B\n":                     "looks like a header",
		"A,B,1\nB,C,1,5\nC,D,1\n":             "line 2: want the cells",
		"A\tB\t1\nB\nC\tD\t1\n":               "line 2: want the cells",
		"A,B,1\n,C,1\n":                       "line 2: the cell from is empty",
		"to,km\nA,3\n":                        "lacks the column from",
		"from,to,km\nA,B,\nB,C,2\n":           "line 2: the weight is missing",
		"A B 3\nB\tC\t1\nC\tD\t1\n":           "line 1: want the cells",
		"A B\nB\tC\nC\tD\n":                   "looks like a header or title",
		"A\tB\t3\nB\tC\t1,250\n":              "line 2: 1,250 could be a fraction or a number in the thousands",
		"A;B;1.250\nB;C;0,5\n":                "line 1: 1.250 could be",
		"A,B,1\nC,D,1\n\"B,C,1\n":             "line 3: bad quoting",
		"a,b,c,d\n1,2,3,4\n":                  "cannot tell which",
		"# Nodes: 3 Edges: 3\n1\t2\n":         "line 1: this comment declares 3 edges",
		"p sp 2 2\na 1 2 1\n":                 "line 1: this line declares 2 arcs, but the file has 1",
		"p sp 2 1\na 1 3 1\n":                 "line 2: node 3 is not among",
		"p sp 2 1\na 1 2\n":                   "line 2: want a line such as",
		"p sp 60000000 1\na 1 2 1\n":          "far more than",
		"p sp 2000000000 1\na 1 2 1\n":        "MaxNodes",
		"p sp 2 1\np sp 2 1\na 1 2 1\n":       "line 2",
	} {
		_, err := edges(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
	for _, file := range []string{"A B 128", "A B 1.5", "A B inf"} {
		_, err := adjacency.Read[int8](strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, "does not fit the cost type int8")
	}
	_, err := edges(strings.NewReader("A B\nB C\n"), &adjacency.Options{Limits: graphs.Limits{MaxNodes: 2}})
	testkit.WantRefusal(t, "three nodes", err, "line 2: input too large")
}

func TestCoordinates(t *testing.T) {
	want := map[string]heuristic.LatLon{"1": {Lat: 57.708, Lon: -11.5}}
	files := testkit.Encodings("1, 57.708, -11.5\n")
	for _, s := range []string{"id;lon;lat\n1;-11,5;57,708\n", "1 57,708 -11,5", "1 +57,708 −11,5", "c x\np aux sp co 1\nv 1 -11500000 57708000\n"} {
		files[s] = strings.NewReader(s)
	}
	for name, r := range files {
		if got, err := adjacency.ReadCoordinates(r, nil); !cmp.Equal(got, want) {
			t.Errorf("%q gave %v, %v", name, got, err)
		}
	}
	for file, want := range map[string]string{
		"A,91,0\n": "not on the globe", "A,1,2\nA,1,3\n": `line 2: "A" has two places`, "A,1\n": "want the cells",
		"A,1,NaN\n": "not a number", "p aux sp co 2\nv 1 0 0\n": "declares 2 nodes", "": "no coordinates",
	} {
		_, err := adjacency.ReadCoordinates(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func check[N comparable, C search.Cost](t *testing.T, g *adjacency.Graph[N, C]) {
	t.Helper()
	if err := searchtest.Check(g, search.Query[N, C]{Starts: []N{g.Node(0)}}, &searchtest.Options{MaxNodes: 100}); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add("title\nfrom;to;km\n\"A;\";B;1,5\n", ';')
	f.Add("# Nodes: 2 Edges: 1\n1\t2\n", rune(0))
	f.Add("\xff\xfeA\x00 \x00B\x00", rune(0))
	f.Fuzz(func(t *testing.T, file string, separator rune) {
		if g, err := adjacency.Read[float32](strings.NewReader(file), &adjacency.Options{Separator: separator, Limits: testkit.Small}); !testkit.Refused(t, err) {
			check(t, g)
		}
	})
}

func FuzzReadDIMACS(f *testing.F) {
	f.Add("c x\np sp 3 2\na 1 2 5\na 2 3 0\n")
	f.Add("a 0 7 255\n")
	f.Fuzz(func(t *testing.T, file string) {
		if g, err := adjacency.ReadDIMACS[uint8](strings.NewReader(file), &adjacency.Options{Limits: testkit.Small}); !testkit.Refused(t, err) {
			check(t, g)
		}
	})
}

func FuzzReadCoordinates(f *testing.F) {
	f.Add("name,lat,lon\nA,1.5,2\n")
	f.Add("p aux sp co 1\nv 1 5 6\n")
	f.Fuzz(func(t *testing.T, file string) {
		places, err := adjacency.ReadCoordinates(strings.NewReader(file), &adjacency.Options{Limits: testkit.Small})
		testkit.Refused(t, err)
		for name, p := range places {
			if onGlobe := p.Lat >= -90 && p.Lat <= 90 && p.Lon >= -360 && p.Lon <= 360; !onGlobe || name == "" {
				t.Errorf("%q is at %v", name, p)
			}
		}
	})
}
