package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/grid"
)

// A kind is a sort of input.
type kind struct {
	name      string
	about     string
	example   string
	arguments []int    // how many may follow the source
	flags     []string // those that it takes, of the flags that only some kinds do
	run       func(*app) status
}

// kinds is the one list of kinds.
func kinds() []kind {
	noneOrPair := []int{0, 2}
	mapFlags := []string{"diagonal", "terrain", "threshold", "waypoints"}
	return []kind{
		{
			name:      "AdjacencyGraph",
			about:     "an edge list, SNAP or DIMACS file",
			example:   `astar AdjacencyGraph samples/towns.txt Ashford "Mill End"`,
			arguments: noneOrPair,
			flags:     []string{"separator", "decimal", "header", "undirected", "coordinates", "hierarchy"},
			run:       solving(loadNetwork),
		}, {
			name:      "GridGraph",
			about:     "a maze, map or PNG; corners may be cut; cells are x:y from 0",
			example:   "astar GridGraph samples/maze.txt 1:1 29:9",
			arguments: noneOrPair,
			flags:     mapFlags,
			run:       solving(mapKind{rules: grid.LabRules(), drawn: true}.load),
		}, {
			name:      "GridGraph-NoGrid",
			about:     "the same, without the drawing",
			example:   "bfs,greedy,astar,jps GridGraph-NoGrid samples/cave.map 4:36 60:6",
			arguments: noneOrPair,
			flags:     mapFlags,
			run:       solving(mapKind{rules: grid.LabRules()}.load),
		}, {
			name:      "MovingAI",
			about:     "the same files, under the benchmark's rules",
			example:   "jps MovingAI samples/cave.map 4:36 60:6",
			arguments: noneOrPair,
			flags:     mapFlags,
			run:       solving(mapKind{drawn: true}.load),
		}, {
			name:      "Maze",
			about:     "a maze with four moves, in which the start and the goal may be marked",
			example:   "bfs Maze samples/marked-maze.txt",
			arguments: noneOrPair,
			flags:     []string{"diagonal", "terrain", "waypoints", "walls", "marks", "header"},
			run:       solving(loadMaze),
		}, {
			name:      "Scenario",
			about:     "a Moving AI .scen file, every row of which is run and checked",
			example:   "auto Scenario samples/cave.map.scen",
			arguments: []int{0},
			flags:     []string{"diagonal", "terrain", "threshold"},
			run:       runScenarios,
		}, {
			name:      "NPuzzle",
			about:     `a size such as 3 or 3x4; a board is /ABC/DEF/GH_/ or numbers; START may be "shuffle", GOAL a size`,
			example:   `auto NPuzzle 3 "0 5 2 1 3 8 6 7 4" 3x3`,
			arguments: noneOrPair,
			flags:     []string{"boards"},
			run:       solving(loadTiles),
		}, {
			name:      "WordLadder",
			about:     "a list of words",
			example:   "bidi WordLadder samples/words.txt cold warm",
			arguments: noneOrPair,
			flags:     []string{"edits"},
			run:       solving(loadWords),
		}, {
			name:      "Elevation",
			about:     "a height map; cells are row,col from 1",
			example:   "ucs Elevation samples/hills.txt",
			arguments: noneOrPair,
			flags:     []string{"header", "decimal"},
			run:       solving(loadElevation),
		}, {
			name:      "Terrain",
			about:     "a mountain world; cells are row,col from 0",
			example:   "astar Terrain samples/world.txt -heuristic shortcut",
			arguments: noneOrPair,
			flags:     []string{"diagonal", "terrain", "waypoints"},
			run:       solving(loadTerrain),
		}, {
			name:      "Blocks",
			about:     "a tray file, and then a goal file",
			example:   "auto Blocks samples/tray.txt samples/tray.goal -metric pieces",
			arguments: []int{1},
			flags:     []string{"any", "corners", "metric", "boards"},
			run:       runBlocks,
		},
	}
}

func findKind(name string) (kind, error) {
	for _, k := range kinds() {
		if strings.EqualFold(k.name, name) {
			return k, nil
		}
	}
	return kind{}, fmt.Errorf("unknown kind %q; choose from %s", name, join(kinds(), ", ", kind.String))
}

func (k kind) String() string { return k.name }

// takes reports whether a flag applies to k. One that no kind lists applies to all.
func (k kind) takes(flag string) bool {
	lists := func(k kind) bool { return slices.Contains(k.flags, flag) }
	return lists(k) || !slices.ContainsFunc(kinds(), lists)
}
