package blocks

import (
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// words is a packed state. Sizes of blocks are numbered from 1, and the state has that number
// at the top left cell of each block, and 0 at every other cell. The numbers are stored as up to
// four bit planes, each with one bit for every cell. A word holds as many planes as fit.
type words interface {
	comparable
	[1]uint64 | [2]uint64 | [3]uint64 | [4]uint64
}

// The loops below take indexes and shifts modulo these constants. That changes no
// value, but lets the compiler drop its checks.
const (
	maxPackedCells = 64
	maxPlanes      = 4
	sizeNumbers    = 1 << maxPlanes // no 64 cells have room for more than 15 sizes
)

// A packedGraph is the graph of a tray of at most 64 cells. A set of cells is a mask
// with a bit for each.
type packedGraph[W words] struct {
	metric   Metric
	cols     uint
	allCells uint64
	planes   []plane
	shapes   []shape[W] // by size
	goal     W          // the blocks of the goal
	goalMask W          // all planes of their top left cells
}

// A plane is the place in a state of one bit of the sizes' numbers.
type plane struct{ word, shift uint }

// A shape has the masks for the blocks of one size. All but body are sets of top left cells.
type shape[W words] struct {
	height, width uint
	body          uint64             // the cells of a block at 0,0
	inside        uint64             // where a block is within the tray
	canStep       [directions]uint64 // where a step keeps it within the tray
	goals         uint64             // where the goal has such a block
	states        [maxPackedCells]W  // by cell, the state that has just a block there
}

// corners holds, by the number of a size, the top left cells of its blocks. At index 0
// are the cells that are no block's corner.
type corners [sizeNumbers]uint64

// ofShape returns the corners of the blocks whose shape has index i.
func (c *corners) ofShape(i int) uint64 { return c[(i+1)%sizeNumbers] }

// planesFor lays out enough planes for the sizes of a puzzle.
func planesFor(r *rules) []plane {
	cells := r.tray.cells()
	perWord := maxPackedCells / cells
	planes := make([]plane, max(bits.Len(uint(len(r.sizes))), 1))
	for i := range planes {
		planes[i] = plane{word: uint(i / perWord), shift: uint(i % perWord * cells)}
	}
	return planes
}

func newPackedGraph[W words](r *rules, planes []plane) *packedGraph[W] {
	g := &packedGraph[W]{
		metric:   r.metric,
		cols:     uint(r.tray.Cols),
		allCells: 1<<r.tray.cells() - 1,
		planes:   planes,
		shapes:   make([]shape[W], len(r.sizes)),
	}
	for i := range g.shapes {
		sh := &g.shapes[i]
		sh.setMasks(r, r.sizes[i])
		for k, pl := range planes {
			g.goalMask[pl.word] |= sh.goals << pl.shift
			bit := uint64(i+1) >> k & 1
			for cell := range r.tray.cells() {
				sh.states[cell][pl.word] |= bit << cell << pl.shift
			}
		}
	}
	g.goal = g.pack(r, r.goal)
	return g
}

func (sh *shape[W]) setMasks(r *rules, size Block) {
	sh.height = uint(size.Height)
	sh.width = uint(size.Width)
	for cell := range r.tray.cells() {
		b := r.tray.place(size, cell)
		sh.body |= oneIf(size.overlaps(r.tray.place(oneCell, cell))) << cell
		sh.inside |= oneIf(r.tray.holds(b)) << cell
		sh.goals |= oneIf(slices.Contains(r.goal, b)) << cell
		for d := range directions {
			sh.canStep[d] |= oneIf(r.tray.holds(b.stepped(d))) << cell
		}
	}
}

func (g *packedGraph[W]) pack(r *rules, blocks []Block) W {
	var state W
	for _, b := range blocks {
		sh := &g.shapes[slices.Index(r.sizes, b.size())]
		state = xor(state, sh.states[r.tray.cellOf(b)])
	}
	return state
}

func oneIf(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

func xor[W words](a, b W) W {
	for i := range len(a) {
		a[i] ^= b[i]
	}
	return a
}

// firstCell returns the lowest cell of a mask that is not empty.
func firstCell(mask uint64) int { return bits.TrailingZeros64(mask) % maxPackedCells }

// findCorners fills c from a state. It starts with one set of all cells, and each plane splits
// every set in two by one more bit of the size's number.
func (g *packedGraph[W]) findCorners(state *W, c *corners) {
	c[0] = g.allCells
	for k, pl := range g.planes {
		ones := (*state)[pl.word] >> (pl.shift % maxPackedCells)
		sets := 1 << (k % maxPlanes)
		for i := range sets {
			cells := c[i]
			c[(sets+i)%sizeNumbers] = cells & ones
			c[i] = cells &^ ones
		}
	}
}

// AppendEdges finds at once, for each size and direction, all the blocks that can step.
func (g *packedGraph[W]) AppendEdges(dst []search.Edge[W, int], from W) []search.Edge[W, int] {
	var c corners
	g.findCorners(&from, &c)
	cols := g.cols % maxPackedCells
	free := g.allCells
	for i := range g.shapes {
		// The product has a copy of body at each corner. Blocks do not overlap, so nothing carries.
		free -= c.ofShape(i) * g.shapes[i].body
	}
	// Where runs of one and of two free cells begin. Most blocks need no longer ones.
	freeAcross := [2]uint64{free, free & (free >> 1)}
	freeDown := [2]uint64{free, free & (free >> cols)}
	for i := range g.shapes {
		sh := &g.shapes[i]
		freeRows := freeAcross[min(sh.width-1, 1)] // where a free run as wide as the block begins
		for col := uint(2); col < sh.width; col++ {
			freeRows &= free >> (col % maxPackedCells)
		}
		freeCols := freeDown[min(sh.height-1, 1)] // where one as high as the block begins
		for row := uint(2); row < sh.height; row++ {
			freeCols &= free >> (row * cols % maxPackedCells)
		}
		blocks := c.ofShape(i)
		goUp := blocks & sh.canStep[up] & (freeRows << cols)
		goDown := blocks & sh.canStep[down] & (freeRows >> (sh.height * cols % maxPackedCells))
		goLeft := blocks & sh.canStep[left] & (freeCols << 1)
		goRight := blocks & sh.canStep[right] & (freeCols >> (sh.width % maxPackedCells))

		for movable := goUp | goDown | goLeft | goRight; movable != 0; movable &= movable - 1 {
			block := movable & -movable
			places := (goUp&block)>>cols | (goDown&block)<<cols | (goLeft&block)>>1 | (goRight&block)<<1
			if g.metric != Steps {
				places = g.reach(sh, block, free)
			}
			lifted := xor(from, sh.states[firstCell(movable)])
			for ; places != 0; places &= places - 1 {
				dst = append(dst, search.Edge[W, int]{To: xor(lifted, sh.states[firstCell(places)]), Cost: 1})
			}
		}
	}
	return dst
}

// reach returns where one slide, or one move of a piece, can take a block.
func (g *packedGraph[W]) reach(sh *shape[W], block, free uint64) uint64 {
	free |= block * sh.body
	fits := sh.inside
	for body := sh.body; body != 0; body &= body - 1 {
		fits &= free >> bits.TrailingZeros64(body)
	}
	vertical, horizontal := block, block
	for {
		lastVertical, lastHorizontal := vertical, horizontal
		vertical |= (vertical>>g.cols | vertical<<g.cols) & fits
		leftward := (horizontal & sh.canStep[left]) >> 1
		rightward := (horizontal & sh.canStep[right]) << 1
		horizontal |= (leftward | rightward) & fits
		if g.metric == Pieces { // which may turn corners
			vertical |= horizontal
			horizontal = vertical
		}
		if vertical == lastVertical && horizontal == lastHorizontal {
			return (vertical | horizontal) &^ block
		}
	}
}

func (g *packedGraph[W]) isGoal(state W) bool {
	for i := range len(state) {
		state[i] &= g.goalMask[i]
	}
	return state == g.goal
}

// estimate is the heuristic that [space] describes.
func (g *packedGraph[W]) estimate(state W) int {
	var c corners
	g.findCorners(&state, &c)
	cols := uint8(g.cols)
	sum := 0
	for i := range g.shapes {
		goals := g.shapes[i].goals
		blocks := c.ofShape(i)
		for vacant := goals &^ blocks; vacant != 0; vacant &= vacant - 1 {
			to := uint8(bits.TrailingZeros64(vacant))
			least := maxPackedCells
			for strays := blocks &^ goals; strays != 0; strays &= strays - 1 {
				from := uint8(bits.TrailingZeros64(strays))
				rise := int(from/cols) - int(to/cols)
				run := int(from%cols) - int(to%cols)
				least = min(least, g.metric.distance(rise, run))
			}
			sum += least
		}
	}
	return sum
}
