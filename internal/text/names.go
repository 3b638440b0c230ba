package text

import (
	"fmt"
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
)

type letterTables struct {
	composed map[[2]rune]rune // by letter and mark
	base     map[rune]rune    // one mark fewer
}

var letters = sync.OnceValue(func() letterTables {
	t := letterTables{map[[2]rune]rune{}, map[rune]rune{'ø': 'o', 'ł': 'l', 'đ': 'd', 'ı': 'i'}}
	for mark, pairs := range accents {
		for pair := range slices.Chunk([]rune(pairs), 2) {
			t.composed[[2]rune{pair[0], mark}], t.base[pair[1]] = pair[1], pair[0]
		}
	}
	return t
})

// Compose writes each accented Latin letter as one character, however it was
// typed. Other scripts are left as they are.
func Compose(s string) string {
	if strings.IndexByte(s, 0xcc) < 0 { // the first byte of every mark in accents
		return s
	}
	var out []rune
	composed := letters().composed
	for _, r := range s {
		if last := len(out) - 1; last >= 0 {
			if c, ok := composed[[2]rune{out[last], r}]; ok {
				out[last] = c
				continue
			}
		}
		out = append(out, r)
	}
	return string(out)
}

// appendFolded appends the letters of s without case or accents.
func appendFolded(dst []rune, s string) []rune {
	base := letters().base
	for _, r := range s {
		for r = unicode.ToLower(r); r > unicode.MaxASCII && base[r] != 0; {
			r = base[r]
		}
		if r == '_' {
			r = ' '
		}
		dst = append(dst, r)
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
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

// Suggest returns `; did you mean "…"?` with up to three of the names nearest to
// typed, or "" if none is near. It reads only the first million names, so that an
// error stays quick.
func Suggest(typed string, names iter.Seq[string]) string {
	const mostLetters, mostNames, mostShown = 100, 1_000_000, 3
	want := appendFolded(nil, Compose(strings.TrimSpace(typed)))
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
		if count++; count > mostNames {
			break
		}
		have = appendFolded(have[:0], name)
		distance := max(len(have)-len(want), len(want)-len(have))
		if len(have) > len(want) && slices.Equal(have[:len(want)], want) && strings.ContainsRune(" ,", have[len(want)]) {
			distance = 0 // "Volos" for "Volos, Greece"
		} else if distance <= least {
			distance = EditDistance(want, have)
		}
		if distance < least {
			least, best = distance, best[:0]
		}
		if distance == least && len(best) < mostShown {
			best = append(best, Quote(name))
		}
	}
	if len(best) == 0 {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", strings.Join(best, " or "))
}
