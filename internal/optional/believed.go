package optional

import "reflect"

// Believed reports whether the given methods of a graph describe its own edges. Self is
// the result of its Self method.
func Believed[G comparable](graph, self G, wanted Methods) bool {
	return IsSelf(graph, self) && Foreign(reflect.TypeOf(graph))&wanted == 0
}
