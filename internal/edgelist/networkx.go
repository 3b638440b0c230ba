package edgelist

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/pathfinder/pathfinder/internal/table"
	"github.com/pathfinder/pathfinder/internal/text"
)

// NetworkX's write_edgelist puts a Python dict of attributes after the two nodes of each
// edge. It does not say whether the edges go both ways.

// networkXRow captures the nodes, the separator after them, and the inside of the dict.
var networkXRow = regexp.MustCompile(`^\s*([^{]*?)( *[\t,;|] *| +)\{(\s*(?:['"].*)?)\}\s*$`)

func isNetworkX(o opening) bool {
	if len(o.percents) > 0 || len(o.rows) == 0 {
		return false
	}
	m := networkXRow.FindStringSubmatch(o.rows[0].Text)
	return m != nil && strings.ContainsRune(m[1], networkXSeparator(m[2]))
}

func networkXSeparator(beforeDict string) rune {
	return rune(cmp.Or(strings.Trim(beforeDict, " "), " ")[0])
}

func readNetworkX(r *reader, o opening) error {
	separator := cmp.Or(r.opts.Separator, networkXSeparator(networkXRow.FindStringSubmatch(o.rows[0].Text)[2]))
	key, err := chooseAttribute(o.rows, &r.opts)
	if err != nil {
		return err
	}
	numbers := table.Numbers{Mark: '.'}
	for r.lines.ScanData() {
		line := r.lines.Line
		ends, dict, ok := cutDict(line.Text)
		nodes := splitNodes(ends, separator)
		if !ok || len(nodes) != 2 {
			return adviseOnComment(line.Errorf("want two nodes separated by %q and a dict, as NetworkX writes them, but found %s", separator, text.Quote(line.Text)), line)
		}
		e := Edge{From: nodes[0], To: nodes[1], Weight: attribute(dict, key), Line: line}
		// NetworkX's own searches take a missing weight for 1.
		if e.Weight == "" && key != "" && key != "weight" {
			return line.Errorf("this edge has no attribute %s (Columns)", text.Quote(key))
		}
		if err := r.add(e, &numbers); err != nil {
			return err
		}
	}
	return r.lines.Err()
}

// chooseAttribute returns the key of the weights, or "" for none. Unless the options name it,
// the keys of the sample are treated as a header would be.
func chooseAttribute(sample []text.Line, opts *Options) (string, error) {
	if opts.choosesColumns() {
		chosen := opts.Columns
		if chosen[fromColumn] != "1" || chosen[toColumn] != "2" {
			return "", sample[0].Errorf("the columns of a NetworkX edge list are 1, 2 and the name of an attribute (Columns)")
		}
		return chosen[weightColumn], nil
	}
	var keys []string
	for _, line := range sample {
		_, dict, _ := cutDict(line.Text)
		for key := range attributes(dict) {
			if key == "weight" {
				return key, nil
			}
			if len(keys) < 2 && slices.Contains(edgeSchema.words[weightColumn], word(key)) && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
	}
	switch len(keys) {
	case 0:
		return "weight", nil
	case 1:
		return keys[0], nil
	}
	return "", sample[0].Errorf("cannot tell whether %s or %s is the weight; choose the columns 1, 2 and one of those (Columns)", text.Quote(keys[0]), text.Quote(keys[1]))
}

// cutDict returns what stands before a line's dict, and what is inside it.
func cutDict(line string) (before, inside string, ok bool) {
	before, rest, _ := strings.Cut(line, "{")
	inside, ok = strings.CutSuffix(strings.TrimSpace(rest), "}")
	return before, inside, ok
}

// splitNodes keeps a tuple such as (0, 1) whole, as the nodes of NetworkX's lattices are those.
func splitNodes(s string, separator rune) []string {
	depth := 0
	nodes := slices.Collect(strings.FieldsFuncSeq(s, func(r rune) bool {
		depth += nesting(r)
		return depth == 0 && (r == separator || separator == ' ' && unicode.IsSpace(r))
	}))
	return slices.DeleteFunc(trimAll(nodes), func(node string) bool { return node == "" })
}

// nesting returns 1 for an opening bracket and -1 for a closing one.
func nesting(r rune) int {
	switch r {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// attributes yields the keys of the inside of a dict, unquoted, and their values.
func attributes(dict string) iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for dict != "" {
			var key, value string
			key, dict = cutOutside(dict, ':')
			value, dict = cutOutside(dict, ',')
			if !yield(strings.Trim(key, `'"`), value) {
				return
			}
		}
	}
}

// cutOutside cuts Python source at the first separator that is outside strings and brackets.
func cutOutside(source string, separator byte) (before, after string) {
	depth := 0
	var quote byte // that of the string being read, if any
	for i := 0; i < len(source); i++ {
		switch c := source[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '\'' || c == '"':
			quote = c
		case c == separator && depth == 0:
			return strings.TrimSpace(source[:i]), source[i+1:]
		default:
			depth += nesting(rune(c))
		}
	}
	return strings.TrimSpace(source), ""
}

// wrappedNumber captures the number in a value such as np.float64(1.5) or '2'.
var wrappedNumber = regexp.MustCompile(`^(?:[\w.]+\()?['"]?([^'"(),]+)['"]?\)?$`)

// attribute returns the value of a key, or "" if the dict lacks it.
func attribute(dict, key string) string {
	for k, value := range attributes(dict) {
		if k != key || key == "" {
			continue
		}
		if strings.ContainsAny(value, `('"`) {
			return wrappedNumber.ReplaceAllString(value, "$1")
		}
		return cmp.Or(value, "None")
	}
	return ""
}
