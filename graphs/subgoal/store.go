package subgoal

import (
	"bytes"
	"context"
	"encoding/binary"
	"io"

	"github.com/pathfinder/pathfinder/graphs/grid"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/memory"
	"github.com/pathfinder/pathfinder/internal/sealed"
)

// The payload is described in docs/prepared-maps.md.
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
	var file bytes.Buffer
	if err := format.Write(&file, x.payload()...); err != nil {
		return 0, err
	}
	return file.WriteTo(w)
}

func (x *Index) payload() [][]byte {
	if x.declined != nil {
		return [][]byte{x.fingerprint[:], {withoutLabels}}
	}
	return [][]byte{x.fingerprint[:], {withLabels}, x.labels.encode()}
}

// encode leaves out the costs, which follow from the map.
func (l *labels) encode() []byte {
	data := binary.AppendUvarint(nil, uint64(len(l.entries)))
	for subgoal := range int32(len(l.first) - 1) {
		own := l.of(subgoal)
		data = binary.AppendUvarint(data, uint64(len(own)))
		lastHub := int32(-1)
		for _, e := range own {
			var toNext int32
			if e.next != none {
				toNext = e.next - subgoal
			}
			data = binary.AppendUvarint(data, uint64(e.hub-lastHub-1))
			data = binary.AppendVarint(data, int64(toNext))
			lastHub = e.hub
		}
	}
	return data
}

// Read reads what [Index.Save] wrote. A file that is damaged, or was built from a map with
// other moves or costs than g has now, gives a *graphs.ParseError.
func Read(r io.Reader, g *grid.Grid) (*Index, error) {
	if r == nil {
		return nil, input.Errorf("there is no subgoal index to read")
	}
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
		return nil, errMalformed()
	}
	m := newMeter(ctx, memory.DefaultLimit, len(l.moves))
	s, edges, err := newGraph(l, m)
	if err != nil {
		return nil, input.Errorf("the subgoal index cannot be used: %w", err)
	}
	x.subgoals = s
	if x.labels, err = decodeLabels(data, edges.Len(), m); err != nil {
		return nil, err
	}
	if err := x.labels.price(edges); err != nil {
		return nil, err
	}
	return x, nil
}

func errMalformed() error { return format.Damaged("its parts do not add up") }
