// Package migrating holds the tests of what docs/migrating.md and docs/generate.md
// say about other libraries.
package migrating
