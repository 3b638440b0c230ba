package main

func Example() {
	main()
	// Output:
	// usually 493 s and 5200 m, by roads 0 5 6 14 15 23
	// now 502 s and 5378 m, by roads 0 3 10 11 13 15 23
	// now 511 s and 5578 m, by roads 0 3 10 11 13 21 22 23
}
