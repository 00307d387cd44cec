// Package stdjson is all that saker asks of the toolchain's JSON packages. It
// renders faults as their errors, many of which have private fields, and calls the
// methods whose signatures name jsontext. Its build tags choose between Go 1.26's
// encoding/json and the one that Go 1.27 builds on json/v2.
package stdjson
