package peers

import (
	"image"
	"math"
	"testing"

	"gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/iterator"
	"gonum.org/v1/gonum/graph/path/dynamic"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func BenchmarkReplan(b *testing.B) {
	for _, name := range []string{"dao/lak303d", "dao/den520d"} {
		b.Run(name, func(b *testing.B) {
			walks := workload.AtWalls(workload.Walks(b, name, 4))
			ours := workload.Replanner(b, walks)
			inMaps := func(*grid.Grid) dynamic.WorldModel { return simple.NewWeightedDirectedGraph(0, math.Inf(1)) }
			inArrays := func(g *grid.Grid) dynamic.WorldModel { return newArrayModel(g) }
			workload.Compare(b, len(walks), ours, gonumReplanner(b, "gonum", walks, inMaps), gonumReplanner(b, "gonum-arrays", walks, inArrays))
		})
	}
}

// gonumReplanner walks with gonum's D* Lite, which keeps its own copy of the map in a model.
func gonumReplanner(b *testing.B, name string, walks []workload.Walk, newModel func(*grid.Grid) dynamic.WorldModel) workload.Contender {
	return workload.Walker(b, name, walks, func(known *grid.Grid, goal image.Point) workload.Guide {
		world := &gridWorld{grid: known}
		model := newModel(known)
		var planner *dynamic.DStarLite
		return func(stop workload.Stop) float64 {
			if planner == nil {
				planner = dynamic.NewDStarLite(world.at(stop.At), world.at(goal), world, world.estimate, model)
			} else {
				planner.MoveTo(world.at(stop.At))
				planner.UpdateWorld(world.lostEdges(model, stop.Walls))
			}
			_, cost := planner.Path()
			return cost
		}
	})
}

// gridWorld shows a grid to gonum. It has only the methods that D* Lite calls.
type gridWorld struct {
	graph.Weighted
	grid  *grid.Grid
	from  int64 // the node whose edges were listed last
	edges []search.Edge[int32, float64]
	nodes []graph.Node
}

func (w *gridWorld) at(p image.Point) graph.Node {
	number, _ := w.grid.Number(p)
	return node(number)
}

func (w *gridWorld) estimate(from, to graph.Node) float64 {
	return w.grid.Estimate(w.grid.Node(int32(from.ID())), w.grid.Node(int32(to.ID())))
}

func (w *gridWorld) Nodes() graph.Nodes {
	return iterator.NewImplicitNodes(0, w.grid.Len(), func(id int) graph.Node { return node(id) })
}

func (w *gridWorld) list(id int64) {
	w.from = id
	w.edges = w.grid.NumberedEdges(w.edges[:0], int32(id))
}

func (w *gridWorld) From(id int64) graph.Nodes {
	w.nodes = w.nodes[:0]
	if w.grid.Node(int32(id)).In(w.grid.Bounds()) {
		w.list(id)
		for _, e := range w.edges {
			w.nodes = append(w.nodes, node(e.To))
		}
	}
	return iterator.NewOrderedNodes(w.nodes)
}

func (w *gridWorld) Weight(from, to int64) (float64, bool) {
	if from != w.from {
		w.list(from)
	}
	for _, e := range w.edges {
		if int64(e.To) == to {
			return e.Cost, true
		}
	}
	return math.Inf(1), true
}

// lostEdges returns the edges of the model that some new walls have closed.
func (w *gridWorld) lostEdges(model dynamic.WorldModel, walls []image.Point) []graph.Edge {
	var lost []graph.Edge
	seen := map[image.Point]bool{}
	for _, wall := range walls {
		for _, p := range workload.Around(nil, wall, 1) {
			if seen[p] || !p.In(w.grid.Bounds()) {
				continue
			}
			seen[p] = true
			from := w.at(p)
			w.list(from.ID())
			for next := model.From(from.ID()); next.Next(); {
				before, _ := model.Weight(from.ID(), next.Node().ID())
				if now, _ := w.Weight(from.ID(), next.Node().ID()); now != before {
					lost = append(lost, simple.Edge{F: from, T: next.Node()})
				}
			}
		}
	}
	return lost
}

// arrayModel is gonum's best case: a model of a grid in flat arrays, where its own uses maps.
// It has only the methods that D* Lite calls.
type arrayModel struct {
	dynamic.WorldModel
	nodes     []graph.Node
	offsets   [8]int64     // from a node's id to those of its neighbours
	direction []uint8      // the inverse of offsets, which are shifted to begin at 0
	weights   [][8]float64 // by id and direction; 0 for no edge
	iterator  lean
}

func newArrayModel(g *grid.Grid) *arrayModel {
	corner, _ := g.Number(image.Pt(0, 0))
	below, _ := g.Number(image.Pt(0, 1))
	row := int64(below - corner)
	m := &arrayModel{
		nodes:     make([]graph.Node, g.Len()),
		offsets:   [8]int64{-row - 1, -row, -row + 1, -1, 1, row - 1, row, row + 1},
		direction: make([]uint8, 2*row+3),
		weights:   make([][8]float64, g.Len()),
	}
	for d, offset := range m.offsets {
		m.direction[offset-m.offsets[0]] = uint8(d)
	}
	var arcs []arc
	m.iterator.list = func(id int64) []arc {
		arcs = arcs[:0]
		for d, weight := range &m.weights[id] {
			if weight > 0 && !math.IsInf(weight, 1) {
				arcs = append(arcs, arc{to: m.nodes[id+m.offsets[d]]})
			}
		}
		return arcs
	}
	return m
}

func (m *arrayModel) weight(from, to int64) *float64 {
	return &m.weights[from][m.direction[to-from-m.offsets[0]]]
}

func (m *arrayModel) AddNode(n graph.Node)      { m.nodes[n.ID()] = n }
func (m *arrayModel) Node(id int64) graph.Node  { return m.nodes[id] }
func (m *arrayModel) Nodes() graph.Nodes        { return iterator.NewOrderedNodes(m.nodes) }
func (m *arrayModel) From(id int64) graph.Nodes { return m.iterator.From(id) }
func (m *arrayModel) To(id int64) graph.Nodes   { return m.iterator.From(id) } // moves are symmetric

func (m *arrayModel) SetWeightedEdge(e graph.WeightedEdge) {
	*m.weight(e.From().ID(), e.To().ID()) = e.Weight()
}

func (m *arrayModel) Weight(from, to int64) (float64, bool) {
	if from == to {
		return 0, true
	}
	return *m.weight(from, to), true
}
