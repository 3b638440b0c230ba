package main

func Example() {
	main()
	// Output:
	// {"type":"FeatureCollection","features":[{"type":"Feature","geometry":{"type":"LineString","coordinates":[[5,52],[5.01,52],[5.01,52.01],[5.02,52.01],[5.02,52.02],[5.03,52.02],[5.03,52.03]]},"properties":{"seconds":511}},{"type":"Feature","geometry":{"type":"LineString","coordinates":[[5,52],[5.01,52],[5.01,52.01],[5.02,52.01],[5.03,52.01],[5.03,52.02],[5.03,52.03]]},"properties":{"seconds":515}}]}
}
