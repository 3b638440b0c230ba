package navmesh_test

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// moved returns a copy of some polygons with each point moved.
func moved(polygons []polygon, move func(point) point) (copies []polygon) {
	for _, p := range polygons {
		rings := make(polygon, len(p))
		for i, ring := range p {
			for _, at := range ring {
				rings[i] = append(rings[i], move(at))
			}
		}
		copies = append(copies, rings)
	}
	return copies
}

// rotation returns the move that turns a point round the origin, scales it and adds an offset.
func rotation(angle, scale, offset float64) func(point) point {
	sin, cos := math.Sincos(angle)
	return func(p point) point {
		return point{X: offset + scale*(p.X*cos-p.Y*sin), Y: offset + scale*(p.X*sin+p.Y*cos)}
	}
}

// checkAgainstSight fails the test if a path between two vertices is longer than lines of sight
// between vertices make it. That needs no tolerance for touching, so it suits any mesh.
func checkAgainstSight(t *testing.T, m *navmesh.Mesh, queries int, about any) {
	t.Helper()
	var vertices []point
	for triangle := range m.Triangles() {
		for _, p := range triangle {
			if !slices.Contains(vertices, p) {
				vertices = append(vertices, p)
			}
		}
	}
	random := workload.Random(1)
	for range min(queries, len(vertices)) {
		random.Shuffle(len(vertices), func(i, j int) { vertices[i], vertices[j] = vertices[j], vertices[i] })
		most := dijkstra(vertices, func(i, j int) bool { return m.Visible(vertices[i], vertices[j]) })
		if got := costOf(m.Find(t.Context(), vertices[0], vertices[1]))(t); got > most*(1+1e-11) {
			t.Fatalf("%v: %v costs %v, want at most %v", about, vertices[:2], got, most)
		}
	}
}

// Once a lattice is turned or shaken, everything nearly touches.
func TestWorldsThatNearlyTouch(t *testing.T) {
	for _, w := range worlds(1000) {
		if w.seed%2 == 1 {
			continue
		}
		scale := []float64{1, 0.1, 1e-30, 1e40}[w.random.IntN(4)]
		offset := scale * []float64{0, 0, 100, 1e7}[w.random.IntN(4)]
		shake := []float64{0, 0, 1e-15, 1e-14, 1e-12}[w.random.IntN(5)]
		rotate := rotation(turn*w.random.Float64(), scale, offset)
		move := func(p point) point {
			return rotate(point{X: p.X + shake*w.random.Float64(), Y: p.Y + shake*w.random.Float64()})
		}
		m := testkit.Must(navmesh.Build(t.Context(), moved(w.walkable, move), moved(w.obstacles, move), nil))(t)
		if got, want := areaOf(m)/scale/scale, w.area(); math.Abs(got-want) > 1e-5 {
			t.Fatalf("%v: the area is %v, want %v", w, got, want)
		}
		checkAgainstSight(t, m, 10, w)

		opts := &navmesh.Options{Radius: 0.5}
		want := areaOf(testkit.Must(navmesh.Build(t.Context(), w.walkable, w.obstacles, opts))(t))
		opts.Radius *= scale
		m = testkit.Must(navmesh.Build(t.Context(), moved(w.walkable, move), moved(w.obstacles, move), opts))(t)
		if got := areaOf(m) / scale / scale; got > want+0.05 { // a sliver may be a new wall
			t.Fatalf("%v: the area for a radius is %v, want at most %v", w, got, want)
		}
		checkAgainstSight(t, m, 2, w)
	}
}

// All of these edges pass within a few roundings of one point, or of one line.
func TestBundlesOfCrossings(t *testing.T) {
	for _, w := range worlds(60) {
		spread := []float64{turn, 1e-3, 1e-8, 1e-13, 1e-15}[w.seed%5]
		centre, first := w.point(), turn*w.random.Float64()
		var blades []polygon
		for range 30 {
			angle := first + spread*w.random.Float64()
			blades = append(blades, polygon{{toward(centre, angle, 20+w.random.Float64()), toward(centre, angle, -20), toward(centre, angle+0.01, 20)}})
		}
		m := testkit.Must(navmesh.Build(t.Context(), []polygon{rectangle(0, 0, worldSize, worldSize)}, blades, nil))(t)
		o := oracle{walkable: []polygon{rectangle(0, 0, worldSize, worldSize)}, obstacles: blades}
		for range 300 {
			p := point{X: worldSize * w.random.Float64(), Y: worldSize * w.random.Float64()}
			if m.Visible(p, p) != o.isOpen(p) {
				t.Fatalf("seed %d: whether %v is walkable is not %v", w.seed, p, o.isOpen(p))
			}
		}
		checkAgainstSight(t, m, 5, w.seed)
	}
}

// Two obstacles share a slanting edge, which others cross at points that must be rounded.
func TestRoundingOpensNoSeam(t *testing.T) {
	for _, w := range worlds(400) {
		bottom, top := point{X: 3 + 2*w.random.Float64(), Y: -1}, point{X: 3 + 2*w.random.Float64(), Y: 9}
		obstacles := append(w.polygons(8, 3),
			polygon{{{X: -1, Y: 3}, {X: -1, Y: 5}, top, bottom}},
			polygon{{{X: 9, Y: 3}, {X: 9, Y: 5}, top, bottom}})
		m := testkit.Must(navmesh.Build(t.Context(), []polygon{rectangle(0, -2, worldSize, 10)}, obstacles, nil))(t)
		if res, err := m.Find(t.Context(), point{X: 4, Y: -2}, point{X: 4, Y: 10}); !errors.Is(err, search.ErrNoPath) {
			t.Fatalf("obstacles %v: got %v, %v", obstacles, res.Path, err)
		}
	}
}

func TestFencesThatAreAllButEndless(t *testing.T) {
	for _, w := range worlds(200) {
		x, y := w.number(worldSize), w.number(worldSize)
		fenced := func(far float64) float64 {
			obstacles := append([]polygon{rectangle(-far, y, far, y+0.01), rectangle(x, -far, x+0.01, far)}, w.obstacles...)
			return areaOf(testkit.Must(navmesh.Build(t.Context(), w.walkable, obstacles, nil))(t))
		}
		if got, want := fenced(1e30), fenced(20); !isClose(got, want) {
			t.Fatalf("%v: with fences at %v and %v the area is %v, want %v", w, x, y, got, want)
		}
	}
}

// A unit that has walked part of a path, perhaps along a wall, can plan again from there.
func TestPlanningAgainOnTheWay(t *testing.T) {
	for _, w := range worlds(400) {
		opts := &navmesh.Options{Radius: 0.3 * float64(w.random.IntN(2))}
		move := rotation(0, 1, 5e6*float64(w.random.IntN(2)))
		m := testkit.Must(navmesh.Build(t.Context(), moved(w.walkable, move), moved(w.obstacles, move), opts))(t)
		start, _ := m.NearestOpen(move(w.point()))
		goal, _ := m.NearestOpen(move(w.point()))
		res, _ := m.Find(t.Context(), start, goal)
		for i := 1; i < len(res.Path); i++ {
			at := along(line(res.Path[i-1:]), w.random.Float64())
			rest, err := m.Find(t.Context(), at, goal)
			if want := res.Cost - res.Costs[i] + length(at, res.Path[i]); err != nil || math.Abs(rest.Cost-want) > 1e-6 || rest.Path[0] != at {
				t.Fatalf("%v: from %v got %v, %v; want a cost of %v", w, at, rest, err, want)
			}
			if _, err := m.FindQuery(t.Context(), query{Starts: []point{at}, Goals: []point{goal}, MaxCost: &rest.Cost}); err != nil {
				t.Fatalf("%v: from %v, within the path's own cost: %v", w, at, err)
			}
		}
	}
}

// FuzzBuild reads points of a lattice. A byte of 240 or more ends a ring, and may end its polygon too.
func FuzzBuild(f *testing.F) {
	f.Add([]byte{0x00, 0x70, 0x77, 0x07, 0xff, 0x11, 0x63, 0x25, 0xf0, 0x22, 0x55, 0x52, 0x25}, uint8(1), uint8(0))
	f.Add([]byte{0x00, 0xe3, 0x0e, 0xff, 0x33, 0xee, 0xe0, 0xff, 0x14, 0x93, 0x58, 0x41}, uint8(2), uint8(37))
	f.Fuzz(func(t *testing.T, data []byte, grounds, angle uint8) {
		var polygons []polygon
		var rings polygon
		var ring []point
		for _, b := range slices.Concat(data[:min(len(data), 40)], []byte{0xff}) {
			if b < 0xf0 {
				ring = append(ring, point{X: float64(b >> 4), Y: float64(b & 15)})
				continue
			}
			if len(ring) >= 3 {
				rings = append(rings, append(ring, ring[0]))
			}
			if ring = nil; b > 0xf7 {
				polygons, rings = append(polygons, rings), nil
			}
		}
		n := min(int(grounds), len(polygons))
		move := rotation(float64(angle), 1, 0)
		m := testkit.Must(navmesh.Build(t.Context(), moved(polygons[:n], move), moved(polygons[n:], move), nil))(t)
		if got, want := areaOf(m), newOracle(polygons[:n], polygons[n:]).area(); math.Abs(got-want) > 1e-7 {
			t.Fatalf("the area is %v, want %v", got, want)
		}
		checkAgainstSight(t, m, 3, polygons)
	})
}
