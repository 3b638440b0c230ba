package pathfinder_test

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/geo"
	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func BenchmarkTrips(b *testing.B) {
	g, places := californiaWithPlaces(b)
	workload.BenchmarkTrips(b, workload.RoadsOf(g, func(n int) geo.LatLon { return places[n] }), nil, nil)
}

// BenchmarkTripsScale is for a lattice of a million roads, and runs only with PATHFINDER_LARGE=1.
func BenchmarkTripsScale(b *testing.B) {
	if os.Getenv("PATHFINDER_LARGE") == "" {
		b.Skip("it takes half a minute: set PATHFINDER_LARGE=1")
	}
	const side = 850
	placeOf := func(n int) geo.LatLon {
		return geo.LatLon{Lat: float64((n-1)/side) / 1000, Lon: float64((n-1)%side) / 1000}
	}
	all := workload.RoadsOf(testkit.Must(adjacency.ReadDIMACS[int64](strings.NewReader(workload.Roads(side*side)), nil))(b), placeOf)
	timed := func(name string, count int, work func()) {
		began := time.Now()
		for range count {
			work()
		}
		b.ReportMetric(time.Since(began).Seconds()*1000/float64(count), "ms-"+name)
	}
	for b.Loop() {
		var n *roads.Network
		var file bytes.Buffer
		before := liveBytes()
		timed("Build", 1, func() { n = testkit.Must(roads.Build(b.Context(), all, nil, nil))(b) })
		b.ReportMetric((liveBytes()-before)/(1<<20), "MiB-kept")
		timed("WithTraffic", 3, func() { testkit.Must(n.WithTraffic(b.Context(), nil))(b) })
		random := workload.Random(1)
		timed("Route", 1000, func() {
			testkit.Must(n.Route(b.Context(), placeOf(1+random.IntN(side*side)), placeOf(1+random.IntN(side*side))))(b)
		})
		b.ReportMetric(float64(testkit.Must(n.WriteTo(&file))(b))/(1<<20), "MiB-file")
		timed("Read", 1, func() { testkit.Must(roads.Read(&file))(b) })
	}
	b.ReportMetric(float64(len(all)), "roads")
}
