// Package examples shows whole tasks as a user would write them: see its examples, and the short
// programs in its subdirectories, which are meant to be copied.
package examples
