package main

import (
	"context"
	"errors"
	"flag"
	"io"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding"

	"github.com/pathfinder/pathfinder/graphs"
	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// options is the command line.
type options struct {
	algorithms []algorithm
	kind       kind
	source     string
	rest       []string // the arguments after source

	search   searchFlags
	output   outputFlags
	limits   graphs.Limits
	encoding encoding.Encoding // of the text files, or nil if it is not named

	// These suit only some kinds.
	grid    gridFlags
	maze    mazeFlags
	table   tableFlags
	network networkFlags
	puzzle  puzzleFlags
	radius  float64
}

func (o *options) flagSet() *flag.FlagSet {
	f := flag.NewFlagSet("pathfinder", flag.ContinueOnError)
	f.SetOutput(io.Discard)
	o.search.define(f)
	o.output.define(f)
	o.grid.define(f)
	o.maze.define(f)
	o.table.define(f)
	o.network.define(f)
	o.puzzle.define(f)
	f.Func("radius", "Polygons: move a round agent of radius `R`", into(&o.radius, parseAmount))
	f.Func("encoding", "read text files, but not standard input, in the encoding `NAME`, such as iso-8859-2 or shift_jis", into(&o.encoding, parseEncoding))
	f.Func("limit", "set a limit on input as `NAME=N`: bytes, line, cells, nodes, pixels or blocks", o.parseLimit)
	return f
}

func (o *options) parseLimit(s string) error {
	name, value, _ := strings.Cut(strings.ToLower(s), "=")
	counts := map[string]*int{
		"line":   &o.limits.MaxLine,
		"cells":  &o.limits.MaxCells,
		"nodes":  &o.limits.MaxNodes,
		"pixels": &o.limits.MaxPixels,
		"blocks": &o.limits.MaxBlocks,
	}
	n, err := parseSize(value)
	switch {
	case name == "bytes":
		o.limits.MaxBytes = n
	case counts[name] != nil:
		*counts[name] = int(min(n, math.MaxInt32))
	default:
		return errors.New("want bytes, line, cells, nodes, pixels or blocks, and then =N")
	}
	return err
}

// renewSeed gives the next query a seed of its own, if it takes a random walk and -seed is not given.
func (o *options) renewSeed() {
	isRandom := func(a algorithm) bool { return a.isRandom }
	if !o.search.seedGiven && slices.ContainsFunc(o.algorithms, isRandom) {
		o.search.seed = uint64(rand.Uint32()) // short enough to type
	}
}

// searchFlags steer and limit a search.
type searchFlags struct {
	heuristic   string
	weight      float64
	width       int
	anySolution bool
	closest     bool
	seed        uint64
	seedGiven   bool

	depth       *int
	maxCost     *float64
	maxExpanded int
	maxMemory   int64
	timeout     time.Duration
}

func (s *searchFlags) define(f *flag.FlagSet) {
	f.Func("heuristic", "guide the search by `NAME`; a wrong one lists the right ones", func(name string) error {
		s.heuristic = strings.ToLower(name)
		return nil
	})
	f.Func("weight", "multiply the estimates of astar, idastar and beam by `W`; anytime begins with it", into(&s.weight, parsePositive))
	s.width = 100
	f.Func("width", "let beam keep `N` nodes at each depth (default 100)", into(&s.width, parseCount))
	f.BoolVar(&s.anySolution, "any", false, "NPuzzle and Blocks: find some solution quickly, not the shortest, in place of the one ALGORITHM")
	f.BoolVar(&s.closest, "closest", false, "on failure, show the way to the nearest node reached")
	f.Func("seed", "seed the random walk, a shuffled board and a plan for Agents with `N`", s.parseSeed)

	f.Func("depth", "allow paths of at most `N` edges", into(&s.depth, parseDepth))
	f.Func("max-cost", "allow paths that cost at most `C`", intoOptional(&s.maxCost, parseAmount))
	f.IntVar(&s.maxExpanded, "max-expanded", 0, "stop a search after `N` expansions")
	f.Func("max-memory", "stop a search at this `size`, such as 200MiB (default 2GiB)", into(&s.maxMemory, parseSize))
	f.DurationVar(&s.timeout, "timeout", 0, "stop a query after this `time`, preparation included, such as 5s")
}

func (s *searchFlags) parseSeed(text string) error {
	seed, err := strconv.ParseUint(text, 0, 64)
	s.seed = seed
	s.seedGiven = true
	return want(err == nil, "a whole number that is not negative")
}

func (s *searchFlags) withTimeout(ctx context.Context) (context.Context, context.CancelFunc) {
	if s.timeout == 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, s.timeout)
}

// outputFlags say what to print and draw.
type outputFlags struct {
	json    bool
	stats   bool
	trace   bool
	full    bool
	count   bool
	picture string
}

func (o *outputFlags) define(f *flag.FlagSet) {
	f.BoolVar(&o.json, "json", false, "print a line of JSON per query")
	f.BoolVar(&o.stats, "stats", false, "report nodes, peak memory and time by phase")
	f.BoolVar(&o.trace, "trace", false, "log each expansion")
	f.BoolVar(&o.full, "full", false, "print every step of a long path, or of the paths of Agents")
	f.BoolVar(&o.count, "count", false, "also count the cheapest paths")
	f.StringVar(&o.picture, "picture", "", "draw the search in `FILE`: .png, .gif, .dot or .geojson")
}

// pictureFormat returns the extension of the picture's file, such as ".png".
func (o *outputFlags) pictureFormat() string {
	return strings.ToLower(filepath.Ext(o.picture))
}

// gridFlags are for the kinds that are grids.
type gridFlags struct {
	diagonal  *grid.Diagonal // nil for the kind's own rule
	terrain   map[rune]float64
	threshold float64
	waypoints bool
	index     string
	size      int
}

func (g *gridFlags) define(f *flag.FlagSet) {
	diagonals := map[string]grid.Diagonal{"never": grid.Never, "strict": grid.Strict, "loose": grid.Loose, "always": grid.Always}
	f.Func("diagonal", "grids: the diagonal `rule`: never, strict, loose or always", intoOptional(&g.diagonal, oneOf(diagonals)))
	f.Func("terrain", "grids: multiply the cost of a character as `C=N`, where inf is a wall; may be repeated", g.parseTerrain)
	f.Func("threshold", "grids: block the pixels darker than `T`, from 0 to 1 (default 0.5)", into(&g.threshold, parseFraction))
	f.BoolVar(&g.waypoints, "waypoints", false, "grids: also list the cells at which the path turns")
	f.Func("size", "grids: move a unit of `N` by N cells, placed by its top left one", into(&g.size, parseCount))
	f.StringVar(&g.index, "index", "", "grids: load the index for subgoal from `FILE`, or save it there if there is none")
}

func (g *gridFlags) parseTerrain(s string) error {
	char, size := utf8.DecodeRuneInString(s)
	value, hasValue := strings.CutPrefix(s[size:], "=")
	cost, err := strconv.ParseFloat(value, 64)
	if g.terrain == nil {
		g.terrain = map[rune]float64{}
	}
	g.terrain[char] = cost
	return want(hasValue && err == nil && cost >= 0, "a character and a cost, such as S=3 or W=inf")
}

// mazeFlags say how a maze is drawn.
type mazeFlags struct {
	walls       string
	start, goal rune
}

func (m *mazeFlags) define(f *flag.FlagSet) {
	f.StringVar(&m.walls, "walls", "", "Maze: the `characters` that block")
	f.Func("marks", "Maze: the `characters` of the start and the goal, such as SE", m.parseMarks)
}

func (m *mazeFlags) parseMarks(s string) error {
	marks := []rune(s)
	if len(marks) != 2 {
		return errors.New("want two characters, such as SE")
	}
	m.start = marks[0]
	m.goal = marks[1]
	return nil
}

// tableFlags say how a file of rows and cells is written.
type tableFlags struct {
	separator rune
	decimal   rune
	header    graphs.Header
}

func (t *tableFlags) define(f *flag.FlagSet) {
	marks := map[string]rune{"point": '.', ".": '.', "comma": ',', ",": ','}
	headers := map[string]graphs.Header{"yes": graphs.WithHeader, "no": graphs.WithoutHeader}
	f.Func("separator", "edge lists: the `character` between cells, or tab, comma, semicolon or space", into(&t.separator, parseSeparator))
	f.Func("decimal", "edge lists and height maps: the decimal `mark`: point or comma", into(&t.decimal, oneOf(marks)))
	f.Func("header", "edge lists, height maps and mazes: whether there is a header: `yes|no`", into(&t.header, oneOf(headers)))
}

// networkFlags are for AdjacencyGraph.
type networkFlags struct {
	columns      [3]string
	undirected   bool
	coordinates  string
	hierarchy    string
	alternatives int
}

func (n *networkFlags) define(f *flag.FlagSet) {
	f.Func("columns", "edge lists: the columns to use, by name or by number from 1, as `FROM,TO[,WEIGHT]`", into(&n.columns, parseColumns))
	f.BoolVar(&n.undirected, "undirected", false, "edge lists: each edge goes both ways")
	f.StringVar(&n.coordinates, "coordinates", "", "edge lists: guide the search by the latitudes and longitudes in `FILE`")
	f.Func("alternatives", "edge lists: also list up to `N` other routes that a driver might take", into(&n.alternatives, parseCount))
	f.StringVar(&n.hierarchy, "hierarchy", "", "edge lists: load the hierarchy for ch from `FILE`, or save it there if there is none")
}

// puzzleFlags are for word ladders, tiles and blocks.
type puzzleFlags struct {
	edits   bool
	boards  bool
	corners bool
	metric  blocks.Metric
}

func (p *puzzleFlags) define(f *flag.FlagSet) {
	metrics := map[string]blocks.Metric{"steps": blocks.Steps, "slides": blocks.Slides, "pieces": blocks.Pieces}
	f.BoolVar(&p.edits, "edits", false, "WordLadder: a step may also insert or delete a letter")
	f.BoolVar(&p.boards, "boards", false, "NPuzzle and Blocks: draw the solution step by step")
	f.BoolVar(&p.corners, "corners", false, "Blocks: the files spell a block as row1 col1 row2 col2")
	f.Func("metric", "Blocks: what a `move` is: steps, slides or pieces", into(&p.metric, oneOf(metrics)))
}
