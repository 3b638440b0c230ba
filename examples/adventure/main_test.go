package main

func Example() {
	main()
	// Output:
	// click at (12,0.5): walks 13.86 m in 139 frames, to (12.0,1.4)
	// click at (1,5): walks 12.30 m in 123 frames, to (1.0,5.0)
	// a crate leaves 0.7 m of the doorway
	// click at (12,0.5): there is no way through
}
