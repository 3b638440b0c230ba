package terrain

// A Leg is so many steps in one direction, into cells that all cost the same.
type Leg struct {
	Direction Direction
	Steps     int32
}

// Legs returns how a canonical path leads across an open field: by a sweep, and then by a
// straight branch. Either may have no steps.
func (rule Diagonal) Legs(from, to Spot) (sweep, branch Leg) {
	dx, dy := to.X-from.X, to.Y-from.Y
	branch = Leg{Direction: either(dx < 0, West, East), Steps: abs(dx)}
	vertical := Leg{Direction: either(dy < 0, North, South), Steps: abs(dy)}
	if rule == Never {
		return vertical, branch
	}
	sweep.Direction = either(dy < 0, either(dx < 0, northWest, northEast), either(dx < 0, southWest, southEast))
	sweep.Steps = min(branch.Steps, vertical.Steps)
	if vertical.Steps > branch.Steps {
		branch = vertical
	}
	branch.Steps -= sweep.Steps
	return sweep, branch
}

func either(condition bool, yes, no Direction) Direction {
	if condition {
		return yes
	}
	return no
}
