// Package logs reads an LLM product's logs, in whatever shape its stack exports
// them, as records. What it returns is not redacted and must not be stored.
//
// [Read] takes a row through four steps:
//
//  1. Its keys choose a shape, which says where it has each field (shapes.go, vendors.go, plan.go).
//  2. The extractor reads those fields into a part, on any processor (extract.go, part.go, step.go). Inputs, outputs,
//     messages, calls, documents and signals each have one reader, which knows every vendor's spelling.
//  3. The joiner puts together the parts of a trace, and gives scores to what they rate (join.go, trace.go).
//  4. The chain puts together the turns of a conversation (chain.go, snapshot.go).
package logs
