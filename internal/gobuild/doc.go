// Package gobuild implements saker go. It runs the go command so that packages
// which import encoding/json are compiled against saker, and changes no source.
//
// Before the build, [Command.Prepare]
//
//  1. lists the program's packages, and decides which are switched (program.go);
//  2. has the go command compile saker with the program's flags (archives.go);
//  3. saves both results as a plan, and adds -toolexec to the command line.
//
// During the build the go command starts each tool through [RunTool], which edits
// the file that tells the compiler, vet or the linker where imports are
// (importcfg.go). The go command may change how it uses that file, or what its cache keys
// hold. So the archive of each switched package is checked and stamped when it is
// compiled, and the link fails if one lacks the stamp (stamp.go).
//
// # The build cache
//
// The go command does not know that a switched package depends on saker, but it
// knows that it depends on encoding/json, and has the hash of that archive in the
// package's cache key. So a switched build gets an encoding/json of its own: the
// same code, plus the stamp, which stands for saker's archives and for -keep. The stamp
// travels as -gcflags=encoding/json=-sakerstamp=HASH, which RunTool takes off the
// compiler's command line and appends to its output. Packages that do not lead to
// encoding/json, most of the standard library among them, are shared with plain builds.
package gobuild
