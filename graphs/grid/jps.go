package grid

import (
	"context"
	"fmt"
	"image"
	"math"

	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/search"
)

// CanJump reports whether [Grid.JPS] applies: all open cells cost the same, and a
// diagonal step, if there are any, costs from one to two straight ones. On a map with
// other terrain too, [Grid.Find] still jumps across the uniform parts.
func (g *Grid) CanJump() bool {
	g.update()
	return g.prices.uniform && g.prices.ordered && g.prices.fitsUnits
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
type jps struct {
	problem *problem
	monitor *monitor

	points []jumpPoint
	index  []int32 // by cell, into points; it counts only if that point is at that cell
	open   pq.Calendar

	current int32 // the point that is closed but not yet expanded, or noPoint
	total   units // its cost plus its estimate

	visits []search.Visit[image.Point, float64] // by point, if there is an Observer
}

type jumpPoint struct {
	cost    units
	at      spot
	parent  int32 // or noPoint
	entered direction
	closed  bool
}

const noPoint = -1

func (j *jps) start(p *problem, m *monitor) {
	j.problem = p
	j.monitor = m
	j.points = j.points[:0]
	j.open.Reset()
	j.current = noPoint
	if n := p.grid.cellCount(); len(j.index) < n {
		j.index = make([]int32, n)
	}
	for _, s := range p.starts {
		j.offer(s.at, p.costAt(s), nowhere)
	}
	m.stats.Generated = 0
}

func (j *jps) advance() error {
	const stride = 16
	defer j.measure()
	for {
		if j.current == noPoint && !j.closeBest() {
			return errTooDear // since a goal lies in the region of a start
		}
		if j.total == j.points[j.current].cost { // only at a goal is the estimate 0
			return nil
		}
		if j.monitor.due() {
			j.measure()
			if err := j.monitor.check(stride); err != nil {
				return err
			}
		}
		if j.problem.query.Observer != nil {
			j.observe()
		}
		j.expand()
		j.current = noPoint
	}
}

func (j *jps) measure() {
	const bytesPerPoint = 4 + 24 + 20 // its index, itself, and its place in the queue
	j.monitor.measure(len(j.points), bytesPerPoint)
}

// closeBest makes the best open point the current one, and reports whether there was any.
func (j *jps) closeBest() bool {
	for j.open.Len() > 0 {
		item := j.open.Pop()
		if p := &j.points[item.Value]; !p.closed {
			p.closed = true
			j.current = item.Value
			j.total = item.Key
			return true
		}
	}
	return false
}

// expand offers the jump points and the goals that canonical paths reach from the current point.
func (j *jps) expand() {
	g := j.problem.grid
	p := j.points[j.current]
	cell := g.cellOf(p.at)
	j.monitor.stats.Expanded++

	var swept [8]int32 // the length of each sweep
	successors := g.moves.successors(p.entered, g.masks[cell], g.unlike[cell])
	for moves := successors; moves != 0; moves &= moves - 1 {
		switch d := firstOf(moves); {
		case isDiagonal(d):
			swept[d] = j.sweep(p.at, p.cost, d, d%4, (d+1)%4)
		case g.moves.rule == Never && isVertical(d):
			swept[d] = j.sweep(p.at, p.cost, d, east, west)
		case g.jumps.run(cell, d)&findsJumpPoint != 0:
			j.jump(p.at, p.cost, d, g.stepCost(cell, d))
		}
	}
	for _, goal := range j.problem.goals.spots {
		sweep, branch := g.moves.rule.legs(p.at, goal)
		swept := sweep.steps > 0 && sweep.steps <= swept[sweep.direction%8]
		inLine := sweep.steps == 0 && successors&(1<<branch.direction) != 0
		if swept || inLine {
			j.offerGoal(p, sweep, branch)
		}
	}
}

// stepCost returns the cost of an open move from a cell.
func (g *Grid) stepCost(cell int32, d direction) units {
	return g.prices.steps[g.kinds.at(cell+g.offsets[d%8])][sortOf(d)]
}

// sweep goes in direction d, whose first step is open, and jumps in directions a and b
// from each cell that it passes. It returns the number of steps that it made.
func (j *jps) sweep(from spot, cost units, d, a, b direction) int32 {
	g := j.problem.grid
	cell := g.cellOf(from)
	offset := g.offsets[d%8]
	stepCost := g.stepCost(cell, d)
	jumpsA := findsJumpPoint.inByte(a)
	jumpsB := findsJumpPoint.inByte(b)
	ends := endsSweep.inByte(d)

	// A short search must not sweep across a huge map. So a sweep that is longer than the
	// whole path seems to be stops, and goes on only if its turn comes.
	limit := int32(min(j.total/cheapestStep, math.MaxInt32-1)) + 1
	for steps := int32(1); ; steps++ {
		cell += offset
		runs := g.jumps[cell]
		if runs&(jumpsA|jumpsB|ends) == 0 && steps < limit {
			continue
		}
		at := from.moved(d, steps)
		costAt := cost + units(steps)*stepCost
		if steps == limit || runs&ends != 0 && g.isJumpPoint(cell, d) {
			j.offer(at, costAt, d)
			return steps
		}
		if runs&jumpsA != 0 {
			j.jump(at, costAt, a, g.stepCost(cell, a))
		}
		if runs&jumpsB != 0 {
			j.jump(at, costAt, b, g.stepCost(cell, b))
		}
		if runs&ends != 0 {
			return steps
		}
	}
}

// jump offers the jump point at the end of a run.
func (j *jps) jump(from spot, cost units, d direction, stepCost units) {
	g := j.problem.grid
	steps := g.jumps.length(&g.layout, g.cellOf(from), d, math.MaxInt32)
	j.offer(from.moved(d, steps), cost+units(steps)*stepCost, d)
}

// offerGoal offers the goal that lies at the end of two legs from p, if the second is open
// all the way. The first is known to be.
func (j *jps) offerGoal(p jumpPoint, sweep, branch leg) {
	g := j.problem.grid
	turn := p.at.moved(sweep.direction, sweep.steps)
	cell := g.cellOf(turn)
	if g.jumps.length(&g.layout, cell, branch.direction, branch.steps) < branch.steps {
		return
	}
	cost := p.cost + units(sweep.steps)*g.stepCost(g.cellOf(p.at), sweep.direction)
	cost += units(branch.steps) * g.stepCost(cell, branch.direction)
	j.offer(turn.moved(branch.direction, branch.steps), cost, nowhere)
}

// offer opens a point, unless it is known at no greater cost or MaxCost rules it out.
func (j *jps) offer(at spot, cost units, entered direction) {
	j.monitor.stats.Generated++
	index := &j.index[j.problem.grid.cellOf(at)]
	known := int(*index) < len(j.points) && j.points[*index].at == at
	if known && cost >= j.points[*index].cost {
		return
	}
	estimate := j.problem.goals.estimate(at)
	if cost+estimate > j.problem.maxCost {
		return
	}
	p := jumpPoint{cost: cost, at: at, parent: j.current, entered: entered}
	if known {
		j.points[*index] = p
	} else {
		*index = int32(len(j.points))
		j.points = append(j.points, p)
	}
	j.open.Push(pq.Item[int32]{Key: cost + estimate, Tie: uint32(estimate >> 30), Value: *index})
}

// legs returns how a canonical path leads across an open field: by a sweep, and then by a
// straight branch. Either may have no steps.
func (rule Diagonal) legs(from, to spot) (sweep, branch leg) {
	dx, dy := to.x-from.x, to.y-from.y
	branch = leg{direction: either(dx < 0, west, east), steps: abs(dx)}
	vertical := leg{direction: either(dy < 0, north, south), steps: abs(dy)}
	if rule == Never {
		return vertical, branch
	}
	sweep.direction = either(dy < 0, either(dx < 0, northWest, northEast), either(dx < 0, southWest, southEast))
	sweep.steps = min(branch.steps, vertical.steps)
	if vertical.steps > branch.steps {
		branch = vertical
	}
	branch.steps -= sweep.steps
	return sweep, branch
}

func either(condition bool, yes, no direction) direction {
	if condition {
		return yes
	}
	return no
}

// observe reports the current point, whose depth and true cost are kept only for this.
func (j *jps) observe() {
	g := j.problem.grid
	p := j.points[j.current]
	v := search.Visit[image.Point, float64]{Node: p.at.point(), Parent: p.at.point()}
	if p.parent != noPoint {
		before := j.visits[p.parent]
		sweep, branch := g.moves.rule.legs(spotOf(before.Node), p.at)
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

func (j *jps) found() int32 { return j.current }
func (j *jps) reached() int { return len(j.points) }

func (j *jps) candidate(i int) (c candidate, ok bool) {
	return candidate{id: int32(i), at: j.points[i].at, cost: j.points[i].cost}, true
}

func (j *jps) retrace(id int32, path *route) {
	p := &j.points[id]
	for p.parent != noPoint {
		parent := &j.points[p.parent]
		sweep, branch := j.problem.grid.moves.rule.legs(parent.at, p.at)
		path.prepend(branch)
		path.prepend(sweep)
		p = parent
	}
	path.start = p.at
}
