package terrain

import (
	"image"
	"iter"
)

// A History tells where a map has been edited since any revision, so that what was derived from the map can
// follow it. It takes the same memory however many edits there are: of the older ones it knows only the chunks.
type History struct {
	layout *layout
	chunks []uint64 // the revision of the latest edit in each

	recent    []edit // a ring
	next      int    // the index in recent of the oldest, which the next edit replaces
	forgotten uint64 // the revision of the latest that has been replaced
}

type edit struct {
	revision uint64
	area     image.Rectangle
}

func newHistory(l *layout) History {
	const least, most, cellsEach = 8, 256, 64
	return History{layout: l, chunks: make([]uint64, l.chunkCount()), recent: make([]edit, min(least+l.CellCount()/cellsEach, most))}
}

func (h *History) add(area image.Rectangle, revision uint64) {
	h.forgotten = h.recent[h.next].revision
	h.recent[h.next] = edit{revision: revision, area: area}
	h.next++
	if h.next == len(h.recent) {
		h.next = 0
	}
	for chunk := range PointsIn(chunksUnder(area)) {
		h.chunks[h.layout.chunkNumber(chunk)] = revision
	}
}

// AppendSince appends areas that hold every cell edited since a revision. None is larger than a chunk.
func (h *History) AppendSince(dst []image.Rectangle, revision uint64) []image.Rectangle {
	if revision < h.forgotten || h.overlapMuch(revision) {
		for chunk := range PointsIn(h.layout.chunks()) {
			if h.chunks[h.layout.chunkNumber(chunk)] > revision {
				dst = append(dst, h.layout.chunkArea(chunk))
			}
		}
		return dst
	}
	for area := range h.recentSince(revision) {
		for chunk := range PointsIn(chunksUnder(area)) {
			dst = append(dst, area.Intersect(h.layout.chunkArea(chunk)))
		}
	}
	return dst
}

// recentSince yields the areas of the recent edits since a revision, latest first.
func (h *History) recentSince(revision uint64) iter.Seq[image.Rectangle] {
	return func(yield func(image.Rectangle) bool) {
		for age := range h.recent {
			e := &h.recent[(h.next-1-age+len(h.recent))%len(h.recent)]
			if e.revision <= revision || !yield(e.area) {
				return
			}
		}
	}
}

// overlapMuch reports whether the recent edits since a revision, with the cells around them, cover more than
// their chunks do.
func (h *History) overlapMuch(revision uint64) bool {
	const cellsPerChunk = chunkSide * chunkSide
	var cells int64
	for area := range h.recentSince(revision) {
		cells += int64(area.Dx()+2) * int64(area.Dy()+2)
	}
	if cells <= cellsPerChunk {
		return false
	}
	for _, latest := range h.chunks {
		if latest > revision {
			cells -= cellsPerChunk
		}
	}
	return cells > 0
}
