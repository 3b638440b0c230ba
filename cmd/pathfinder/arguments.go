package main

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const synopsis = "pathfinder [flags] ALGORITHM KIND SOURCE [START GOAL]"

// parseArguments reads the command line, on which flags may stand anywhere.
func parseArguments(args []string) (*options, error) {
	o := new(options)
	f := o.flagSet()
	flags, words := separate(f, args)
	if err := f.Parse(flags); err != nil {
		return nil, err
	}
	if len(words) < 3 {
		return nil, errors.New("want an algorithm, a kind and a source")
	}
	if o.search.timeout < 0 || o.search.maxExpanded < 0 {
		return nil, errors.New("-timeout and -max-expanded cannot be negative")
	}
	var err error
	if o.algorithms, err = findAlgorithms(words[0]); err != nil {
		return nil, err
	}
	if o.search.anySolution && len(o.algorithms) == 1 {
		o.algorithms[0] = automatic()
	}
	if o.kind, err = findKind(words[1]); err != nil {
		return nil, err
	}
	o.source = words[2]
	o.rest = words[3:]
	if !slices.Contains(o.kind.arguments, len(o.rest)) {
		return nil, fmt.Errorf("wrong number of arguments for %s; an example is: %s", o.kind.name, o.kind.example)
	}
	f.Visit(func(given *flag.Flag) {
		if !o.kind.takes(given.Name) {
			err = fmt.Errorf("-%s does not apply to %s", given.Name, o.kind.name)
		}
	})
	return o, err
}

// separate divides the arguments into the flags with their values, and the rest.
func separate(f *flag.FlagSet, args []string) (flags, words []string) {
	for i := 0; i < len(args); i++ {
		name, value, hasValue := strings.Cut(strings.TrimLeft(args[i], "-"), "=")
		name = strings.ToLower(name)
		first, _ := utf8.DecodeRuneInString(name)
		switch {
		case args[i] == "--":
			return flags, append(words, args[i+1:]...)
		case !strings.HasPrefix(args[i], "-") || !unicode.IsLetter(first): // such as -1:5
			words = append(words, args[i])
		case hasValue:
			flags = append(flags, "-"+name+"="+value)
		case takesValue(f.Lookup(name)) && i+1 < len(args):
			flags = append(flags, "-"+name, args[i+1])
			i++
		default:
			flags = append(flags, "-"+name)
		}
	}
	return flags, words
}

func takesValue(f *flag.Flag) bool {
	if f == nil {
		return false
	}
	_, isBool := f.Value.(interface{ IsBoolFlag() bool })
	return !isBool
}

func printUsage(c *console) {
	c.printf("Usage: %s\n\n", synopsis)
	c.printf("Without START and GOAL, they come from the file, or as pairs of lines from standard input.\n\n")
	c.printf("ALGORITHM is one of these, or several with commas between them to compare them:\n")
	for _, a := range algorithms() {
		c.printf("  %-12s %s\n", a.name, a.about)
	}
	c.printf("\nKIND, with what its SOURCE is and an example:\n")
	for _, k := range kinds() {
		c.printf("  %s: %s\n      pathfinder %s\n", k.name, k.about, k.example)
	}
	c.printf("\nFlags may stand anywhere:\n")
	f := new(options).flagSet()
	f.SetOutput(c.stdout)
	f.PrintDefaults()
	c.printf("\nExit status: 0 found, 1 no path or a negative cycle, 2 bad input or usage, 3 stopped by a limit or Ctrl-C.\n")
}
