package roads_test

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/roads"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/internal/testing/workload"
)

// savedTown is that of testdata/v1.roads, in which road 0 has had traffic.
func savedTown() *town {
	w := &town{uTurn: 4, bans: append(ban(0, 1), ban(3, 0, 4)...), roads: []roads.Road{
		road("A-B", 30), road("B-C", 10), road("C>D", 12), road("D-A", 14), road("B-X", 20), road("X-C", 25), road("S-T", 5),
	}}
	for i := range w.roads {
		r := &w.roads[i]
		bend := r.Shape[0]
		bend.Lat += float64(i+1) / 1e5
		bend.Lon += 3.3 / 1e5
		r.Shape = append(r.Shape[:1:1], bend, r.Shape[1])
	}
	return w
}

// A file holds the hierarchy of a turn graph that Read makes again, so each kind of that has a sample.
func TestVersion1StillOpens(t *testing.T) {
	for name, c := range map[string]struct {
		uTurn   float64
		hasBans bool
	}{
		"v1": {4, true}, "v1-plain": {0, false}, "v1-bans": {0, true},
		"v1-uturn": {4, false}, "v1-no-uturn": {inf, false}, "v1-bans-no-uturn": {inf, true},
	} {
		t.Run(name, func(t *testing.T) {
			w := savedTown()
			w.uTurn = c.uTurn
			if !c.hasBans {
				w.bans = nil
			}
			n := testkit.Must(roads.Read(bytes.NewReader(testkit.Must(os.ReadFile("testdata/" + name + ".roads"))(t))))(t)
			w.roads[0].Forward, w.roads[0].Backward = 9, inf
			for seed := range uint64(10) {
				w.checkRoutes(t, n, workload.Random(seed))
				w.checkRoutes(t, testkit.Must(n.WithTraffic(t.Context(), nil))(t), workload.Random(seed))
			}
		})
	}
}

// use asks all kinds of question of a network from a file, which may fail but not panic.
func use(t *testing.T, n *roads.Network) {
	for _, ask := range questions(n, at(10, 5), at(150, 30)) {
		_ = ask(t.Context())
	}
	_, _ = n.WithTraffic(t.Context(), nil)
}

func TestDamagedFiles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "town.roads")
	testkit.Must(0, savedTown().build(t).Save(path))(t)
	for damaged := range testkit.Damage(testkit.Must(os.ReadFile(path))(t)) {
		if _, err := roads.Read(bytes.NewReader(damaged)); !testkit.Refused(t, err) {
			t.Fatalf("%x was read", damaged)
		}
		if n, err := roads.Read(bytes.NewReader(testkit.Reseal(damaged))); !testkit.Refused(t, err) {
			use(t, n)
		}
	}
}

// The number of the last place is in range, but begins no segment.
func TestAFileThatNamesTheLastPlaceAnywhere(t *testing.T) {
	file := testkit.Must(os.ReadFile("testdata/v1.roads"))(t)
	for i := range file {
		damaged := bytes.Clone(file)
		damaged[i] = byte(3*len(savedTown().roads) - 1)
		if n, err := roads.Read(bytes.NewReader(testkit.Reseal(damaged))); !testkit.Refused(t, err) {
			use(t, n)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile("testdata/v1.roads"))(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if n, err := roads.Read(bytes.NewReader(testkit.Reseal(data))); !testkit.Refused(t, err) {
			use(t, n)
		}
	})
}
