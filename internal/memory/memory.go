// Package memory measures memory for Query.MaxMemory, and keeps it between searches.
package memory

import (
	"reflect"
	"strconv"
)

// DefaultLimit is 2 GiB, or 512 MiB where addresses have 32 bits.
const DefaultLimit int64 = 512 << 20 << (2 * (strconv.IntSize / 64))

// Of returns the bytes that the elements of a slice take.
func Of[T any](slice []T) int64 {
	return int64(len(slice)) * int64(reflect.TypeFor[T]().Size())
}
