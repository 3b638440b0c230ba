// Package names compares the names of nodes as people type them.
package names

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/pathfinder/pathfinder/internal/text"
)

// Compose returns s in Unicode's normalization form C, in which a letter and its
// accents have one spelling however they were typed.
func Compose(s string) string {
	if hasOnlyBytesBelow(s, firstMarkByte) {
		return s
	}
	return norm.NFC.String(s)
}

// firstMarkByte begins U+0300, the first combining mark, in UTF-8. Text with only lower bytes is
// in form C already, which spares most names in Latin letters the cost of package norm.
const firstMarkByte = 0xcc

func hasOnlyBytesBelow(s string, limit byte) bool {
	for i := range len(s) {
		if s[i] >= limit {
			return false
		}
	}
	return true
}

// lookalikes maps the characters that have no decomposition to what people type for them.
var lookalikes = map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i', 'ς': 'σ'}

// appendFolded appends the letters of s without case or accents.
func appendFolded(dst []rune, s string) []rune {
	if !hasOnlyBytesBelow(s, utf8.RuneSelf) {
		s = norm.NFD.String(s)
	}
	for _, r := range s {
		r = unicode.ToLower(r)
		switch {
		case r == '_':
			dst = append(dst, ' ')
		case r < utf8.RuneSelf:
			dst = append(dst, r)
		case lookalikes[r] != 0:
			dst = append(dst, lookalikes[r])
		case !unicode.Is(unicode.Mn, r):
			dst = append(dst, r)
		}
	}
	return dst
}

// EditDistance returns the fewest insertions, deletions and substitutions that
// turn a into b (Wagner and Fischer, 1974), in O(len(a)·len(b)).
func EditDistance(a, b []rune) int {
	row := make([]int, 0, 32)
	for j := range len(b) + 1 {
		row = append(row, j)
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			substituted := diagonal
			if a[i] != b[j] {
				substituted++
			}
			diagonal = row[j+1]
			row[j+1] = min(substituted, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Suggest returns `; did you mean "…"?` with up to three of the names nearest to
// typed, or "" if none is near. It reads only the first million names, so that an
// error stays quick.
func Suggest(typed string, names iter.Seq[string]) string {
	const mostLetters, mostNames, mostShown = 100, 1_000_000, 3
	want := appendFolded(nil, strings.TrimSpace(typed))
	if len(want) == 0 || len(want) > mostLetters {
		return ""
	}
	var (
		best  []string
		have  []rune
		least = min(2, (len(want)+1)/3)
		count int
	)
	for name := range names {
		count++
		if count > mostNames {
			break
		}
		have = appendFolded(have[:0], name)
		distance := max(len(have)-len(want), len(want)-len(have))
		if beginsWithWords(have, want) {
			distance = 0
		} else if distance <= least {
			distance = EditDistance(want, have)
		}
		if distance < least {
			least = distance
			best = best[:0]
		}
		if distance == least && len(best) < mostShown {
			best = append(best, text.Quote(name))
		}
	}
	if len(best) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", strings.Join(best, " or "))
}

// beginsWithWords reports whether name is prefix and more words, as "Volos, Greece" is for "Volos".
func beginsWithWords(name, prefix []rune) bool {
	n := len(prefix)
	return len(name) > n && slices.Equal(name[:n], prefix) && strings.ContainsRune(" ,", name[n])
}
