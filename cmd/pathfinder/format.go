package main

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/search"
)

// formatCost gives at most two decimals, or three significant digits of a cost too small for that.
func formatCost[C search.Cost](cost C) string {
	x := float64(cost)
	if math.Abs(x) < 0.1 {
		return strconv.FormatFloat(x, 'g', 3, 64)
	}
	rounded := strconv.FormatFloat(x, 'f', 2, 64)
	return strings.TrimSuffix(strings.TrimRight(rounded, "0"), ".")
}

// exact gives every digit of a number.
func exact[C search.Cost](x C) json.Number {
	return json.Number(strconv.FormatFloat(float64(x), 'f', -1, 64))
}

func formatBytes(n int64) string {
	if n < 1<<20 {
		return fmt.Sprintf("%.1f KiB", float64(n)/(1<<10))
	}
	return fmt.Sprintf("%.1f MiB", float64(n)/(1<<20))
}

func spellAll[T any](items []T, spell func(T) string) []string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = spell(item)
	}
	return words
}

func join[T any](items []T, separator string, spell func(T) string) string {
	return strings.Join(spellAll(items, spell), separator)
}
