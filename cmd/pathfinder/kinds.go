package main

import (
	"fmt"
	"strings"
)

const synopsis = "pathfinder [flags] ALGORITHM KIND SOURCE [START GOAL]"

// A kind is a sort of input.
type kind struct {
	name, about, example string
	arguments            []int    // how many may follow the source
	flags                []string // those of its own
	run                  func(*app) status
}

func kinds() []kind {
	pair, gridFlags := []int{0, 2}, []string{"diagonal", "terrain", "threshold", "waypoints"}
	return []kind{
		{"AdjacencyGraph", "an edge list, SNAP or DIMACS file", `astar AdjacencyGraph samples/towns.txt Ashford "Mill End"`,
			pair, []string{"separator", "decimal", "header", "undirected", "coordinates", "hierarchy"}, solving(loadAdjacency)},
		{"GridGraph", "a maze, map or PNG; corners may be cut; cells are x:y from 0", "astar GridGraph samples/maze.txt 1:1 29:9",
			pair, gridFlags, solving(loadGrid)},
		{"GridGraph-NoGrid", "the same, without the drawing", "bfs,greedy,astar,jps GridGraph-NoGrid samples/cave.map 4:36 60:6",
			pair, gridFlags, solving(loadGrid)},
		{"MovingAI", "the same files, under the benchmark's rules", "jps MovingAI samples/cave.map 4:36 60:6",
			pair, gridFlags, solving(loadGrid)},
		{"Scenario", "a Moving AI .scen file, every row of which is run and checked", "auto Scenario samples/cave.map.scen",
			[]int{0}, gridFlags[:3], runScenarios},
		{"NPuzzle", `a size such as 3 or 3x4; a board is /ABC/DEF/GH_/ or numbers; START may be "shuffle", GOAL a size`,
			`auto NPuzzle 3 "0 5 2 1 3 8 6 7 4" 3x3`, pair, []string{"boards"}, solving(loadNPuzzle)},
		{"WordLadder", "a list of words", "bidi WordLadder samples/words.txt cold warm",
			pair, []string{"edits"}, solving(loadWords)},
		{"Elevation", "a height map; cells are row,col from 1", "ucs Elevation samples/hills.txt",
			pair, []string{"header", "decimal"}, solving(loadElevation)},
		{"Terrain", "a mountain world; cells are row,col from 0", "astar Terrain samples/world.txt -heuristic shortcut",
			pair, []string{"diagonal", "terrain", "waypoints"}, solving(loadTerrain)},
		{"Blocks", "a tray file, and then a goal file", "auto Blocks samples/tray.txt samples/tray.goal -metric pieces",
			[]int{1}, []string{"any", "corners", "metric", "boards"}, runBlocks},
	}
}

func findKind(name string) (kind, error) {
	var names []string
	for _, k := range kinds() {
		if strings.EqualFold(k.name, name) {
			return k, nil
		}
		names = append(names, k.name)
	}
	return kind{}, fmt.Errorf("unknown kind %q; choose from %s", name, strings.Join(names, ", "))
}

func (a *app) printUsage() {
	a.printf("Usage: %s\n\n", synopsis)
	a.printf("ALGORITHM is one of these, or several with commas between them to compare them:\n  %s\n", strings.Join(algorithmNames, " "))
	a.printf("auto is the fastest that is optimal. Without START and GOAL, pairs of lines are read\nfrom standard input.\n\n")
	a.printf("KIND, with what its SOURCE is and an example:\n")
	for _, k := range kinds() {
		a.printf("  %s: %s\n      pathfinder %s\n", k.name, k.about, k.example)
	}
	a.printf("\nFlags may stand anywhere:\n")
	f := new(options).flags()
	f.SetOutput(a.stdout)
	f.PrintDefaults()
	a.printf("\nExit status: 0 found, 1 no path, 2 bad input or usage, 3 stopped by a limit or Ctrl-C.\n")
}
