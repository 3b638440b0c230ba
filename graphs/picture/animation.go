package picture

import (
	"image"
	"image/gif"
	"io"
	"slices"
)

// Delays are in hundredths of a second.
const (
	firstFrameDelay = 80
	lastFrameDelay  = 250
)

// animate writes a GIF of steps+1 frames. It gets them from draw, with counts that rise evenly
// from 0 to total, and stores only what changes from frame to frame.
func animate(w io.Writer, total, steps, delay int, draw func(count int) canvas) error {
	if w == nil {
		return errNoWriter
	}
	previous := draw(0)
	animation := gif.GIF{
		Image:  []*image.Paletted{previous.Paletted},
		Delay:  slices.Repeat([]int{delay}, steps+1),
		Config: image.Config{ColorModel: palette, Width: previous.Rect.Dx(), Height: previous.Rect.Dy()},
	}
	animation.Delay[0] = firstFrameDelay
	animation.Delay[steps] = lastFrameDelay
	for step := 1; step <= steps; step++ {
		frame := draw(share(total, step, steps))
		animation.Image = append(animation.Image, difference(previous, frame))
		previous = frame
	}
	return gif.EncodeAll(w, &animation)
}

// share returns part/whole of total, without overflow where int has 32 bits.
func share(total, part, whole int) int { return int(int64(total) * int64(part) / int64(whole)) }

// difference returns the patch that turns one frame into the next.
func difference(before, after canvas) *image.Paletted {
	bounds := changedBounds(before, after)
	if bounds.Empty() {
		bounds = image.Rect(0, 0, 1, 1) // a frame cannot be empty
	}
	patch := image.NewPaletted(bounds, palette)
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		for x := bounds.Min.X; x < bounds.Max.X; x++ {
			if colour := after.ColorIndexAt(x, y); colour != before.ColorIndexAt(x, y) {
				patch.SetColorIndex(x, y, colour)
			}
		}
	}
	return patch
}

// changedBounds returns the least rectangle that holds every pixel in which two frames differ.
func changedBounds(before, after canvas) (bounds image.Rectangle) {
	for y := range after.Rect.Dy() {
		oldRow := before.row(before.Rect, y)
		newRow := after.row(after.Rect, y)
		if slices.Equal(oldRow, newRow) {
			continue
		}
		left, right := 0, len(newRow)
		for oldRow[left] == newRow[left] {
			left++
		}
		for oldRow[right-1] == newRow[right-1] {
			right--
		}
		bounds = bounds.Union(image.Rect(left, y, right, y+1))
	}
	return bounds
}
