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
	arguments []int  // how many may follow the source
	flags     string // the names of those that it takes, besides commonFlags
	run       func(*app) status
}

// Sets of flags that several kinds take.
const (
	commonFlags = "json stats full timeout limit encoding"
	queryFlags  = "heuristic weight width closest seed depth max-cost max-expanded max-memory trace"
	graphFlags  = queryFlags + " picture count"
	mapFlags    = graphFlags + " diagonal terrain threshold waypoints size index"
)

// kinds is the one list of kinds.
func kinds() []kind {
	noneOrPair := []int{0, 2}
	return []kind{
		{
			name:      "AdjacencyGraph",
			about:     "an edge list, or a DIMACS, SNAP, KONECT or Matrix Market file",
			example:   `astar AdjacencyGraph samples/towns.txt Ashford "Mill End"`,
			arguments: noneOrPair,
			flags:     graphFlags + " separator decimal header columns undirected coordinates hierarchy alternatives",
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
			flags:     graphFlags + " diagonal terrain waypoints size index walls marks header",
			run:       solving(loadMaze),
		}, {
			name:      "AnyAngle",
			about:     "a map or PNG, crossed in straight lines at any angle; points are x:y, and 0.5:0.5 is the first cell's centre",
			example:   "auto AnyAngle samples/cave.map 4.5:36.5 60.5:6.5",
			arguments: noneOrPair,
			flags:     "picture terrain threshold",
			run:       solving(loadAnyAngle),
		}, {
			name:      "Polygons",
			about:     `GeoJSON polygons, which are walkable unless they have the property "obstacle": true; points are x:y`,
			example:   "auto Polygons samples/hall.geojson 1:1 23:4 -radius 0.4",
			arguments: noneOrPair,
			flags:     "picture radius max-cost max-expanded max-memory",
			run:       solving(loadPolygons),
		}, {
			name:      "Scenario",
			about:     "a Moving AI .scen file, every row of which is run and checked",
			example:   "auto Scenario samples/cave.map.scen",
			arguments: []int{0},
			flags:     queryFlags + " diagonal terrain threshold",
			run:       runScenarios,
		}, {
			name:      "Agents",
			about:     "a .scen file, and how many of its rows to plan for as agents that must not collide",
			example:   "auto Agents samples/depot.map.scen 40",
			arguments: []int{0, 1},
			flags:     "seed max-expanded max-memory picture diagonal terrain threshold",
			run:       runAgents,
		}, {
			name:      "NPuzzle",
			about:     `a size such as 3 or 3x4; a board is /ABC/DEF/GH_/ or numbers; START may be "shuffle", GOAL a size`,
			example:   `auto NPuzzle 3 "0 5 2 1 3 8 6 7 4" 3x3`,
			arguments: noneOrPair,
			flags:     graphFlags + " any boards",
			run:       solving(loadTiles),
		}, {
			name:      "WordLadder",
			about:     "a list of words",
			example:   "bidi WordLadder samples/words.txt cold warm",
			arguments: noneOrPair,
			flags:     graphFlags + " edits",
			run:       solving(loadWords),
		}, {
			name:      "Elevation",
			about:     "a height map; cells are row,col from 1",
			example:   "ucs Elevation samples/hills.txt",
			arguments: noneOrPair,
			flags:     graphFlags + " header decimal",
			run:       solving(loadElevation),
		}, {
			name:      "Terrain",
			about:     "a mountain world; cells are row,col from 0",
			example:   "astar Terrain samples/world.txt -heuristic shortcut",
			arguments: noneOrPair,
			flags:     graphFlags + " diagonal terrain waypoints",
			run:       solving(loadTerrain),
		}, {
			name:      "Blocks",
			about:     "a tray file, and then a goal file",
			example:   "auto Blocks samples/tray.txt samples/tray.goal -metric pieces",
			arguments: []int{1},
			flags:     graphFlags + " any corners metric boards",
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

// takes reports whether a flag applies to k.
func (k kind) takes(flag string) bool {
	return slices.Contains(strings.Fields(commonFlags+" "+k.flags), flag)
}
