package navmesh_test

func rectangle(left, bottom, right, top float64) polygon {
	return polygon{{{X: left, Y: bottom}, {X: right, Y: bottom}, {X: right, Y: top}, {X: left, Y: top}}}
}
