package dump

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/gofrs/flock"

	"dqs/shared/internal/problem"
	"dqs/shared/kb"
)

// lockFolder keeps other dumps out of a folder. The system releases the lock if the
// process is killed, so a lock file that is left behind blocks nobody.
func lockFolder(folder string) (unlock func(), err error) {
	lock := flock.New(filepath.Join(folder, lockName), flock.SetPermissions(0o644))
	isLocked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("locking %s for the dump: %w", folder, err)
	}
	if !isLocked || wasRemoved(lock) {
		_ = lock.Unlock() // nothing was written under it
		return nil, problem.New(kb.Refused, problem.OutputInTheWay,
			"another dump is being written to %s: wait for it to end, or dump to another folder", folder)
	}
	return func() { unlockAndRemove(lock) }, nil
}

// wasRemoved reports whether another dump ended between our opening the file and locking it.
// The lock is then on a file that has no name, and would keep nobody out.
func wasRemoved(lock *flock.Flock) bool {
	locked, lockedErr := lock.Stat()
	named, namedErr := os.Stat(lock.Path())
	return lockedErr != nil || namedErr != nil || !os.SameFile(locked, named)
}

// unlockAndRemove never removes a file that another dump has locked. It ignores
// errors, since a file that stays does no harm.
func unlockAndRemove(lock *flock.Flock) {
	if runtime.GOOS == "windows" {
		// Windows removes a file only if nobody has it open.
		_ = lock.Unlock()
		_ = os.Remove(lock.Path())
		return
	}
	_ = os.Remove(lock.Path())
	_ = lock.Unlock()
}
