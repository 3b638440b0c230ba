package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
)

// into adapts a parser of values to flag.Func.
func into[T any](target *T, parse func(string) (T, error)) func(string) error {
	return func(s string) error {
		value, err := parse(s)
		*target = value
		return err
	}
}

// intoOptional is into for a flag whose target stays nil unless it is given.
func intoOptional[T any](target **T, parse func(string) (T, error)) func(string) error {
	return func(s string) error {
		*target = new(T)
		return into(*target, parse)(s)
	}
}

// want returns an error that says what a flag wants, unless its value is ok.
func want(ok bool, what string) error {
	if ok {
		return nil
	}
	return errors.New("want " + what)
}

// oneOf returns a parser of the keys of choices, in any case.
func oneOf[T any](choices map[string]T) func(string) (T, error) {
	return func(s string) (T, error) {
		value, ok := choices[strings.ToLower(s)]
		return value, want(ok, fmt.Sprintf("one of %q", slices.Sorted(maps.Keys(choices))))
	}
}

func parseAmount(s string) (float64, error) {
	x, err := strconv.ParseFloat(s, 64)
	return x, want(err == nil && x >= 0 && !math.IsInf(x, 0), "a number that is not negative")
}

func parsePositive(s string) (float64, error) {
	x, err := parseAmount(s)
	return x, want(err == nil && x > 0, "a positive number")
}

func parseFraction(s string) (float64, error) {
	x, err := parsePositive(s)
	return x, want(err == nil && x <= 1, "a number above 0 and at most 1")
}

func parseCount(s string) (int, error) {
	n, err := strconv.ParseInt(s, 10, 31) // leaves room to add to it on any platform
	return int(n), want(err == nil && n > 0, "a whole number from 1 to a billion")
}

// parseDepth returns nil, which is no limit, for a negative number.
func parseDepth(s string) (*int, error) {
	n, err := strconv.Atoi(s)
	if err != nil || n < 0 {
		return nil, want(err == nil, "a whole number")
	}
	return &n, nil
}

func parseEncoding(name string) (encoding.Encoding, error) {
	named, err := htmlindex.Get(name)
	return named, want(err == nil, "an encoding such as utf-8, windows-1250, iso-8859-2 or shift_jis")
}

func parseSeparator(s string) (rune, error) {
	names := map[string]string{"tab": "\t", `\t`: "\t", "comma": ",", "semicolon": ";", "space": " "}
	s = cmp.Or(names[strings.ToLower(s)], s)
	separator, size := utf8.DecodeRuneInString(s)
	return separator, want(size == len(s) && !strings.ContainsRune("\x00\r\n\"\ufffd", separator), "one character other than a quote, or tab, comma, semicolon or space")
}

func parseColumns(s string) (columns [3]string, err error) {
	names := strings.Split(s, ",")
	copy(columns[:], names)
	return columns, want(len(names) == 2 || len(names) == 3, "two or three columns, with commas between them")
}

var sizeUnits = map[string]float64{
	"": 1, "b": 1,
	"k": 1 << 10, "kib": 1 << 10, "kb": 1e3,
	"m": 1 << 20, "mib": 1 << 20, "mb": 1e6,
	"g": 1 << 30, "gib": 1 << 30, "gb": 1e9,
	"t": 1 << 40, "tib": 1 << 40, "tb": 1e12,
}

func parseSize(s string) (int64, error) {
	digits := strings.TrimRightFunc(s, unicode.IsLetter)
	unit, isUnit := sizeUnits[strings.ToLower(s[len(digits):])]
	amount, err := parseAmount(strings.TrimSpace(digits))
	size := int64(min(amount*unit, 1<<62))
	roundsToZero := size == 0 && amount > 0 // which would select the default
	return size, want(err == nil && isUnit && !roundsToZero, "a size such as 200MiB")
}
