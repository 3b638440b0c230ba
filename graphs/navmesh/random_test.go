package navmesh_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// A world is a seeded set of small polygons. With an even seed they are on a lattice, where everything touches.
type world struct {
	*oracle
	seed   uint64
	random *rand.Rand
}

const worldSize = 8

// trials returns n, or a quarter of that in a short test.
func trials(n int) int {
	if testing.Short() {
		return n / 4
	}
	return n
}

func worlds(n int) (all []world) {
	for seed := range uint64(trials(n)) {
		w := world{seed: seed, random: workload.Random(seed)}
		walkable := []polygon{rectangle(0, 0, worldSize, worldSize)}
		if w.random.IntN(3) == 0 {
			walkable = w.polygons(1+w.random.IntN(4), worldSize)
		}
		w.oracle = newOracle(walkable, w.polygons(w.random.IntN(9), 1+w.random.IntN(4)))
		all = append(all, w)
	}
	return all
}

func (w world) String() string {
	return fmt.Sprintf("seed %d, walkable %v, obstacles %v", w.seed, w.walkable, w.obstacles)
}

// number returns one from 0 to most.
func (w world) number(most int) float64 {
	if w.seed%2 == 0 {
		return float64(w.random.IntN(most + 1))
	}
	return float64(most) * w.random.Float64()
}

func (w world) point() point {
	return point{X: w.number(2*worldSize) / 2, Y: w.number(2*worldSize) / 2}
}

// polygons returns rectangles and scribbles of up to some size, which may stick out of the world.
func (w world) polygons(n, size int) (polygons []polygon) {
	for range n {
		x, y := w.number(worldSize+2-size)-1, w.number(worldSize+2-size)-1
		var p polygon
		for range 1 + w.random.IntN(5)/4 {
			if w.random.IntN(3) == 0 {
				p = append(p, rectangle(x, y, x+1+w.number(size-1), y+1+w.number(size-1))...)
				continue
			}
			ring := make([]point, 4+w.random.IntN(2))
			for i := range ring {
				ring[i] = point{X: x + w.number(size), Y: y + w.number(size)}
			}
			if w.random.IntN(2) == 0 {
				ring[3] = ring[0]
				ring = ring[:4]
			}
			p = append(p, ring)
		}
		polygons = append(polygons, p)
	}
	return polygons
}

func (w world) mesh(t *testing.T, radius float64) *navmesh.Mesh {
	return testkit.Must(navmesh.Build(t.Context(), w.walkable, w.obstacles, &navmesh.Options{Radius: radius}))(t)
}

func isClose(a, b float64) bool { return a == b || math.Abs(a-b) < 1e-9 }

// costOf returns the cost of a path, or +Inf if there is none.
func costOf(res search.Result[point, float64], err error) func(testing.TB) float64 {
	return func(tb testing.TB) float64 {
		tb.Helper()
		if errors.Is(err, search.ErrNoPath) {
			return math.Inf(1)
		}
		return testkit.Must(res, err)(tb).Cost
	}
}

func areaOf(m *navmesh.Mesh) (sum float64) {
	for t := range m.Triangles() {
		sum += cross(t[0], t[1], t[2]) / 2
	}
	return sum
}

func TestAreasAddUp(t *testing.T) {
	for _, w := range worlds(2000) {
		if got, want := areaOf(w.mesh(t, 0)), w.area(); !isClose(got, want) {
			t.Fatalf("%v: the area is %v, want %v", w, got, want)
		}
	}
}

func TestPathsAreShortest(t *testing.T) {
	for _, w := range worlds(400) {
		m, bends := w.mesh(t, 0), w.bends()
		for range 8 {
			start, goal := w.point(), w.point()
			res, err := m.Find(t.Context(), start, goal)
			starts, goals := w.stops(start), w.stops(goal)
			if starts == nil || goals == nil {
				if !errors.Is(err, search.ErrBadNode) || m.Visible(start, goal) {
					t.Fatalf("%v: %v to %v gives %v, %v, though an end is in a wall", w, start, goal, res.Path, err)
				}
				continue
			}
			if len(starts) > 1 && w.isCrossing(start) || len(goals) > 1 && w.isCrossing(goal) {
				continue // rounding may decide the side
			}
			if want := w.shortest(starts[0], goals[0], bends); errors.Is(err, search.ErrBadNode) || !isClose(costOf(res, err)(t), want) {
				t.Fatalf("%v: %v to %v gives %v of %v, %v; want %v", w, start, goal, res.Path, res.Cost, err, want)
			}
			if err == nil {
				w.checkPath(t, start, goal, res)
			}
		}
	}
}

// checkPath fails the test unless a path joins two ends by open lines, at the costs that it says.
func (w world) checkPath(t *testing.T, start, goal point, res search.Result[point, float64]) {
	t.Helper()
	last := len(res.Path) - 1
	if res.Path[0] != start || res.Path[last] != goal || res.Costs[0] != 0 || res.Costs[last] != res.Cost {
		t.Fatalf("%v: %v to %v gives %+v", w, start, goal, res)
	}
	for i, to := range res.Path[1:] {
		from := res.Path[i]
		isOpen := slices.ContainsFunc(w.stops(from), func(a stop) bool {
			return slices.ContainsFunc(w.stops(to), func(b stop) bool { return w.sees(a, b) })
		})
		if !isOpen || from == to || !isClose(res.Costs[i+1]-res.Costs[i], length(from, to)) {
			t.Fatalf("%v: step %d of %+v is wrong", w, i, res)
		}
	}
}

// isInDoubt reports whether a line touches a crossing, or ends on an edge that is bent to one.
// Rounding may have moved those to either side.
func (w world) isInDoubt(l line) bool {
	return slices.ContainsFunc(w.joints, func(p point) bool {
		isBentAtEnd := func(m line) bool {
			return gapTo(m, p) < touching && min(gapTo(m, l[0]), gapTo(m, l[1])) < touching && m[0].X != m[1].X && m[0].Y != m[1].Y
		}
		return w.isCrossing(p) && (gapTo(l, p) < touching || slices.ContainsFunc(w.lines, isBentAtEnd))
	})
}

// isCrossing reports whether a joint is none of the polygons' own points.
func (w world) isCrossing(joint point) bool {
	return !slices.ContainsFunc(w.lines, func(l line) bool { return length(l[0], joint) < touching })
}

func TestVisible(t *testing.T) {
	for _, w := range worlds(400) {
		m := w.mesh(t, 0)
		for range 30 {
			l := line{w.point(), w.point()}
			from, to := w.stops(l[0]), w.stops(l[1])
			want := from != nil && to != nil && w.sees(from[0], to[0])
			if got := m.Visible(l[0], l[1]); got != want && !w.isInDoubt(l) {
				t.Fatalf("%v: whether %v is open is %v", w, l, got)
			}
		}
	}
}

func TestNearest(t *testing.T) {
	for _, w := range worlds(400) {
		m, walls := w.mesh(t, 0), w.walls()
		for range 20 {
			p := w.point()
			p = point{X: 2*p.X - worldSize/2, Y: 2*p.Y - worldSize/2}
			want := clearance(walls, line{p, p})
			if w.stops(p) != nil {
				want = 0
			}
			got, ok := m.NearestOpen(p)
			if ok != (walls != nil) || ok && (!isClose(length(p, got), want) || !m.Visible(got, got)) {
				t.Fatalf("%v: the nearest to %v is %v, %v; want one %v away", w, p, got, ok, want)
			}
		}
	}
}

func TestNearestKeepsToAnIsland(t *testing.T) {
	for _, w := range worlds(400) {
		m := w.mesh(t, 0)
		from, ok := m.NearestOpen(w.point())
		if !ok {
			continue
		}
		reaches := func(p point) bool {
			_, err := m.Find(t.Context(), from, p)
			return err == nil
		}
		var island [][3]point
		for corners := range m.Triangles() {
			a, b, c := corners[0], corners[1], corners[2]
			if reaches(pt((a.X+b.X+c.X)/3, (a.Y+b.Y+c.Y)/3)) {
				island = append(island, corners)
			}
		}
		for range 10 {
			target, want := w.point(), math.Inf(1)
			for _, c := range island {
				want = min(want, gapTo(line{c[0], c[1]}, target), gapTo(line{c[1], c[2]}, target), gapTo(line{c[2], c[0]}, target))
			}
			if reaches(target) {
				want = 0
			}
			if got, ok := m.Nearest(from, target); !ok || !reaches(got) || !isClose(length(target, got), want) {
				t.Fatalf("%v: from %v, the nearest to %v is %v, %v; want one %v away", w, from, target, got, ok, want)
			}
		}
		if got, ok := m.Nearest(pt(-1e9, 0), from); ok {
			t.Fatalf("%v: from outside, the nearest is %v", w, got)
		}
	}
}

// A wall that is flush with a slanting room leaves slivers and cracks, in which few points can be written.
func TestSliversOfATurnedRoom(t *testing.T) {
	for degrees := 1.0; degrees < 90; degrees++ {
		sin, cos := math.Sincos(degrees * math.Pi / 180)
		turn := func(x, y float64) point { return pt(cos*x-sin*y, sin*x+cos*y) }
		strip := func(left, right float64) []navmesh.Polygon {
			return []navmesh.Polygon{{{turn(left, 0), turn(right, 0), turn(right, 10), turn(left, 10)}}}
		}
		m := testkit.Must(navmesh.Build(t.Context(), strip(0, 10), strip(4, 6), nil))(t)
		from := turn(2, 5)
		for i := range 2 * 16 { // short of the wall's own corner, which may count as either side
			onWall := turn(float64(i/2)/4, float64(i%2)*10)
			if res, err := m.Find(t.Context(), onWall, from); err != nil || !isClose(res.Cost, length(onWall, from)) {
				t.Fatalf("at %v°, the path from %v is %v, and not straight: %v", degrees, onWall, res.Path, err)
			}
		}
		for i := range 15 * 15 {
			x, y := float64(i%15-2), float64(i/15-2)
			target := turn(x, y)
			inLeftRoom := length(target, turn(min(max(x, 0), 4), min(max(y, 0), 10)))
			got, ok := m.Nearest(from, target)
			if _, err := m.Find(t.Context(), from, got); !ok || err != nil || length(target, got) > inLeftRoom+1e-6 {
				t.Fatalf("at %v°, the nearest to (%v,%v) is %v away, and not %v: %v", degrees, x, y, length(target, got), inLeftRoom, err)
			}
		}
	}
}

// clearance returns the distance from a line to the nearest wall.
func clearance(walls []line, l line) float64 {
	least := math.Inf(1)
	for _, wall := range walls {
		if _, ok := crossing(l, wall); ok {
			return 0
		}
		least = min(least, gapTo(wall, l[0]), gapTo(wall, l[1]), gapTo(l, wall[0]), gapTo(l, wall[1]))
	}
	return least
}

func TestSeveralStartsAndGoals(t *testing.T) {
	for _, w := range worlds(400) {
		m := w.mesh(t, 0)
		var ends []point
		for range 2 + w.random.IntN(30) {
			if p, ok := m.NearestOpen(w.point()); ok {
				ends = append(ends, p)
			}
		}
		if ends == nil {
			continue
		}
		starts := 1 + w.random.IntN(min(len(ends)-1, 3))
		checkAgainstPairs(t, m, ends[:starts], ends[starts:], w)
	}
}

// checkAgainstPairs fails the test unless a query of several ends finds the shortest of the paths between two.
func checkAgainstPairs(t *testing.T, m *navmesh.Mesh, starts, goals []point, about any) {
	t.Helper()
	want := math.Inf(1)
	for _, start := range starts {
		for _, goal := range goals {
			want = min(want, costOf(m.Find(t.Context(), start, goal))(t))
		}
	}
	res, err := m.FindQuery(t.Context(), query{Starts: starts, Goals: goals})
	joinsEnds := err != nil || slices.Contains(starts, res.Path[0]) && slices.Contains(goals, res.Path[len(res.Path)-1])
	if !joinsEnds || !isClose(costOf(res, err)(t), want) {
		t.Fatalf("%v: %v to %v gives %v of %v, want %v", about, starts, goals, res.Path, res.Cost, want)
	}
}

// A mesh must hold every point that is clear of the walls by 1% more than the radius, and none that is nearer than it.
func TestRadiusKeepsJustTheClearPoints(t *testing.T) {
	for _, w := range worlds(400) {
		radius := []float64{0.01, 0.25, 0.5, 1, 3 * w.random.Float64()}[w.random.IntN(5)]
		m, walls := w.mesh(t, radius), w.walls()
		for triangle := range m.Triangles() {
			if gap := clearance(walls, line{triangle[0], triangle[0]}); gap < radius-touching || gap > 1.01*radius {
				t.Fatalf("%v, radius %v: the vertex %v is %v from a wall", w, radius, triangle[0], gap)
			}
		}
		for range 200 {
			p := w.point()
			if w.random.IntN(2) == 0 && walls != nil {
				p = toward(walls[w.random.IntN(len(walls))][0], turn*w.random.Float64(), radius*(0.98+0.05*w.random.Float64()))
			}
			gap := clearance(walls, line{p, p})
			if isOpen := m.Visible(p, p); isOpen && (gap < radius-touching || w.stops(p) == nil) || !isOpen && gap > 1.01*radius && w.stops(p) != nil {
				t.Fatalf("%v, radius %v: whether %v is walkable is %v, at %v from a wall", w, radius, p, isOpen, gap)
			}
		}
	}
}

// The oracle here is for a disc that is 1% bigger, and goes by way of many points round each corner.
func TestRoundAgents(t *testing.T) {
	for _, w := range worlds(120) {
		radius := []float64{0.1, 0.25, 0.49, w.random.Float64()}[w.random.IntN(4)]
		m, walls := w.mesh(t, radius), w.walls()
		isClear := func(l line) bool { return clearance(walls, l) >= 1.01*radius }
		isPlace := func(p point) bool { return isClear(line{p, p}) && w.stops(p) != nil }
		points := make([]point, 2)
		for _, bend := range w.bends() {
			for i := range 32 {
				if p := toward(bend.point, turn*float64(i)/32, 1.016*radius); isPlace(p) {
					points = append(points, p)
				}
			}
		}
		for range 4 {
			if points[0], points[1] = w.point(), w.point(); !isPlace(points[0]) || !isPlace(points[1]) {
				continue
			}
			res, err := m.Find(t.Context(), points[0], points[1])
			most := dijkstra(points, func(i, j int) bool { return isClear(line{points[i], points[j]}) })
			if got := costOf(res, err)(t); got > most+touching {
				t.Fatalf("%v, radius %v: %v costs %v, want at most %v", w, radius, points[:2], got, most)
			}
			for i := 1; i < len(res.Path); i++ {
				if gap := clearance(walls, line(res.Path[i-1:])); gap < radius-touching {
					t.Fatalf("%v, radius %v: step %d of %v is %v from a wall", w, radius, i, res.Path, gap)
				}
			}
		}
	}
}
