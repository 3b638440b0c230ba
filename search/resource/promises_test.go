package resource_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/pathfinder/pathfinder/heuristic"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
	"github.com/pathfinder/pathfinder/search/resource"
)

// timed returns the problem from S to G in a time, for edges such as "S>A 1/4", of cost 1 and time 4.
func timed[C search.Cost](t *testing.T, edges string, most int) resource.Problem[string, int, C] {
	type step = resource.Step[string, int, C]
	out := map[string][]step{}
	for edge := range strings.SplitSeq(edges, ", ") {
		s := step{To: edge[2:3]}
		testkit.Must(fmt.Sscanf(edge[4:], "%v/%d", &s.Cost, &s.Label))(t)
		out[edge[:1]] = append(out[edge[:1]], s)
	}
	return resource.Problem[string, int, C]{
		Start:  "S",
		IsGoal: func(n string) bool { return n == "G" },
		Extend: func(dst []step, from string, time int, _ C) []step {
			for _, s := range out[from] {
				s.Label += time
				if s.Label <= most {
					dst = append(dst, s)
				}
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	}
}

// listFront puts all that Front yields into words.
func listFront[N comparable, C search.Cost](ctx context.Context, p resource.Problem[N, int, C]) string {
	var all []string
	for res, err := range resource.Front(ctx, p) {
		if err != nil {
			all = append(all, err.Error())
		} else {
			all = append(all, fmt.Sprint(res.Cost))
		}
	}
	return strings.Join(all, "; ")
}

// checkAnswers expects Front to list what is wanted, and Find to give the first of that.
func checkAnswers[N comparable, C search.Cost](t *testing.T, p resource.Problem[N, int, C], want string) {
	t.Helper()
	if got := listFront(t.Context(), p); got != want {
		t.Errorf("Front gives %q, want %q", got, want)
	}
	res, err := resource.Find(t.Context(), p)
	got := fmt.Sprint(res.Cost)
	if err != nil {
		got = err.Error()
	}
	if first, _, _ := strings.Cut(want, "; "); got != first {
		t.Errorf("Find gives %q, want %q", got, first)
	}
}

const tolls = "S>A 1/4, S>B 2/1, B>A 1/1, A>G 1/3, S>G 9/1"

func TestBudgets(t *testing.T) {
	for most, want := range map[int]string{7: "2; 4; 9", 5: "4; 9", 4: "9", 0: "no path"} {
		checkAnswers(t, timed[int](t, tolls, most), want)
	}
	byCost := timed[int](t, tolls, 7)
	byCost.Dominates = nil
	checkAnswers(t, byCost, "2")
}

func TestStartIsGoal(t *testing.T) {
	p := timed[float64](t, "G>G 0/-1", 9)
	p.Start = "G"
	p.Label = 3
	p.Estimate = func(string) float64 { return math.Inf(1) }
	res, err := resource.Find(t.Context(), p)
	if got := fmt.Sprint(res.Path, res.Costs, res.Labels, res.Stats.Expanded, err); got != "[G] [0] [3] 0 <nil>" {
		t.Error(got)
	}
}

func TestCosts(t *testing.T) {
	for edges, want := range map[string]string{
		"S>A -1/0":                      "bad cost: the step from S to A costs -1",
		"S>G 1/0, S>S NaN/0":            "bad cost: the step from S to S costs NaN",
		"S>G +Inf/0":                    "no path",
		"S>G +Inf/0, S>G 2/1":           "2",
		"S>A -0/0, A>G -0/0":            "0",
		"S>A 1e308/0, A>G 1e308/0":      search.ErrOverflow.Error(),
		"S>A 1e308/0, A>S 1e308/0":      "no path",
		"S>A 0.1/1, A>G 0.2/0, S>G 1/0": "0.30000000000000004; 1",
	} {
		checkAnswers(t, timed[float64](t, edges, 9), want)
	}
	for edges, want := range map[string]string{
		"S>A 100/0, A>G 27/0":                     "127",
		"S>A 100/0, A>G 28/0":                     search.ErrOverflow.Error(),
		"S>A 100/0, A>G 99/0, S>G 127/1":          "127; " + search.ErrOverflow.Error(),
		"S>A 100/0, A>B 99/0, S>C 110/0, C>B 1/0": "no path",
		"S>A 100/0, A>B 99/0, S>B 127/0, B>G 0/0": "127",
		"S>A 100/0, A>B 99/0, S>B 101/9, B>G 1/1": search.ErrOverflow.Error(),
	} {
		checkAnswers(t, timed[int8](t, edges, 9), want)
	}
	checkAnswers(t, timed[uint64](t, "S>A 18446744073709551614/0, A>G 1/1, A>G 2/0", 9), "18446744073709551615; "+search.ErrOverflow.Error())
}

func TestEstimates(t *testing.T) {
	for _, c := range []struct {
		node     string
		estimate float64
		want     string
	}{
		{"A", math.NaN(), "bad cost: the estimate for A is NaN"},
		{"A", -5, "2; 4; 9"},
		{"B", math.Inf(1), "2; 9"},
		{"S", math.Inf(1), "no path"},
	} {
		p := timed[float64](t, tolls, 7)
		p.Estimate = func(n string) float64 { return map[string]float64{c.node: c.estimate}[n] }
		checkAnswers(t, p, c.want)
	}
	p := timed[int](t, "S>A 1/0, A>B 1/0, S>G 5/0", 9)
	p.Estimate = func(n string) int { return map[string]int{"A": 9}[n] }
	if res := testkit.Must(resource.Find(t.Context(), p))(t); res.Stats.Expanded != 1 || res.Stats.Generated != 2 || res.Stats.Stored != 3 {
		t.Errorf("a guided search took %+v", res.Stats)
	}
}

func TestByCostAloneRunsAheadOnTies(t *testing.T) {
	type step = resource.Step[image.Point, struct{}, int]
	res, err := resource.Find(t.Context(), resource.Problem[image.Point, struct{}, int]{
		IsGoal: func(p image.Point) bool { return p == image.Pt(50, 50) },
		Extend: func(dst []step, p image.Point, _ struct{}, _ int) []step {
			return append(dst, step{To: image.Pt(p.X+1, p.Y), Cost: 1}, step{To: image.Pt(p.X, p.Y+1), Cost: 1})
		},
		Estimate: func(p image.Point) int { return heuristic.Manhattan[image.Point, int](p, image.Pt(50, 50)) },
	})
	if err != nil || res.Stats.Expanded != 100 {
		t.Errorf("%+v, %v", res.Stats, err)
	}
}

// Two costs may be too close for the queue to tell apart. The dearer must not put the cheaper out.
func TestCloseCosts(t *testing.T) {
	const dear, cheap = "S>A 1.0000000001/1", "S>A 1/2"
	for _, edges := range []string{dear + ", " + cheap, cheap + ", " + dear} {
		p := timed[float64](t, edges+", A>B 1e9/0, B>G 0/0", 9)
		p.Estimate = func(n string) float64 { return map[string]float64{"A": 1e9}[n] }
		extend, labels := p.Extend, 0
		p.Extend = func(dst []resource.Step[string, int, float64], from string, time int, paid float64) []resource.Step[string, int, float64] {
			if from == "A" {
				labels += time
			}
			return extend(dst, from, time, paid)
		}
		if _, err := resource.Find(t.Context(), p); err != nil || labels != 1+2 {
			t.Errorf("%s: the labels extended at A sum to %d, %v", edges, labels, err)
		}
	}
}

type countStep = resource.Step[int, int, int]

// fan is an endless tree in which each node has so many children.
func fan(children int, isGoal func(int) bool) resource.Problem[int, int, int] {
	return resource.Problem[int, int, int]{
		IsGoal: isGoal,
		Extend: func(dst []countStep, from, _, _ int) []countStep {
			for i := range children {
				dst = append(dst, countStep{To: from*children + i + 1, Label: i, Cost: 1})
			}
			return dst
		},
		Dominates: func(a, b int) bool { return a <= b },
	}
}

func never(int) bool { return false }

func TestBadProblems(t *testing.T) {
	for i, spoil := range []func(*resource.Problem[int, int, int]){
		func(p *resource.Problem[int, int, int]) { p.IsGoal = nil },
		func(p *resource.Problem[int, int, int]) { p.Extend = nil },
		func(p *resource.Problem[int, int, int]) { p.MaxExpanded = -1 },
		func(p *resource.Problem[int, int, int]) { p.MaxMemory = -1 },
	} {
		p := fan(1, never)
		spoil(&p)
		_, err := resource.Find(t.Context(), p)
		if !errors.Is(err, search.ErrBadQuery) || listFront(t.Context(), p) != err.Error() {
			t.Errorf("fault %d gives %v", i, err)
		}
	}
}

func TestLimits(t *testing.T) {
	p := timed[int](t, tolls, 7)
	p.MaxExpanded = 4
	checkAnswers(t, p, "2; search stopped at a limit: 4 expansions (MaxExpanded)")

	const most = 1 << 20
	for _, children := range []int{1, 3, 200_000} {
		endless := fan(children, never)
		endless.MaxMemory = most
		res, err := resource.Find(t.Context(), endless)
		limit, ok := errors.AsType[*search.LimitError](err)
		if !ok || limit.Limit != search.LimitMemory || res.Stats.PeakMemory <= most || res.Stats.PeakMemory > most*11/10 {
			t.Errorf("%d children: %+v, %v", children, res.Stats, err)
		}
	}
}

func TestLabelsCountAsMemory(t *testing.T) {
	type step = resource.Step[int, [1000]byte, int]
	res, err := resource.Find(t.Context(), resource.Problem[int, [1000]byte, int]{
		IsGoal:    never,
		Extend:    func(dst []step, from int, _ [1000]byte, _ int) []step { return append(dst, step{To: from + 1}) },
		MaxMemory: 1_000_000,
	})
	if !errors.Is(err, search.ErrLimit) || res.Stats.Stored > 1300 {
		t.Errorf("%+v, %v", res.Stats, err)
	}
}

func TestStopsWithItsContext(t *testing.T) {
	// Each of the caller's functions in turn ends the context, in a node of very many steps.
	for _, culprit := range []string{"IsGoal", "Dominates"} {
		ctx, cancel := context.WithCancel(t.Context())
		calls := 0
		count := func(name string) bool {
			if name == culprit {
				calls++
			}
			if calls == 1000 {
				cancel()
			}
			return false
		}
		p := fan(100_000, func(int) bool { return count("IsGoal") })
		if culprit == "Dominates" {
			p.Extend = func(_ []countStep, _, _, _ int) []countStep { return make([]countStep, 100_000) }
		}
		p.Dominates = func(_, _ int) bool { return count("Dominates") }
		if _, err := resource.Find(ctx, p); !errors.Is(err, context.Canceled) || calls > 1300 {
			t.Errorf("%s was called %d times, and the error is %v", culprit, calls, err)
		}
		cancel()
	}

	// Routes that wait in the queue may all turn out to be beaten.
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	calls := 0
	p := fan(0, never)
	p.Extend = func([]countStep, int, int, int) []countStep { return slices.Repeat([]countStep{{To: 1}}, 10_000) }
	p.Dominates = func(_, _ int) bool {
		calls++
		cancel()
		return true
	}
	if _, err := resource.Find(ctx, p); !errors.Is(err, context.Canceled) || calls > 100 {
		t.Errorf("Dominates was called %d times, and the error is %v", calls, err)
	}
	if _, err := resource.Find(ctx, fan(1, func(int) bool { return true })); !errors.Is(err, context.Canceled) {
		t.Errorf("a context that has ended gives %v", err)
	}
}

func TestManySteps(t *testing.T) {
	for _, children := range []int{63, 64, 65, 128, 1000} {
		res := testkit.Must(resource.Find(t.Context(), fan(children, func(n int) bool { return n == children })))(t)
		if !slices.Equal(res.Labels, []int{0, children - 1}) {
			t.Errorf("%d children: %v", children, res.Labels)
		}
	}
}

func TestLongRoute(t *testing.T) {
	const length = 1_000_000
	res := testkit.Must(resource.Find(t.Context(), fan(1, func(n int) bool { return n == length })))(t)
	if res.Cost != length || len(res.Labels) != length+1 {
		t.Errorf("it costs %d, and has %d labels", res.Cost, len(res.Labels))
	}
}

func TestLeavesTheCallersStepsAlone(t *testing.T) {
	own := []countStep{{To: 1, Cost: 1}, {To: 2, Cost: 5}}
	p := fan(1, func(n int) bool { return n == 9 })
	p.Extend = func(dst []countStep, from, _, _ int) []countStep {
		if from == 0 {
			return own
		}
		return append(dst, countStep{To: 9, Cost: 1})
	}
	checkAnswers(t, p, "2")
	if !slices.Equal(own, []countStep{{To: 1, Cost: 1}, {To: 2, Cost: 5}}) {
		t.Errorf("they have become %v", own)
	}
}

func TestSharing(t *testing.T) {
	p := timed[int](t, tolls, 7)
	front := resource.Front(t.Context(), p)
	var group sync.WaitGroup
	for range 4 {
		group.Go(func() {
			for range 50 {
				for res, err := range front { // it starts afresh each time, and may be left early
					checkAnswers(t, p, "2; 4; 9")
					if err != nil || !slices.Equal(res.Path, []string{"S", "A", "G"}) {
						t.Error(res.Path, err)
					}
					break
				}
			}
		})
	}
	group.Wait()
}

func TestWarmSearchAllocatesOnlyItsResult(t *testing.T) {
	if testkit.Race {
		t.Skip("the race detector empties pools")
	}
	p := fan(3, func(n int) bool { return n == 1000 })
	if allocations := testing.AllocsPerRun(20, func() { testkit.Must(resource.Find(t.Context(), p))(t) }); allocations > 3 {
		t.Errorf("%v allocations", allocations)
	}
}
