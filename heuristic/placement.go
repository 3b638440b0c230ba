package heuristic

import (
	"context"
	"math"
	"reflect"
	"slices"

	"github.com/pathfinder/pathfinder/internal/csr"
	"github.com/pathfinder/pathfinder/internal/parallel"
	"github.com/pathfinder/pathfinder/search"
)

// A placer chooses landmarks one at a time, and fills in their costs.
type placer struct {
	ctx               context.Context
	forward, backward *csr.Graph
	table             landmarkTable
	isLandmark        []bool // by node

	component []int32   // the strongly connected component of each node
	members   [][]int32 // the nodes of each component
	served    []int     // how many landmarks each component has
}

// placeLandmarks shares count landmarks among the strongly connected components by size,
// and puts each where the earlier ones serve its component worst.
func placeLandmarks(ctx context.Context, g *csr.Graph, count int) (landmarkTable, error) {
	backward, err := g.Transpose(ctx)
	if err != nil {
		return landmarkTable{}, err
	}
	p := placer{ctx: ctx, forward: g, backward: backward, isLandmark: make([]bool, g.Len())}
	if err := p.findComponents(); err != nil {
		return landmarkTable{}, err
	}
	p.table = landmarkTable{landmarks: count, entries: make([]landmarkEntry, g.Len()*count)}
	for k := range count {
		component := p.neediestComponent()
		landmark, err := p.choose(p.root(component, k))
		if err != nil {
			return landmarkTable{}, err
		}
		p.served[component]++
		p.isLandmark[landmark] = true
		if err := p.measure(landmark, k); err != nil {
			return landmarkTable{}, err
		}
	}
	return p.table, nil
}

func (p *placer) findComponents() error {
	component, count, err := p.forward.Components(p.ctx)
	if err != nil {
		return err
	}
	p.component = component
	p.members = make([][]int32, count)
	p.served = make([]int, count)
	for node, c := range component {
		if err := p.ctx.Err(); err != nil {
			return err
		}
		p.members[c] = append(p.members[c], int32(node))
	}
	return nil
}

// neediestComponent returns the component that would have the most nodes for each
// landmark, were it given one more.
func (p *placer) neediestComponent() int {
	neediest, greatestNeed := 0, 0
	for c, members := range p.members {
		if need := len(members) / (p.served[c] + 1); need > greatestNeed {
			neediest, greatestNeed = c, need
		}
	}
	return neediest
}

// root returns the node from which to look for landmark k. Stepping by the golden ratio
// spreads the roots evenly through a component.
func (p *placer) root(component, k int) int32 {
	const goldenRatio = 0x9e3779b9 // its fractional part, in 32 bits
	members := p.members[component]
	fraction := uint32(2*k+1) * goldenRatio
	return members[uint64(fraction)*uint64(len(members))>>32]
}

// A subtree is a node and those below it in a tree of cheapest paths.
type subtree struct {
	shortfall   int64 // how far the bounds from the root fall short of the costs, in all
	worstBranch int64 // the greatest shortfall of a child's subtree
	leaf        int32 // reached by always taking the worst branch
	hasLandmark bool
}

// choose picks a landmark by the method called avoid (Goldberg and Werneck, 2005). In the
// tree of cheapest paths from root through its component, it takes the subtree without a
// landmark that has the greatest shortfall, and returns a leaf of that.
func (p *placer) choose(root int32) (int32, error) {
	visits := make([]search.Visit[int32, int32], 0, len(p.members[p.component[root]]))
	outside := func(node int32) bool { return p.component[node] != p.component[root] }
	err := p.sweep(p.forward, root, outside, func(v search.Visit[int32, int32]) { visits = append(visits, v) })
	if err != nil {
		return 0, err
	}
	trees := make([]subtree, p.forward.Len())
	worst := subtree{leaf: root}
	for _, v := range slices.Backward(visits) { // children before their parents
		if err := p.ctx.Err(); err != nil {
			return 0, err
		}
		here, parent := trees[v.Node], &trees[v.Parent]
		if here.hasLandmark || p.isLandmark[v.Node] {
			parent.hasLandmark = true
			continue
		}
		if here.worstBranch == 0 {
			here.leaf = v.Node
		}
		here.shortfall += 1 + int64(v.Cost) - int64(p.table.bound(root, v.Node))
		parent.shortfall += here.shortfall
		if here.shortfall > parent.worstBranch {
			parent.worstBranch = here.shortfall
			parent.leaf = here.leaf
		}
		if here.shortfall > worst.shortfall {
			worst = here
		}
	}
	return worst.leaf, nil
}

// measure fills column k of the table with the costs from and to a landmark.
func (p *placer) measure(landmark int32, k int) error {
	return parallel.Try(2, func(direction int) error {
		if direction == 0 {
			return p.sweep(p.forward, landmark, nil, func(v search.Visit[int32, int32]) {
				p.table.row(v.Node)[k].fromLandmark = math.MaxInt32 - v.Cost
			})
		}
		return p.sweep(p.backward, landmark, nil, func(v search.Visit[int32, int32]) {
			p.table.row(v.Node)[k].toLandmark = math.MaxInt32 - v.Cost
		})
	})
}

// sweep visits the nodes that start reaches at a cost that fits an int32, cheapest first.
func (p *placer) sweep(g *csr.Graph, start int32, avoid func(int32) bool, visit func(search.Visit[int32, int32])) error {
	q := search.Query[int32, int32]{
		Starts:    []int32{start},
		Avoid:     avoid,
		MaxCost:   new(int32(math.MaxInt32)),
		MaxMemory: math.MaxInt64, // LandmarksWithin has counted these searches already
	}
	rows := rowGraph{Holder: csr.Hold(*g, reflect.TypeFor[rowGraph]()), rows: g}
	for v, err := range search.New(rows).Within(p.ctx, q) {
		if err != nil {
			return err
		}
		visit(v)
	}
	return nil
}

// A rowGraph is a [search.Numbered] graph whose nodes are their own numbers.
type rowGraph struct {
	csr.Holder
	rows *csr.Graph
}

type rowEdge = search.Edge[int32, int32]

func (g rowGraph) Self() search.Graph[int32, int32] { return g }
func (g rowGraph) Len() int                         { return g.rows.Len() }
func (g rowGraph) Number(n int32) (int32, bool)     { return n, true }
func (g rowGraph) Node(number int32) int32          { return number }
func (g rowGraph) NumberedEdges(scratch []rowEdge, from int32) []rowEdge {
	return g.AppendEdges(scratch, from)
}

func (g rowGraph) AppendEdges(dst []rowEdge, from int32) []rowEdge {
	for _, e := range g.rows.Out(from) {
		dst = append(dst, rowEdge{To: e.To, Cost: int32(e.Cost)})
	}
	return dst
}
