package terrain

import (
	"image"
	"slices"
)

// A Shadow is a copy of a map in which some cells have fewer moves, and stop every scan of jump point
// search. Its regions and jumps are its own. It follows the original only when it is told to.
type Shadow struct {
	Map
	original *Map
	rescaled [][2]Units // memory for Prices.steps
}

// NewShadow returns a Shadow of a map, which it only reads.
func NewShadow(original *Map) *Shadow {
	s := &Shadow{original: original}
	s.initTwin(original, original.palette)
	return s
}

// Copy copies an area from the original, with the moves around it, and forgets the stops there. It
// returns the larger area.
func (s *Shadow) Copy(area image.Rectangle) image.Rectangle {
	from := s.original
	around := s.Around(area)
	for y := around.Min.Y; y < around.Max.Y; y++ {
		first := s.Cell(image.Pt(around.Min.X, y))
		end := first + int32(around.Dx())
		s.kinds.copyRange(&from.kinds, first, end)
		copy(s.Masks[first:end], from.Masks[first:end])
		copy(s.unlike[first:end], from.unlike[first:end])
	}
	s.Prices.steps = from.Prices.steps // so that no kind is out of their range, even before CopyPrices
	s.rims = from.rims + 1             // as a stop looks like a rim
	s.noteChange(area)
	return around
}

// Stop makes scans stop at a cell of the area that Copy has just returned, and gives it a mask.
func (s *Shadow) Stop(cell int32, mask uint8) {
	s.Masks[cell] = mask
	s.unlike[cell] = When(mask, AllMoves) // no scan comes to a cell without moves
}

// CopyPrices copies the original's prices, which must be up to date, and puts them in the units of a scale
// that they fit.
func (s *Shadow) CopyPrices(scale Scale) {
	s.Prices = s.original.Prices
	if scale != s.Prices.Scale {
		s.rescaled = slices.Grow(s.rescaled[:0], len(s.Prices.steps))
		s.Prices.steps = s.rescaled[:len(s.Prices.steps)]
		s.Prices.findUnits(&s.cells, scale)
	}
}
