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
	masks := t.masks[first:][:area.Dx()]
	row := labels[first:][:len(masks)]
	for x := 0; x < len(masks); x++ {
		if masks[x] == 0 && t.tileAt(first+int32(x)).medium == wall {
			row[x] = 0
			continue
		}
		number := l.sets.Add()
		left := x
		row[x] = uint16(number + 1)
		for x+1 < len(masks) && masks[x]&(1<<east) != 0 {
			x++
			row[x] = uint16(number + 1)
		}
		l.strips = append(l.strips, strip{first: spotOf(image.Pt(area.Min.X+left, y)), length: int32(x - left + 1)})
		if y > area.Min.Y {
			l.uniteUpward(t, area, number, labels)
		}
	}
}

// uniteUpward unites a strip with those of the row above to which a move leads.
func (l *labeller) uniteUpward(t *terrain, area image.Rectangle, number int32, labels []uint16) {
	s := l.strips[number]
	first := t.cellOf(s.first)
	masks := t.masks[first:][:s.length]
	above := labels[first-t.stride:][:len(masks)]
	var united uint16 // the label that the strip was last united with
	for x, mask := range masks {
		if above[x] != united && mask&(1<<north) != 0 {
			united = above[x]
			l.sets.Union(number, int32(united)-1)
		}
	}

	// Only from the ends of a strip can a diagonal reach a cell that no straight move does.
	last := first + s.length - 1
	if t.masks[first]&t.moves.connecting&(1<<northWest) != 0 && int(s.first.x) > area.Min.X {
		l.sets.Union(number, int32(labels[first+t.offsets[northWest]])-1)
	}
	if t.masks[last]&t.moves.connecting&(1<<northEast) != 0 && int(s.first.x+s.length) < area.Max.X {
		l.sets.Union(number, int32(labels[last+t.offsets[northEast]])-1)
	}
}
