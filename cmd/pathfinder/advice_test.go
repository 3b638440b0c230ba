package main

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

var namedFlag = regexp.MustCompile(`[( ]-[a-z]+`)

// Each case is refused with an error that names a flag, and gets its answer once that is given.
func TestAdviceWorksWhenItIsFollowed(t *testing.T) {
	const (
		edges  = "ucs AdjacencyGraph {} "
		banner = "%%MatrixMarket matrix "
	)
	for _, c := range []struct{ file, line, fix, answer string }{
		{"A B 1\n", edges + "A B -limit bytes=3", "-limit bytes=9", "1"},
		{"A B 1\n", edges + "A B -limit line=3", "-limit line=9", "1"},
		{"A B 1\n", edges + "A B -limit nodes=1", "-limit nodes=2", "1"},
		{"% asym posweighted\n1 2 3\n", edges + "1 2 -limit nodes=1", "-limit nodes=2", "3"},
		{"..\n", "bfs GridGraph {} 0:0 1:0 -limit cells=1", "-limit cells=2", "1"},
		{"", "bfs GridGraph docs/compare.png 0:0 0:0 -limit pixels=1", "-limit pixels=9e6", "0"},
		{"", "auto Blocks samples/tray.txt samples/tray.goal -limit blocks=1", "-limit blocks=99", "40"},

		{"A,B,5\nB,C,\n", edges + "A C", "-columns 1,2", "2"},
		{"from,to,km\nA,B,\n", edges + "A B", "-columns from,to", "1"},
		{"A,1,2\nB,3,4\n\nA,B,9\n", edges + "A B", "-columns 1,2,3", "9"},
		{"0 1 4\n1 0 2\n4 2 0\n", edges + "0 1", "-columns 1,2,3", "4"},
		{"*vertices x\nx y\n", edges + "x y", "-columns 1,2", "1"},
		{"A B 1 x\n", edges + "A B", "-columns 1,2,3", "1"},
		{"a,b,c,d\nA,B,3,4\n", edges + "A B", "-columns a,b,d", "4"},
		{"a,b,c,c\nA,B,3,4\n", edges + "A B -columns a,b,c", "-columns a,b,4", "4"},
		{"from to\n1 10 20\n2 20 30\n", edges + "10 30", "-columns 2,3", "2"},
		{"from to\n1 10 20\n2 20 30\n", edges + "10 30 -columns from,to", "-columns 2,3", "2"},
		{"from to km\n1 10 20 7\n", edges + "10 20", "-columns 2,3,4", "7"},
		{"from to km\n1 10 20 7\n", edges + "10 20", "-columns 2,3", "1"},
		{"from to\n1 2 7\n2 3 1\n", edges + "1 3", "-columns 1,2,3", "8"},
		{"from to\n1 2 7\n2 3 1\n", edges + "1 3", "-columns 1,2", "2"},
		{"od,do,d\xb3ugo\xb6\xe6\nA,B,4\n", edges + "A B -columns od,do,długość", "-encoding latin2", "4"},
		{"trips,origin_city,dest_city\n4,10,20\n", edges + "10 20", "-columns 2,3,1", "4"},
		{"1,2.0\n2,3\n", edges + "1 3", "-columns 1,2", "no path"},
		{"u,v,oneway,length\n1,2,T,5\n", edges + "1 2", "-columns u,v,length", "5"},
		{"% sym dynamic\n1 2 -1 5\n", edges + "2 1", "-columns 1,2", "1"},
		{"% sym weighted\n1 2 -1\n", edges + "2 1", "-columns 1,2", "1"},
		{banner + "coordinate real general\n2 2 1\n1 2 -4\n", edges + "1 2", "-columns 1,2", "1"},
		{banner + "coordinate complex general\n2 2 1\n1 2 3 4\n", edges + "1 2", "-columns 1,2", "1"},
		{banner + "coordinate real skew-symmetric\n2 2 1\n2 1 3\n", edges + "1 2", "-columns 1,2", "1"},
		{"a b {'length': 1}\nb c {}\n", edges + "a c", "-columns 1,2", "2"},
		{"a b {'length': 1, 'time': 2}\n", edges + "a b", "-columns 1,2,time", "2"},
		{"a b {'toll': 2}\n", edges + "a b -columns 2,1", "-columns 1,2,toll", "2"},

		{"start-A\nA-end\n", edges + "start end", "-separator -", "2"},
		{"a→b→3\n", edges + "a b", "-separator →", "3"},
		{"A\tB\t1,250\n", edges + "A B", "-decimal point", "1250"},
		{"A\tB\t1,250\n", edges + "A B", "-decimal comma", "1.25"},
		{"p sp 2 1\na 1 2 1,250\n", edges + "1 2", "-decimal point", "1250"},
		{"0 1,250\n", "ucs Elevation {} 1,1 1,2", "-decimal comma", "2.25"},

		{"3\n0 1\n1 2\n", edges + "0 2", "-header yes", "2"},
		{"3\nA B\nB C\n", edges + "A C", "-header yes", "2"},
		{"3 2\n1 2 5\n2 3 7\n", edges + "1 3", "-header yes", "12"},
		{"3 2\n1 2\n2 3\n", edges + "3 2", "-header no", "1"},
		{"3 2\n1 2\n2 3\n", edges + "3 2", "-header yes", "no path"},
		{"a,b,w1\nc,d,5\n", edges + "c d", "-header yes", "5"},
		{"a b five\nc d 5\n", edges + "c d", "-header yes", "5"},
		{"from to\nto B\n", edges + "from B", "-header no", "2"},
		{"from to\nto B\n", edges + "to B", "-header yes", "1"},
		{"3 3\n1 1\n2 2\n3 3\n", "ucs Elevation {} 2,1 2,2", "-header no", "1"},
		{"4 9\nS.E\n", "bfs Maze {}", "-header yes", "2"},

		{"OOO\nAXB\nOOO\n", "bfs Maze {}", "-walls X", "4"},
		{"1 1 0\n0 1 1\n", "bfs Maze {} 0:0 2:1", "-walls 0", "3"},
		{"#####\n#a.z#\n#####\n", "bfs Maze {}", "-marks az", "2"},
		{"S~E\n", "bfs Maze {}", "-terrain ~=3", "4"},
		{".~.\n", "ucs GridGraph {} 0:0 2:0", "-terrain ~=3", "4"},
		{"k\xb1t\nkot\n", "bfs WordLadder {} kąt kot", "-encoding iso-8859-2", "1"},
		{"\xa3\xf3d\xbc,B\n", edges + "Łódź B", "-encoding latin2", "1"},

		{"A B\nB C\n", edges + "A C -max-expanded 1", "-max-expanded 9", "2"},
		{"A B\nB C\n", edges + "A C -max-memory 1", "-max-memory 1MiB", "2"},
		{"A B\nB C\n", edges + "A C -depth 1", "-depth 2", "2"},
		{"A B\nB C\n", edges + "A C -max-cost 1", "-max-cost 2", "2"},
		{"A B\nB C\n", edges + "A C -timeout 1ns", "-timeout 1h", "2"},
		{"A B 1\nA C 2\nC D 1\n", "beam AdjacencyGraph {} A D -width 1", "-width 2", "3"},
	} {
		line := "-json " + strings.ReplaceAll(c.line, "{}", `"`+scratchFile(t, "file", c.file)+`"`)
		flag, _, _ := strings.Cut(c.fix, " ")
		if r := command("", line); r.status < badInput || !strings.Contains(r.stderr, flag) {
			t.Errorf("%q, %s: want advice on %s, got %+v", c.file, c.line, flag, r)
		}
		if r := command("", line+" "+c.fix); !r.is(t, c.answer) {
			t.Errorf("%q, %s %s: want %s, got %+v", c.file, c.line, c.fix, c.answer, r)
		}
	}
}

func TestAdviceOnAlgorithmsAndSpellingsWorks(t *testing.T) {
	negative := scratchFile(t, "negative", "%%MatrixMarket matrix array real skew-symmetric\n2 2\n3\n")
	tray, goal := scratchFile(t, "tray", "1 2\n0 0 0 0\n"), scratchFile(t, "goal", "0 1 0 1\n")
	const shuffled = "auto NPuzzle 6 shuffle 6 -max-expanded 500000"
	for _, c := range []struct{ refused, advice, followed string }{
		{"ucs AdjacencyGraph " + negative + " 1 2", "(bellmanford)", "bellmanford AdjacencyGraph " + negative + " 1 2"},
		{"auto Blocks " + tray + " " + goal, "(-corners)", "auto Blocks -corners " + tray + " " + goal},
		{shuffled, "Try -any:", shuffled + " -any"},
	} {
		if r := command("", c.refused); r.status == found || !strings.Contains(r.stderr, c.advice) {
			t.Errorf("%s: want %s, got %+v", c.refused, c.advice, r)
		}
		if r := command("", c.followed); r.status != found {
			t.Errorf("%s: %+v", c.followed, r)
		}
	}
}

func TestErrorsNameNoFlagThatCannotHelp(t *testing.T) {
	const coordinates = "ucs AdjacencyGraph samples/towns.txt Ashford Dunmere -coordinates "
	for file, line := range map[string]string{
		"id,a,b,c\nA,1,2,3\n": coordinates,
		"A:1:2\n":             coordinates,
		"A,1,2,3\n":           coordinates,
		"A,x,y\nA,1,2\n":      coordinates,
		"%%MatrixMarket matrix array complex general\n1 1\n0 0\n": "ucs AdjacencyGraph ",
	} {
		r := command("", line, scratchFile(t, "file", file))
		if r.status != badInput || namedFlag.MatchString(r.stderr) {
			t.Errorf("%q: %+v", file, r)
		}
	}
}

func TestOneTimeLimitCoversPreparing(t *testing.T) {
	r := command("", "idastar NPuzzle 5 shuffle 5 -heuristic pdb -timeout 30ms")
	if r.status != stopped || !strings.Contains(r.stderr, "s of preparing, before the search began") {
		t.Errorf("%+v", r)
	}
}

func TestOtherNamesOfAlgorithms(t *testing.T) {
	for _, name := range []string{"Dijkstra", "a*", "IDA*", "bellman-ford"} {
		if r := command("", "-json "+name+" AdjacencyGraph samples/towns.txt Ashford Dunmere"); !r.is(t, "30") {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestANamedEncodingAppliesInsideGzip(t *testing.T) {
	var zipped bytes.Buffer
	z := gzip.NewWriter(&zipped)
	testkit.Must(z.Write([]byte("\x93\x8c\x8b\x9e,B,3\n")))(t)
	if err := z.Close(); err != nil {
		t.Fatal(err)
	}
	if r := command("", "-json -encoding shift_jis ucs AdjacencyGraph", scratchFile(t, "file", zipped.String()), "東京", "B"); !r.is(t, "3") {
		t.Errorf("%+v", r)
	}
}

func TestGeoJSONEscapesWhatCouldDriveATerminal(t *testing.T) {
	const name = "A\u009b\u202e"
	picture := filepath.Join(t.TempDir(), "path.geojson")
	places := scratchFile(t, "places", name+",1,1\nB,1,2\n")
	r := command("", "ucs AdjacencyGraph", scratchFile(t, "edges", name+",B,999\n"), name, "B", "-coordinates", places, "-picture", picture)
	if written, _ := os.ReadFile(picture); !bytes.Contains(written, []byte(`"A\u009b\u202e"`)) {
		t.Errorf("%q, %+v", written, r)
	}
}
