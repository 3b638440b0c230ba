package anyangle

// resultOf returns the result for a path, which it takes over. It drops the points
// at which the path does not bend.
func resultOf(points []Point) result {
	path := points[:1]
	for _, p := range points[1:] {
		last := len(path) - 1
		switch {
		case p == path[last]:
		case last > 0 && goesStraightOn(path[last-1], path[last], p):
			path[last] = p
		default:
			path = append(path, p)
		}
	}
	costs := make([]float64, len(path))
	for i := 1; i < len(path); i++ {
		costs[i] = costs[i-1] + distance(path[i-1], path[i])
	}
	return result{Path: path, Costs: costs, Cost: costs[len(costs)-1]}
}

func goesStraightOn(a, b, c Point) bool {
	return quadrantOf(a, b) == quadrantOf(b, c) && orientation(a, b, c) == 0
}
