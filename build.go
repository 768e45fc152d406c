package goldset

import "runtime/debug"

// release is set by the linker in a release build.
var release string

// BuildVersion returns the version of goldset itself: the release's, else what
// the Go toolchain recorded about the source, else "devel".
func BuildVersion() string {
	if release != "" {
		return release
	}
	info, ok := debug.ReadBuildInfo()
	if ok && info.Main.Path == "goldset" && info.Main.Version != "(devel)" && info.Main.Version != "" {
		return info.Main.Version
	}
	return "devel"
}
