package adjacency_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func TestAHeaderSaysWhichEndComesFirst(t *testing.T) {
	for header, want := range map[string]string{
		"dest_city,origin_city,miles":         "B>A 1",
		"DestCity,OriginCity,Miles":           "B>A 1",
		"arrival,departure,minutes":           "B>A 1",
		"city_to,city_from,km":                "B>A 1",
		"# dest_city origin_city miles":       "B>A 1",
		"origin_city,dest_city,miles":         "A>B 1",
		"# dst src":                           "B>A 1",
		"dest_city,origin,miles":              "B>A 1",
		"employee,department,hours":           "A>B 1",
		"# Targeted startup investments":      "A>B 1",
		"start,finish,time_to_complete":       "A>B 1",
		"city,destination,miles_from_city":    "A>B 1",
		"town,neighbour,km":                   "A>B 1",
		"friend,person,weight":                "A>B 1",
		"end_a,end_b,km":                      "A>B 1",
		"place,other,hours_to_go":             "A>B 1",
		"from,to,km_from_start_to_the_finish": "A>B 1",
		"# destinations from Lund":            "A>B 1",
	} {
		if got, err := sortedEdges(header+"\nA,B,1\n", nil); got != want {
			t.Errorf("%s gave %q, %v; want %q", header, got, err, want)
		}
	}
	for _, header := range []string{"DESTINATION_AIRPORT,AIRPORT,MILES", "station,start station,km", "trips,origin_city,dest_city"} {
		_, err := sortedEdges(header+"\nA,B,1\n", nil)
		testkit.WantRefusal(t, header, err, "cannot tell which")
	}
}

func TestAHeaderSaysWhichCoordinateComesFirst(t *testing.T) {
	want := map[string]heuristic.LatLon{"7": {Lat: 57.5, Lon: 11.5}}
	for _, file := range []string{
		"stop_id,stop_lon,stop_lat\n7,11.5,57.5", "stop_id,stop_lat,stop_lon\n7,57.5,11.5", "name,lon_deg,lat_deg\n7,11.5,57.5",
		"lon_deg,lat_deg,name\n11.5,57.5,7", "site,xpos,ypos\n7,11.5,57.5", "site,POINT_X,POINT_Y\n7,11.5,57.5", "# id lon_deg lat_deg\n7 11.5 57.5",
	} {
		if got, err := adjacency.ReadCoordinates(strings.NewReader(file), nil); !cmp.Equal(got, want) {
			t.Errorf("%q gave %v, %v", file, got, err)
		}
	}
	for file, want := range map[string]string{
		"stop_lon,stop_lat,stop_id\n11.5,57.5,7": "cannot tell which",
		"lon_deg,lat_deg\n7,11.5,57.5":           "cannot tell which",
		"lat lon\nLund 55.7 13.2":                "lacks the column name",
	} {
		_, err := adjacency.ReadCoordinates(strings.NewReader(file), nil)
		testkit.WantRefusal(t, file, err, want)
	}
}

func TestARowIsNotShiftedToFitItsHeader(t *testing.T) {
	for file, want := range map[string]string{
		"from,to\nA,B,5\nB,C,2\n":  "A>B 5|B>C 2",
		"from,to\n1,2,5\n1,3,2\n":  "1>2 5|1>3 2",
		"from,to,\n1,2,5\n2,3,2\n": "1>2 5|2>3 2",
	} {
		if got, err := sortedEdges(file, nil); got != want {
			t.Errorf("%q gave %q, %v; want %q", file, got, err, want)
		}
	}
	for _, file := range []string{"from to\n4 10 20\n9 20 30\n", "from to\nx 10 20\ny 20 30\n", "from to\nA B\nB Route 66\n"} {
		_, err := sortedEdges(file, nil)
		testkit.WantRefusal(t, file, err, "more than its header")
	}
}

func TestMoreDoubtsAreRefused(t *testing.T) {
	for file, want := range map[string]string{
		"1,2.0,5\n2,3.0,5\n":                `"2" and "2.0" could be one node`,
		"1e+05,2\n3,100000\n":               `"100000" and "1e+05" could be one node`,
		"from,to,km\nA,B,\nB,C,\n":          "line 2: the weight is missing",
		"source,target,weight\nA,B\n":       "line 2: the weight is missing",
		"3 4\n1 2\n1 3\n4 2\n":              "or the counts",
		"%%MatrixMarket\n%--\n2 2 1\n1 2\n": "line 1: want a Matrix Market banner",
		"1 2 3.5 # highway\n":               "a comment must have a line of its own",
		"1,2,3\n2,3,4 # ferry\n":            "a comment must have a line of its own",
		"1 2 {}\n2 3 {} # ferry\n":          "a comment must have a line of its own",
		strings.Repeat("a ", 70_000):        "over 65536 cells",
		strings.Repeat(`"a" `, 70_000):      "over 65536 cells",
	} {
		_, err := sortedEdges(file, nil)
		testkit.WantRefusal(t, file[:min(len(file), 50)], err, want)
	}
}

func TestABadRowFarBelowItsHeaderIsRefused(t *testing.T) {
	emptyRows := strings.Repeat(strings.Repeat(",", 1000)+"\n", 1100) // more than the sample holds
	for row, want := range map[string]string{"A,B,far": "is not a number", "A,B,1,2": "more than its header"} {
		_, err := sortedEdges("from,to,km\n"+emptyRows+row, nil)
		testkit.WantRefusal(t, row, err, want)
	}
}

func TestRowsThatOnlyLookDoubtful(t *testing.T) {
	for file, want := range map[string]string{
		"1.0,2.0\n2.0,2.10\n2.1,1.0\n":   "1.0>2.0 1|2.0>2.10 1|2.1>1.0 1",
		"dest_city,origin_city\nA,B\n":   "B>A 1",
		"dest_city,origin\nA,B\n":        "B>A 1",
		"Mill End,Departure Bay\nA,B\n":  "A>B 1|Mill End>Departure Bay 1",
		"Road network\n\n1 2 5\n2 3 4\n": "1>2 5|2>3 4",
		"%%MatrixMarket matrix coordinate pattern general\n" + strings.Repeat("%\n", 600_000) + "2 2 1\n1 2": "1>2 1",
		strings.Repeat("c\n", 600_000) + "a 1 2 3":                                                           "1>2 3",
		"from,to,note\nA,B,\n":                          "A>B 1",
		"1 2\n2 1\n":                                    "1>2 1|2>1 1",
		"% asym positive\n1 2 5\n":                      "1>2 1",
		"from,to,km,oneway\nA,B,1,no\nB,A,5,no\n":       "A>B 1|A>B 5|B>A 1|B>A 5",
		"from,to,km,oneway\nA,B,1,no\nB,A,1,no\n":       "A>B 1|B>A 1",
		strings.Repeat("#\n", 20_000) + "#to,from\nA,B": "B>A 1",
		"%%MatrixMarket matrix coordinate unsigned-integer general\n2 2 2\n1 2 3\n1 2 4\n": "1>2 3|1>2 4",
	} {
		if got, err := sortedEdges(file, nil); got != want {
			t.Errorf("%.50q gave %q, %v; want %q", file, got, err, want)
		}
	}
}

func TestKONECTDeclaresNodes(t *testing.T) {
	for file, want := range map[string][]string{
		"% sym unweighted\n% 1 3 3\n1 2\n":             {"1", "2", "3"},
		"% bip unweighted\n% 1 2 3\n1 1\n":             {"L1", "R1", "L2", "R2", "R3"},
		"% sym unweighted\n% 1 9999999 9999999\n1 2\n": {"1", "2"},
	} {
		g := testkit.Must(adjacency.Read[int](strings.NewReader(file), nil))(t)
		if got := slices.Collect(g.Nodes()); !slices.Equal(got, want) {
			t.Errorf("%q has the nodes %v, want %v", file, got, want)
		}
	}
}

func TestWhatIsPassedOverTakesLittleMemory(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector changes what is allocated")
	}
	const size = 1 << 20
	for _, filler := range []string{"#\n", "# \n", "#x\n", "\n", " \n"} {
		for _, file := range []string{strings.Repeat(filler, size/len(filler)) + "A B\n", "A B\n" + strings.Repeat(filler, size/len(filler))} {
			bytes := testkit.Allocated(func() { testkit.Must(adjacency.Read[int](strings.NewReader(file), nil))(t) })
			if bytes > 16*size {
				t.Errorf("a megabyte of %q took %d bytes", filler, bytes)
			}
		}
	}
}
