package ch

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"io"

	"github.com/pathfinder/pathfinder/graphs/adjacency"
	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/num"
	"github.com/pathfinder/pathfinder/internal/sealed"
	"github.com/pathfinder/pathfinder/search"
)

// The payload is described in docs/formats.md.
var format = sealed.Format{Name: "contraction hierarchy", Magic: "PFNDR-CH", Version: 1}

// Save writes h, without its graph, to a file, atomically. The format is versioned and
// checksummed.
func (h *Hierarchy[N, C]) Save(path string) error { return format.Save(path, h.payload()) }

// WriteTo writes what [Hierarchy.Save] puts in a file.
func (h *Hierarchy[N, C]) WriteTo(w io.Writer) (int64, error) {
	return format.WriteCounted(w, h.payload())
}

func (h *Hierarchy[N, C]) payload() []byte {
	data := h.fingerprint()
	put := func(numbers ...int32) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
	}
	flags := int32(0)
	if h.overflowed {
		flags = 1
	}
	put(flags, h.core)
	put(h.order...)
	for _, s := range h.shortcuts {
		put(s.first, s.second)
	}
	return data
}

// Read reads what [Hierarchy.Save] wrote. A file that is damaged, or was built from a graph with
// other edges than g, or in another order, gives a *graphs.ParseError.
func Read[N comparable, C search.Cost](r io.Reader, g *adjacency.Graph[N, C]) (*Hierarchy[N, C], error) {
	data, err := format.Read(r, 1<<35)
	if err != nil {
		return nil, err
	}
	h, err := newHierarchy(context.Background(), g)
	if err != nil {
		return nil, err
	}
	data, same := bytes.CutPrefix(data, h.fingerprint())
	if !same {
		return nil, input.Errorf("the contraction hierarchy was built from another graph")
	}
	if rest := len(data) - 4*(2+g.Len()); rest < 0 || rest%8 != 0 {
		return nil, format.Damaged("its parts do not add up")
	}
	next := func() int32 {
		n := binary.LittleEndian.Uint32(data)
		data = data[4:]
		return int32(n)
	}
	h.overflowed, h.core = next()&1 != 0, next()
	for range g.Len() {
		h.order = append(h.order, next())
	}
	for len(data) > 0 {
		h.shortcuts = append(h.shortcuts, shortcut{next(), next()})
	}
	if err := h.assemble(context.Background()); err != nil {
		return nil, err
	}
	return h, nil
}

// fingerprint hashes all of the graph that a plan depends on: not the names of its nodes, but its
// edges and the range of its cost type.
func (h *Hierarchy[N, C]) fingerprint() []byte {
	sum, buffer := sha256.New(), make([]byte, 0, 16)
	put := func(a, b int32, c C) {
		buffer = binary.LittleEndian.AppendUint64(buffer[:0], uint64(b)<<32|uint64(a))
		sum.Write(binary.LittleEndian.AppendUint64(buffer, num.Key(c)))
	}
	put(int32(h.graph.Len()), int32(h.graph.EdgeCount()), num.Max[C]())
	for _, a := range h.arcs[:h.graph.EdgeCount()] {
		put(a.From, a.To, a.Cost)
	}
	return sum.Sum(nil)
}
