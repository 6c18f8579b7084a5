package main

import (
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

func showsProgress() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

// showWork shows a spinner on a terminal until done is called, once work whose
// length is not known has taken a moment.
func showWork(doing string) (done func()) {
	if !showsProgress() {
		return func() {}
	}
	stop := make(chan struct{})
	var spinning sync.WaitGroup
	spinning.Go(func() {
		select {
		case <-stop:
			return
		case <-time.After(500 * time.Millisecond):
		}
		bar := progressbar.NewOptions(-1, progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(doing),
			progressbar.OptionSetSpinnerChangeInterval(100*time.Millisecond), progressbar.OptionClearOnFinish())
		<-stop
		_ = bar.Finish() // it is only a display
	})
	return func() {
		close(stop)
		spinning.Wait()
	}
}
