package picture

import (
	"fmt"
	"image"
	"io"

	"github.com/pathfinder/pathfinder/graphs/anyangle"
	"github.com/pathfinder/pathfinder/graphs/grid"
)

// AgentsGIF plays the paths of many agents, such as those of an agents.Plan. Each agent is a
// disc, which heads for a small square of its own colour, and stays where its path ends.
func AgentsGIF(w io.Writer, g *grid.Grid, paths [][]image.Point) error {
	const (
		side          = 600 // the preferred length of the longer side of the map, in pixels
		maxFrames     = 400 // a longer plan has fewer frames to a step, or several steps to a frame
		framesPerStep = 4
		delay         = 6
	)
	ground := gridTerrain(g)
	if ground == nil {
		return errNothing
	}
	p := procession{ground: ground, paths: paths}
	for agent, path := range paths {
		if len(path) == 0 {
			return fmt.Errorf("the path of agent %d is empty", agent)
		}
		p.steps = max(p.steps, len(path)-1)
	}
	p.scale = min(max(side/max(ground.size.X, ground.size.Y), 1), maxTileSide)
	p.drawBackground()
	ticks := p.steps * framesPerStep
	return animate(w, ticks, min(ticks, maxFrames), delay, func(tick int) canvas {
		return p.draw(tick/framesPerStep, float64(tick%framesPerStep)/framesPerStep)
	})
}

// A procession is some agents on their paths across a map.
type procession struct {
	ground     *terrain
	paths      [][]image.Point
	steps      int // of the longest path
	scale      int // pixels along a side of a tile
	background canvas
}

func (p *procession) corner() image.Point { return image.Pt(margin, margin+captionHeight) }

func (p *procession) caption(step int) string { return fmt.Sprintf("step %d/%d", step, p.steps) }

// pixel returns where an agent is drawn, some fraction of a step after a time.
func (p *procession) pixel(agent, time int, fraction float64) image.Point {
	path := p.paths[agent]
	from := anyangle.Center(path[min(time, len(path)-1)])
	to := anyangle.Center(path[min(time+1, len(path)-1)])
	between := position{X: from.X + (to.X-from.X)*fraction, Y: from.Y + (to.Y-from.Y)*fraction}
	return p.corner().Add(p.ground.pixel(between, p.scale))
}

func agentInk(agent int) ink { return firstPieceInk + ink(agent%pieceInks) }

// drawBackground draws the map and the goals.
func (p *procession) drawBackground() {
	end := p.corner().Add(p.ground.size.Mul(p.scale))
	end.X = max(end.X, margin+textSize(p.caption(p.steps), captionDot).X)
	p.background = newCanvas(end.Add(image.Pt(margin, margin)))
	p.ground.draw(p.background, p.corner(), p.scale, make([]uint8, len(p.ground.levels)))
	for agent := range p.paths {
		p.background.square(p.pixel(agent, p.steps, 0), p.scale/6, agentInk(agent))
	}
}

func (p *procession) draw(time int, fraction float64) canvas {
	c := newCanvas(p.background.Rect.Size())
	copy(c.Pix, p.background.Pix)
	c.text(image.Pt(margin, margin), p.caption(time), captionDot)
	radius := max(p.scale*2/5, 2)
	for agent := range p.paths {
		centre := p.pixel(agent, time, fraction)
		c.disc(centre, radius, black)
		c.disc(centre, radius-1, agentInk(agent))
	}
	return c
}
