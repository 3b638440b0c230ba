package main

import (
	"testing"

	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func BenchmarkMonaco(b *testing.B) {
	streets, bans := loadData(b, "monaco.osm.pbf")
	b.Run("bans", func(b *testing.B) { workload.BenchmarkTrips(b, streets, bans, nil) })
	b.Run("U-turns", func(b *testing.B) { workload.BenchmarkTrips(b, streets, bans, &roads.Options{UTurn: 30}) })
}
