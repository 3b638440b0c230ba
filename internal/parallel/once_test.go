package parallel_test

import (
	"context"
	"errors"
	"testing"

	"github.com/pathfinder/pathfinder/internal/parallel"
)

func TestOnceKeepsOnlyASuccess(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	calls := 0
	var get func(context.Context) (int, error)
	get = parallel.Once(func(context.Context) (int, error) {
		calls++
		if calls == 1 {
			return get(ended) // which must not wait for this call
		}
		return calls, nil
	})
	if _, err := get(t.Context()); !errors.Is(err, context.Canceled) {
		t.Errorf("the first call gives %v", err)
	}
	for range 2 {
		if got, err := get(t.Context()); got != 2 || err != nil {
			t.Errorf("a later call gives %v, %v", got, err)
		}
	}
}
