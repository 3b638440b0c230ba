package agents

// A path gives the node of an agent at each time, up to its last arrival.
type path []int32

func (p path) arrival() int32      { return int32(len(p) - 1) }
func (p path) at(time int32) int32 { return p[min(time, p.arrival())] }

// spliced returns a path that is p before a time, and then another that begins where p is.
func (p path) spliced(cut int32, end path) path {
	whole := make(path, cut, int(cut)+len(end))
	for time := range cut {
		whole[time] = p.at(time)
	}
	whole = append(whole, end...)
	for len(whole) > 1 && whole[len(whole)-2] == whole[len(whole)-1] {
		whole = whole[:len(whole)-1]
	}
	return whole
}

// costOf returns the sum of the times of arrival.
func costOf(paths []path) (cost int) {
	for _, p := range paths {
		cost += int(p.arrival())
	}
	return cost
}
