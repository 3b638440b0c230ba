package terrain

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/testkit"
)

func randomMap(t *testing.T, rng *rand.Rand) *Map {
	rules := Rules{Diagonal: Diagonal(rng.IntN(4)), Terrain: map[rune]float64{'~': 3}}
	m := new(Map)
	m.Init(testkit.Must(OpenPlan(1+rng.IntN(100), 1+rng.IntN(100), rules))(t))
	return m
}

// editRandomly fills a few cells, or sometimes many, and returns their area.
func editRandomly(t *testing.T, rng *rand.Rand, m *Map) image.Rectangle {
	corner := image.Pt(rng.IntN(m.Width), rng.IntN(m.Height))
	most := []int{1, 1, 2, 4, 4, 80}[rng.IntN(6)]
	area := image.Rectangle{corner, corner.Add(image.Pt(1+rng.IntN(most), 1+rng.IntN(most)))}
	testkit.Must(0, m.Fill(area, rune("..@@~W"[rng.IntN(6)])))(t)
	return area
}

// scan works out a run step by step.
func scan(m *Map, cell int32, d Direction) Run {
	flags := m.roleAt(cell, d).endsSweep
	steps := 0
	for flags&FindsJumpPoint == 0 && m.Masks[cell]&(1<<d) != 0 {
		cell += m.Offsets[d]
		steps++
		if m.IsJumpPoint(cell, d) {
			flags |= FindsJumpPoint
		}
	}
	return flags | Run(min(steps, int(runLength)))
}

func TestJumpTableFollowsEdits(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 1))
	for range 60 {
		m, view := randomMap(t, rng), new(Map)
		view.InitForSize(m, 2)
		for range 4 {
			for range rng.IntN(40) >> rng.IntN(5) {
				editRandomly(t, rng, m)
				_ = m.UpdateJumps(testkit.NewCountdown(t, 0)) // so that the next edit may find it part of the way through
			}
			for _, m := range []*Map{m, view} {
				m.UpdateAll()
				for cell := range int32(m.CellCount()) {
					for d := range southEast {
						if got, want := m.Jumps.run(cell, d), scan(m, cell, d); got != want {
							t.Fatalf("the run from %v in direction %d is %08b, want %08b", m.SpotAt(cell), d, got, want)
						}
					}
				}
			}
		}
	}
}

func TestHistoryDoesNotRepeatItself(t *testing.T) {
	m := new(Map)
	m.Init(testkit.Must(OpenPlan(200, 200, Rules{}))(t))
	before := m.Revision()
	for i := range 200 {
		testkit.Must(0, m.Fill(image.Rect(30, 30, 34, 34), rune("@."[i%2])))(t)
	}
	if areas := m.Edits.AppendSince(nil, before); len(areas) != 4 {
		t.Errorf("%d areas for one gate", len(areas))
	}
}

func TestHistoryHoldsEveryChange(t *testing.T) {
	rng := rand.New(rand.NewPCG(14, 1))
	for range 200 {
		m, before := randomMap(t, rng), new(Map)
		editRandomly(t, rng, m)
		before.InitCopy(m)
		var area image.Rectangle
		edits := rng.IntN(300) >> rng.IntN(10)
		for range edits {
			area = editRandomly(t, rng, m)
		}
		all, walls := m.Edits.AppendSince(nil, before.Revision()), m.WallEdits.AppendSince(nil, before.Revision())
		for p := range PointsIn(m.Bounds()) {
			was, is := before.TileAt(m.Cell(p)), m.TileAt(m.Cell(p))
			listed := slices.ContainsFunc(all, p.In)
			if *was != *is && !listed || was.Medium != is.Medium && !slices.ContainsFunc(walls, p.In) {
				t.Fatalf("%v has changed, but is not in %v or %v", p, all, walls)
			}
			if edits <= 1 && max(area.Dx(), area.Dy()) <= 4 && listed && !p.In(area) {
				t.Fatalf("%v is listed after an edit of %v", p, area)
			}
		}
	}
}
