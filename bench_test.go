package pathfinder_test

import (
	"container/heap"
	"errors"
	"fmt"
	"image"
	"runtime"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/pq"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

// queries times one query an iteration, so that -benchmem counts the allocations of one.
func queries[N comparable, C search.Cost](b *testing.B, pairs [][2]N, find workload.Finder[N, C]) {
	b.Helper()
	ctx := b.Context()
	for _, pair := range pairs { // to warm the pools
		testkit.Must(find(ctx, pair[0], pair[1]))(b)
	}
	expanded := 0
	for i := 0; b.Loop(); i++ {
		res, err := find(ctx, pairs[i%len(pairs)][0], pairs[i%len(pairs)][1])
		if err != nil {
			b.Fatal(err)
		}
		expanded += res.Stats.Expanded
	}
	b.ReportMetric(float64(b.Elapsed())/float64(max(expanded, 1)), "ns/expansion")
}

// liveBytes returns the size of the heap after two collections, which empty the pools.
func liveBytes() float64 {
	var m runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

func BenchmarkSearch(b *testing.B) {
	b.Run("UCS/cities", func(b *testing.B) {
		g := workload.Cities(b)
		queries(b, workload.Pairs(b, g, 200), workload.On(g, search.UCS))
	})
	b.Run("UCS/bremen", func(b *testing.B) {
		g := workload.BremenAs[float64](b)
		queries(b, workload.Pairs(b, g, 200), workload.On(g, search.UCS))
	})
	b.Run("BellmanFord/bremen", func(b *testing.B) {
		g := workload.BremenAs[float64](b)
		queries(b, workload.Pairs(b, g, 10), workload.NewHills(g).BellmanFord)
	})
	b.Run("BFS/wikipedia", func(b *testing.B) {
		g := workload.Wikipedia(b)
		queries(b, workload.Pairs(b, g, 200), workload.On(g, search.BFS))
	})
	b.Run("BidirectionalBFS/wikipedia", func(b *testing.B) {
		g := workload.Wikipedia(b)
		queries(b, workload.Pairs(b, g, 200), workload.On(g, search.BidirectionalBFS))
	})
	b.Run("AStar/brc202d", func(b *testing.B) {
		g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 50)
		queries(b, pairs, workload.AStar(g, nil))
	})
	tiles := [][2][9]byte{{workload.TilesStart, workload.TilesGoal}}
	b.Run("AStar/8-puzzle", func(b *testing.B) { queries(b, tiles, workload.AStar(workload.Tiles{}, workload.TilesManhattan)) })
	b.Run("UCS/8-puzzle", func(b *testing.B) { queries(b, tiles, workload.On(workload.Tiles{}, search.UCS)) })
	b.Run("AStar/plane", func(b *testing.B) {
		queries(b, [][2]image.Point{{{}, workload.PlaneGoal}}, workload.AStar(workload.Plane{}, heuristic.Manhattan))
	})
	millionCells := [][2]image.Point{{{}, {400, 400}}} // apart, for a search with no heuristic
	b.Run("UCS/plane", func(b *testing.B) { queries(b, millionCells, workload.On(workload.Plane{}, search.UCS)) })
}

// tree is an endless graph of 8-byte states, three quarters of which are still queued at any time.
type tree struct{}

func (tree) AppendEdges(dst []search.Edge[uint64, int], n uint64) []search.Edge[uint64, int] {
	for i := range uint64(4) {
		dst = append(dst, search.Edge[uint64, int]{To: 4*n + i + 1, Cost: 1})
	}
	return dst
}

func BenchmarkMemoryPerState(b *testing.B) {
	for b.Loop() {
		before, s, q := liveBytes(), search.New(tree{}), plain.Between[uint64, int](0, 1<<60)
		q.MaxExpanded, q.MaxMemory = 2_500_000, 1<<30
		res, err := s.UCS(b.Context(), q)
		if !errors.Is(err, search.ErrLimit) || res.Stats.Stored < 10_000_000 {
			b.Fatal(res.Stats, err)
		}
		b.ReportMetric((liveBytes()-before)/float64(res.Stats.Stored), "B/state")
		runtime.KeepAlive(s)
	}
}

// boxed is the usual way to use container/heap.
type boxed []pq.Item[int32]

func (h boxed) Len() int           { return len(h) }
func (h boxed) Less(i, j int) bool { return h[i].Key < h[j].Key }
func (h boxed) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *boxed) Push(x any)        { *h = append(*h, x.(pq.Item[int32])) }

func (h *boxed) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

// BenchmarkHeap pushes n random keys and pops them all. Its ns/op is for all n.
func BenchmarkHeap(b *testing.B) {
	for _, n := range []int{1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			rng, keys := workload.Random(1), make([]uint64, 400_000) // too many for the branch predictor to learn
			for i := range keys {
				keys[i] = rng.Uint64N(1 << 30)
			}
			var ours pq.Heap[int32]
			var theirs boxed
			workload.Compare(b, len(keys)/n, workload.Contender{Name: "pq", Solve: func(i int) (sum float64) {
				for _, key := range keys[i*n:][:n] {
					ours.Push(pq.Item[int32]{Key: key})
				}
				for ours.Len() > 0 {
					sum = sum/2 + float64(ours.Pop().Key)
				}
				return sum
			}}, workload.Contender{Name: "container/heap", Solve: func(i int) (sum float64) {
				for _, key := range keys[i*n:][:n] {
					heap.Push(&theirs, pq.Item[int32]{Key: key})
				}
				for theirs.Len() > 0 {
					sum = sum/2 + float64(heap.Pop(&theirs).(pq.Item[int32]).Key)
				}
				return sum
			}})
		})
	}
}
