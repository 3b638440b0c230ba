package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// TestMain runs from the root, where the samples are, and keeps tables out of the user's cache.
func TestMain(m *testing.M) {
	cache, err := os.MkdirTemp("", "pathfinder")
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		err = errors.Join(err, os.Setenv(name, cache))
	}
	if err = errors.Join(err, os.Chdir("../..")); err != nil {
		panic(err)
	}
	m.Run()
	_ = os.RemoveAll(cache)
}

type ran struct {
	stdout, stderr string
	status         status
}

var word = regexp.MustCompile(`"[^"]*"|\S+`)

// command runs a line as a shell would, with any more arguments after it.
func command(stdin, line string, more ...string) ran {
	var args []string
	for _, w := range word.FindAllString(line, -1) {
		args = append(args, strings.Trim(w, `"`))
	}
	var stdout, stderr strings.Builder
	s := run(append(args, more...), strings.NewReader(stdin), &stdout, &stderr)
	return ran{stdout.String(), stderr.String(), s}
}

func (r ran) lines(t *testing.T) (all []jsonLine) {
	t.Helper()
	for line := range strings.Lines(r.stdout) {
		var decoded jsonLine
		if err := json.Unmarshal([]byte(line), &decoded); err != nil {
			t.Fatalf("%v in %+v", err, r)
		}
		all = append(all, decoded)
	}
	return all
}

func scratchFile(t *testing.T, name, contents string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(contents), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestExamplesInTheHelp(t *testing.T) {
	help := command("", "-h")
	for _, k := range kinds() {
		if r := command("", k.example); r.status != found || r.stdout == "" || !strings.Contains(help.stdout, k.example) {
			t.Errorf("%s: %+v", k.example, r)
		}
	}
}

func TestKindsAndFlagsAgree(t *testing.T) {
	flags := new(options).flagSet()
	flags.VisitAll(func(f *flag.Flag) {
		if !slices.ContainsFunc(kinds(), func(k kind) bool { return k.takes(f.Name) }) {
			t.Errorf("no kind takes -%s", f.Name)
		}
	})
	for _, k := range kinds() {
		for name := range strings.FieldsSeq(commonFlags + " " + k.flags) {
			if flags.Lookup(name) == nil {
				t.Errorf("%s takes -%s, which is not defined", k.name, name)
			}
		}
	}
}

func TestEveryAlgorithmOnEveryKind(t *testing.T) {
	optimal := strings.Fields("ucs astar idastar anytime bellmanford bidi jps ch subgoal auto")
	tray, goal := scratchFile(t, "tray", "2 4\n1 1 0 0\n1 2 0 1\n"), scratchFile(t, "goal", "1 1 0 3\n")
	for _, c := range []struct{ query, cost, unfit string }{
		{`adjacencygraph samples/towns.txt Ashford "Mill End" -coordinates samples/towns-places.csv`, "52", "jps subgoal"},
		{`AdjacencyGraph samples/towns.txt Ashford "Mill End" -heuristic Landmarks`, "52", "jps subgoal"},
		{"GridGraph samples/maze.txt 1:1 5:7 -diagonal never", "10", "ch"},
		{"Maze samples/marked-maze.txt", "36", "ch"},
		{"Terrain samples/world.txt", "146", "ch jps"},
		{"Elevation samples/hills.txt", "16", "jps ch subgoal"},
		{"WordLadder samples/words.txt COLD Warm", "4", "jps ch subgoal"},
		{"NPuzzle 2x3 /_AB/DEC/ 2x3 -heuristic pdb", "3", "jps ch subgoal"},
		{`NPuzzle 2x3 "0 0 1 2 3 4" 2x3 -heuristic misplaced`, "8", "jps ch subgoal"},
		{fmt.Sprintf(`Blocks "%s" "%s"`, tray, goal), "4", "bidi jps ch subgoal"},
	} {
		for _, algorithm := range spellAll(algorithms(), algorithm.String) {
			r := command("", "-json -seed 0 "+algorithm+" "+c.query)
			if strings.Contains(c.unfit, algorithm) {
				if r.status != badInput || !strings.Contains(r.stderr, "these fit this input: random, bfs") {
					t.Errorf("%s %s: %+v", algorithm, c.query, r)
				}
			} else if r.status != found || slices.Contains(optimal, algorithm) && r.lines(t)[0].Cost.String() != c.cost {
				t.Errorf("%s %s: %+v, want cost %s", algorithm, c.query, r, c.cost)
			}
		}
	}
}

var measured = regexp.MustCompile(`(iterations: |time: |"seconds":|"expanded":|"generated":)[\d.e-]+`)

func TestOutput(t *testing.T) {
	const head = "Loop iterations: N\nElapsed time: Ns\n"
	chain := scratchFile(t, "chain", "a b\nb c 2.504\nc d\nd e\ne f\nf g\ng h\nh i\ni j\nj k\nk \x1b[2J\u009b 0.5\n")
	walled := scratchFile(t, "walled", "1 X 1\n")
	for _, c := range []struct {
		line, stdin, want string
		status            status
	}{
		{"ucs AdjacencyGraph " + chain + " a c", "", head + "Cost of path from a to c: 3.5\nNumber of edges: 2\na -> b --[2.5]-> c\n", found},
		{"ucs AdjacencyGraph " + chain + " c a", "", head + "No path found from c to a\n", noPath},
		{"bellmanford AdjacencyGraph " + chain + " c a", "", head + "No path found from c to a\n", noPath},
		{"bfs AdjacencyGraph " + chain, "a\r\n\x1b[2J\u009b\r\n\nignored\n", head + `Cost of path from a to \u001b[2J\u009b: 12` + "\nNumber of edges: 11\n" +
			`a -> b --[2.5]-> c -> d -> e -> f ... g -> h -> i -> j -> k --[0.5]-> \u001b[2J\u009b` + "\n", found},
		{"ucs AdjacencyGraph -json " + chain, "k\n\x1b[2J\u009b\nzebra\na\nb\na\na\na\n", `{"found":true,"cost":0.5,"path":["k","\u001b[2J\u009b"],"expanded":N,"generated":N,"seconds":N}
{"found":false,"error":"bad node: start zebra: not in the graph","expanded":N,"generated":N,"seconds":N}
{"found":false,"error":"no path from b to a","expanded":N,"generated":N,"seconds":N}
{"found":true,"cost":0,"path":["a"],"expanded":N,"generated":N,"seconds":N}
`, badInput},
		{"auto AnyAngle " + scratchFile(t, "pillar", "...\n.@.\n...\n"), "(0.5, 1.25)\n3:1\n", head + "Cost of path from 0.5:1.25 to 3:1: 2.56\nNumber of edges: 2\n" +
			"0.5:1.25 --[0.56]-> 1:1 --[2]-> 3:1\n", found},
		{"astar Elevation " + walled + " 1,1 1,3", "", "null\n", noPath},
		{"astar Elevation " + walled, "1,3\n1,3\n", "1 X *\n", found},
		{"auto NPuzzle 2 /A_/CB/ 2x2 -boards", "", head + "Cost of path from /A_/CB/ to /AB/C_/: 1\nNumber of edges: 1\n/A_/CB/ -> /AB/C_/\n" +
			"Moves: 2 up\n\n1 .\n3 2\n\n1: 2 up\n1 2\n3 .\n", found},
		{"auto Blocks -json samples/tray.txt " + scratchFile(t, "goal", "2 2 0 0"), "", `{"found":true,"cost":0,"moves":[],"expanded":N,"generated":N,"seconds":N}` + "\n", found},
		{"auto Blocks samples/tray.txt " + scratchFile(t, "goal", "3 3 0 0"), "", "", noPath},
	} {
		r := command(c.stdin, c.line)
		if diff := cmp.Diff(c.want, measured.ReplaceAllString(r.stdout, "${1}N")); diff != "" || r.status != c.status {
			t.Errorf("%s: status %d, %s\n%s", c.line, r.status, r.stderr, diff)
		}
	}
}

func TestMessages(t *testing.T) {
	const maze, hard = " GridGraph samples/maze.txt ", " NPuzzle 5 shuffle 5x5 "
	const klotski = " Blocks samples/tray.txt samples/tray.goal "
	deadEnd := scratchFile(t, "edges", "s a 1\ns b 2\nb g 1\n")
	scenario := scratchFile(t, "s.scen", "version 1\n0 x/m 2 1 0 0 1 0 5\n0 m 2 1 7 7 1 0 1\n")
	if err := os.WriteFile(filepath.Join(filepath.Dir(scenario), "m"), []byte(".."), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		line, want string
		status     status
	}{
		{"", "want an algorithm", badInput},
		{"best" + maze, `unknown algorithm "best"`, badInput},
		{"bfs Labyrinth x", `unknown kind "Labyrinth"`, badInput},
		{"bfs" + maze + "1:1", "wrong number of arguments", badInput},
		{"bfs" + maze + "-any", "-any does not apply to GridGraph", badInput},
		{"bfs" + maze + "-max-memory lots", "want a size", badInput},
		{"bfs" + maze + "-heuristic pdb", "these do: chebyshev", badInput},
		{"bfs" + maze + "1,1 2:2", "write it as x:y", badInput},
		{"bfs" + maze + "-1:1 1:1", "start -1:1: off the map", badInput},
		{"bfs" + maze + "1:1 0:0", "goal 0:0: blocked by '#'", badInput},
		{"bfs" + maze + "1:1 1:1 -limit cells=10", "samples/maze.txt: line 1: input too large: over 10 cells (-limit cells=N)", badInput},
		{"bfs GridGraph samples/towns.txt", "samples/towns.txt: line 1, column 3: unknown characters 'R'", badInput},
		{"bfs GridGraph samples", "samples: ", badInput},
		{"bfs AdjacencyGraph samples/towns.txt Hollby Ashford", `did you mean "Höllby"?`, badInput},
		{"bfs" + hard + "-picture x.png", "it can as .dot, .gif", badInput},
		{"dls" + maze + "1:1 29:9 -depth 0", "a depth of 0 (-depth)", stopped},
		{"ucs" + hard + "-max-expanded 7", "(-max-expanded), after 7 expansions", stopped},
		{"astar" + hard + "--MAX-MEMORY=1MiB", "1048576 bytes of memory", stopped},
		{"idastar" + hard + "-timeout 5ms", "time (-timeout)", stopped},
		{"dfs" + maze + "1:1 1:3 -trace -stats", "1: expand 1:1, cost 0, depth 0, from 1:1\n2: expand 1:2", found},
		{"auto Blocks samples/tray.txt samples/tray.goal -stats", "; peak memory ", found},
		{"dls" + maze + "1:1 29:9", "without -depth, dls has no limit", found},
		{"idastar" + maze + "1:1 29:9 -max-expanded 100", "No path costs less than ", stopped},
		{"ucs" + maze + "1:1 29:9 -max-cost 3", "a cost of 3 (-max-cost)", stopped},
		{"auto" + klotski + "-max-expanded 5", "Try -any", stopped},
		{"bfs,astar" + klotski + "-timeout 1ns", "Try -any", stopped},
		{"bfs Maze samples/maze.txt", "does not mark both a start and a goal", found},
		{"bfs Maze samples/maze.txt -marks S", "want two characters", badInput},
		{"bfs" + maze + "1:1 29:9 -picture x.jpg", "it can as .dot, .gif, .png", badInput},
		{"bfs" + maze + "(1,1 2:2", "write it as x:y", badInput},
		{"auto Scenario samples/cave.map.scen -count", "-count does not apply to Scenario", badInput},
		{"jps Scenario " + scenario, "Row 1 costs 1, but states 5\nRow 2 is skipped", noPath},
		{"subgoal Terrain samples/world.txt", "without an index, as the map's step costs are uneven", found},
		{"subgoal Scenario -json samples/cave.map.scen", "10 match their stated length, 0 differ", found},
		{"bfs AnyAngle samples/cave.map", "these fit this input: astar, auto", badInput},
		{"auto AnyAngle samples/cave.map -depth 3", "-depth does not apply to AnyAngle", badInput},
		{"auto AnyAngle samples/cave.map 4:36 six:6", "is not a point", badInput},
		{"auto AnyAngle samples/cave.map 4:36 NaN:6", "bad node: goal", badInput},
		{"ucs AdjacencyGraph samples/towns.txt -columns 1", "want two or three columns", badInput},
		{"ucs AdjacencyGraph samples/towns.txt -picture x.geojson", "needs -coordinates", badInput},
		{"ucs AdjacencyGraph samples/towns.txt -alternatives 1 -depth 3", "cannot keep to a -depth", badInput},
		{"bfs" + maze + "1:1 1:3 -size 0", "want a whole number from 1", badInput},
		{"bfs" + maze + "1:1 1:3 -size 2", "start 1:1: ", badInput},
		{"beam AdjacencyGraph " + deadEnd + " s g -width 1", "(-width), after", stopped},
		{"beam AdjacencyGraph " + deadEnd + " s g -width 2", "", found},
		{"bellmanford" + maze + "1:1 29:9 -depth 3", "a depth of 3 (-depth)", stopped},
		{"bellmanford" + maze + "1:1 29:9 -max-cost 3", "a cost of 3 (-max-cost)", stopped},
		{"bellmanford" + hard + "-max-expanded 7", "(-max-expanded), after 7 expansions", stopped},
		{"anytime" + hard + "-max-expanded 7", "(-max-expanded), after 7 expansions", stopped},
		{"anytime Scenario -json samples/cave.map.scen", "10 match their stated length, 0 differ", found},
		{"auto Scenario testdata/files/scale.scen", "no row could be checked", badInput},
		{"greedy Scenario -json " + scenario, "0 match their stated length, 1 differ, 1 skipped", found},
	} {
		if r := command("", c.line); r.status != c.status || !strings.Contains(r.stderr, c.want) {
			t.Errorf("%s: status %d and %q; want %d and %q", c.line, r.status, r.stderr, c.status, c.want)
		}
	}
}

func TestAnytimeAnswersWithItsBestPathWhenStopped(t *testing.T) {
	const query = " NPuzzle 4 shuffle 4 -weight 5 -max-expanded 20000"
	r := command("", "-json anytime"+query)
	line := r.lines(t)[0]
	cost := testkit.Must(line.Cost.Int64())(t)
	bound := testkit.Must(line.LowerBound.Int64())(t)
	if r.status != found || int64(len(line.Path)) != cost+1 || bound >= cost || line.Expanded != 20000 {
		t.Errorf("%+v", r)
	}
	for _, want := range []string{fmt.Sprintf("Found a path of cost %d ", cost), "(-max-expanded)", fmt.Sprintf("less than %d.", bound)} {
		if !strings.Contains(r.stderr, want) {
			t.Errorf("no %q in %q", want, r.stderr)
		}
	}
}

func TestNoBoundFromAHeuristicThatOverestimates(t *testing.T) {
	r := command("", "-json idastar GridGraph samples/maze.txt 1:1 29:9 -max-expanded 100 -heuristic manhattan")
	if r.status != stopped || r.lines(t)[0].LowerBound != "" || strings.Contains(r.stderr, "less than") {
		t.Errorf("%+v", r)
	}
}

func TestUnitSize(t *testing.T) {
	gaps := scratchFile(t, "gaps", "..@..\n.....\n..@..\n.....\n.....\n")
	for size, cost := range map[string]string{"1": "5", "2": "9"} {
		lines := command("", "-json -diagonal never bfs,astar,jps,subgoal MovingAI", gaps, "0:0", "3:0", "-size", size).lines(t)
		for _, line := range lines {
			if line.Cost.String() != cost || len(lines) != 4 {
				t.Errorf("size %s: %+v, want cost %s", size, line, cost)
			}
		}
	}
}

func TestCompareMarksDearerPaths(t *testing.T) {
	const query = " MovingAI samples/cave.map 4:36 60:6"
	table := command("", "bfs,greedy,jps"+query).stdout
	if strings.Count(table, "not optimal") != 2 || !regexp.MustCompile(`jps +72.53 +\d+ +[\d.]+ KiB +[\d.]+s\n`).MatchString(table) {
		t.Error(table)
	}
	for _, line := range command("", "-json bfs,dfs"+query).lines(t) {
		if line.Optimal == nil || *line.Optimal {
			t.Errorf("%s is not marked", line.Algorithm)
		}
	}
}

func TestFilesWritten(t *testing.T) {
	dir := t.TempDir()
	for _, c := range [][3]string{
		{"bfs,jps MovingAI samples/cave.map 4:36 60:6 -picture", "a.png", "\x89PNG"},
		{"astar Elevation samples/hills.txt -picture", "b.GIF", "GIF89a"},
		{"auto NPuzzle 3 shuffle 3 -picture", "c.gif", "GIF89a"},
		{"auto Blocks samples/tray.txt samples/tray.goal -picture", "d.gif", "GIF89a"},
		{"bfs WordLadder samples/words.txt cold warm -picture", "e.dot", "digraph"},
		{"ch AdjacencyGraph samples/towns.txt Ashford Dunmere -hierarchy", "f.ch", "PFNDR-CH"},
		{"auto AdjacencyGraph samples/towns.txt Ashford Dunmere -hierarchy", "f.ch", "PFNDR-CH"},
		{"subgoal MovingAI samples/cave.map 4:36 60:6 -index", "g.index", "PFNDR"},
		{"auto MovingAI samples/cave.map 4:36 60:6 -index", "g.index", "PFNDR"},
		{"auto AnyAngle samples/cave.map 4:36 60:6 -picture", "h.png", "\x89PNG"},
		{"auto,astar Polygons samples/hall.geojson 1:1 23:4 -picture", "mesh.png", "\x89PNG"},
	} {
		path := filepath.Join(dir, c[1])
		if r := command("", c[0], path); r.status != found || !strings.HasPrefix(string(testkit.Must(os.ReadFile(path))(t)), c[2]) {
			t.Errorf("%s: %+v", c[0], r)
		}
	}
	if r := command("", "subgoal MovingAI samples/maze.txt 1:1 1:3 -index", filepath.Join(dir, "g.index")); r.status != badInput {
		t.Errorf("an index of another map: %+v", r)
	}
	other := command("", "ch AdjacencyGraph samples/towns.txt Ashford Dunmere -undirected -hierarchy", filepath.Join(dir, "f.ch"))
	nowhere := command("", "astar Terrain samples/world.txt -picture", filepath.Join(dir, "missing", "g.png"))
	if other.status != badInput || !strings.Contains(other.stderr, "another graph") || nowhere.status != badInput {
		t.Errorf("%+v\n%+v", other, nowhere)
	}
}
