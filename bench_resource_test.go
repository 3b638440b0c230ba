package pathfinder_test

import (
	"math"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search/resource"
)

// BenchmarkBudget finds the shortest routes through Rome that keep to a time.
func BenchmarkBudget(b *testing.B) {
	streets, errands := workload.Rome(b, 100)
	b.Run("Find", func(b *testing.B) {
		byHand := errandSearch{streets: streets, leastTime: make([]int, len(streets))}
		workload.Compare(b, len(errands), streets.Contender(b, errands), workload.Contender{Name: "by-hand", Solve: func(i int) float64 {
			length, _ := byHand.find(errands[i])
			return float64(length)
		}})
	})
	b.Run("Front", func(b *testing.B) {
		routes := 0
		for i := 0; b.Loop(); i++ {
			for _, err := range resource.Front(b.Context(), streets.Problem(errands[i%len(errands)])) {
				if err != nil {
					b.Fatal(err)
				}
				routes++
			}
		}
		b.ReportMetric(float64(routes)/float64(b.N), "routes/op")
	})
}

// An errandSearch is label setting written for one problem. It hashes nothing, calls nothing through a
// pointer, and keeps its memory between queries.
type errandSearch struct {
	streets   workload.Streets
	leastTime []int // of the routes that have left the heap, by junction
	taken     []errandRoute
	heap      []errandRoute
}

type errandRoute struct {
	length, time int
	at, parent   int32 // a junction, and an index in taken
}

func (r errandRoute) before(other errandRoute) bool {
	return r.length < other.length || r.length == other.length && r.time < other.time
}

func (s *errandSearch) find(errand workload.Errand) (length int, path []int) {
	for i := range s.leastTime {
		s.leastTime[i] = math.MaxInt
	}
	s.taken = s.taken[:0]
	s.heap = append(s.heap[:0], errandRoute{at: int32(errand.Start), parent: -1})
	for len(s.heap) > 0 {
		r := s.pop()
		if r.time >= s.leastTime[r.at] {
			continue
		}
		s.leastTime[r.at] = r.time
		id := int32(len(s.taken))
		s.taken = append(s.taken, r)
		if int(r.at) == errand.Goal {
			for ; id >= 0; id = s.taken[id].parent {
				path = append(path, int(s.taken[id].at))
			}
			slices.Reverse(path)
			return r.length, path
		}
		for _, street := range s.streets[r.at] {
			if time := r.time + street.Time; time <= errand.MaxTime && time < s.leastTime[street.To] {
				s.push(errandRoute{length: r.length + street.Length, time: time, at: int32(street.To), parent: id})
			}
		}
	}
	return -1, nil
}

func (s *errandSearch) push(r errandRoute) {
	hole := len(s.heap)
	s.heap = append(s.heap, r)
	for ; hole > 0 && r.before(s.heap[(hole-1)/2]); hole = (hole - 1) / 2 {
		s.heap[hole] = s.heap[(hole-1)/2]
	}
	s.heap[hole] = r
}

func (s *errandSearch) pop() errandRoute {
	last := len(s.heap) - 1
	least, moved := s.heap[0], s.heap[last]
	hole := 0
	for child := 1; child < last; child = 2*hole + 1 {
		if child+1 < last && s.heap[child+1].before(s.heap[child]) {
			child++
		}
		if !s.heap[child].before(moved) {
			break
		}
		s.heap[hole] = s.heap[child]
		hole = child
	}
	s.heap[hole] = moved
	s.heap = s.heap[:last]
	return least
}
