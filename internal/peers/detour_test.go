package peers

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/plane"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

var detour = native{name: "Detour", header: "recastnavigation/DetourNavMeshQuery.h", debian: "librecast-dev", libraries: []string{"-lDetour"}}

// BenchmarkDetour reports how many times as long Detour's findPath and findStraightPath take, and
// how much longer its paths are, in the mean and at most.
func BenchmarkDetour(b *testing.B) {
	program := detour.compile(b, "detour.cpp")
	for _, name := range []string{"brc202d", "scene_mp_2p_01", "aurora"} {
		b.Run(name, func(b *testing.B) { compareDetour(b, program, workload.ReadWorld(b, name)) })
	}
}

func compareDetour(b *testing.B, program string, w workload.World) {
	m := w.Mesh(b)
	peer := startDriver(b, program, detourInput(m, w.Pairs))
	findAll := func() time.Duration {
		began := time.Now()
		for _, pair := range w.Pairs {
			testkit.Must(m.Find(b.Context(), pair[0], pair[1]))(b)
		}
		return time.Since(began)
	}
	findAll()
	lengths, _ := peer.run(b, "find", len(w.Pairs))

	var spent, peerSpent time.Duration
	for b.Loop() {
		spent += findAll()
		_, took := peer.run(b, "find", len(w.Pairs))
		peerSpent += took
	}
	b.ReportMetric(float64(spent)/float64(b.N*len(w.Pairs)), "ns/op")
	b.ReportMetric(float64(peerSpent)/float64(spent), "x-Detour")

	var sum, most float64
	for i, length := range lengths {
		if length < 0 {
			b.Fatalf("Detour does not reach the goal of query %d", i)
		}
		excess := 100 * (length/w.Lengths[i] - 1)
		if excess < -0.01 {
			b.Fatalf("query %d costs %v, but %v by Detour", i, w.Lengths[i], length)
		}
		sum += excess
		most = max(most, excess)
	}
	b.ReportMetric(sum/float64(len(lengths)), "%-longer")
	b.ReportMetric(most, "%-longer-at-most")
}

// detourInput returns the lines that testdata/detour.cpp reads.
func detourInput(m *navmesh.Mesh, pairs [][2]navmesh.Point) []string {
	numbers := map[navmesh.Point]int{}
	var vertices, polygons, queries []string
	for _, polygon := range mergeTriangles(m) {
		var line strings.Builder
		for _, p := range polygon {
			if _, ok := numbers[p]; !ok {
				numbers[p] = len(vertices)
				vertices = append(vertices, fmt.Sprintln(p.X, p.Y))
			}
			fmt.Fprint(&line, " ", numbers[p])
		}
		polygons = append(polygons, fmt.Sprintln(len(polygon), line.String()))
	}
	for _, pair := range pairs {
		queries = append(queries, fmt.Sprintln(pair[0].X, pair[0].Y, pair[1].X, pair[1].Y))
	}
	return slices.Concat([]string{fmt.Sprintln(len(vertices), len(polygons), len(queries))}, vertices, polygons, queries)
}

// mergeTriangles gives Detour the polygons that suit it, as Recast does: it removes the longest
// edges first, wherever that leaves a convex polygon of at most six sides.
func mergeTriangles(m *navmesh.Mesh) (polygons [][]navmesh.Point) {
	type side = [2]navmesh.Point
	var sides []side
	owner := map[side]int{}
	own := func(i int) {
		for j, p := range polygons[i] {
			owner[side{p, polygons[i][(j+1)%len(polygons[i])]}] = i
		}
	}
	for t := range m.Triangles() {
		polygons = append(polygons, t[:])
		own(len(polygons) - 1)
		sides = append(sides, side{t[0], t[1]}, side{t[1], t[2]}, side{t[2], t[0]})
	}
	length := func(s side) float64 { return math.Hypot(s[0].X-s[1].X, s[0].Y-s[1].Y) }
	slices.SortStableFunc(sides, func(a, b side) int { return cmp.Compare(length(b), length(a)) })

	for _, s := range sides {
		i := owner[s]
		j, isInner := owner[side{s[1], s[0]}]
		if !isInner {
			continue
		}
		merged := slices.Concat(after(polygons[i], s[1]), after(polygons[j], s[0]))
		if len(merged) <= 6 && isConvex(merged) {
			polygons[i], polygons[j] = merged, nil
			own(i)
			delete(owner, s)
		}
	}
	return slices.DeleteFunc(polygons, func(p []navmesh.Point) bool { return p == nil })
}

// after returns the other points of a ring, in order from one.
func after(ring []navmesh.Point, p navmesh.Point) []navmesh.Point {
	i := slices.Index(ring, p)
	return slices.Concat(ring[i+1:], ring[:i])
}

func isConvex(ring []navmesh.Point) bool {
	at := func(i int) plane.Point { return plane.Point(ring[i%len(ring)]) }
	for i := range ring {
		if plane.Orientation(at(i), at(i+1), at(i+2)) < 0 {
			return false
		}
	}
	return true
}
