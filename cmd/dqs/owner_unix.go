//go:build unix

package main

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner does what it may: only root can give a file away.
func keepOwner(file *os.File, like fs.FileInfo) {
	if stat, ok := like.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(-1, int(stat.Gid))
		_ = file.Chown(int(stat.Uid), -1)
	}
}
