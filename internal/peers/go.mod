module github.com/pathfinder/pathfinder/internal/peers

go 1.26.0

require (
	codeberg.org/anaseto/gruid v0.28.0
	github.com/pathfinder/pathfinder v0.0.0
	gonum.org/v1/gonum v0.17.0
)

require (
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/text v0.45.0 // indirect
)

replace github.com/pathfinder/pathfinder => ../..
