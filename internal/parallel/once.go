package parallel

import "context"

// Once returns a function that keeps the first success of another, for any number of goroutines.
// Unlike with sync.OnceValue, each may give up when its own context ends, and a later one tries again.
func Once[T any](work func(context.Context) (T, error)) func(context.Context) (T, error) {
	var value T
	turn := make(chan struct{}, 1)
	return func(ctx context.Context) (none T, err error) {
		select {
		case turn <- struct{}{}:
			defer func() { <-turn }()
		case <-ctx.Done():
			return none, ctx.Err()
		}
		if work != nil {
			if value, err = work(ctx); err == nil {
				work = nil // which also frees what it holds
			}
		}
		return value, err
	}
}
