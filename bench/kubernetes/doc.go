// Package kubernetes holds the tests of saker go's stand-in for sigs.k8s.io/json against
// that module. They are here so that the library's go.mod need not require it.
package kubernetes
