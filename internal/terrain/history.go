package terrain

import "image"

// A History tells where a map has been edited since any revision, so that what was derived from the
// map can follow it. It keeps a record for each chunk, and so takes the same memory however many edits there are.
type History struct {
	layout *layout
	chunks []chunkEdits
	rows   []uint64 // by row of chunks, the revision of its latest edit
}

type chunkEdits struct {
	latest, previous uint64          // revisions
	area             image.Rectangle // of the latest
}

func newHistory(l *layout) History {
	return History{layout: l, chunks: make([]chunkEdits, l.chunkCount()), rows: make([]uint64, l.chunks().Dy())}
}

func (h *History) add(area image.Rectangle, revision uint64) {
	for chunk := range PointsIn(chunksUnder(area)) {
		c := &h.chunks[h.layout.chunkNumber(chunk)]
		c.previous = c.latest
		c.latest = revision
		c.area = area.Intersect(h.layout.chunkArea(chunk))
		h.rows[chunk.Y] = revision
	}
}

// AppendSince appends areas that hold every cell edited since a revision, at most one in each chunk.
// A chunk that has been edited more than once is given whole.
func (h *History) AppendSince(dst []image.Rectangle, revision uint64) []image.Rectangle {
	for y, latest := range h.rows {
		if latest <= revision {
			continue
		}
		for x := range h.layout.chunks().Dx() {
			chunk := image.Pt(x, y)
			if c := &h.chunks[h.layout.chunkNumber(chunk)]; c.previous > revision {
				dst = append(dst, h.layout.chunkArea(chunk))
			} else if c.latest > revision {
				dst = append(dst, c.area)
			}
		}
	}
	return dst
}
