package input

import (
	"fmt"

	"github.com/pathfinder/pathfinder/graphs"
)

// MaxCount keeps every node and cell, with a border around it, within an int32.
const MaxCount = 1 << 29

// MaxIsolated is how many nodes may exist only because a file declares them, so that a
// small file cannot ask for much memory.
const MaxIsolated = 1 << 16

// Resolve fills in the default limits.
func Resolve(l graphs.Limits) graphs.Limits {
	return graphs.Limits{
		MaxBytes:  min(positiveOr(l.MaxBytes, 2<<30), 1<<62),
		MaxLine:   min(positiveOr(l.MaxLine, 64<<20), 1<<30),
		MaxCells:  min(positiveOr(l.MaxCells, 1<<27), MaxCount),
		MaxNodes:  min(positiveOr(l.MaxNodes, 1<<26), MaxCount),
		MaxPixels: min(positiveOr(l.MaxPixels, 1<<27), MaxCount),
		MaxBlocks: positiveOr(l.MaxBlocks, 1<<16),
	}
}

func positiveOr[T int | int64](n, fallback T) T {
	if n > 0 {
		return n
	}
	return fallback
}

// TooLarge returns the cause for passing the named field of graphs.Limits.
func TooLarge[T int | int64](field string, limit T, unit string) error {
	return fmt.Errorf("%w: over %d %s (%s)", graphs.ErrTooLarge, limit, unit, field)
}

// CheckCells returns an error if a rectangle has more cells than the limit.
func CheckCells(rows, cols, limit int) error {
	if rows > 0 && cols > limit/rows {
		return TooLarge("MaxCells", limit, "cells")
	}
	return nil
}
