package main

func Example() {
	main()
	// Output:
	// step 100: 28 orders are packed, and 0 wait for a robot
	// step 200: 122 orders are packed, and 0 wait for a robot
	// a spill closes an aisle
	// step 300: 223 orders are packed, and 0 wait for a robot
	// step 400: 321 orders are packed, and 0 wait for a robot
}
