package wordladder

import (
	"cmp"
	"io"
	"regexp"
	"strings"

	"github.com/pathfinder/pathfinder/internal/input"
	"github.com/pathfinder/pathfinder/internal/text"
)

// Read reads a list of words, one a line.
//
// A list with a count in its first 100 lines is a spelling dictionary, such as Hunspell's .dic. Its words
// are read as they are listed, without the forms that the flags after a slash would add.
func Read(r io.Reader, opts *Options) (*Graph, error) {
	opts = cmp.Or(opts, new(Options))
	g := &Graph{edits: opts.Edits}
	s := text.NewScanner(r, opts.Limits)
	hasFlags := false
	s.Peek(func(line text.Line) bool {
		const mostAdded = 100 // words that its owner has put above the count
		hasFlags = countLine.MatchString(entry(line))
		return !hasFlags && line.Number <= mostAdded
	})
	for s.Scan() {
		word := entry(s.Line)
		if hasFlags {
			word = withoutFlags(word)
		}
		g.add(word)
		if g.Len() > s.Limits.MaxNodes {
			return nil, s.Line.Fail(input.TooLarge("MaxNodes", s.Limits.MaxNodes, "words"))
		}
	}
	if s.Err() != nil || g.Len() == 0 {
		return nil, cmp.Or(s.Err(), input.Errorf("the file has no words: want one a line, made wholly of letters"))
	}
	g.index = newIndex(&g.words, g.edits)
	return g, nil
}

// countLine matches the first line of a spelling dictionary, which may end in a comment.
var countLine = regexp.MustCompile(`^\d+(\s|$)`)

// entry returns the text of a line. A spreadsheet may quote its one column, and leave empty ones after it.
func entry(line text.Line) string {
	s := strings.TrimFunc(line.Text, text.IsSeparator)
	if len(s) > 2 && s[0] == '"' && s[len(s)-1] == '"' {
		return s[1 : len(s)-1]
	}
	return s
}

// withoutFlags returns the word of an entry such as "cot/SM" or "cot po:noun".
func withoutFlags(entry string) string {
	if end := strings.IndexAny(entry, "/\t"); end >= 0 {
		entry = entry[:end]
	}
	const tagLetters = 2 // a field such as "po:noun" begins with a tag and a colon
	word, field, _ := strings.Cut(entry, " ")
	if strings.IndexByte(strings.TrimSpace(field), ':') == tagLetters {
		return word
	}
	return entry
}
