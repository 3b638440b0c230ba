package search

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/internal/budget"
	"github.com/pathfinder/pathfinder/internal/num"
)

// start readies r to answer q. This is where optional interfaces are found.
func (r *run[N, C]) start(g Graph[N, C], a algorithm, q *Query[N, C], before head[C]) error {
	r.progress = progress[N, C]{algorithm: a, query: *q, head: before, goal: none, current: none, end: none}
	if g == nil {
		return fmt.Errorf("%w: the graph is nil", ErrBadQuery)
	}
	if err := q.check(a != sweep); err != nil {
		return err
	}
	q = &r.query
	r.keepEnds()
	r.table.Reset()
	r.dive = dive[C]{frames: r.dive.frames[:0], routes: r.dive.routes[:0]}
	r.meter.MaxMemory = cmp.Or(q.MaxMemory, budget.DefaultMemory)
	r.watched = q.Observer != nil || q.Closest

	own := trusted(g)
	r.forward.reset(newView(g, q, &r.table), q, &r.stats)
	r.forward.guide = newGuide(own, q)
	if a.isBidirectional() {
		if err := r.startBackward(own); err != nil {
			return err
		}
	}
	r.chooseRules()
	if err := r.findEnds(own); err != nil {
		return err
	}
	if i := slices.IndexFunc(r.starts, r.isGoalSlot); i >= 0 {
		r.trivial, r.end = true, r.starts[i]
		return nil
	}
	r.separated = ruledOut(own, q)

	switch {
	case r.algorithm.usesStack():
		r.forward.records.Reserve(r.forward.space.size())
		r.startDive()
		r.random.Seed(q.Seed, 0x9e3779b97f4a7c15)
		return nil
	case r.algorithm.isBidirectional():
		if err := r.seed(r.backward, r.goals); err != nil {
			return err
		}
	}
	return r.seed(&r.forward, r.starts)
}

// keepEnds copies the starts and goals, which the caller may reuse before Resume.
func (r *run[N, C]) keepEnds() {
	q := &r.query
	clear(r.ends)
	r.ends = append(append(r.ends[:0], q.Starts...), q.Goals...)
	q.Starts, q.Goals = r.ends[:len(q.Starts)], r.ends[len(q.Starts):]
}

func (r *run[N, C]) startBackward(own Graph[N, C]) error {
	q := &r.query
	reversible, ok := own.(Reversible[N, C])
	switch {
	case !ok:
		return fmt.Errorf("%w: a bidirectional search needs a Reversible graph", ErrBadQuery)
	case q.IsGoal != nil:
		return fmt.Errorf("%w: a bidirectional search needs Goals, not IsGoal", ErrBadQuery)
	case q.MaxDepth != nil || q.MaxCost != nil || q.Closest:
		// These speak of whole paths from the start, which only one side knows.
		if r.algorithm == bidirectionalBFS {
			r.algorithm = breadthFirst
		} else {
			r.algorithm = uniformCost
		}
		return nil
	}
	v := newView(reversible.Reverse(), q, &r.table)
	v.backward = true
	if v.numbered == nil || r.forward.space.numbered == nil {
		v.numbered, r.forward.space.numbered = nil, nil
	}
	if r.backward == nil {
		r.backward = new(frontier[N, C])
	}
	r.backward.reset(v, q, &r.stats)
	r.backward.saturate = r.algorithm == bidirectionalBFS
	return nil
}

// chooseRules sets up the forward frontier for the algorithm.
func (r *run[N, C]) chooseRules() {
	f, q, a := &r.forward, &r.query, r.algorithm
	adds := a == aStar || a == idaStar // estimates to costs
	byCost := adds || a == uniformCost || a == sweep || a == bidirectionalUCS
	f.saturate = !byCost
	f.greedy = a == greedy
	f.informed = (adds || f.greedy) && f.guide.exists()
	if adds && q.Weight != 1 {
		f.guide.weight = q.Weight
	}
	if adds && f.costLimited && q.Weight <= 1 && !q.Closest {
		// The slack keeps rounding in an estimate from hiding a path at the limit.
		f.maxTotal, _ = num.Add(f.maxCost, C(float64(f.maxCost)*math.Sqrt(num.Epsilon[C]())))
	}
	if !a.usesStack() {
		f.labelled = q.MaxDepth != nil || f.costLimited && !byCost
		f.labels.byCost = byCost || f.costLimited
		f.labels.byDepth = a == breadthFirst || q.MaxDepth != nil
	} else if q.TableSize != 0 {
		f.space.numbered = nil // only hashed slots can be forgotten
	}
}

var (
	errAvoided = errors.New("the query avoids it")
	errAbsent  = errors.New("not in the graph")
)

// findEnds validates the starts and goals, and finds their slots.
func (r *run[N, C]) findEnds(own Graph[N, C]) error {
	q := &r.query
	r.starts, r.goals = r.starts[:0], r.goals[:0]
	for i := range r.ends {
		slot, err := r.findEnd(own, &r.ends[i])
		switch isStart := i < len(q.Starts); {
		case err == nil && isStart:
			r.starts = append(r.starts, slot)
		case err == nil:
			r.goals = append(r.goals, slot)
		case isStart:
			return fmt.Errorf("%w: start %v: %w", ErrBadNode, r.ends[i], err)
		default:
			if r.badGoal = fmt.Errorf("%w: goal %v: %w", ErrBadNode, r.ends[i], err); !q.Closest {
				return r.badGoal
			}
		}
	}
	r.firstStart = r.starts[0]
	r.sorted = append(r.sorted[:0], r.goals...)
	slices.Sort(r.sorted)
	if r.testsGoals = len(r.goals) != 1 || q.IsGoal != nil || r.forward.labelled; !r.testsGoals {
		r.goal = r.goals[0]
	}
	return nil
}

// findEnd returns the slot of *n, which it respells as the graph does.
func (r *run[N, C]) findEnd(own Graph[N, C], n *N) (slot int32, err error) {
	if validator, ok := own.(Validator[N, C]); ok {
		if err := validator.Validate(*n); err != nil {
			return none, err
		}
	}
	if numbered, ok := own.(Numbered[N, C]); ok {
		if slot, ok = numbered.Number(*n); !ok {
			return none, errAbsent
		}
		*n = numbered.Node(slot)
	}
	if r.query.Avoid != nil && r.query.Avoid(*n) {
		return none, errAvoided
	}
	if r.forward.space.numbered == nil {
		slot = r.table.Add(n)
	}
	return slot, nil
}

// ruledOut reports whether the graph knows that q has no answer. Reprice could
// open an impassable edge, and Closest wants the search anyway.
func ruledOut[N comparable, C Cost](own Graph[N, C], q *Query[N, C]) bool {
	s, ok := own.(Separator[N, C])
	if !ok || len(q.Goals) == 0 || q.IsGoal != nil || q.Reprice != nil || q.Closest {
		return false
	}
	for _, start := range q.Starts {
		for _, goal := range q.Goals {
			if !s.Separated(start, goal) {
				return false
			}
		}
	}
	return true
}

// seed queues the slots from which f spreads.
func (r *run[N, C]) seed(f *frontier[N, C], slots []int32) (err error) {
	f.records.Reserve(f.space.size())
	for _, id := range slots {
		if f.labelled {
			id = f.addLabel(label[C]{slot: id, cost: r.head.cost})
		}
		switch {
		case id == none || f.records.At(id).state != unseen: // listed twice
		case r.algorithm != breadthFirst && r.algorithm != bidirectionalBFS:
			err = f.offer(id, none, r.head.cost)
		default:
			if err = f.enqueueOne(id, none, 0); r.watched {
				err = r.watch(f, id)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}
