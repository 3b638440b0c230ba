package npuzzle_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/pathfinder/pathfinder/graphs/npuzzle"
	"github.com/pathfinder/pathfinder/internal/testing/testkit"
	"github.com/pathfinder/pathfinder/search"
)

// savedV1 holds the groups 1 2 3 and 4 5 for the usual goal on 2 by 3. It must keep opening.
const savedV1 = "testdata/v1-2x3.pdb"

func TestVersion1Opens(t *testing.T) {
	p := puzzle(t, 2, 3)
	built := testkit.Must(p.BuildPatterns(t.Context(), p.Goal(), []int{1, 2, 3}, []int{4, 5}))(t)
	path := filepath.Join(t.TempDir(), "saved")
	if err := built.Save(path); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{savedV1, path} {
		db := testkit.Must(p.ReadPatterns(bytes.NewReader(testkit.Must(os.ReadFile(path))(t)), p.Goal()))(t)
		better := 0
		for v := range testkit.Must(search.New(p).Tree(t.Context(), query{Starts: []npuzzle.Board{p.Goal()}}))(t).All() {
			h := db.Estimate(v.Node, p.Goal())
			if h != built.Estimate(v.Node, p.Goal()) || h > v.Cost {
				t.Fatalf("%s: the estimate for %v is %d; it takes %d moves", path, v.Node, h, v.Cost)
			}
			better += min(1, h-npuzzle.Manhattan(v.Node, p.Goal()))
		}
		if better < 100 {
			t.Errorf("%s beats Manhattan distance on only %d boards", path, better)
		}
	}
}

func TestWriteToWritesVersion1(t *testing.T) {
	p := puzzle(t, 2, 3)
	db := testkit.Must(p.BuildPatterns(t.Context(), p.Goal(), []int{1, 2, 3}, []int{4, 5}))(t)
	want := testkit.Must(os.ReadFile(savedV1))(t)
	var got bytes.Buffer
	if n, err := db.WriteTo(&got); err != nil || n != int64(len(want)) || !bytes.Equal(got.Bytes(), want) {
		t.Errorf("wrote %d bytes, %q, %v; want %q", n, got.Bytes(), err, want)
	}
	r, w := io.Pipe()
	if err := r.Close(); err != nil {
		t.Fatal(err)
	}
	if n, err := db.WriteTo(w); n != 0 || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("wrote %d bytes to a closed pipe, %v", n, err)
	}
}

func TestDamagedOrMismatchedFile(t *testing.T) {
	p, other := puzzle(t, 2, 3), puzzle(t, 3, 2)
	data := testkit.Must(os.ReadFile(savedV1))(t)
	for damaged := range testkit.Damage(data) {
		if _, err := p.ReadPatterns(bytes.NewReader(damaged), p.Goal()); !testkit.Refused(t, err) {
			t.Fatalf("accepted %q", damaged)
		}
	}
	_, shape := other.ReadPatterns(bytes.NewReader(data), other.Goal())
	_, blank := p.ReadPatterns(bytes.NewReader(data), testkit.Must(p.Board(0, 1, 2, 3, 4, 5))(t))
	if !testkit.Refused(t, shape) || !testkit.Refused(t, blank) {
		t.Errorf("another shape gave %v, and another goal %v", shape, blank)
	}
}

func TestCacheIsUsedAndMended(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "new")
	builds := func() (built bool) {
		opts := &npuzzle.Options{CacheDir: dir, Progress: func(done, total int64) { built = done == total }}
		p := testkit.Must(npuzzle.New(3, 3, opts))(t)
		testkit.Must(p.Patterns(t.Context(), p.Goal()))(t)
		return built
	}
	if !builds() || builds() {
		t.Fatal("want one build, and then none")
	}
	files := testkit.Must(os.ReadDir(dir))(t)
	if err := os.Truncate(filepath.Join(dir, files[0].Name()), 100); err != nil || len(files) != 1 {
		t.Fatal(files, err)
	}
	if !builds() || builds() {
		t.Fatal("want the damaged file rebuilt once")
	}
}

func TestBadBuilds(t *testing.T) {
	p := puzzle(t, 2, 5)
	for _, groups := range [][][]int{{{1, 2}}, {{1, 2, 3, 4, 5, 6, 7, 8, 9}}, {{1, 2, 3, 4}, {4, 5, 6, 7, 8}}, {{0, 1, 2, 3}, {5, 6, 7, 8, 99}}, {{}, {1, 2, 3, 4}, {5, 6, 7, 8, 9}}} {
		if _, err := p.BuildPatterns(t.Context(), p.Goal(), groups...); !errors.Is(err, search.ErrBadQuery) {
			t.Errorf("%v gave %v", groups, err)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	p = testkit.Must(npuzzle.New(3, 3, &npuzzle.Options{Progress: func(int64, int64) { cancel() }}))(t)
	if _, err := p.BuildPatterns(ctx, p.Goal()); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, but %v", err)
	}
}

func FuzzReadPatterns(f *testing.F) {
	f.Add(testkit.Must(os.ReadFile(savedV1))(f))
	p := puzzle(f, 2, 3)
	f.Fuzz(func(t *testing.T, data []byte) {
		db, err := p.ReadPatterns(bytes.NewReader(testkit.Reseal(data)), p.Goal())
		if testkit.Refused(t, err) {
			return
		}
		q := between(p.Shuffle(p.Goal(), 1), p.Goal())
		q.MaxExpanded = 10_000
		if res, err := db.IDAStar(t.Context(), q); !errors.Is(err, search.ErrLimit) {
			testkit.CheckPath(t, p, q.Starts[0], p.Goal(), res)
		}
	})
}
