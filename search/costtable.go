package search

import (
	"context"
	"slices"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

// A Distance is the cost of a cheapest path, if there is one.
type Distance[C Cost] struct {
	Cost  C
	Found bool
}

// CostTable returns the distance from starts[i] to goals[j] as table[i][j]. It
// runs one UCS per start, on all cores, each until it has settled every goal.
// If the graph panics, so does CostTable, on the caller's goroutine.
func CostTable[N comparable, C Cost](ctx context.Context, g Graph[N, C], starts, goals []N) ([][]Distance[C], error) {
	table := make([][]Distance[C], len(starts))
	err := parallel.Try(len(starts), func(i int) (err error) {
		r := borrow[N, C]()
		table[i], err = r.distances(ctx, g, starts[i:i+1], goals)
		r.release()
		return err
	})
	if err != nil {
		return nil, err
	}
	return table, nil
}

// distances returns one row of a CostTable.
func (r *run[N, C]) distances(ctx context.Context, g Graph[N, C], start, goals []N) ([]Distance[C], error) {
	hasGoals := len(goals) > 0
	if err := r.prepare(ctx, g, &Query[N, C]{Starts: start, Goals: goals}, !hasGoals); err != nil {
		return nil, err
	}
	p := &r.problem
	ucs := startBestFirst(r.task(), byCost(p), p.starts, false)
	r.engine = ucs

	unsettled := p.countReachableGoals()
	if unsettled > 0 {
		err := sweep(ucs, func(settled[C]) (bool, error) {
			unsettled--
			return unsettled > 0, nil
		})
		if err != nil {
			return nil, err
		}
	}
	row := make([]Distance[C], len(goals))
	for j, slot := range p.goals {
		if ucs.reached(slot) {
			row[j] = Distance[C]{Cost: ucs.costOf(slot), Found: true}
		}
	}
	return row, nil
}

// countReachableGoals returns how many different goals the graph does not rule out
// from the first start.
func (p *problem[N, C]) countReachableGoals() int {
	separator := p.traits.separator
	slots := make([]int32, 0, len(p.goals))
	for j, slot := range p.goals {
		if separator == nil || !separator.Separated(p.startNodes[0], p.goalNodes[j]) {
			slots = append(slots, slot)
		}
	}
	slices.Sort(slots)
	return len(slices.Compact(slots))
}
