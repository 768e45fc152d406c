// Package files reads text as people save it, and writes files whole or not at all.
package files

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// TempPattern matches the files that an interrupted write may leave behind.
const TempPattern = ".goldset-tmp-*"

// Remove deletes the file at path, if there is one.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

// RemoveLeftovers deletes what interrupted writes have left in a folder, which need not exist.
func RemoveLeftovers(dir string) (err error) {
	names, _ := fs.Glob(os.DirFS(dir), TempPattern) // it fails only for a malformed pattern
	for _, name := range names {
		err = errors.Join(err, Remove(filepath.Join(dir, name)))
	}
	return err
}

// Write replaces the file at path with data, making its folder if need be. If
// anything fails, or the process dies, the old file stays as it was.
func Write(path string, data []byte) error {
	return replace(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// WriteWith is [Write] for what a function produces.
func WriteWith(path string, write func(io.Writer) error) error {
	return replace(path, func(w io.Writer) error {
		buffered := bufio.NewWriterSize(w, 32<<10)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// Output is [WriteWith] for a path that the user named. It writes through a
// link, and into a pipe or a device such as /dev/null, where a rename would replace them.
func Output(path string, write func(io.Writer) error) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		f, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(write(f), f.Close())
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return WriteWith(path, write)
}

func replace(path string, write func(io.Writer) error) error {
	mode := os.FileMode(0o644)
	if old, err := os.Stat(path); err == nil {
		mode = old.Mode().Perm()
	} else if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	f, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		return err
	}
	err = cmp.Or(write(f), f.Chmod(mode), f.Close())
	if err == nil {
		err = os.Rename(f.Name(), path)
	}
	if err != nil {
		_ = os.Remove(f.Name())
	}
	return err
}
