//go:build race

package testkit

// Race reports whether the race detector is on. It makes tests ten times slower,
// so the long ones sample their input.
const Race = true
