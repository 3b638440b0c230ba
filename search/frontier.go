package search

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/paged"
	"github.com/pathfinder/pathfinder/internal/pq"
)

// A frontier is a search spreading in one direction: what it has reached, and
// what it will expand next. Its ids are slots, unless it is labelled.
type frontier[N comparable, C Cost] struct {
	rules[C]
	space     space[N, C]
	guide     guide[N, C]
	stats     *Stats
	records   records[C]
	estimates paged.Array[C] // by slot
	labels    labels[C]
	depths    paged.Array[int32] // kept only when someone asks for visits

	agenda  pq.Calendar         // the best-first queue
	tickets paged.Array[uint32] // under FIFO, the tie of each id's latest entry
	queue   []int32             // the breadth-first queue, from head on
}

// rules is the part of a frontier that starts afresh with each query.
type rules[C Cost] struct {
	informed bool // whether to ask for estimates
	greedy   bool // whether the priority is the estimate alone
	fifo     bool
	labelled bool // see labels
	saturate bool // whether to follow a route whose cost overflows

	maxDepth    int
	maxCost     C // the largest C if costLimited is false
	maxTotal    C // the same for cost plus estimate
	costLimited bool

	dropped  drop
	reopened bool // whether a recorded cost may be above that of the recorded route
	ticket   uint32
	head     int
}

// A drop is a set of reasons for not following a route.
type drop uint8

const (
	byOverflow drop = 1 << iota
	byCost
	byDepth
)

// reset readies f to search with no estimates, within the limits of q.
func (f *frontier[N, C]) reset(v view[N, C], q *Query[N, C], stats *Stats) {
	if len(f.queue) > 0 && !f.labelled { // the last search was BFS, which wrote only what it queued
		f.records.Undo(f.queue)
	}
	largest := num.Max[C]()
	f.rules = rules[C]{fifo: q.FIFO, maxDepth: math.MaxInt, maxCost: largest, maxTotal: largest}
	if q.MaxDepth != nil {
		f.maxDepth = *q.MaxDepth
	}
	if q.MaxCost != nil && !num.IsInf(*q.MaxCost) {
		f.maxCost, f.costLimited = *q.MaxCost+0, true // adding 0 turns -0 into 0
	}
	f.space.view, f.stats = v, stats
	f.records.reset(largest)
	f.estimates.Reset()
	f.labels.reset()
	f.depths.Reset()
	f.agenda.Reset()
	f.tickets.Reset()
	f.queue = f.queue[:0]
}

// release drops every reference to the caller's graph and nodes.
func (f *frontier[N, C]) release() {
	f.space.release()
	f.guide = guide[N, C]{}
}

func (f *frontier[N, C]) bytes() int64 {
	return f.records.Bytes() + f.estimates.Bytes() + f.labels.bytes() + f.depths.Bytes() + f.tickets.Bytes() +
		f.agenda.Bytes() + 4*int64(len(f.queue))
}

func (f *frontier[N, C]) slot(id int32) int32 {
	if f.labelled {
		return f.labels.all[id].slot
	}
	return id
}

func (f *frontier[N, C]) node(id int32) N { return f.space.node(f.slot(id)) }

// expand counts an expansion of id, and returns its edges with room made for
// the records of their ends.
func (f *frontier[N, C]) expand(id int32) ([]Edge[int32, C], error) {
	f.stats.Expanded++
	if s := &f.space; s.numbered != nil && !s.changed && !f.labelled { // the usual case, a call shorter
		edges := s.numbered.NumberedEdges(s.slotted, id)
		fit(&s.slotted, len(edges))
		f.stats.Generated += len(edges)
		return edges, nil
	}
	edges, err := f.space.edges(f.slot(id))
	f.stats.Generated += len(edges)
	if f.labelled && err == nil {
		return f.labelEdges(id, edges)
	}
	if f.space.numbered == nil {
		f.records.Reserve(f.space.table.Len())
	}
	return edges, err
}

// ordinary reports whether every cost with at most the given num.Key is valid, and so far from all
// limits that the engines may add it to base unchecked.
func (f *frontier[N, C]) ordinary(base C, dearest uint64) bool {
	return dearest < num.Key((f.maxCost-base)/2)
}

// carefully takes the edges that are not all ordinary, and hands on those that may be followed.
func (f *frontier[N, C]) carefully(from int32, edges []Edge[int32, C], take func(to, from int32, cost C) error) error {
	base := f.records.At(from).cost
	for _, e := range edges {
		cost, follow, err := f.step(from, base, e)
		if follow {
			err = take(e.To, from, cost)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// step returns the cost of following e from a slot reached at base, and whether
// the search may follow it.
func (f *frontier[N, C]) step(from int32, base C, e Edge[int32, C]) (total C, follow bool, err error) {
	if num.IsBad(e.Cost) {
		return 0, false, f.space.badEdge(from, e)
	}
	if num.IsInf(e.Cost) {
		return 0, false, nil
	}
	total, fits := num.Add(base, e.Cost)
	switch {
	case f.costLimited && (!fits || total > f.maxCost):
		f.drop(byCost)
	case !fits && !f.saturate:
		f.drop(byOverflow)
	default:
		return total, true, nil
	}
	return 0, false, nil
}

func (f *frontier[N, C]) drop(why drop) { f.dropped |= why }

// tooDeep reports whether the depth limit forbids expanding id, and notes it.
func (f *frontier[N, C]) tooDeep(id int32) bool {
	if f.labelled && int(f.labels.all[id].depth) >= f.maxDepth {
		f.drop(byDepth)
		return true
	}
	return false
}

// visit describes id, whose depth must have been kept.
func (f *frontier[N, C]) visit(id int32) Visit[N, C] {
	r := f.records.At(id)
	v := Visit[N, C]{Node: f.node(id), Cost: r.cost, Depth: int(*f.depths.At(id))}
	if v.Parent = v.Node; r.parent != none {
		v.Parent = f.node(r.parent)
	}
	return v
}

func (f *frontier[N, C]) keepDepth(id int32) {
	depth := int32(0)
	if parent := f.records.At(id).parent; parent != none {
		depth = *f.depths.At(parent) + 1
	}
	f.depths.Set(id, depth)
}

// appendRoute appends id and its ancestors, the start last.
func (f *frontier[N, C]) appendRoute(ids []int32, id int32) []int32 {
	for ; id != none; id = f.records.At(id).parent {
		ids = append(ids, id)
	}
	return ids
}
