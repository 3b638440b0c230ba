package gridsearch

import "github.com/pathfinder/pathfinder/internal/terrain"

// A metric gives the least cost of going so far across an empty floor.
type metric struct {
	straight units // to get a row or a column further
	extra    units // more, to get both further
}

func metricOf(m *terrain.Map) metric {
	least := m.Prices.LeastUnits
	straight := min(least[terrain.StraightStep], least[terrain.DiagonalStep])
	if m.Moves.Rule == terrain.Never {
		return metric{straight: straight, extra: straight}
	}
	return metric{straight: straight, extra: min(least[terrain.DiagonalStep]-straight, straight)}
}

func (m *metric) across(dx, dy int32) units {
	return units(max(dx, dy))*m.straight + units(min(dx, dy))*m.extra
}

func (m *metric) between(a, b spot) units { return m.across(abs(a.X-b.X), abs(a.Y-b.Y)) }

// nearestOf returns the cost to the nearest of some spots.
//
//go:noinline // as the compiler would then branch on each, which cannot be predicted
func (m *metric) nearestOf(spots []spot, from spot) units {
	least := unbounded
	for _, s := range spots {
		least = min(least, m.between(from, s))
	}
	return least
}

func abs(n int32) int32 { return max(n, -n) }

// goals are the cells of one floor that an engine searches for. They are kept in a k-d tree (Bentley, 1975),
// so that a question about n of them takes about O(log n). A group is split only when a question needs that.
type goals struct {
	metric
	spots  []spot
	groups []group // the first has all the spots
}

// A group is some of the spots, and the box around them.
type group struct {
	terrain.Box
	first, end int32
	halves     int32 // the index of the first of the two groups that it is split into, or 0
}

// fewGoals is the most spots in a group that are looked at one by one.
const fewGoals = 32

// index must come between listing the spots and any question.
func (g *goals) index() {
	g.groups = g.groups[:0]
	if len(g.spots) > 0 {
		g.addGroup(0, int32(len(g.spots)))
	}
}

func (g *goals) addGroup(first, end int32) {
	box := terrain.Box{Min: g.spots[first], Max: g.spots[first]}
	for _, s := range g.spots[first+1 : end] {
		box.Min = spot{X: min(box.Min.X, s.X), Y: min(box.Min.Y, s.Y)}
		box.Max = spot{X: max(box.Max.X, s.X), Y: max(box.Max.Y, s.Y)}
	}
	if box.Min == box.Max { // the same goal, however often
		end = first + 1
	}
	g.groups = append(g.groups, group{Box: box, first: first, end: end})
}

// few returns the spots of a group, or nil if they are too many.
func (g *goals) few(index int32) []spot {
	if group := &g.groups[index]; group.end-group.first <= fewGoals {
		return g.spots[group.first:group.end]
	}
	return nil
}

// halves returns the two parts of a group of many spots.
func (g *goals) halves(index int32) (lower, upper int32) {
	if g.groups[index].halves == 0 {
		g.split(index)
	}
	lower = g.groups[index].halves
	return lower, lower + 1
}

// split cuts the longer side of a group's box in the middle.
func (g *goals) split(index int32) {
	whole := g.groups[index]
	width, height := whole.Max.X-whole.Min.X, whole.Max.Y-whole.Min.Y
	lowerMax := whole.Max
	if height > width {
		lowerMax.Y = whole.Min.Y + height/2
	} else {
		lowerMax.X = whole.Min.X + width/2
	}

	// This loop does not branch on the spots, which cannot be predicted.
	cut := whole.first
	for i := whole.first; i < whole.end; i++ {
		s := g.spots[i]
		g.spots[i], g.spots[cut] = g.spots[cut], s
		signs := (s.X - lowerMax.X - 1) & (s.Y - lowerMax.Y - 1) // negative if s is in the lower half
		cut += int32(uint32(signs) >> 31)
	}
	g.groups[index].halves = int32(len(g.groups))
	g.addGroup(whole.first, cut)
	g.addGroup(cut, whole.end)
}

// nearest returns the cost across an empty floor to the nearest goal, or most if that is less.
func (g *goals) nearest(from spot, most units) units {
	if len(g.spots) == 0 {
		return most
	}
	return g.nearestIn(0, from, most)
}

func (g *goals) nearestIn(index int32, from spot, most units) units {
	if spots := g.few(index); spots != nil {
		return min(most, g.nearestOf(spots, from))
	}
	near, far := g.halves(index)
	toNear, toFar := g.across(g.groups[near].Gap(from)), g.across(g.groups[far].Gap(from))
	if toFar < toNear {
		near, far = far, near
		toNear, toFar = toFar, toNear
	}
	if toNear < most {
		most = g.nearestIn(near, from, most)
	}
	if toFar < most {
		most = g.nearestIn(far, from, most)
	}
	return most
}
