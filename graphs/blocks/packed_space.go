package blocks

import (
	"context"
	"encoding/binary"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/search"
)

const wordBytes = 8

// packedSpace is the space of a small tray. A state is the bytes of a node of a packedGraph.
type packedSpace[W words] struct {
	rules
	graph *packedGraph[W]
}

// newPackedSpace returns a packedSpace of as few words as will do.
func newPackedSpace(r rules) space {
	planes := planesFor(&r)
	lastWord := planes[len(planes)-1].word
	switch lastWord {
	case 0:
		return &packedSpace[[1]uint64]{r, newPackedGraph[[1]uint64](&r, planes)}
	case 1:
		return &packedSpace[[2]uint64]{r, newPackedGraph[[2]uint64](&r, planes)}
	case 2:
		return &packedSpace[[3]uint64]{r, newPackedGraph[[3]uint64](&r, planes)}
	default:
		return &packedSpace[[4]uint64]{r, newPackedGraph[[4]uint64](&r, planes)}
	}
}

func stateOfWords[W words](w W) State {
	text := make([]byte, 0, wordBytes*maxPlanes)
	for i := range len(w) {
		text = binary.LittleEndian.AppendUint64(text, w[i])
	}
	return State(text)
}

func wordsOf[W words](s State) W {
	var w W
	for i := range min(len(w), len(s)/wordBytes) {
		w[i] = binary.LittleEndian.Uint64([]byte(s[wordBytes*i:][:wordBytes]))
	}
	return w
}

func (s *packedSpace[W]) cornersOf(state State) corners {
	var c corners
	w := wordsOf[W](state)
	s.graph.findCorners(&w, &c)
	return c
}

func (s *packedSpace[W]) encode(blocks []Block) State {
	return stateOfWords(s.graph.pack(&s.rules, blocks))
}

func (s *packedSpace[W]) decode(state State) []Block {
	var blocks []Block
	c := s.cornersOf(state)
	for i, size := range s.sizes {
		for rest := c.ofShape(i); rest != 0; rest &= rest - 1 {
			blocks = append(blocks, s.tray.place(size, firstCell(rest)))
		}
	}
	return blocks
}

func (s *packedSpace[W]) canDecode(state State) bool {
	var w W
	return len(state) == wordBytes*len(w)
}

func (s *packedSpace[W]) move(from, to State) Move {
	noCornerBefore := s.cornersOf(from)[0]
	noCornerAfter := s.cornersOf(to)[0]
	before := s.tray.place(oneCell, firstCell(noCornerAfter&^noCornerBefore))
	after := s.tray.place(oneCell, firstCell(noCornerBefore&^noCornerAfter))
	return Move{Row: before.Row, Col: before.Col, NewRow: after.Row, NewCol: after.Col}
}

// appendEdges needs no meter, as a state of a small tray has few moves.
func (s *packedSpace[W]) appendEdges(dst []search.Edge[State, int], from State, _ budget.Meter) ([]search.Edge[State, int], error) {
	buffer := make([]search.Edge[W, int], 0, 16)
	for _, e := range s.graph.AppendEdges(buffer, wordsOf[W](from)) {
		dst = append(dst, search.Edge[State, int]{To: stateOfWords(e.To), Cost: 1})
	}
	return dst, nil
}

func (s *packedSpace[W]) isGoal(state State) bool  { return s.graph.isGoal(wordsOf[W](state)) }
func (s *packedSpace[W]) estimate(state State) int { return s.graph.estimate(wordsOf[W](state)) }

// searchWords implements [wordSearcher].
func (s *packedSpace[W]) searchWords(ctx context.Context, q *search.Query[State, int], a aim) (search.Result[State, int], error) {
	start := wordsOf[W](q.Starts[0])
	packed := search.Query[W, int]{
		Starts:      []W{start},
		Estimate:    s.graph.estimate,
		MaxExpanded: q.MaxExpanded,
		MaxDepth:    q.MaxDepth,
		MaxCost:     q.MaxCost,
		MaxMemory:   q.MaxMemory,
	}
	if s.goalNamesEveryBlock() {
		packed.Goals = []W{s.graph.goal}
	} else {
		packed.IsGoal = s.graph.isGoal
	}

	var found search.Result[W, int]
	var err error
	if folded, isSymmetric := fold(s.graph, start); isSymmetric {
		found, err = s.searchGraph(ctx, folded, packed, a)
		folded.unfold(found.Path)
	} else {
		found, err = s.searchGraph(ctx, s.graph, packed, a)
	}
	res := search.Result[State, int]{Costs: found.Costs, Cost: found.Cost, Stats: found.Stats}
	for _, w := range found.Path {
		res.Path = append(res.Path, stateOfWords(w))
	}
	return res, err
}

func (s *packedSpace[W]) searchGraph(ctx context.Context, g search.Graph[W, int], q search.Query[W, int], a aim) (search.Result[W, int], error) {
	if a == fewestMoves && s.isCrowded() {
		return searchBreadthFirst(ctx, g, q)
	}
	return searchGuided(ctx, g, q, a)
}

// isCrowded reports whether at most a fifth of the tray is free. Estimates are then
// such poor guides that breadth-first search beats A*.
func (s *packedSpace[W]) isCrowded() bool {
	free := s.tray.cells()
	for _, b := range s.tray.Blocks {
		free -= b.Height * b.Width
	}
	return free <= s.tray.cells()/5
}
