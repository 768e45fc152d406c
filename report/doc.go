// Package report defines what the library's methods return, where that is more
// than a few flat fields. It holds data and ways to print it, and does no work on a set.
package report
