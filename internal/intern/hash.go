package intern

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"unsafe"
)

// A hasher hashes keys consistently with ==. Its seed is random, so that no
// input is reliably slow; the numbers a Table gives out do not depend on it.
type hasher struct {
	plain bool // whether keys are equal exactly when their bytes are
	salt  uint64
	seed  maphash.Seed
}

func newHasher(key reflect.Type) hasher {
	return hasher{plain: isPlain(key), salt: rand.Uint64(), seed: maphash.MakeSeed()}
}

// isPlain reports whether t is made of integers and booleans with no padding.
func isPlain(t reflect.Type) bool {
	switch kind := t.Kind(); kind {
	case reflect.Array:
		return isPlain(t.Elem())
	case reflect.Struct:
		var filled uintptr
		for f := range t.Fields() {
			if f.Name == "_" || !isPlain(f.Type) {
				return false
			}
			filled += f.Type.Size()
		}
		return filled == t.Size()
	default:
		return reflect.Bool <= kind && kind <= reflect.Uintptr
	}
}

// Hash returns the hash of *key for an index.
func Hash[K comparable](x *Index, key *K) uint32 {
	if !x.plain {
		return uint32(maphash.Comparable(x.seed, *key) >> 32)
	}
	// Sound because a plain key has neither pointers nor padding, and the slice
	// covers that key alone, is only read, and does not outlive this call. The
	// length is a constant in each instantiation, so the branches below vanish.
	// docs/performance.md gives the gain over maphash.
	b := unsafe.Slice((*byte)(unsafe.Pointer(key)), unsafe.Sizeof(*key))
	sum := x.salt
	var tail uint64
	switch n := len(b); {
	case n >= 8:
		for i := 0; i < n-8; i += 8 {
			sum = mix(sum ^ binary.LittleEndian.Uint64(b[i:]))
		}
		tail = binary.LittleEndian.Uint64(b[n-8:])
	case n >= 4:
		tail = uint64(binary.LittleEndian.Uint32(b))<<32 | uint64(binary.LittleEndian.Uint32(b[n-4:]))
	default:
		for _, c := range b {
			tail = tail<<8 | uint64(c)
		}
	}
	return uint32(mix(mix(sum^tail)) >> 32)
}

// mix folds the 128-bit product of x and 2⁶⁴/φ into 64 bits.
func mix(x uint64) uint64 {
	hi, lo := bits.Mul64(x, 0x9e3779b97f4a7c15)
	return hi ^ lo
}
