// Package schema holds the tests of saker's package schema against its encoder and
// decoder, with another project's validator as the judge. They are here so that the
// library's go.mod need not require that.
package schema
