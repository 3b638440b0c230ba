package search

import (
	"errors"
	"fmt"
	"math"

	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sparse"
)

// A problem is a query in the engines' terms: starts, goals, estimates and limits.
// Only set-up writes to it.
type problem[N comparable, C Cost] struct {
	terms[N, C]

	// Copies of the query's slices, which the caller may reuse before Resume.
	startNodes []N
	startCosts []C
	goalNodes  []N

	starts []Edge[int32, C]   // the slot of each start, and the cost already paid there
	goals  []int32            // the slots of the goals that the graph accepts
	listed sparse.Array[bool] // by slot, whether it is among several goals
}

// terms is the part of a problem that holds no memory worth reusing.
type terms[N comparable, C Cost] struct {
	query  Query[N, C]
	traits traits[N, C]
	guide  guide[N, C]
	space  *space[N, C]

	onlyGoal    int32 // the slot of the goal if no other node can be one, or none
	sweeps      bool  // whether the search stops at every node, as it has no goal
	needsVisits bool  // whether the caller asks the engine for visits
	badGoal     error // a rejection that Closest has put off

	maxDepth int // math.MaxInt if there is no limit
	maxCost  C   // the largest C if there is no limit
}

// reset makes p state q about g. It copies what it keeps of q's slices.
func (p *problem[N, C]) reset(g Graph[N, C], q *Query[N, C], space *space[N, C]) {
	clear(p.startNodes)
	clear(p.goalNodes)
	p.startNodes = append(p.startNodes[:0], q.Starts...)
	p.startCosts = append(p.startCosts[:0], q.StartCosts...)
	p.goalNodes = append(p.goalNodes[:0], q.Goals...)

	p.terms = terms[N, C]{query: *q, traits: traitsOf(g), space: space, maxDepth: math.MaxInt, maxCost: num.Max[C]()}
	p.query.Starts = p.startNodes
	p.query.StartCosts = p.startCosts
	p.query.Goals = p.goalNodes
	p.sweeps = len(q.Goals) == 0 && q.IsGoal == nil
	p.guide = newGuide(&p.traits, &p.query)
	if q.MaxDepth != nil {
		p.maxDepth = *q.MaxDepth
	}
	if q.MaxCost != nil && !num.IsInf(*q.MaxCost) {
		p.maxCost = *q.MaxCost + 0 // adding 0 turns -0 into 0
	} else {
		p.query.MaxCost = nil
	}
}

// release drops every reference to the caller's graph and nodes.
func (p *problem[N, C]) release() {
	p.terms = terms[N, C]{}
	clear(p.startNodes)
	clear(p.goalNodes)
}

func (p *problem[N, C]) limitsDepth() bool { return p.query.MaxDepth != nil }
func (p *problem[N, C]) limitsCost() bool  { return p.query.MaxCost != nil }

// needsSteps reports whether the engine must remember how it came to each node.
func (p *problem[N, C]) needsSteps() bool {
	return p.needsVisits || p.query.Observer != nil || p.query.Closest || p.query.RecordEdges
}

// findEnds validates the starts and goals, and finds their slots.
func (p *problem[N, C]) findEnds(m *monitor[N, C]) error {
	p.starts = p.starts[:0]
	for i := range p.startNodes {
		if err := m.pollInLoop(i); err != nil {
			return err
		}
		slot, err := p.findEnd(&p.startNodes[i])
		if err != nil {
			return fmt.Errorf("%w: start %v: %w", ErrBadNode, p.startNodes[i], err)
		}
		p.starts = append(p.starts, Edge[int32, C]{To: slot})
	}
	p.goals = p.goals[:0]
	for i := range p.goalNodes {
		if err := m.pollInLoop(i); err != nil {
			return err
		}
		slot, err := p.findEnd(&p.goalNodes[i])
		if err == nil {
			p.goals = append(p.goals, slot)
			continue
		}
		p.badGoal = fmt.Errorf("%w: goal %v: %w", ErrBadNode, p.goalNodes[i], err)
		if !p.query.Closest {
			return p.badGoal
		}
	}
	p.markGoals()
	return nil
}

var (
	errAvoided = errors.New("the query avoids it")
	errAbsent  = errors.New("not in the graph")
)

// findEnd returns the slot of a start or goal, which it respells as the graph does.
func (p *problem[N, C]) findEnd(n *N) (int32, error) {
	if p.traits.validator != nil {
		if err := p.traits.validator.Validate(*n); err != nil {
			return none, err
		}
	}
	number := none
	if speller := p.traits.speller; speller != nil {
		var known bool
		number, known = speller.Number(*n)
		if known {
			*n = speller.Node(number)
		} else if p.traits.numbered != nil {
			return none, errAbsent
		}
	}
	if p.query.Avoid != nil && p.query.Avoid(*n) {
		return none, errAvoided
	}
	if p.space.isNumbered() {
		return number, nil
	}
	slot, _ := p.space.slot(n)
	return slot, nil
}

// markGoals prepares isGoal.
func (p *problem[N, C]) markGoals() {
	p.listed.Reset()
	if len(p.goals) == 1 && p.query.IsGoal == nil {
		p.onlyGoal = p.goals[0]
		return
	}
	p.onlyGoal = none
	for _, slot := range p.goals {
		p.listed.Reserve(p.space.size())
		p.listed.Claim(slot)
		p.listed.Items[slot] = true
	}
}

// ignoreNumbers moves the problem to hashed slots.
func (p *problem[N, C]) ignoreNumbers() {
	numbered := p.space.numbered
	if numbered == nil {
		return
	}
	p.space.ignoreNumbers()
	rehash := func(number int32) int32 {
		slot, _ := p.space.slot(new(numbered.Node(number)))
		return slot
	}
	for i, start := range p.starts {
		p.starts[i].To = rehash(start.To)
	}
	for i, goal := range p.goals {
		p.goals[i] = rehash(goal)
	}
	p.markGoals()
}

// chargeStarts gives each start its cost. One that is listed twice gets the lesser.
func (p *problem[N, C]) chargeStarts() error {
	if len(p.startCosts) == 0 {
		return nil
	}
	for i, cost := range p.startCosts {
		if num.IsBad(cost) {
			return fmt.Errorf("%w: the start %v costs %v", ErrBadCost, p.startNodes[i], cost)
		}
		p.starts[i].Cost = cost + 0 // adding 0 turns -0 into 0
	}
	least := make(map[int32]C, len(p.starts))
	for _, start := range p.starts {
		if cost, again := least[start.To]; !again || start.Cost < cost {
			least[start.To] = start.Cost
		}
	}
	for i, start := range p.starts {
		p.starts[i].Cost = least[start.To]
	}
	return nil
}

// startCost returns the cost already paid at the start with the given slot.
func (p *problem[N, C]) startCost(slot int32) C {
	for i := range p.startCosts {
		if p.starts[i].To == slot {
			return p.starts[i].Cost
		}
	}
	return 0
}

// isGoal reports whether the search should stop at a slot.
func (p *problem[N, C]) isGoal(slot int32) bool {
	return slot == p.onlyGoal || p.onlyGoal == none && p.isAmongGoals(slot)
}

func (p *problem[N, C]) isAmongGoals(slot int32) bool {
	if p.sweeps || int(slot) < len(p.listed.Items) && p.listed.Items[slot] {
		return true
	}
	return p.query.IsGoal != nil && p.query.IsGoal(p.space.node(slot))
}

// startAtGoal returns a start that is a goal, or none. If the path must be a
// cheapest one, only the starts of least cost count.
func (p *problem[N, C]) startAtGoal(cheapest bool) int32 {
	affordable := p.maxCost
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
func (p *problem[N, C]) isRuledOut() bool {
	q := &p.query
	if p.traits.separator == nil || p.sweeps || q.IsGoal != nil || q.Reprice != nil || q.Closest {
		return false
	}
	// Asking about every pair must not cost more than the search would.
	const fewEnds = 16
	if len(q.Starts) > fewEnds && len(q.Goals) > fewEnds {
		return false
	}
	for _, start := range q.Starts {
		for _, goal := range q.Goals {
			if !p.traits.separator.Separated(start, goal) {
				return false
			}
		}
	}
	return true
}
