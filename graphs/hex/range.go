package hex

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// A Range is the cells that a unit can reach, with the cheapest way to each. It gives what a
// [search.Searcher.Tree] would, several times as fast, and once warm it allocates nothing.
//
// It takes 4 bytes for each cell of the map, and about 40 for each in range. Any number of goroutines may read it,
// while none builds it. An edit of the map empties it.
type Range struct {
	m        *Map
	revision uint64 // of the map, when the range was built

	slots   []int32 // by number, the index in routes from 1, or 0
	routes  []route
	order   []int32 // the indexes of the routes that are final, cheapest first
	open    pq.Heap[int32]
	isBusy  bool // whether Build is running, and so perhaps one of its callbacks
	isBuilt bool // whether it has succeeded
}

// A route is the cheapest way to a cell so far.
type route struct {
	cost   float64 // or avoided
	number int32
	parent int32 // an index, or noParent
}

const noParent = -1

// avoided stands for the cost of an avoided cell, as no route improves on it.
const avoided = -1

type query = search.Query[Cell, float64]

// rangeFeatures are those that a Range supports.
const rangeFeatures = plain.Basic | plain.ManyStarts | plain.NoGoals | plain.StartCosts | plain.MaxCost | plain.Avoid | plain.Reprice

// NewRange returns an empty Range for m.
func (m *Map) NewRange() *Range { return &Range{m: m, slots: make([]int32, m.Len())} }

// Build finds the cells within q.MaxCost of q.Starts, by Dijkstra's algorithm, in O(n log n) for n of them. It takes
// StartCosts, Avoid, Reprice, MaxExpanded and MaxMemory too. Any other that could change the answer gives
// search.ErrBadQuery. After an error the range is empty.
func (r *Range) Build(ctx context.Context, q search.Query[Cell, float64]) error {
	if r.m == nil || r.isBusy {
		return fmt.Errorf("%w: a Range must come from a Map, and builds one query at a time", search.ErrBadQuery)
	}
	r.isBusy = true
	defer func() { r.isBusy = false }()
	r.clear()
	if err := r.start(ctx, &q); err != nil {
		return err
	}
	if err := r.spread(ctx, &q); err != nil {
		return err
	}
	if r.revision != r.m.revision { // by a callback
		return search.ErrChanged
	}
	r.isBuilt = true
	return nil
}

func (r *Range) clear() {
	for _, route := range r.routes {
		r.slots[route.number] = 0
	}
	r.routes = r.routes[:0]
	r.order = r.order[:0]
	r.open.Reset()
	r.isBuilt = false
	r.revision = r.m.revision
}

// checkQuery returns why a Range cannot take a query, or nil.
func (m *Map) checkQuery(ctx context.Context, q *query) error {
	switch features := plain.FeaturesOf(q); {
	case len(q.Goals) > 0, features.IsWellFormed() && !features.Only(rangeFeatures):
		return fmt.Errorf("%w: a Range takes only Starts, StartCosts, Avoid, Reprice, MaxCost, MaxExpanded and MaxMemory", search.ErrBadQuery)
	case !features.IsWellFormed(): // the generic engine says how
		_, err := search.New(m).Tree(ctx, *q)
		return cmp.Or(err, search.ErrBadQuery)
	}
	return nil
}

func (r *Range) start(ctx context.Context, q *query) error {
	if err := r.m.checkQuery(ctx, q); err != nil {
		return err
	}
	for i, c := range q.Starts {
		if err := r.m.Validate(c); err != nil {
			return fmt.Errorf("%w: start %v: %w", search.ErrBadNode, c, err)
		}
		number, _ := r.m.Number(c)
		if q.Avoid != nil && q.Avoid(r.m.Node(number)) {
			return fmt.Errorf("%w: start %v: the query avoids it", search.ErrBadNode, c)
		}
		paid := 0.0
		if len(q.StartCosts) > 0 {
			paid = math.Abs(q.StartCosts[i]) // which turns -0 into 0
		}
		if paid <= maxCostOf(q) && r.improves(number, paid) {
			r.reach(number, paid, noParent)
		}
	}
	return nil
}

func maxCostOf(q *query) float64 {
	if q.MaxCost == nil {
		return math.MaxFloat64
	}
	return min(*q.MaxCost, math.MaxFloat64)
}

func (r *Range) spread(ctx context.Context, q *query) error {
	const stride, bytesPerRoute = 256, 40
	m, maxCost := r.m, maxCostOf(q)
	meter := budget.New(ctx, q.MaxExpanded, q.MaxMemory)
	var scratch [len(directions)]int32
	for checkAt := 0; r.open.Len() > 0; {
		item := r.open.Pop()
		from := r.routes[item.Value]
		if item.Key != math.Float64bits(from.cost) {
			continue
		}
		if len(r.order) == checkAt {
			if err := meter.Check(checkAt, int64(len(r.routes))*bytesPerRoute); err != nil {
				return err
			}
			checkAt = meter.Next(checkAt, stride)
		}
		r.order = append(r.order, item.Value)
		if q.Reprice == nil && from.cost+m.census.least > maxCost {
			continue
		}
		for _, next := range m.neighborsOf(from.number, &scratch) {
			step := m.costs[next]
			if q.Reprice != nil && !isWall(step) {
				var err error
				if step, err = r.repriced(q, from, next); err != nil {
					return err
				}
			}
			cost := from.cost + step
			if cost > maxCost || !r.improves(next, cost) {
				continue
			}
			if q.Avoid != nil && r.slots[next] == 0 && q.Avoid(m.Node(next)) {
				r.add(route{cost: avoided, number: next})
			} else {
				r.reach(next, cost, item.Value)
			}
		}
	}
	return nil
}

// repriced returns what Reprice makes of a step, which is +Inf if it blocks it.
func (r *Range) repriced(q *query, before route, next int32) (float64, error) {
	from, to := r.m.Node(before.number), r.m.Node(next)
	cost, open := q.Reprice(from, to, r.m.costs[next])
	switch {
	case !open:
		return math.Inf(1), nil
	case num.IsBad(cost):
		return 0, fmt.Errorf("%w: the edge from %v to %v costs %v", search.ErrBadCost, from, to, cost)
	case !isWall(cost) && isWall(before.cost+cost) && maxCostOf(q) == math.MaxFloat64: // no cell costs enough for this
		return 0, fmt.Errorf("%w: on the edge from %v to %v", search.ErrOverflow, from, to)
	}
	return cost, nil
}

func (r *Range) improves(number int32, cost float64) bool {
	slot := r.slots[number]
	return slot == 0 || cost < r.routes[slot-1].cost
}

func (r *Range) add(first route) {
	r.routes = append(r.routes, first)
	r.slots[first.number] = int32(len(r.routes))
}

// reach records the best route yet to a cell, and opens it.
func (r *Range) reach(number int32, cost float64, parent int32) {
	if r.slots[number] == 0 {
		r.add(route{number: number})
	}
	index := r.slots[number] - 1
	r.routes[index].cost = cost
	r.routes[index].parent = parent
	r.open.Push(pq.Item[int32]{Key: math.Float64bits(cost), Value: index})
}

func (r *Range) isCurrent() bool { return r.isBuilt && r.revision == r.m.revision }

// All yields each cell in range with its cost, cheapest first.
func (r *Range) All() iter.Seq2[Cell, float64] {
	return func(yield func(Cell, float64) bool) {
		for i := 0; r.isCurrent() && i < len(r.order); i++ {
			if route := &r.routes[r.order[i]]; !yield(r.m.Node(route.number), route.cost) {
				return
			}
		}
	}
}

// Cost returns the cost of reaching c, which is +Inf if it is out of range.
func (r *Range) Cost(c Cell) float64 {
	index, ok := r.indexOf(c)
	if !ok {
		return math.Inf(1)
	}
	return r.routes[index].cost
}

// AppendPath appends a cheapest path from a start to c, or nothing if c is out of range. [Map.FindQuery] finds a
// straighter one.
func (r *Range) AppendPath(dst []Cell, c Cell) []Cell {
	index, ok := r.indexOf(c)
	if !ok {
		return dst
	}
	before := len(dst)
	for ; index != noParent; index = r.routes[index].parent {
		dst = append(dst, r.m.Node(r.routes[index].number))
	}
	slices.Reverse(dst[before:])
	return dst
}

func (r *Range) indexOf(c Cell) (int32, bool) {
	if !r.isCurrent() {
		return 0, false
	}
	number, onMap := r.m.Number(c)
	if !onMap || r.slots[number] == 0 {
		return 0, false
	}
	index := r.slots[number] - 1
	return index, r.routes[index].cost != avoided
}
