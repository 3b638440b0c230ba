package wordladder_test

import (
	"context"
	"fmt"
	"strings"

	"github.com/pathfinder/pathfinder/graphs/wordladder"
)

func Example() {
	words := strings.Fields("cold cord card ward warm war")
	res, _ := wordladder.New(words, nil).Find(context.Background(), "cold", "warm")
	fmt.Println(res.Path)

	res, _ = wordladder.New(words, &wordladder.Options{Edits: true}).Find(context.Background(), "card", "war")
	fmt.Println(res.Path)
	// Output:
	// [cold cord card ward warm]
	// [card ward war]
}
