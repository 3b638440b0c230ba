// Package picture draws searches and solutions: maps as PNG or animated GIF, paths at any
// angle, through a mesh or across floors as PNG, many agents and tile and block puzzles as animated
// GIF, and paths through any graph as Graphviz DOT.
//
// Colours come from the palette of Okabe and Ito. Whatever they tell apart also differs in
// lightness or shape, so that colour-blind readers lose nothing. Drawing takes time linear in
// the pixels, and writes only to the io.Writer given. The functions are safe for concurrent
// use; a [Trace] belongs to one goroutine while it records.
package picture

import "errors"

var (
	errNothing  = errors.New("there is nothing to draw")
	errNoWriter = errors.New("the writer is nil")
)

// These sizes, in pixels, are common to all pictures.
const (
	margin        = 12
	captionDot    = 2 // the side of a dot of the font
	captionHeight = glyphHeight*captionDot + 8
)
