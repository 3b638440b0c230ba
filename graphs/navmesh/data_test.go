package navmesh_test

import (
	"math"
	"testing"

	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

func TestKnownLengths(t *testing.T) {
	for _, name := range []string{"arena", "brc202d", "scene_mp_2p_01", "aurora"} {
		t.Run(name, func(t *testing.T) {
			w := workload.ReadWorld(t, name)
			m := w.Mesh(t)
			for i, pair := range w.Pairs {
				if res, err := m.Find(t.Context(), pair[0], pair[1]); err != nil || math.Abs(res.Cost-w.Lengths[i]) > 1e-6 {
					t.Errorf("%v: got %v, %v; want %v", pair, res.Cost, err, w.Lengths[i])
				}
			}
		})
	}
}
