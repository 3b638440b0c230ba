package grid

import (
	"image"

	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// A piece is a set of cells that are connected within a chunk. It holds their least and
// their greatest coordinates.
type piece struct{ min, max spot }

// A labeller divides an area into pieces. It finds the strips of each row, and unites
// those that a move joins to the row above.
type labeller struct {
	strips []strip
	sets   unionfind.Sets // of strips
}

// A strip is as many cells of one row as eastward moves join.
type strip struct {
	first  spot
	length int32
	label  uint16 // of its piece, if it stands for its set
}

// divide appends the pieces of an area to an empty slice. It gives each cell the number of
// its piece as a label, from 1, and each wall 0.
func (l *labeller) divide(t *terrain, area image.Rectangle, labels []uint16, pieces []piece) []piece {
	l.strips = l.strips[:0]
	l.sets = l.sets[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		l.findStrips(t, area, y, labels)
	}
	for i, s := range l.strips {
		last := s.first.moved(east, s.length-1)
		root := &l.strips[l.sets.Find(int32(i))]
		if root.label == 0 {
			pieces = append(pieces, piece{min: s.first, max: last})
			root.label = uint16(len(pieces))
		}
		p := &pieces[root.label-1]
		p.min.x = min(p.min.x, s.first.x)
		p.max = spot{max(p.max.x, last.x), last.y}

		cells := labels[t.cellOf(s.first):][:s.length]
		for x := range cells {
			cells[x] = root.label
		}
	}
	return pieces
}

// findStrips adds the strips of a row, and labels its cells with their numbers from 1.
func (l *labeller) findStrips(t *terrain, area image.Rectangle, y int, labels []uint16) {
	first := t.cell(image.Pt(area.Min.X, y))
	var united uint16 // the strip above that the current one was last united with
	for x := range int32(area.Dx()) {
		cell := first + x
		at := image.Pt(area.Min.X+int(x), y)
		moves := t.masks[cell] & t.moves.connecting &^ exits(area, at)
		if moves&(1<<west) == 0 {
			if t.tileAt(cell).medium == wall {
				labels[cell] = 0
				continue
			}
			l.strips = append(l.strips, strip{first: spotOf(at)})
			l.sets.Add()
			united = 0
		}
		current := int32(len(l.strips) - 1)
		l.strips[current].length++
		labels[cell] = uint16(current + 1)

		for moves &= northward; moves != 0; moves &= moves - 1 {
			if above := labels[cell+t.offsets[firstOf(moves)]]; above != united {
				l.sets.Union(current, int32(above)-1)
				united = above
			}
		}
	}
}
