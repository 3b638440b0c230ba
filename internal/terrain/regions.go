package terrain

import (
	"context"
	"image"
	"iter"
	"slices"

	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// Separated reports whether no path joins two points, in O(1) once the regions are up to date.
func (m *Map) Separated(from, to image.Point) bool {
	if !m.IsOpen(from) || !m.IsOpen(to) {
		return true
	}
	_ = m.UpdateRegions(context.Background()) // that context never ends
	return m.RegionAt(from) != m.RegionAt(to)
}

// RegionAt returns the region of an open cell.
func (m *Map) RegionAt(p image.Point) Region { return m.regions.byPiece[m.pieceAt(p)] }

// RegionCount returns a bound above every region.
func (m *Map) RegionCount() int { return len(m.regions.byPiece) }

// pieceAt returns the index among all pieces of that which holds an open cell.
func (m *Map) pieceAt(p image.Point) int32 {
	return m.regions.chunks[m.chunkNumber(chunkOf(p))].index(m.regions.labels[m.Cell(p)])
}

// Pieces yields a rectangle around each of the pieces into which some regions are divided.
func (m *Map) Pieces(sorted []Region) iter.Seq[Box] {
	return func(yield func(Box) bool) {
		for i := range m.regions.chunks {
			c := &m.regions.chunks[i]
			for k, piece := range c.pieces {
				if contains(sorted, m.regions.byPiece[int(c.first)+k]) && !yield(piece) {
					return
				}
			}
		}
	}
}

func contains(sorted []Region, r Region) bool {
	_, found := slices.BinarySearch(sorted, r)
	return found
}

// A Region numbers a set of cells that paths join.
type Region = int32

// regions knows which cells are connected, in two levels so that it can follow edits.
// Each chunk is divided into pieces, which are connected within it. Links between the
// pieces of neighbouring chunks then join those into regions.
type regions struct {
	labels  []uint16 // by cell: its piece of its chunk, from 1, or 0 for a wall
	chunks  []chunk
	byPiece []Region // of all the pieces, chunk by chunk

	reshaped bool // whether pieces or links have changed since byPiece was made

	// Memory for updates.
	labeller labeller
	links    []link
	sets     unionfind.Sets
}

type chunk struct {
	first  int32  // the index in byPiece of its first piece
	pieces []Box  // by label-1
	links  []link // to the chunks with higher numbers
}

// A link says that a move leads from a piece to a piece of another chunk.
type link struct {
	from, to uint16 // labels
	chunk    int32  // of to
}

func newRegions(l *layout) regions {
	return regions{labels: make([]uint16, l.CellCount()), chunks: newChunks(l.chunkCount())}
}

// newChunks gives each chunk more room than most need, so that an edit seldom allocates.
func newChunks(count int) []chunk {
	const room = 8
	chunks := make([]chunk, count)
	pieces := make([]Box, count*room)
	links := make([]link, count*room)
	for i := range chunks {
		chunks[i].pieces = pieces[i*room:][:0:room]
		chunks[i].links = links[i*room:][:0:room]
	}
	return chunks
}

func (r *regions) clone() regions {
	chunks := newChunks(len(r.chunks))
	for i, c := range r.chunks {
		chunks[i].first = c.first
		chunks[i].pieces = append(chunks[i].pieces, c.pieces...)
		chunks[i].links = append(chunks[i].links, c.links...)
	}
	return regions{labels: slices.Clone(r.labels), chunks: chunks, byPiece: slices.Clone(r.byPiece)}
}

// index returns the place in byPiece of the piece with a label.
func (c *chunk) index(label uint16) int32 { return c.first + int32(label) - 1 }

// updateChunk follows the changes in one chunk, from last to first, and reports whether that was all.
func (r *regions) updateChunk(t *cells, pending *changes) (done bool) {
	at := chunkOf(pending.take().Min)
	r.reshaped = r.label(t, at) || r.reshaped

	// A chunk's labels appear in its own links and in those of its earlier neighbours.
	affected := []image.Point{{0, 0}, {-1, 0}, {0, -1}, {-1, -1}, {1, -1}}
	if t.Moves.Connecting == straights {
		affected = affected[:3] // as no link crosses a corner
	}
	for _, offset := range affected {
		if neighbour := at.Add(offset); neighbour.In(t.chunks()) && !pending.has(t.chunkNumber(neighbour)) {
			r.reshaped = r.link(t, t.chunkNumber(neighbour)) || r.reshaped
		}
	}
	if pending.isEmpty() && r.reshaped {
		r.join()
		r.reshaped = false
	}
	return pending.isEmpty()
}

// label divides a chunk into pieces, and reports whether their number has changed.
func (r *regions) label(t *cells, at image.Point) bool {
	c := &r.chunks[t.chunkNumber(at)]
	before := len(c.pieces)
	c.pieces = r.labeller.divide(t, t.chunkArea(at), r.labels, c.pieces[:0])
	return len(c.pieces) != before
}

// exits returns the moves that would leave an area from one of its points.
func exits(area image.Rectangle, p image.Point) (moves uint8) {
	if p.X == area.Max.X-1 {
		moves |= eastward
	}
	if p.Y == area.Max.Y-1 {
		moves |= southward
	}
	if p.X == area.Min.X {
		moves |= westward
	}
	if p.Y == area.Min.Y {
		moves |= northward
	}
	return moves
}

// link lists the links of a chunk, and reports whether they have changed.
func (r *regions) link(t *cells, number int) bool {
	columns := t.chunks().Dx()
	area := t.chunkArea(image.Pt(number%columns, number/columns))
	r.links = r.links[:0]
	linkFrom := func(p image.Point) {
		cell := t.Cell(p)
		for moves := t.Masks[cell] & t.Moves.Connecting & exits(area, p); moves != 0; moves &= moves - 1 {
			d := FirstOf(moves)
			other := t.chunkNumber(chunkOf(SpotOf(p).Moved(d, 1).Point()))
			l := link{from: r.labels[cell], to: r.labels[cell+t.Offsets[d]], chunk: int32(other)}
			if other > number && !slices.Contains(r.links, l) {
				r.links = append(r.links, l)
			}
		}
	}
	// Every move to a chunk with a higher number leaves by the right or the bottom edge.
	for y := area.Min.Y; y < area.Max.Y; y++ {
		linkFrom(image.Pt(area.Max.X-1, y))
	}
	for x := area.Min.X; x < area.Max.X; x++ {
		linkFrom(image.Pt(x, area.Max.Y-1))
	}

	c := &r.chunks[number]
	if slices.Equal(c.links, r.links) {
		return false
	}
	c.links = append(c.links[:0], r.links...)
	return true
}

// join works out the region of every piece.
func (r *regions) join() {
	r.sets = r.sets[:0]
	for i := range r.chunks {
		c := &r.chunks[i]
		c.first = int32(len(r.sets))
		for range c.pieces {
			r.sets.Add()
		}
	}
	for i := range r.chunks {
		c := &r.chunks[i]
		for _, l := range c.links {
			r.sets.Union(c.index(l.from), r.chunks[l.chunk].index(l.to))
		}
	}
	r.byPiece = r.byPiece[:0]
	for i := range r.sets {
		r.byPiece = append(r.byPiece, r.sets.Find(int32(i)))
	}
}
