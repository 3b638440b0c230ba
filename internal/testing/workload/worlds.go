package workload

import (
	"fmt"
	"math"
	"strconv"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/navmesh"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

// A World is a polygon of the public data, with queries and their shortest lengths.
type World struct {
	Ground  navmesh.Polygon
	Pairs   [][2]navmesh.Point
	Lengths []float64
}

// ReadWorld returns a world of the folder navmesh, such as "aurora".
func ReadWorld(tb testing.TB, name string) (w World) {
	text := testkit.Open(tb, "navmesh/"+name+".poly")
	var rings, points int
	testkit.Must(fmt.Fscan(text, new(string), new(int), &rings))(tb)
	for range rings {
		testkit.Must(fmt.Fscan(text, &points))(tb)
		ring := make([]navmesh.Point, points)
		for i := range ring {
			testkit.Must(fmt.Fscan(text, &ring[i].X, &ring[i].Y))(tb)
		}
		w.Ground = append(w.Ground, ring)
	}
	for _, row := range testkit.Table(tb, "navmesh/"+name+".tsv") {
		number := func(column int) float64 { return testkit.Must(strconv.ParseFloat(row[column], 64))(tb) }
		w.Pairs = append(w.Pairs, [2]navmesh.Point{{X: number(0), Y: number(1)}, {X: number(2), Y: number(3)}})
		w.Lengths = append(w.Lengths, number(4))
	}
	return w
}

// Mesh builds the world's mesh.
func (w World) Mesh(tb testing.TB) *navmesh.Mesh {
	return testkit.Must(navmesh.Build(tb.Context(), []navmesh.Polygon{w.Ground}, nil, nil))(tb)
}

// Rocks returns a square and n seeded obstacles of 3 to 8 sides on it, many of which overlap.
func Rocks(n int) (ground, rocks []navmesh.Polygon) {
	random := Random(1)
	side := 6 * math.Sqrt(float64(n))
	for range n {
		x, y := side*random.Float64(), side*random.Float64()
		ring := make([]navmesh.Point, 3+random.IntN(6))
		for i := range ring {
			sin, cos := math.Sincos(2 * math.Pi * (float64(i) + random.Float64()) / float64(len(ring)))
			reach := 1 + 2*random.Float64()
			ring[i] = navmesh.Point{X: x + reach*cos, Y: y + reach*sin}
		}
		rocks = append(rocks, navmesh.Polygon{ring})
	}
	return []navmesh.Polygon{{{{}, {X: side}, {X: side, Y: side}, {Y: side}}}}, rocks
}
