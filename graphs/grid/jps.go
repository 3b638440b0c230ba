package grid

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/pathfinder/pathfinder/search"
)

// CanJump reports whether [Grid.JPS] applies: all open cells cost the same, and a
// diagonal step, if there are any, costs from one to two straight ones. On a map with
// other terrain too, [Grid.Find] still jumps across the uniform parts.
func (g *Grid) CanJump() bool {
	g.updatePrices()
	return g.prices.uniform && g.prices.ordered() && g.prices.fitsUnits
}

// JPS finds a cheapest path by jump point search (Harabor and Grastien, 2011), which
// queues only the cells where a path may have to turn. It looks straight scans up in a
// table, and does not queue the turns off a diagonal (2014). Its worst case is that of A*.
// It works under every diagonal rule, and returns every cell of the path: see
// [Waypoints]. Stats and an Observer see jump points only. It has no use for a Weight.
//
// It returns search.ErrBadQuery unless [Grid.CanJump]. [Grid.FindQuery] lists the queries
// that it leaves to A*.
func (g *Grid) JPS(ctx context.Context, q search.Query[image.Point, float64]) (search.Result[image.Point, float64], error) {
	if !g.CanJump() {
		return result{}, fmt.Errorf("%w: jump point search needs a grid of uniform cost", search.ErrBadQuery)
	}
	return g.findBy(ctx, &q, byJumps)
}

// jps is the engine of jump point search.
//
// From a jump point, a canonical path first sweeps: it goes diagonally, or under Never
// vertically. It may then branch off into a straight run. Both stop at any cell next to
// one of another cost, so all the steps of one sweep or one run cost the same.
//
// Like aStar, it takes the points of a bucket in no order of cost.
type jps struct {
	grid    *Grid
	problem *problem
	monitor *monitor

	pointSet
	open    frontier[int32]
	current int32 // the point being expanded, or noPoint
	goal    int32 // the cheapest goal so far, or noPoint
	bound   units // the sum of cost and estimate from which a point is of no use

	visits []search.Visit[image.Point, float64] // by point, if there is an Observer
}

// jumpBucketBits makes a bucket about a fifth of the cheapest step wide. One jump can add
// hundreds of steps to the sum of cost and estimate, which should still fit the ring.
const jumpBucketBits = 28

func (j *jps) start(p *problem, m *monitor) {
	j.grid = p.grid
	j.problem = p
	j.monitor = m
	j.current = noPoint
	j.goal = noPoint
	j.bound = p.maxCost + 1
	j.open.reset(false)

	// A longer path tends to need more points.
	steps := p.goals.estimate(p.starts[0].at) / cheapestStep
	j.reset(int(min(2*steps+8, 1000)))
	for _, s := range p.starts {
		j.offer(p.grid.cellOf(s.at), p.costAt(s), nowhere)
	}
	m.stats.Generated = 0 // the starts do not count
}

func (j *jps) advance() error {
	defer j.measure()
	for j.open.ready() || j.open.refill() && j.leastTotal() < j.bound {
		j.current = j.open.first()
		p := &j.points[j.current]
		at := j.grid.spotAt(p.cell)
		if p.closed || j.goal != noPoint && p.cost+j.problem.goals.estimate(at) >= j.bound {
			j.open.drop()
			continue
		}
		if j.monitor.due() {
			if err := j.check(); err != nil {
				return err
			}
		}
		if j.problem.query.Observer != nil {
			j.observe()
			if j.grid.revision != j.monitor.revision {
				return search.ErrChanged
			}
		}
		j.open.drop()
		p.closed = true
		j.expand(p, at)
	}
	if j.goal == noPoint {
		return errTooDear // since a goal lies in the region of a start
	}
	return nil
}

// leastTotal returns a lower bound on the sum of cost and estimate of every open point.
func (j *jps) leastTotal() units { return j.open.current << jumpBucketBits }

func (j *jps) check() error {
	const stride = 32
	j.measure()
	// A* takes over from a search that thrashes, but it has no Observer.
	if j.problem.query.Observer == nil && isThrashing(j.monitor.stats.Expanded, len(j.points)) {
		return errThrashing
	}
	return j.monitor.check(stride)
}

func (j *jps) measure() {
	const bytesPerPoint = 32 + 24 + 8 // its slots, itself, and its place in the queue
	j.monitor.measure(len(j.points), bytesPerPoint)
}

// expand offers the jump points and the goals that canonical paths reach from a point.
// If the slice of points grows meanwhile, p is left pointing to a copy, which serves as well.
func (j *jps) expand(p *jumpPoint, at spot) {
	g := j.grid
	j.monitor.stats.Expanded++
	for moves := p.moves & p.jumps &^ g.moves.sweeps; moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		j.jump(p.cell, p.cost, d, g.unitsInto(p.cell + g.offsets[d])[straightStep])
	}
	var swept [8]int32 // the length of each sweep
	longest := int32(0)
	for moves := p.moves & g.moves.sweeps; moves != 0; moves &= moves - 1 {
		d := firstOf(moves)
		swept[d] = j.sweep(p.cell, p.cost, d)
		longest = max(longest, swept[d])
	}

	for _, goal := range j.problem.goals.spots {
		if min(abs(goal.x-at.x), abs(goal.y-at.y)) > longest {
			continue
		}
		sweep, branch := g.moves.rule.legs(at, goal)
		if sweep.steps <= swept[sweep.direction] && (sweep.steps > 0 || p.moves&(1<<branch.direction) != 0) {
			j.offerGoal(p, sweep, branch)
		}
	}
}

// sweep goes in direction d, whose first step is open, and jumps to both sides from each
// cell that it passes. It returns the number of steps that it made.
func (j *jps) sweep(cell int32, cost units, d direction) int32 {
	g := j.grid
	offset := g.offsets[d%8]
	stepCosts := g.unitsInto(cell + offset)
	left, right := g.moves.branches[d%8][0], g.moves.branches[d%8][1]
	jumpsLeft := findsJumpPoint.inByte(left)
	jumpsRight := findsJumpPoint.inByte(right)
	ends := endsSweep.inByte(d)

	// A short search must not sweep across a huge map. So a sweep that is longer than the
	// whole path seems to be stops, and goes on only if its turn comes.
	limit := int32(j.leastTotal()/cheapestStep) + 1
	for steps := int32(0); ; {
		var runs uint32
		runs, steps = g.jumps.skip(cell, offset, steps+1, limit, jumpsLeft|jumpsRight|ends)
		here := cell + steps*offset
		costHere := cost + units(steps)*stepCosts[sortOf(d)]
		if steps == limit || g.sweepsFindJumpPoints() && runs&ends != 0 && g.isJumpPoint(here, d) {
			j.offer(here, costHere, d)
			return steps
		}
		if runs&jumpsLeft != 0 {
			j.jump(here, costHere, left, stepCosts[straightStep])
		}
		if runs&jumpsRight != 0 {
			j.jump(here, costHere, right, stepCosts[straightStep])
		}
		if runs&ends != 0 {
			return steps
		}
	}
}

// jump offers the jump point at the end of a run.
func (j *jps) jump(cell int32, cost units, d direction, stepCost units) {
	g := j.grid
	steps := g.jumps.length(&g.layout, cell, d, math.MaxInt32)
	j.offer(cell+steps*g.offsets[d%4], cost+units(steps)*stepCost, d)
}

// offerGoal offers the goal that lies at the end of two legs from p, if the second is open
// all the way. The first is known to be.
func (j *jps) offerGoal(p *jumpPoint, sweep, branch leg) {
	g := j.grid
	turn := p.cell + sweep.steps*g.offsets[sweep.direction]
	if g.jumps.length(&g.layout, turn, branch.direction, branch.steps) < branch.steps {
		return
	}
	goal := turn + branch.steps*g.offsets[branch.direction]
	cost := p.cost + units(sweep.steps)*g.unitsInto(turn)[sortOf(sweep.direction)]
	cost += units(branch.steps) * g.unitsInto(goal)[straightStep]
	j.offer(goal, cost, nowhere)
}

// offer opens a point, unless it is known at no greater cost or the bound rules it out.
// A goal is not opened: it lowers the bound.
func (j *jps) offer(cell int32, cost units, entered direction) {
	g := j.grid
	j.monitor.stats.Generated++
	slot := j.find(cell)
	if slot.cell == cell && cost >= j.points[slot.point].cost {
		return
	}
	estimate := j.problem.goals.estimate(g.spotAt(cell))
	if cost+estimate >= j.bound {
		return
	}
	if slot.cell == noCell {
		*slot = pointSlot{cell: cell, point: int32(len(j.points))}
		j.points = slices.Grow(j.points, 1)[:slot.point+1]
	}
	p := &j.points[slot.point]
	p.cell = cell
	p.cost = cost
	p.parent = j.current
	p.closed = false
	// Read now, these two can miss the cache while other work goes on.
	p.moves = g.moves.successors(entered, g.masks[cell], g.unlikeAt(cell))
	p.jumps = g.jumps.findingJumpPoints(cell)

	switch key := (cost + estimate) >> jumpBucketBits; {
	case estimate == 0:
		j.goal = slot.point
		j.bound = cost
	case j.open.isNear(key):
		j.open.pushNear(key, slot.point)
	default:
		j.open.push(key, slot.point)
	}
	if j.isFull() {
		j.grow()
	}
}

// observe reports the current point, whose depth and true cost are kept only for this.
func (j *jps) observe() {
	g := j.grid
	p := j.points[j.current]
	at := g.spotAt(p.cell)
	v := search.Visit[image.Point, float64]{Node: at.point(), Parent: at.point()}
	if p.parent != noPoint {
		before := j.visits[p.parent]
		sweep, branch := g.moves.rule.legs(spotOf(before.Node), at)
		v.Parent = before.Node
		v.Depth = before.Depth + int(sweep.steps+branch.steps)
		v.Cost = before.Cost + g.Estimate(before.Node, v.Node) // exact, as the map is uniform
	}
	if missing := len(j.points) - len(j.visits); missing > 0 {
		j.visits = append(j.visits, make([]search.Visit[image.Point, float64], missing)...)
	}
	j.visits[j.current] = v
	j.problem.query.Observer(v)
}

func (j *jps) found() int32 { return j.goal }
func (j *jps) reached() int { return len(j.points) }

func (j *jps) candidate(i int) (c candidate, ok bool) {
	return candidate{id: int32(i), at: j.grid.spotAt(j.points[i].cell), cost: j.points[i].cost}, true
}

func (j *jps) retrace(id int32, path *route) {
	g := j.grid
	at := g.spotAt(j.points[id].cell)
	for id = j.points[id].parent; id != noPoint; id = j.points[id].parent {
		before := g.spotAt(j.points[id].cell)
		sweep, branch := g.moves.rule.legs(before, at)
		path.prepend(branch)
		path.prepend(sweep)
		at = before
	}
	path.start = at
}
