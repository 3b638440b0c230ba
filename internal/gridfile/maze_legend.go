package gridfile

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
)

// mazeWalls are the usual ways to draw walls. A maze uses one: beside walls of #, an X or
// a * is as likely to be a goal or a trail.
var mazeWalls = []string{"#", "%", "*", "X", "x", "1", "█", "+-|"}

// mazeFloor holds the characters that are open in any maze.
const mazeFloor = " .0"

// mazeMarks are a way to mark the start and the goal.
type mazeMarks struct {
	start, goal rune
	floor       string // other open characters that come with them
}

var usualMazeMarks = []mazeMarks{
	{start: 'S', goal: 'E'},
	{start: 'S', goal: 'G'},
	{start: 'A', goal: 'B'},
	{start: 'P', goal: '.', floor: "oG"}, // Pac-Man, with capsules and ghosts
	{start: 's', goal: 'e'},
	{start: 's', goal: 'g'},
}

// A mazeLegend says what the characters of a maze mean.
type mazeLegend struct {
	mazeMarks
	terrain map[rune]float64
}

// newMazeLegend works out what the options leave unsaid, and refuses any character that is
// then left without a meaning.
func newMazeLegend(rows mazeRows, opts *MazeOptions) (mazeLegend, error) {
	counts := rows.countCharacters()
	if err := checkMazeMarks(counts, opts); err != nil {
		return mazeLegend{}, err
	}
	// A character that the options explain is neither a usual mark nor a usual wall.
	maps.DeleteFunc(counts, func(char rune, _ int) bool {
		_, priced := opts.Terrain[char]
		return priced || strings.ContainsRune(opts.Walls, char)
	})
	legend := mazeLegend{mazeMarks: chooseMazeMarks(counts, opts), terrain: map[rune]float64{}}
	delete(counts, legend.start)
	delete(counts, legend.goal)

	legend.price(mazeFloor+legend.floor, 1)
	if opts.Walls == "" {
		legend.price(chooseMazeWalls(counts), math.Inf(1))
	} else {
		legend.price(strings.Join(mazeWalls, ""), 1)
	}
	// Beside stated walls all else is floor, unless it may be a title or a mistyped wall.
	if rows.contain(opts.Walls) && rows.checkEven() == nil {
		legend.price(string(slices.Collect(maps.Keys(counts))), 1)
	}
	legend.price(string([]rune{legend.start, legend.goal}), 1)
	maps.Copy(legend.terrain, opts.Terrain)
	legend.price(opts.Walls, math.Inf(1))
	return legend, legend.checkExplains(rows, counts)
}

func (l mazeLegend) price(chars string, cost float64) {
	for _, char := range chars {
		l.terrain[char] = cost
	}
}

// checkExplains returns an error that lists those of the counted characters that have no price.
func (l mazeLegend) checkExplains(rows mazeRows, counts map[rune]int) error {
	for char := range l.terrain {
		delete(counts, char)
	}
	if len(counts) == 0 {
		return nil
	}
	var unknown unknownCharacters
	for _, row := range rows {
		for _, char := range row.cells {
			if counts[char] > 0 && !unknown.seen[char] {
				unknown.add(char, row.line, strings.IndexRune(row.line.Text, char))
			}
		}
	}
	return unknown.err(priceAdvice + ", or name the marks (Start and Goal), or if all rows are as long, the walls (Walls)")
}

func (rows mazeRows) countCharacters() map[rune]int {
	counts := map[rune]int{}
	var ascii [128]int // quicker than the map
	for _, row := range rows {
		for _, char := range row.cells {
			if int(char) < len(ascii) {
				ascii[char]++
			} else {
				counts[char]++
			}
		}
	}
	for char, count := range ascii {
		if count > 0 {
			counts[rune(char)] = count
		}
	}
	return counts
}

func checkMazeMarks(counts map[rune]int, opts *MazeOptions) error {
	for _, mark := range []rune{opts.Start, opts.Goal} {
		switch {
		case mark == 0:
		case counts[mark] == 0:
			return input.Errorf("no cell has the mark %q (Start and Goal)", mark)
		case strings.ContainsRune(opts.Walls, mark):
			return input.Errorf("%q cannot be both a wall (Walls) and a mark (Start and Goal)", mark)
		}
	}
	return nil
}

// chooseMazeMarks returns the usual marks that fit the maze best. A mark that it lacks is 0.
func chooseMazeMarks(counts map[rune]int, opts *MazeOptions) mazeMarks {
	best := mazeMarks{start: opts.Start, goal: opts.Goal}
	for _, marks := range usualMazeMarks {
		if counts[marks.start] == 0 || marks.start == opts.Goal {
			marks = mazeMarks{goal: marks.goal}
		}
		// A dot is the goal only beside a P, and where it is the only one.
		isFloor := marks.goal == '.' && (marks.start == 0 || counts['.'] > 1)
		if counts[marks.goal] == 0 || marks.goal == opts.Start || isFloor {
			marks.goal = 0
		}
		marks.start = cmp.Or(opts.Start, marks.start)
		marks.goal = cmp.Or(opts.Goal, marks.goal)
		if marks.rank() > best.rank() {
			best = marks
		}
	}
	return best
}

// rank puts both marks above a start alone, and that above a goal alone.
func (m mazeMarks) rank() (rank int) {
	if m.start != 0 {
		rank += 2
	}
	if m.goal != 0 {
		rank++
	}
	return rank
}

// chooseMazeWalls returns the usual walls that fill the most cells.
func chooseMazeWalls(counts map[rune]int) string {
	best, most := "", 0
	for _, walls := range mazeWalls {
		cells := 0
		for _, char := range walls {
			cells += counts[char]
		}
		if cells > most {
			best, most = walls, cells
		}
	}
	return best
}
