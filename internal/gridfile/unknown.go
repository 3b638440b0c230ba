package gridfile

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/pathfinder/pathfinder/internal/text"
)

// priceAdvice ends an error about unknown characters.
const priceAdvice = "a cost, or inf for a wall (Terrain)"

// unknownCharacters collects the characters of a file that have no meaning, so that
// one error can list them all.
type unknownCharacters struct {
	quoted []string // in order of appearance
	seen   map[rune]bool
	line   text.Line // of the first
	offset int
}

// add notes a character, which stands at a byte offset of a line.
func (u *unknownCharacters) add(char rune, line text.Line, offset int) {
	if u.quoted == nil {
		*u = unknownCharacters{seen: map[rune]bool{}, line: line, offset: offset}
	}
	if !u.seen[char] {
		u.seen[char] = true
		u.quoted = append(u.quoted, strconv.QuoteRune(char))
	}
}

// err returns nil if there are no unknown characters.
func (u *unknownCharacters) err(advice string) error {
	const mostListed = 255
	list := strings.Join(u.quoted[:min(len(u.quoted), mostListed)], ", ")
	switch {
	case len(u.quoted) == 0:
		return nil
	case len(u.quoted) == 1:
		return u.line.FailAt(u.offset, fmt.Errorf("unknown character %s; give it %s", list, advice))
	case len(u.quoted) > mostListed:
		list += fmt.Sprintf(" and %d more", len(u.quoted)-mostListed)
	}
	return u.line.FailAt(u.offset, fmt.Errorf("unknown characters %s; give each %s", list, advice))
}
