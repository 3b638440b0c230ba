package main

func Example() {
	main()
	// Output: [{0 0} {1 2} {2 4} {3 6} {4 4}] <nil>
}
