package pathfinder_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/graphs/blocks"
	"github.com/pathfinder/pathfinder/graphs/elevation"
	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/graphs/wordladder"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// rows returns n lines, in whose format the first verb is the line's number and the second about a third of it.
func rows(n int, format string) string {
	var out strings.Builder
	for i := range n {
		fmt.Fprintf(&out, format, i+1, i/3+1)
	}
	return out.String()
}

func reader[T, O any](read func(io.Reader, *O) (T, error)) func(io.Reader) error {
	return func(r io.Reader) error {
		_, err := read(r, nil)
		return err
	}
}

func readNegative(r io.Reader) error {
	_, err := adjacency.Read[float64](r, &adjacency.Options{AllowNegative: true})
	return err
}

// BenchmarkRead reads a file of a usual size, and one ten times as large. The speed and the bytes
// allocated per byte of file should stay level.
func BenchmarkRead(b *testing.B) {
	for _, c := range []struct {
		name string
		file func(scale int) string
		read func(io.Reader) error
	}{
		{"edges", func(k int) string { return rows(100_000*k, "town %d\ttown %d\t12.5\n") }, reader(adjacency.Read[float64])},
		{"negative", func(k int) string { return rows(100_000*k, "town %d\ttown %d\t-12.5\n") }, readNegative},
		{"MatrixMarket", func(k int) string {
			n := 100_000 * k
			return fmt.Sprintf("%%%%MatrixMarket matrix coordinate real symmetric\n%d %d %d\n", n+1, n+1, n) + rows(n, "%d %d 12.5\n")
		}, reader(adjacency.Read[float64])},
		{"NetworkX", func(k int) string { return rows(20_000*k, "%d %d {'weight': 12.5}\n") }, reader(adjacency.Read[float64])},
		{"OSMnx", func(k int) string { return "u,v,oneway,length\n" + rows(20_000*k, "%d,%d,False,12.5\n") }, reader(adjacency.Read[float64])},
		{"DIMACS", func(k int) string { return workload.Roads(40_000 * k) }, reader(adjacency.ReadDIMACS[int64])},
		{"coordinates", func(k int) string { return rows(20_000*k, "town %d,57.%d,12.5\n") }, reader(adjacency.ReadCoordinates)},
		{"words", func(k int) string { return workload.Words(100_000 * k) }, reader(wordladder.Read)},
		{"grid", func(k int) string { return strings.Repeat(workload.Map(1000, 24), k) }, reader(grid.Read)},
		{"maze", func(k int) string { return strings.Repeat(strings.Repeat("#  # #  ", 50)+"\n", 400*k) }, reader(grid.ReadMaze)},
		{"world", func(k int) string { return strings.Repeat(strings.Repeat("0 0 1 2 ", 100)+"\n", 400*k) }, reader(grid.ReadWorld)},
		{"heights", func(k int) string { return strings.Repeat(strings.Repeat("1 25 X 7 ", 100)+"\n", 400*k) }, reader(elevation.Read)},
		{"scenarios", func(k int) string { return rows(5000*k, "1\tm.map\t9\t9\t%d\t%d\t3\t4\t2.5\n") }, reader(grid.ReadScenarios)},
		{"goal", func(k int) string { return rows(5000*k, "1 1 %d %d\n") }, reader(blocks.ReadGoal)},
	} {
		for _, scale := range []int{1, 10} {
			b.Run(fmt.Sprint(c.name, "/x", scale), func(b *testing.B) {
				file := c.file(scale)
				b.SetBytes(int64(len(file)))
				for b.Loop() {
					if err := c.read(strings.NewReader(file)); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
