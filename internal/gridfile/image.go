package gridfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/terrain"
	"github.com/pathfinder/pathfinder/internal/text"
)

const pngSignature = "\x89PNG\r\n\x1a\n"

// FromImage returns the plan of a map with a cell for each pixel.
func FromImage(img image.Image, opts *Options) (*terrain.Plan, error) {
	if img == nil {
		return nil, input.Errorf("the image is nil")
	}
	bounds := img.Bounds()
	p, err := terrain.NewPalette(opts.Rules)
	if err := cmp.Or(err, checkImage(bounds.Dx(), bounds.Dy(), opts)); err != nil {
		return nil, input.Fail(err)
	}
	open, _ := p.Kind('.')
	blocked, _ := p.Kind('@')
	threshold := cmp.Or(opts.Threshold, 0.5) * 0xffff * 1000
	return &terrain.Plan{Width: bounds.Dx(), Height: bounds.Dy(), Palette: p, FillRow: func(y int, row []terrain.Kind) {
		for x := range row {
			r, g, b, a := img.At(bounds.Min.X+x, bounds.Min.Y+y).RGBA()
			// The weights are those of ITU-R BT.601, in thousandths.
			brightness := 299*r + 587*g + 114*b + 1000*(0xffff-a)
			row[x] = open
			if float64(brightness) < threshold {
				row[x] = blocked
			}
		}
	}}, nil
}

func checkImage(width, height int, opts *Options) error {
	limits := input.Resolve(opts.Limits)
	switch {
	case width < 1 || height < 1:
		return errors.New("the image is empty")
	case width > limits.MaxPixels/height:
		return input.TooLarge("MaxPixels", limits.MaxPixels, "pixels")
	case opts.Threshold >= 0 && opts.Threshold <= 1:
		return input.CheckCells(height, width, limits.MaxCells)
	}
	return fmt.Errorf("the threshold must be from 0 to 1, not %v", opts.Threshold)
}

// readIfPNG returns the plan of r if that holds a PNG image, and otherwise a Scanner of its text.
func readIfPNG(r io.Reader, opts *Options) (*terrain.Plan, *text.Scanner, error) {
	if r == nil {
		return nil, nil, input.Errorf("the reader is nil")
	}
	buffered := bufio.NewReader(r)
	switch head, err := buffered.Peek(len(pngSignature)); {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, nil, input.Fail(err)
	case string(head) != pngSignature:
		return nil, text.NewScanner(buffered, opts.Limits), nil
	}
	img, err := decodePNG(buffered, opts)
	if err != nil {
		return nil, nil, input.Fail(err)
	}
	plan, err := FromImage(img, opts)
	return plan, nil, err
}

// decodePNG checks the size in the header before image/png allocates by it.
func decodePNG(r io.Reader, opts *Options) (image.Image, error) {
	limit := input.Resolve(opts.Limits).MaxBytes
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, input.TooLarge("MaxBytes", limit, "bytes")
	}
	config, err := png.DecodeConfig(bytes.NewReader(data))
	if err := cmp.Or(err, checkImage(config.Width, config.Height, opts)); err != nil {
		return nil, err
	}
	const depthAt, bestCompression = 24, 1032 // of the deflate format
	if len(data) <= depthAt || int64(config.Width*config.Height)*int64(data[depthAt])/8 > bestCompression*int64(len(data)) {
		return nil, fmt.Errorf("the file is too short for the %d by %d pixels that it declares", config.Width, config.Height)
	}
	return png.Decode(bytes.NewReader(data))
}
