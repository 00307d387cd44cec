package replace

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

var terminationSignals = []os.Signal{os.Interrupt, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGHUP}

// beforeTermination makes Ctrl-C, SIGTERM and a closed terminal run prepare before
// they end the process, until stop is called. If such a signal has come, stop does
// not return.
func beforeTermination(prepare func()) (stop func()) {
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	for _, s := range terminationSignals {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(signals, s)
		}
	}
	go func() {
		defer close(done)
		if s, received := <-signals; received {
			prepare()
			signal.Stop(signals)
			dieOf(s)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
		<-done
	}
}

// dieOf ends the process by a signal, which tells a shell to leave its loop too.
// Windows cannot send one, and gets an exit status.
func dieOf(s os.Signal) {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // another thread may take the signal
	}
	os.Exit(1)
}
