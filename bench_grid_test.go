package pathfinder_test

import (
	"context"
	"fmt"
	"image"
	"math"
	"runtime"
	"strings"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/plain"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
	"github.com/pathfinder/pathfinder/search"
)

func BenchmarkGrid(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 50)
	b.Run("AStar", func(b *testing.B) { queries(b, pairs, workload.Asking(g.AStar)) })
	b.Run("JPS", func(b *testing.B) { queries(b, pairs, workload.Asking(g.JPS)) })
}

// BenchmarkAuto shows how Find's choice compares with each engine, on a map of each family.
func BenchmarkAuto(b *testing.B) {
	names := []string{"dao/brc202d", "random/random512-10-0"}
	if testkit.HaveData() {
		names = append(names, "random/random512-40-0", "bg512/AR0011SR", "cities/Boston_0_512", "da2/ht_chantry", "mazes/maze512-1-0",
			"mazes/maze512-32-0", "rooms/8room_000", "rooms/64room_000", "sc1/Aftershock", "wc3maps512/icecrown",
			"mapf/warehouse-10-20-10-2-1", "mapf/random-32-32-10")
	}
	for _, name := range names {
		for i, rule := range []grid.Diagonal{grid.Strict, grid.Never} {
			b.Run(fmt.Sprint(name, "/moves=", 8-4*i), func(b *testing.B) {
				g, pairs := workload.Grid(b, name, rule, 100)
				workload.Compare(b, len(pairs), workload.Ours(b, "auto", pairs, g.Find),
					workload.Ours(b, "AStar", pairs, workload.Asking(g.AStar)), workload.Ours(b, "JPS", pairs, workload.Asking(g.JPS)))
			})
		}
	}
}

func BenchmarkTerrain(b *testing.B) {
	rules := grid.Rules{Terrain: map[rune]float64{'@': 3}}
	g := testkit.Must(grid.Read(strings.NewReader(workload.Map(512, 24)), &grid.Options{Rules: rules}))(b)
	pairs := workload.OpenPairs(g, 50)
	workload.Compare(b, len(pairs), workload.Ours(b, "grid", pairs, g.Find), workload.Ours(b, "generic", pairs, workload.AStar(g, nil)))
}

var gameMaps = []string{"sc1/Aftershock", "dao/brc202d"}

type (
	gridQuery  = search.Query[image.Point, float64]
	gridResult = search.Result[image.Point, float64]
)

// somewhere returns n seeded points of g that are open, or else blocked.
func somewhere(g *grid.Grid, n int, open bool) (points []image.Point) {
	rng := workload.Random(8)
	for len(points) < n {
		p := image.Pt(rng.IntN(g.Bounds().Dx()), rng.IntN(g.Bounds().Dy()))
		if math.IsInf(g.Cost(p), 1) != open {
			points = append(points, p)
		}
	}
	return points
}

// gridContender makes a contender of queries whose answers differ from those of the others.
func gridContender(b *testing.B, name string, all []gridQuery, find func(context.Context, gridQuery) (gridResult, error)) workload.Contender {
	return workload.Contender{Name: name, Solve: func(i int) float64 {
		if res, err := find(b.Context(), all[i]); len(res.Path) == 0 {
			b.Fatal(name, err)
		}
		return 0
	}}
}

// BenchmarkGridOptions shows how many times as long as a plain query each option takes.
func BenchmarkGridOptions(b *testing.B) {
	for _, name := range gameMaps {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 200)
			with := func(change func(i int, q *gridQuery)) []gridQuery {
				all := make([]gridQuery, len(pairs))
				for i, pair := range pairs {
					all[i] = plain.Between[image.Point, float64](pair[0], pair[1])
					change(i, &all[i])
				}
				return all
			}
			asIs := with(func(int, *gridQuery) {})
			walls := somewhere(g, len(pairs), false)
			finder := g.NewFinder()
			inSlices := func(ctx context.Context, q gridQuery) (gridResult, error) {
				q.MaxExpanded = 100
				res, err := finder.FindQuery(ctx, q)
				for finder.Paused() {
					res, err = finder.Resume(ctx, 100)
				}
				return res, err
			}
			eightGoals := func(_ int, q *gridQuery) {
				goal := q.Goals[0]
				for i := range 7 {
					near, _ := g.Nearest(goal, goal.Add(image.Pt(i%3*8-8, i/3*8-8)))
					q.Goals = append(q.Goals, near)
				}
			}
			muddy := g.Clone()
			testkit.Must(0, muddy.SetCost(somewhere(g, 1, true)[0], 3))(b)

			workload.Compare(b, len(pairs), gridContender(b, "plain", asIs, g.FindQuery),
				gridContender(b, "MaxCost", with(func(_ int, q *gridQuery) { q.MaxCost = new(5000.0) }), g.FindQuery),
				gridContender(b, "Closest", with(func(_ int, q *gridQuery) { q.Closest = true }), g.FindQuery),
				gridContender(b, "RecordEdges", with(func(_ int, q *gridQuery) { q.RecordEdges = true }), g.FindQuery),
				gridContender(b, "slices", asIs, inSlices),
				gridContender(b, "wall", with(func(i int, q *gridQuery) { *q = gridQuery{Starts: q.Starts, Goals: walls[i : i+1], Closest: true} }), g.FindQuery),
				gridContender(b, "8-goals", with(eightGoals), g.FindQuery),
				gridContender(b, "mud-cell", asIs, muddy.FindQuery))
		})
	}
}

// BenchmarkGridSlowOptions shows how many times as long as Find the options take that rule jumps out. None of them
// changes the answer.
func BenchmarkGridSlowOptions(b *testing.B) {
	for _, name := range gameMaps {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 30)
			with := func(name string, set func(*gridQuery)) workload.Contender {
				return workload.Ours(b, name, pairs, workload.Asking(func(ctx context.Context, q gridQuery) (gridResult, error) {
					set(&q)
					return g.FindQuery(ctx, q)
				}))
			}
			asIs := func(_, _ image.Point, cost float64) (float64, bool) { return cost, true }
			workload.Compare(b, len(pairs), workload.Ours(b, "Find", pairs, g.Find),
				with("Avoid", func(q *gridQuery) { q.Avoid = func(image.Point) bool { return false } }),
				with("Heuristic", func(q *gridQuery) { q.Heuristic = g.Estimate }),
				with("guided-Reprice", func(q *gridQuery) { q.Reprice, q.Heuristic = asIs, g.Estimate }),
				with("Reprice", func(q *gridQuery) { q.Reprice = asIs }),
				with("IsGoal", func(q *gridQuery) {
					goal := q.Goals[0]
					q.Goals, q.IsGoal = nil, func(p image.Point) bool { return p == goal }
				}))
		})
	}
}

// BenchmarkGridGoals heads for the nearest of some goals that are strewn over the map.
func BenchmarkGridGoals(b *testing.B) {
	g, pairs := workload.Grid(b, gameMaps[0], grid.Strict, 200)
	among := func(name string, goals int, closest bool) workload.Contender {
		all := make([]gridQuery, len(pairs))
		for i, pair := range pairs {
			all[i] = gridQuery{Starts: pair[:1], Goals: append(somewhere(g, goals-1, true), pair[1]), Closest: closest}
		}
		return gridContender(b, name, all, g.FindQuery)
	}
	workload.Compare(b, len(pairs), among("32", 32, false), among("33", 33, false), among("33-Closest", 33, true), among("500", 500, false))
}

// BenchmarkGridWouldSeparate asks about a tower of 2×2 cells.
func BenchmarkGridWouldSeparate(b *testing.B) {
	g, pairs := workload.Grid(b, gameMaps[0], grid.Strict, 1)
	sites := somewhere(g, 100, true)
	for i := 0; b.Loop(); i++ {
		site := sites[i%len(sites)]
		g.WouldSeparate(image.Rect(site.X, site.Y, site.X+2, site.Y+2), pairs[0][0], pairs[0][1])
	}
}

// BenchmarkGridAvoid has 300 standing units.
func BenchmarkGridAvoid(b *testing.B) {
	for _, name := range gameMaps {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 20)
			width := g.Bounds().Dx()
			taken := make([]bool, width*g.Bounds().Dy())
			for _, p := range somewhere(g, 300, true) {
				taken[p.Y*width+p.X] = true
			}
			avoiding := func(find func(context.Context, gridQuery) (gridResult, error)) workload.Finder[image.Point, float64] {
				return workload.Asking(func(ctx context.Context, q gridQuery) (gridResult, error) {
					q.Avoid = func(p image.Point) bool { return taken[p.Y*width+p.X] && p != q.Starts[0] && p != q.Goals[0] }
					return find(ctx, q)
				})
			}
			workload.Compare(b, len(pairs), workload.Ours(b, "grid", pairs, avoiding(g.FindQuery)),
				workload.Ours(b, "generic", pairs, avoiding(search.New(g).AStar)))
		})
	}
}

// BenchmarkGridMud has patches of 10×10 cells that cost 3, over about 5% of the open ground.
func BenchmarkGridMud(b *testing.B) {
	for _, name := range gameMaps {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 20)
			rng := workload.Random(9)
			size := g.Bounds().Max
			for range size.X * size.Y / 20 / 100 {
				corner := image.Pt(rng.IntN(size.X), rng.IntN(size.Y))
				for i := range 100 {
					if p := corner.Add(image.Pt(i%10, i/10)); g.Cost(p) == 1 {
						testkit.Must(0, g.SetCost(p, 3))(b)
					}
				}
			}
			workload.Compare(b, len(pairs), workload.Ours(b, "jumps", pairs, g.Find),
				workload.Ours(b, "AStar", pairs, workload.Asking(g.AStar)), workload.Ours(b, "generic", pairs, workload.AStar(g, nil)))
		})
	}
}

func BenchmarkGridField(b *testing.B) {
	for _, name := range gameMaps {
		b.Run(name, func(b *testing.B) {
			g, pairs := workload.Grid(b, name, grid.Strict, 4)
			field := g.NewField()
			workload.Compare(b, len(pairs), workload.Contender{Name: "Field", Solve: func(i int) float64 {
				testkit.Must(0, field.Build(b.Context(), gridQuery{Starts: pairs[i][1:]}))(b)
				return field.Cost(pairs[i][0])
			}}, workload.Contender{Name: "Tree", Solve: func(i int) float64 {
				visit, _ := testkit.Must(search.New(g.Reverse()).Tree(b.Context(), gridQuery{Starts: pairs[i][1:]}))(b).At(pairs[i][0])
				return visit.Cost
			}})
		})
	}
}

// BenchmarkGridHop goes three cells on an open map of 2048×2048.
func BenchmarkGridHop(b *testing.B) {
	g := testkit.Must(grid.New(2048, 2048, grid.Rules{}))(b)
	pairs := make([][2]image.Point, 1000)
	for i := range pairs {
		start := image.Pt(1000+i%10, 1000+i/100)
		pairs[i] = [2]image.Point{start, start.Add(image.Pt(3, i%7-3))}
	}
	workload.Compare(b, len(pairs), workload.Ours(b, "Find", pairs, g.Find), workload.Ours(b, "AStar", pairs, workload.Asking(g.AStar)))
}

// BenchmarkGridBuilding puts a building up or down, and brings the map for two sizes of unit up to date.
func BenchmarkGridBuilding(b *testing.B) {
	g, _ := workload.Grid(b, gameMaps[0], grid.Strict, 1)
	big := g.ForSize(2)
	corners := somewhere(g.Clone().ForSize(4), 100, true)
	for i := 0; b.Loop(); i++ {
		corner := corners[i/2%len(corners)]
		if err := g.Fill(image.Rect(corner.X, corner.Y, corner.X+4, corner.Y+4), rune("@."[i%2])); err != nil {
			b.Fatal(err)
		}
		g.RebuildComponents()
		big.RebuildComponents()
	}
}

// BenchmarkGridScale has a map, and one of ten times the cells. B/cell counts the grid and the search.
func BenchmarkGridScale(b *testing.B) {
	for _, side := range []int{1000, 3162} {
		file := workload.Map(side, 24)
		before := liveBytes()
		g := testkit.Must(grid.Read(strings.NewReader(file), nil))(b)
		built, pairs := liveBytes(), workload.OpenPairs(g, 10)
		var m runtime.MemStats
		testkit.Must(g.AStar(b.Context(), plain.Between[image.Point, float64](pairs[0][0], pairs[0][1])))(b)
		runtime.ReadMemStats(&m)
		b.Run(fmt.Sprint("AStar/", side), func(b *testing.B) {
			queries(b, pairs, workload.Asking(g.AStar))
			b.ReportMetric((built-before)/float64(side*side), "grid-B/cell")
			b.ReportMetric((float64(m.HeapAlloc)-built)/float64(side*side), "search-B/cell")
		})
		b.Run(fmt.Sprint("JPS/", side), func(b *testing.B) { queries(b, pairs, workload.Asking(g.JPS)) })
		b.Run(fmt.Sprint("Set/", side), func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				if err := g.Set(pairs[i/2%len(pairs)][0], rune("@."[i%2])); err != nil {
					b.Fatal(err)
				}
			}
		})
		runtime.KeepAlive(file)
	}
}

func BenchmarkBatch(b *testing.B) {
	g, pairs := workload.Grid(b, "dao/brc202d", grid.Strict, 1000)
	var all []search.Query[image.Point, float64]
	for _, pair := range pairs {
		all = append(all, plain.Between[image.Point, float64](pair[0], pair[1]))
	}
	on := func(cores int) workload.Contender {
		return workload.Contender{Name: fmt.Sprint(cores, "-core"), Solve: func(int) (sum float64) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			results, _ := search.Batch(b.Context(), all, g.AStar)
			for _, res := range results {
				sum += res.Cost
			}
			return sum
		}}
	}
	workload.Compare(b, 1, on(2), on(1))
}
