package terrain

import (
	"image"

	"github.com/pathfinder/pathfinder/internal/unionfind"
)

// A labeller divides an area into pieces: sets of cells that are connected within it. It finds the strips
// of each row, and unites those that a move joins to the row above.
type labeller struct {
	strips []strip
	sets   unionfind.Sets // of strips
}

// A strip is as many cells of one row as eastward moves join.
type strip struct {
	first  Spot
	length int32
	label  uint16 // of its piece, if it stands for its set
}

// divide appends a box for each piece of an area to an empty slice. It gives each cell the number of
// its piece as a label, from 1, and each wall 0.
func (l *labeller) divide(t *cells, area image.Rectangle, labels []uint16, pieces []Box) []Box {
	l.strips = l.strips[:0]
	l.sets = l.sets[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		l.findStrips(t, area, y, labels)
	}
	for i, s := range l.strips {
		last := s.first.Moved(East, s.length-1)
		root := &l.strips[l.sets.Find(int32(i))]
		if root.label == 0 {
			pieces = append(pieces, Box{Min: s.first, Max: last})
			root.label = uint16(len(pieces))
		}
		p := &pieces[root.label-1]
		p.Min.X = min(p.Min.X, s.first.X)
		p.Max = Spot{max(p.Max.X, last.X), last.Y}

		cells := labels[t.CellOf(s.first):][:s.length]
		for x := range cells {
			cells[x] = root.label
		}
	}
	return pieces
}

// findStrips adds the strips of a row, and labels its cells with their numbers from 1.
func (l *labeller) findStrips(t *cells, area image.Rectangle, y int, labels []uint16) {
	first := t.Cell(image.Pt(area.Min.X, y))
	masks := t.Masks[first:][:area.Dx()]
	row := labels[first:][:len(masks)]
	for x := 0; x < len(masks); x++ {
		if masks[x] == 0 && t.TileAt(first+int32(x)).Medium == Wall {
			row[x] = 0
			continue
		}
		number := l.sets.Add()
		left := x
		row[x] = uint16(number + 1)
		for x+1 < len(masks) && masks[x]&(1<<East) != 0 {
			x++
			row[x] = uint16(number + 1)
		}
		l.strips = append(l.strips, strip{first: SpotOf(image.Pt(area.Min.X+left, y)), length: int32(x - left + 1)})
		if y > area.Min.Y {
			l.uniteUpward(t, area, number, labels)
		}
	}
}

// uniteUpward unites a strip with those of the row above to which a move leads.
func (l *labeller) uniteUpward(t *cells, area image.Rectangle, number int32, labels []uint16) {
	s := l.strips[number]
	first := t.CellOf(s.first)
	masks := t.Masks[first:][:s.length]
	above := labels[first-t.Stride:][:len(masks)]
	var united uint16 // the label that the strip was last united with
	for x, mask := range masks {
		if above[x] != united && mask&(1<<North) != 0 {
			united = above[x]
			l.sets.Union(number, int32(united)-1)
		}
	}

	// Only from the ends of a strip can a diagonal reach a cell that no straight move does.
	last := first + s.length - 1
	if t.Masks[first]&t.Moves.Connecting&(1<<northWest) != 0 && int(s.first.X) > area.Min.X {
		l.sets.Union(number, int32(labels[first+t.Offsets[northWest]])-1)
	}
	if t.Masks[last]&t.Moves.Connecting&(1<<northEast) != 0 && int(s.first.X+s.length) < area.Max.X {
		l.sets.Union(number, int32(labels[last+t.Offsets[northEast]])-1)
	}
}
