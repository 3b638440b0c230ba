package world

// A junction is what a cell has besides its terrain.
type junction struct {
	cell            int32
	needs           uint64 // the keys, if it is a door
	needsAround     uint64 // those of all the doors next to it
	exits, arrivals []*Link
}

func (j *junction) isEmpty() bool {
	return j.needs|j.needsAround == 0 && len(j.exits)+len(j.arrivals) == 0
}

// junctions holds those of one floor. The zero value has none, and cannot be changed.
type junctions struct {
	byCell []int32 // the index in all from 1, or 0
	all    []junction
}

// noJunction stands for that of any other cell.
var noJunction junction

func newJunctions(cells int) junctions { return junctions{byCell: make([]int32, cells)} }

func (s *junctions) has(cell int32) bool {
	return uint(cell) < uint(len(s.byCell)) && s.byCell[cell] != 0
}

// at returns the junction of a cell, for reading.
func (s *junctions) at(cell int32) *junction {
	if !s.has(cell) {
		return &noJunction
	}
	return &s.all[s.byCell[cell]-1]
}

// set gives a cell a junction, or takes its own away if that is empty.
func (s *junctions) set(cell int32, j junction) {
	if !s.has(cell) {
		s.all = append(s.all, junction{})
		s.byCell[cell] = int32(len(s.all))
	}
	j.cell = cell
	*s.at(cell) = j
	if j.isEmpty() {
		last := s.all[len(s.all)-1]
		*s.at(cell) = last
		s.byCell[last.cell] = s.byCell[cell]
		s.byCell[cell] = 0
		s.all = s.all[:len(s.all)-1]
	}
}
