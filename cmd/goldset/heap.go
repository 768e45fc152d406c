package main

func logHeap() (release func()) { return func() {} }
