package blocks

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// words is a packed state. It is up to four planes of a bit per cell, as many to a word as
// fit. Together they give, at the top left cell of each block, the number of its size from 1.
// No 64 cells have room for more than 15 sizes.
type words interface {
	comparable
	[1]uint64 | [2]uint64 | [3]uint64 | [4]uint64
}

const maxPlanes, maxSizes = 4, 15

// packed is the space of a tray of at most 64 cells.
type packed[W words] struct {
	*Puzzle
	cols            uint
	all             uint64 // a bit per cell
	planes          []plane
	shapes          []shape[W]
	crowded         bool
	wanted, watched W // the goal's blocks, and all planes of their top left cells
}

type plane struct{ word, shift uint }

// A shape is what is known of the blocks of one size. Its masks are of top left cells.
type shape[W words] struct {
	height, width uint
	body          uint64    // the cells of a block at 0,0
	inside        uint64    // where a block is within the tray
	room          [4]uint64 // where it still is after a step in each direction
	goal          uint64
	code          [64]W // a block on each cell, as a state
}

// newPackedSpace returns nil if the tray is too large.
func newPackedSpace(p *Puzzle, area int) space {
	cells := p.tray.Rows * p.tray.Cols
	if cells > 64 {
		return nil
	}
	planes := make([]plane, max(bits.Len(uint(len(p.sizes))), 1))
	for i := range planes {
		planes[i] = plane{uint(i / (64 / cells)), uint(i % (64 / cells) * cells)}
	}
	crowded := cells-area <= cells/5
	switch planes[len(planes)-1].word {
	case 0:
		return newPacked[[1]uint64](p, planes, crowded)
	case 1:
		return newPacked[[2]uint64](p, planes, crowded)
	case 2:
		return newPacked[[3]uint64](p, planes, crowded)
	}
	return newPacked[[4]uint64](p, planes, crowded)
}

func newPacked[W words](p *Puzzle, planes []plane, crowded bool) space {
	t := &p.tray.Tray
	s := &packed[W]{Puzzle: p, cols: uint(t.Cols), all: 1<<(t.Rows*t.Cols) - 1, planes: planes, crowded: crowded}
	s.shapes = make([]shape[W], len(p.sizes))
	for i, size := range p.sizes {
		sh := &s.shapes[i]
		sh.height, sh.width = uint(size.Height), uint(size.Width)
		for cell := range t.Rows * t.Cols {
			b := size.shifted(cell/t.Cols, cell%t.Cols)
			sh.body |= bit(size.overlaps(Block{1, 1, b.Row, b.Col})) << cell
			sh.inside |= bit(t.holds(b)) << cell
			sh.goal |= bit(slices.Contains(p.goal, b)) << cell
			for d, step := range directions {
				sh.room[d] |= bit(t.holds(b.shifted(step.rows, step.cols))) << cell
			}
			for k, pl := range planes {
				sh.code[cell][pl.word] |= uint64(i+1) >> k & 1 << cell << pl.shift
			}
		}
		for _, pl := range planes {
			s.watched[pl.word] |= sh.goal << pl.shift
		}
	}
	s.wanted = s.pack(p.goal)
	return spelled[W]{s}
}

func bit(b bool) uint64 {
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

// corners returns the top left cells of the blocks of each size, from index 1.
func (s *packed[W]) corners(state *W, at *[maxSizes + 1]uint64) {
	at[0] = s.all
	for k, pl := range s.planes {
		p, n := (*state)[pl.word]>>(pl.shift%64), 1<<(k%maxPlanes)
		for i := range n {
			at[(n+i)%16], at[i] = at[i]&p, at[i]&^p
		}
	}
}

// AppendEdges finds at once, for each size and direction, all the blocks that can step.
func (s *packed[W]) AppendEdges(dst []search.Edge[W, int], from W) []search.Edge[W, int] {
	var at [maxSizes + 1]uint64
	s.corners(&from, &at)
	free, cols := s.all, s.cols%64
	for i := range s.shapes {
		free -= at[(i+1)%16] * s.shapes[i].body // no carries, as blocks do not overlap
	}
	// Where two free cells begin, across and down. Most blocks need no more.
	across, downward := [2]uint64{free, free & (free >> 1)}, [2]uint64{free, free & (free >> cols)}
	for i := range s.shapes {
		sh, blocks := &s.shapes[i], at[(i+1)%16]
		rows, columns := across[min(sh.width-1, 1)], downward[min(sh.height-1, 1)]
		for c := uint(2); c < sh.width; c++ {
			rows &= free >> (c % 64)
		}
		for r := uint(2); r < sh.height; r++ {
			columns &= free >> (r * cols % 64)
		}
		up, down := blocks&sh.room[0]&(rows<<cols), blocks&sh.room[1]&(rows>>(sh.height*cols%64))
		left, right := blocks&sh.room[2]&(columns<<1), blocks&sh.room[3]&(columns>>(sh.width%64))
		for movable := up | down | left | right; movable != 0; movable &= movable - 1 {
			cell, block := bits.TrailingZeros64(movable)%64, movable&-movable
			places := up&block>>cols | down&block<<cols | left&block>>1 | right&block<<1
			if s.metric != Steps {
				places = s.further(sh, block, free)
			}
			for lifted := xor(from, sh.code[cell]); places != 0; places &= places - 1 {
				dst = append(dst, search.Edge[W, int]{To: xor(lifted, sh.code[bits.TrailingZeros64(places)%64]), Cost: 1})
			}
		}
	}
	return dst
}

// further returns where one slide, or one move of a piece, can take a block.
func (s *packed[W]) further(sh *shape[W], block, free uint64) uint64 {
	free |= block * sh.body
	fits := sh.inside
	for body := sh.body; body != 0; body &= body - 1 {
		fits &= free >> bits.TrailingZeros64(body)
	}
	vertical, horizontal := block, block
	for last := [2]uint64{}; last != [2]uint64{vertical, horizontal}; {
		last = [2]uint64{vertical, horizontal}
		vertical |= (vertical>>s.cols | vertical<<s.cols) & fits
		horizontal |= (horizontal&sh.room[2]>>1 | horizontal&sh.room[3]<<1) & fits
		if s.metric == Pieces {
			vertical, horizontal = vertical|horizontal, vertical|horizontal
		}
	}
	return (vertical | horizontal) &^ block
}

func (s *packed[W]) reached(state W) bool {
	for i := range len(state) {
		state[i] &= s.watched[i]
	}
	return state == s.wanted
}

// remaining is the estimate that sparse.estimate explains.
func (s *packed[W]) remaining(state W) (sum int) {
	var at [maxSizes + 1]uint64
	s.corners(&state, &at)
	cols := uint8(s.cols)
	for i := range s.shapes {
		goal, blocks := s.shapes[i].goal, at[(i+1)%16]
		for vacant := goal &^ blocks; vacant != 0; vacant &= vacant - 1 {
			to, least := uint8(bits.TrailingZeros64(vacant)), 64
			for stray := blocks &^ goal; stray != 0; stray &= stray - 1 {
				from := uint8(bits.TrailingZeros64(stray))
				least = min(least, s.metric.distance(int(from/cols)-int(to/cols), int(from%cols)-int(to%cols)))
			}
			sum += least
		}
	}
	return sum
}

func (s *packed[W]) pack(blocks []Block) (state W) {
	for _, b := range blocks {
		state = xor(state, s.shapes[slices.Index(s.sizes, size(b))].code[b.Row*int(s.cols)+b.Col])
	}
	return state
}

// spelled is a packed space with its words as States, for the public graph.
type spelled[W words] struct{ *packed[W] }

func spell[W words](w W) State {
	b := make([]byte, 0, 8*maxPlanes)
	for i := range len(w) {
		b = binary.LittleEndian.AppendUint64(b, w[i])
	}
	return State(b)
}

func unspell[W words](s State) (w W) {
	for i := range min(len(w), len(s)/8) {
		w[i] = binary.LittleEndian.Uint64([]byte(s[8*i : 8*i+8]))
	}
	return w
}

func (s spelled[W]) encode(blocks []Block) State { return spell(s.pack(blocks)) }
func (s spelled[W]) valid(state State) bool      { return len(state) == 8*len(*new(W)) }
func (s spelled[W]) isGoal(state State) bool     { return s.reached(unspell[W](state)) }
func (s spelled[W]) estimate(state State) int    { return s.remaining(unspell[W](state)) }

func (s spelled[W]) decode(state State) (blocks []Block) {
	var at [maxSizes + 1]uint64
	s.corners(new(unspell[W](state)), &at)
	for i, size := range s.sizes {
		for rest := at[i+1]; rest != 0; rest &= rest - 1 {
			cell := bits.TrailingZeros64(rest)
			blocks = append(blocks, size.shifted(cell/int(s.cols), cell%int(s.cols)))
		}
	}
	return blocks
}

func (s spelled[W]) move(from, to State) Move {
	var before, after [maxSizes + 1]uint64 // index 0 has the cells with no corner
	s.corners(new(unspell[W](from)), &before)
	s.corners(new(unspell[W](to)), &after)
	a, b, cols := bits.TrailingZeros64(after[0]&^before[0]), bits.TrailingZeros64(before[0]&^after[0]), int(s.cols)
	return Move{a / cols, a % cols, b / cols, b % cols}
}

func (s spelled[W]) AppendEdges(dst []search.Edge[State, int], from State) []search.Edge[State, int] {
	for _, e := range s.packed.AppendEdges(make([]search.Edge[W, int], 0, 16), unspell[W](from)) {
		dst = append(dst, search.Edge[State, int]{To: spell(e.To), Cost: 1})
	}
	return dst
}

func (s spelled[W]) find(ctx context.Context, opts *FindOptions) (search.Result[State, int], error) {
	q := search.Query[W, int]{Starts: []W{s.pack(s.tray.Blocks)}, Estimate: s.remaining, IsGoal: s.reached}
	if len(s.goal) == len(s.tray.Blocks) {
		q.Goals, q.IsGoal = []W{s.wanted}, nil
	}
	var g search.Graph[W, int] = s.packed
	half := fold(s.packed, q.Starts[0])
	if half != nil {
		g = half
	}
	found, err := find(ctx, g, q, opts, s.crowded)
	if half != nil {
		half.unfold(found.Path)
	}
	res := search.Result[State, int]{Costs: found.Costs, Cost: found.Cost, Stats: found.Stats}
	for _, w := range found.Path {
		res.Path = append(res.Path, spell(w))
	}
	return res, err
}
