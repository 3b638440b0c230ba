package gridsearch

import (
	"math"

	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/world"
	"github.com/pathfinder/pathfinder/search"
)

// jps is the engine of jump point search (Harabor and Grastien, 2011 and 2014).
//
// From a jump point, a canonical path first sweeps: it goes diagonally, or under Never
// vertically. It may then branch off into a straight run. Both stop at any junction, and at any
// cell next to one of another cost, so all the steps of one sweep or one run cost the same.
// They do not stop at goals: each expansion looks for the goals that it has passed.
//
// Like aStar, it takes the points of a bucket in no order of cost.
type jps struct {
	problem *problem
	monitor *monitor

	pointSet
	open  frontier
	goal  int32 // the cheapest goal so far, or noPoint
	bound units // the sum of cost and estimate from which a point is of no use

	// These say where offers are made, and what they come by.
	floor   *world.Floor
	grid    *terrain.Map // of that floor
	first   int32        // likewise
	guide   *guide
	current int32 // the point being expanded, or noPoint
	link    int32 // or noLink

	visits []search.Visit[world.Cell, float64] // by point, if there is an Observer
}

// jumpBucketBits makes a bucket about a fifth of the cheapest step wide. One jump can add
// hundreds of steps to the sum of cost and estimate, which should still fit the ring.
const jumpBucketBits = 28

func (j *jps) start(p *problem, m *monitor) {
	j.problem = p
	j.monitor = m
	j.current = noPoint
	j.link = noLink
	j.goal = noPoint
	j.bound = p.maxCost + 1
	j.open.reset(false)

	// A longer path tends to need more points.
	steps := p.guides.estimate(p.starts[0].at) / terrain.CheapestStep
	j.reset(int(min(2*steps+8, 1000)))
	for _, s := range p.starts {
		j.offerPlace(s.at, p.costAt(s))
	}
	m.stats.Generated = 0 // the starts do not count
}

func (j *jps) release() {
	j.floor = nil
	j.grid = nil
}

func (j *jps) enter(f *world.Floor) {
	j.floor = f
	j.grid = f.Map
	j.first = f.First
	j.guide = &j.problem.guides.byFloor[f.Index]
}

func (j *jps) advance() error {
	defer j.measure()
	for j.open.ready() || j.open.refill() && j.leastTotal() < j.bound {
		j.current = j.open.first()
		p := &j.points[j.current]
		if uint(p.number-j.first) >= uint(len(j.grid.Masks)) {
			j.enter(j.problem.view.FloorOf(p.number))
		}
		cell := p.number - j.first
		at := j.grid.SpotAt(cell)
		if p.closed || j.goal != noPoint && p.cost+j.guide.estimate(at) >= j.bound {
			j.open.drop()
			continue
		}
		if j.monitor.due() {
			if err := j.check(); err != nil {
				return err
			}
		}
		if j.problem.query.Observer != nil {
			j.observe(at)
			if j.problem.isChanged() {
				return search.ErrChanged
			}
		}
		j.open.drop()
		p.closed = true
		j.expand(p, cell, at)
	}
	if j.goal == noPoint {
		return errTooDear // since a goal is in reach of a start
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
func (j *jps) expand(p *jumpPoint, cell int32, at spot) {
	g := j.grid
	j.monitor.stats.Expanded++
	var e expansion // a literal would be copied, which costs a twentieth of the search
	e.cell = cell
	e.at = at
	e.cost = p.cost
	e.moves = p.moves
	jumps := p.jumps
	if j.floor.IsJunction(cell) {
		e.moves = j.leaveJunction(cell, p.cost, p.entered)
	}
	for moves := e.moves & jumps &^ g.Moves.Sweeps; moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		j.jump(cell, e.cost, d, g.UnitsInto(cell + g.Offsets[d])[terrain.StraightStep])
	}
	for moves := e.moves & g.Moves.Sweeps; moves != 0; moves &= moves - 1 {
		d := terrain.FirstOf(moves)
		e.swept[d] = j.sweep(cell, e.cost, d)
		e.longest = max(e.longest, e.swept[d])
	}
	if len(j.guide.groups) > 0 && e.mayHavePassed(&j.guide.groups[0].Box) {
		j.offerGoals(&e, 0)
	}
}

// An expansion is a point, and how far the sweeps from it have gone.
type expansion struct {
	cell    int32
	at      spot
	cost    units
	moves   uint8    // those tried
	swept   [8]int32 // by direction
	longest int32
}

// mayHavePassed reports whether a box is near the row or the column of the point.
func (e *expansion) mayHavePassed(box *terrain.Box) bool {
	dx, dy := box.Gap(e.at)
	return min(dx, dy) <= e.longest
}

// leaveJunction offers what the tables, in which every door is shut, do not lead to: the ends of links, and
// the steps that a key opens. It returns the other moves that are worth trying.
func (j *jps) leaveJunction(cell int32, cost units, entered terrain.Direction) uint8 {
	f, v := j.floor, j.problem.view
	for _, l := range f.ExitsAt(cell) {
		if v.CanTake(l) {
			j.link = int32(l.Index)
			j.offerPlace(l.To, cost+v.Prices.UnitsOf(l))
		}
	}
	j.link = noLink
	j.enter(f)

	mask, unlike := f.MaskFor(cell, v.Keys)
	moves := f.Moves.Successors(entered, mask, unlike)
	for unlocked := moves &^ f.Masks[cell]; unlocked != 0; unlocked &= unlocked - 1 {
		d := terrain.FirstOf(unlocked)
		next := cell + f.Offsets[d]
		j.offer(next, cost+f.UnitsInto(next)[terrain.SortOf(d)], d)
	}
	return moves & f.Masks[cell]
}

// sweep goes in direction d, whose first step is open, and jumps to both sides from each
// cell that it passes. It returns the number of steps that it made.
func (j *jps) sweep(cell int32, cost units, d terrain.Direction) int32 {
	g := j.grid
	offset := g.Offsets[d%8]
	stepCosts := g.UnitsInto(cell + offset)
	left, right := g.Moves.Branches[d%8][0], g.Moves.Branches[d%8][1]
	jumpsLeft := terrain.FindsJumpPoint.InByte(left)
	jumpsRight := terrain.FindsJumpPoint.InByte(right)
	ends := terrain.EndsSweep.InByte(d)

	// A short search must not sweep across a huge map. So a sweep that is longer than the
	// whole path seems to be stops, and goes on only if its turn comes.
	limit := int32(j.leastTotal()/terrain.CheapestStep) + 1
	for steps := int32(0); ; {
		var runs uint32
		runs, steps = g.Jumps.Skip(cell, offset, steps+1, limit, jumpsLeft|jumpsRight|ends)
		here := cell + steps*offset
		costHere := cost + units(steps)*stepCosts[terrain.SortOf(d)]
		if steps == limit || g.SweepsFindJumpPoints() && runs&ends != 0 && g.IsJumpPoint(here, d) {
			j.offer(here, costHere, d)
			return steps
		}
		if runs&jumpsLeft != 0 {
			j.jump(here, costHere, left, stepCosts[terrain.StraightStep])
		}
		if runs&jumpsRight != 0 {
			j.jump(here, costHere, right, stepCosts[terrain.StraightStep])
		}
		if runs&ends != 0 {
			return steps
		}
	}
}

// jump offers the jump point at the end of a run.
func (j *jps) jump(cell int32, cost units, d terrain.Direction, stepCost units) {
	g := j.grid
	steps := g.Jumps.Length(cell, d, g.Offsets[d%4], math.MaxInt32)
	cell += steps * g.Offsets[d%4]
	cost += units(steps) * stepCost

	// This is offer, which is too large to be inlined.
	j.monitor.stats.Generated++
	if slot := j.find(j.first + cell); j.improves(slot, cost) {
		j.improve(slot, cell, cost, d)
	}
}

// offerGoals offers the goals of a group that an expansion has passed.
func (j *jps) offerGoals(e *expansion, group int32) {
	goals := &j.guide.goals
	few := goals.few(group)
	if few == nil {
		lower, upper := goals.halves(group)
		for _, half := range [...]int32{lower, upper} {
			if e.mayHavePassed(&goals.groups[half].Box) {
				j.offerGoals(e, half)
			}
		}
		return
	}
	for _, goal := range few {
		if min(abs(goal.X-e.at.X), abs(goal.Y-e.at.Y)) <= e.longest {
			j.offerGoal(e, goal)
		}
	}
}

// offerGoal offers a goal if one of the sweeps and then a straight run lead to it.
func (j *jps) offerGoal(e *expansion, goal spot) {
	g := j.grid
	sweep, branch := g.Moves.Rule.Legs(e.at, goal)
	if sweep.Steps > e.swept[sweep.Direction] || sweep.Steps == 0 && e.moves&(1<<branch.Direction) == 0 {
		return
	}
	turn := e.cell + sweep.Steps*g.Offsets[sweep.Direction]
	if g.Jumps.Length(turn, branch.Direction, g.Offsets[branch.Direction], branch.Steps) < branch.Steps {
		return
	}
	cell := g.CellOf(goal)
	cost := e.cost + units(sweep.Steps)*g.UnitsInto(turn)[terrain.SortOf(sweep.Direction)]
	cost += units(branch.Steps) * g.UnitsInto(cell)[terrain.StraightStep]
	j.offer(cell, cost, terrain.Nowhere)
}

// offerPlace offers a start or the end of a link, on any floor.
func (j *jps) offerPlace(p world.Place, cost units) {
	j.enter(j.problem.view.Floors[p.Floor])
	if !j.guide.leadsNowhere() {
		j.offer(j.floor.CellOf(p.Spot), cost, terrain.Nowhere)
	}
}

// offer opens a point, unless it is known at no greater cost.
func (j *jps) offer(cell int32, cost units, entered terrain.Direction) {
	j.monitor.stats.Generated++
	if slot := j.find(j.first + cell); j.improves(slot, cost) {
		j.improve(slot, cell, cost, entered)
	}
}

func (j *jps) improves(slot *pointSlot, cost units) bool {
	return slot.number == noCell || cost < j.points[slot.point].cost
}

// improve opens the point of a slot, unless the bound rules it out. A goal is not opened: it lowers the bound.
func (j *jps) improve(slot *pointSlot, cell int32, cost units, entered terrain.Direction) {
	g := j.grid
	number := j.first + cell
	at := g.SpotAt(cell)
	estimate := j.guide.estimate(at)
	if cost+estimate >= j.bound {
		return
	}
	if slot.number == noCell {
		*slot = pointSlot{number: number, point: int32(len(j.points))}
		j.points = j.points[:slot.point+1]
	}
	p := &j.points[slot.point]
	p.number = number
	p.cost = cost
	p.parent = j.current
	p.link = j.link
	p.entered = entered
	p.closed = false
	// Read now, these can miss the cache while other work goes on.
	p.moves = g.Moves.Successors(entered, g.Masks[cell], g.UnlikeAt(cell))
	p.jumps = g.Jumps.FindingJumpPoints(cell)

	switch key := (cost + estimate) >> jumpBucketBits; {
	case estimate == 0 && j.guide.nearest(at, 1) == 0: // and not just a free link away from one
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

// observe reports the current point of a flat and uniform world. Its depth and true cost are kept only for this.
func (j *jps) observe(at spot) {
	g := j.grid
	v := search.Visit[world.Cell, float64]{Node: world.Cell{At: at.Point()}, Parent: world.Cell{At: at.Point()}}
	if parent := j.points[j.current].parent; parent != noPoint {
		before := j.visits[parent]
		from := terrain.SpotOf(before.Node.At)
		sweep, branch := g.Moves.Rule.Legs(from, at)
		v.Parent = before.Node
		v.Depth = before.Depth + int(sweep.Steps+branch.Steps)
		v.Cost = before.Cost + g.Prices.Estimate(int64(abs(at.X-from.X)), int64(abs(at.Y-from.Y))) // exact on such a map
	}
	if missing := len(j.points) - len(j.visits); missing > 0 {
		j.visits = append(j.visits, make([]search.Visit[world.Cell, float64], missing)...)
	}
	j.visits[j.current] = v
	j.problem.query.Observer(v)
}

func (j *jps) found() int32 { return j.goal }
func (j *jps) reached() int { return len(j.points) }

func (j *jps) candidate(i int) (c candidate, ok bool) {
	return candidate{id: int32(i), at: j.problem.view.PlaceAt(j.points[i].number), cost: j.points[i].cost}, true
}

func (j *jps) retrace(id int32, path *route) {
	w := j.problem.view.World
	path.reset(w.PlaceAt(j.points[id].number))
	for p := &j.points[id]; p.parent != noPoint; p = &j.points[p.parent] {
		if p.link != noLink {
			path.prependLink(w.Links[p.link])
			continue
		}
		f := w.Floors[path.start.Floor]
		sweep, branch := f.Moves.Rule.Legs(f.SpotAt(j.points[p.parent].number-f.First), path.start.Spot)
		path.prepend(branch)
		path.prepend(sweep)
	}
}
