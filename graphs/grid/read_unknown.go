package grid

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
	chars  []rune // in order of appearance
	seen   map[rune]bool
	line   text.Line // of the first
	offset int
}

func (u *unknownCharacters) has(char rune) bool { return u.seen[char] }

// add notes a new character, which stands at a byte offset of a line.
func (u *unknownCharacters) add(char rune, line text.Line, offset int) {
	if u.seen == nil {
		*u = unknownCharacters{seen: map[rune]bool{}, line: line, offset: offset}
	}
	u.seen[char] = true
	u.chars = append(u.chars, char)
}

// err returns nil if there are no unknown characters.
func (u *unknownCharacters) err(advice string) error {
	const mostListed = 255
	var quoted []string
	for _, char := range u.chars[:min(len(u.chars), mostListed)] {
		quoted = append(quoted, strconv.QuoteRune(char))
	}
	list := strings.Join(quoted, ", ")
	switch {
	case len(u.chars) == 0:
		return nil
	case len(u.chars) == 1:
		return u.line.FailAt(u.offset, fmt.Errorf("unknown character %s; give it %s", list, advice))
	case len(u.chars) > mostListed:
		list += fmt.Sprintf(" and %d more", len(u.chars)-mostListed)
	}
	return u.line.FailAt(u.offset, fmt.Errorf("unknown characters %s; give each %s", list, advice))
}
