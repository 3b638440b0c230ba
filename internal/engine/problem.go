package engine

import (
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A problem is a query with its ends in slots. Only set-up writes to it. Where the query has
// no MaxDepth or MaxCost, those are as large as can be.
type problem struct {
	Query
	front Front

	starts []Edge  // the slot of each start, and the cost already paid there
	goals  []int32 // the slots of the goals that the graph accepts
	listed []bool  // by slot, whether it is among several goals

	onlyGoal int32 // the slot of the goal if no other node can be one, or none
	sweeps   bool  // whether the search stops at every node, as it has no goal
	badGoal  error // a rejection that Closest has put off
}

// reset returns an error if the query cannot be answered as it stands.
func (p *problem) reset(costs *num.Arithmetic, sweeps bool) error {
	p.sweeps = sweeps
	p.badGoal = nil
	if fault := p.fault(costs); fault != "" {
		return fmt.Errorf("%w: %s", ErrBadQuery, fault)
	}
	if !p.LimitsDepth {
		p.MaxDepth = math.MaxInt
	}
	if !p.LimitsCost || costs.IsInf(p.MaxCost) {
		p.LimitsCost = false
		p.MaxCost = costs.Max
	}
	return nil
}

func (p *problem) fault(costs *num.Arithmetic) string {
	hasGoal := p.Goals > 0 || p.HasIsGoal
	switch {
	case p.Fault != "":
		return p.Fault
	case p.Starts == 0:
		return "no Starts"
	case !p.sweeps && !hasGoal:
		return "neither Goals nor IsGoal"
	case p.sweeps && hasGoal:
		return "a search of everything in reach takes neither Goals nor IsGoal"
	case num.IsBad(p.Weight) || num.IsInf(p.Weight):
		return "Weight is negative or not finite"
	case p.MaxExpanded < 0, p.MaxMemory < 0, p.MaxDepth < 0:
		return "a negative limit"
	case len(p.StartCosts) > 0 && len(p.StartCosts) != p.Starts:
		return "StartCosts and Starts differ in length"
	case costs.IsBad(p.MaxCost):
		return "MaxCost is negative or NaN"
	}
	return ""
}

// revision returns that of the graph, or 0 if it cannot be edited.
func (p *problem) revision() uint64 {
	if p.Editable == nil {
		return 0
	}
	return p.Editable.Revision()
}

// needsSteps reports whether the engine must remember how it came to each node.
func (p *problem) needsSteps() bool { return p.HasObserver || p.Closest || p.RecordEdges }

// findEnds validates the starts and goals, and finds their slots.
func (t *task) findEnds() error {
	p := t.problem
	for _, slot := range p.goals {
		if p.isListed(slot) {
			p.listed[slot] = false
		}
	}
	p.goals = p.goals[:0]
	p.starts = p.starts[:0]
	for end := range p.Starts + p.Goals {
		if err := t.monitor.PollInLoop(end); err != nil {
			return err
		}
		slot, err := p.front.End(end)
		switch isStart := end < p.Starts; {
		case err != nil && (isStart || !p.Closest):
			return err
		case err != nil:
			p.badGoal = err
		case isStart:
			p.starts = append(p.starts, Edge{To: slot})
		default:
			p.goals = append(p.goals, slot)
		}
	}
	p.listGoals(t.space.size())
	return p.chargeStarts(&t.Arithmetic)
}

// ignoreNumbers moves the problem to hashed slots.
func (t *task) ignoreNumbers() error {
	if !t.space.layout.IsNumbered {
		return nil
	}
	t.space.use(t.problem.front.IgnoreNumbers(Forward), nil)
	return t.findEnds()
}

// listGoals prepares isGoal for a space of so many slots.
func (p *problem) listGoals(slots int) {
	if len(p.goals) == 1 && !p.HasIsGoal {
		p.onlyGoal = p.goals[0]
		return
	}
	p.onlyGoal = none
	for _, slot := range p.goals {
		p.listed = sparse.Lengthen(p.listed, slots)
		p.listed[slot] = true
	}
}

func (p *problem) isListed(slot int32) bool { return int(slot) < len(p.listed) && p.listed[slot] }

// chargeStarts gives each start its cost. One that is listed twice gets the lesser.
func (p *problem) chargeStarts(costs *num.Arithmetic) error {
	if len(p.StartCosts) == 0 {
		return nil
	}
	least := make(map[int32]Cost, len(p.starts))
	for i, cost := range p.StartCosts {
		slot := p.starts[i].To
		if costs.IsBad(cost) {
			return fmt.Errorf("%w: the start %s costs %s", ErrBadCost, p.front.Name(slot), p.front.Amount(cost))
		}
		if other, again := least[slot]; !again || cost < other {
			least[slot] = cost
		}
	}
	for i, start := range p.starts {
		p.starts[i].Cost = least[start.To]
	}
	return nil
}

// startCost returns the cost already paid at the start with the given slot.
func (p *problem) startCost(slot int32) Cost {
	for i := range p.StartCosts {
		if p.starts[i].To == slot {
			return p.starts[i].Cost
		}
	}
	return 0
}

// isGoal reports whether the search should stop at a slot.
func (p *problem) isGoal(slot int32) bool {
	return slot == p.onlyGoal || p.onlyGoal == none && p.isAmongGoals(slot)
}

func (p *problem) isAmongGoals(slot int32) bool {
	return p.sweeps || p.isListed(slot) || p.HasIsGoal && p.front.IsGoal(slot)
}

// startAtGoal returns a start that is a goal, or none. If the path must be a
// cheapest one, only the starts of least cost count.
func (p *problem) startAtGoal(cheapest bool) int32 {
	affordable := p.MaxCost
	for _, start := range p.starts {
		if cheapest {
			affordable = min(affordable, start.Cost)
		}
	}
	for _, start := range p.starts {
		if start.Cost <= affordable && p.isGoal(start.To) {
			return start.To
		}
	}
	return none
}

// isRuledOut reports whether the graph knows that there is no path. Reprice could
// open an impassable edge, and Closest wants the search anyway.
func (p *problem) isRuledOut() bool {
	if !p.IsSeparator || p.HasIsGoal || p.HasReprice || p.Closest {
		return false
	}
	// Asking about every pair must not cost more than the search would.
	const fewEnds = 16
	if p.Starts > fewEnds && p.Goals > fewEnds {
		return false
	}
	for start := range p.Starts {
		for goal := range p.Goals {
			if !p.front.Separated(start, p.Starts+goal) {
				return false
			}
		}
	}
	return true
}

// estimate returns the heuristic's cost from a slot to a goal, times a weight. It is not
// negative, and is +Inf only if the heuristic says so.
func (t *task) estimate(slot int32, weight float64) (Cost, error) {
	h := t.problem.Estimate(slot)
	if h <= t.Max && weight == 1 {
		return h, nil
	}
	return t.weigh(slot, h, weight)
}

// weigh is estimate, given what the heuristic has returned.
func (t *task) weigh(slot int32, h Cost, weight float64) (Cost, error) {
	switch {
	case t.IsInf(h):
		return h, nil
	case h <= t.Max:
		return t.FromFloat(weight * t.Float(h)), nil
	case t.IsNaN(h):
		return 0, fmt.Errorf("%w: the estimate for %s is NaN", ErrBadCost, t.problem.front.Name(slot))
	}
	return 0, nil
}
