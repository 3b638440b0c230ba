// Package optional decides which of a graph's optional methods describe that graph.
//
// A type that embeds a graph inherits its methods. If the type lists edges of its
// own, the inherited methods still describe the edges of the embedded graph, and a
// search that believed them would be wrong.
package optional

import (
	"reflect"
	"runtime"
	"sync"
)

// Methods is a set of the optional methods that depend on a graph's edges.
type Methods uint8

// The members of Methods are named for the methods.
const (
	NumberedEdges Methods = 1 << iota
	Reverse
	Separated
	Estimate
	TryAppendEdges
	CheckNonNegative
)

// IsSelf reports whether self, the result of a graph's Self method, is that graph.
func IsSelf[G comparable](graph, self G) bool {
	t := reflect.TypeOf(graph)
	if reflect.TypeOf(self) != t {
		return false
	}
	// Comparing graphs that are not pointers could panic. For those the type is
	// enough, as an inherited Self returns the embedded type.
	return t.Kind() != reflect.Pointer || self == graph
}

// Believed reports whether the wanted methods of a graph describe its own edges, given
// self, the result of its Self method.
func Believed[G comparable](graph, self G, wanted Methods) bool {
	return IsSelf(graph, self) && Foreign(reflect.TypeOf(graph))&wanted == 0
}

var foreignByType sync.Map // from reflect.Type to Methods

// Foreign returns the methods that t inherits from an embedded graph whose
// edges it has replaced.
func Foreign(t reflect.Type) Methods {
	if known, ok := foreignByType.Load(t); ok {
		return known.(Methods)
	}
	// A search takes its edges from TryAppendEdges if it can.
	try := methods[TryAppendEdges]
	fallible := has(indirect(t), try) && !isForeign(t, try, appendEdges)
	var foreign Methods
	for member, m := range methods {
		if isForeign(t, m, appendEdges) || fallible && isForeign(t, m, try) {
			foreign |= member
		}
	}
	foreignByType.Store(t, foreign)
	return foreign
}

// A method looks one method up in a type. The names are constants because a
// variable one would stop the linker from dropping any program's unused methods.
type method func(reflect.Type) (reflect.Method, bool)

var methods = map[Methods]method{
	NumberedEdges:    func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("NumberedEdges") },
	Reverse:          func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Reverse") },
	Separated:        func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Separated") },
	Estimate:         func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("Estimate") },
	TryAppendEdges:   func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("TryAppendEdges") },
	CheckNonNegative: func(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("CheckNonNegative") },
}

func appendEdges(t reflect.Type) (reflect.Method, bool) { return t.MethodByName("AppendEdges") }

// isForeign follows m down through the embedded fields, and reports whether the
// graph that declares it is another than the one that declares edges.
func isForeign(t reflect.Type, m, edges method) bool {
	seen := map[reflect.Type]bool{} // a type may embed a pointer to itself
	for t = indirect(t); !seen[t]; {
		seen[t] = true
		inner, inherited := source(t, m)
		if !inherited || !has(inner, appendEdges) {
			return false
		}
		if owner, _ := source(t, edges); owner != inner {
			return true
		}
		t = inner
	}
	return true
}

// source returns the embedded type from which t inherits m, if it does.
func source(t reflect.Type, m method) (embedded reflect.Type, inherited bool) {
	if t.Kind() != reflect.Struct || declares(t, m) {
		return nil, false
	}
	// Go promotes the shallowest method, so a field that declares m wins.
	for field := range t.Fields() {
		inner := indirect(field.Type)
		if field.Anonymous && has(inner, m) && (embedded == nil || declares(inner, m)) {
			embedded = inner
		}
	}
	return embedded, embedded != nil
}

func indirect(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func has(t reflect.Type, m method) bool {
	_, onValue := m(t)
	_, onPointer := m(reflect.PointerTo(t))
	return onValue || onPointer
}

// declares reports whether m is written for t or *t, and not promoted.
func declares(t reflect.Type, m method) bool {
	if t.Kind() == reflect.Interface {
		return has(t, m)
	}
	for _, receiver := range []reflect.Type{t, reflect.PointerTo(t)} {
		if found, ok := m(receiver); ok && hasSource(found.Func.Pointer()) {
			return true
		}
	}
	return false
}

// hasSource reports whether the function at entry comes from a source file.
// Reflection does not tell a promoted method from a declared one, but the compiler
// writes the former itself, and says so in place of a file name.
func hasSource(entry uintptr) bool {
	// A frame is looked up by the address after it. With a second address, the
	// frames go on from any inlined code to the function that holds it.
	frames := runtime.CallersFrames([]uintptr{entry + 1, 0})
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if frame.Func != nil {
			return frame.File != "<autogenerated>"
		}
	}
	return false
}
