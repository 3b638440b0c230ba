package subgoal

import (
	"bytes"
	"context"
	"io"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sealed"
)

// The payload is described in docs/saved-files.md.
var format = sealed.Format{Name: "subgoal index", Magic: "PFNDR-SG", Version: 1}

// The byte after the fingerprint says whether labels follow.
const (
	withoutLabels = 0
	withLabels    = 1
)

// Save writes x, without its grid, to a file, atomically. The format is versioned and
// checksummed. The file is for the map as it was prepared, whatever edits have followed.
func (x *Index) Save(path string) error {
	if !x.isBuilt() {
		return errNotBuilt
	}
	return format.Save(path, x.payload()...)
}

// WriteTo writes to w what [Index.Save] writes to a file.
func (x *Index) WriteTo(w io.Writer) (int64, error) {
	if !x.isBuilt() {
		return 0, errNotBuilt
	}
	return format.WriteCounted(w, x.payload()...)
}

func (x *Index) payload() [][]byte {
	if x.declined != nil {
		return [][]byte{x.fingerprint[:], {withoutLabels}}
	}
	return [][]byte{x.fingerprint[:], {withLabels}, x.labels.forest.encode()}
}

// Read reads what [Index.Save] wrote. A file that is damaged, or was built from a map with
// other moves or costs than g has now, gives a *graphs.ParseError. An index that fell back
// because of its map or its budget does so again.
//
// Read checks that no query can cross a wall, but does not repeat the build. So a file that was altered and
// given a new checksum may yield dearer paths, or miss some.
func Read(r io.Reader, g *grid.Grid) (*Index, error) {
	ctx := context.Background()
	x, l, err := newIndex(ctx, g)
	if err != nil {
		return nil, err
	}
	data, err := format.Read(r, memory.DefaultLimit)
	if err != nil {
		return nil, err
	}
	data, same := bytes.CutPrefix(data, x.fingerprint[:])
	if !same {
		return nil, input.Errorf("the subgoal index was built from another map")
	}
	if bytes.Equal(data, []byte{withoutLabels}) {
		x.declined = ErrOverBudget
		if l.uneven {
			x.declined = ErrUneven
		}
		return x, nil
	}
	data, labelled := bytes.CutPrefix(data, []byte{withLabels})
	if !labelled {
		return nil, format.Damaged("it does not say whether it has labels")
	}
	if err := x.restore(l, data, newMeter(ctx, memory.DefaultLimit, len(l.moves))); err != nil {
		return nil, err
	}
	return x, nil
}

// restore is prepare with the forest taken from a file.
func (x *Index) restore(l *layout, data []byte, m *meter) error {
	s, edges, err := newGraph(l, m)
	if err != nil {
		return errUnusable(err)
	}
	f, err := decodeForest(data, edges, m)
	if err != nil {
		return err
	}
	if err := x.adopt(s, f, m); err != nil {
		return errUnusable(err)
	}
	return nil
}

func errUnusable(cause error) error {
	return input.Errorf("the subgoal index cannot be used: %w", cause)
}
