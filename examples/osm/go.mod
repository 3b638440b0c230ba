module github.com/pathfinder/pathfinder/examples/osm

go 1.26.0

require (
	github.com/paulmach/osm v0.8.0
	github.com/pathfinder/pathfinder v0.0.0
)

require (
	github.com/datadog/czlib v0.0.0-20160811164712-4bc9a24e37f2 // indirect
	github.com/paulmach/orb v0.1.3 // indirect
	github.com/paulmach/protoscan v0.2.1 // indirect
	golang.org/x/exp v0.0.0-20261121134650-e1094eeca1b5 // indirect
	golang.org/x/text v0.45.0 // indirect
	google.golang.org/protobuf v1.27.1 // indirect
)

replace github.com/pathfinder/pathfinder => ../..
