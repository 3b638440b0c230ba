package picture

import "image"

// These sizes are in pixels.
const (
	legendWidth  = 460
	symbolRadius = 7
	symbolSide   = 2 * symbolRadius
	wordGap      = 6  // between a symbol and its word
	entryGap     = 14 // between that word and the next symbol
)

// A legend is a line of symbols and words, written from left to right.
type legend struct {
	canvas canvas
	cursor image.Point // the top left of what comes next
}

func (l *legend) explainPath() {
	toCentre := image.Pt(symbolRadius, symbolRadius)
	drawStart(l.canvas, l.cursor.Add(toCentre), symbolRadius)
	l.nameSymbol("start")

	drawGoal(l.canvas, l.cursor.Add(toCentre), symbolRadius+1)
	l.nameSymbol("goal")

	left := l.cursor.Add(image.Pt(0, symbolRadius))
	right := left.Add(image.Pt(symbolSide, 0))
	l.canvas.polyline([]image.Point{left, right}, 1, pathInk)
	l.nameSymbol("path")
}

func (l *legend) explainShades() {
	const stripeWidth = 2
	l.cursor.X += 2 * stripeWidth
	l.write("early")
	l.cursor.X += wordGap
	for shade := 1; shade <= shades; shade++ {
		l.canvas.fill(image.Rect(0, 0, stripeWidth, symbolSide).Add(l.cursor), cellInk(0, shade))
		l.cursor.X += stripeWidth
	}
	l.cursor.X += wordGap
	l.write("late")
}

// nameSymbol writes a word after the symbol at the cursor.
func (l *legend) nameSymbol(word string) {
	l.cursor.X += symbolSide + wordGap
	l.write(word)
	l.cursor.X += entryGap
}

func (l *legend) write(word string) {
	l.canvas.text(l.cursor, word, captionDot)
	l.cursor.X += textSize(word, captionDot).X
}
