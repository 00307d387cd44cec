// Package stdjson holds what differs between the two implementations of
// encoding/json: the classic one (Go 1.26) and the one built on json/v2
// (Go 1.27). It is also the only package that asks encoding/json to do
// anything: to make the errors whose fields are private, and to call the methods
// whose signatures name jsontext.
package stdjson
