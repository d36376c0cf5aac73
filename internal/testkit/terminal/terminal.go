// Package terminal is an emulated terminal that answers no queries, for tests
// and benchmarks of the workbench.
package terminal

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/vt"
)

const patience = 60 * time.Second

// Terminal is the screen that a program writes to, and the keyboard that it reads.
type Terminal struct {
	keyboard io.Writer
	mutex    sync.Mutex
	emulator *vt.Emulator
	sent     []byte
	changed  chan struct{}
}

// New returns a terminal whose keys go to the given writer.
func New(width, height int, keyboard io.Writer) *Terminal {
	t := &Terminal{keyboard: keyboard, emulator: vt.NewEmulator(width, height), changed: make(chan struct{}, 1)}
	go io.Copy(io.Discard, t.emulator) // its answers, which would block it
	return t
}

// Write takes the program's output.
func (t *Terminal) Write(data []byte) (int, error) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.sent = append(t.sent, data...)
	select {
	case t.changed <- struct{}{}:
	default:
	}
	return t.emulator.Write(data)
}

// Screen is the text now on the screen.
func (t *Terminal) Screen() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return t.emulator.String()
}

// Sent is everything that the program has written.
func (t *Terminal) Sent() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return string(t.sent)
}

// Bytes is the length of Sent.
func (t *Terminal) Bytes() int {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return len(t.sent)
}

// Type sends keys as their bytes. If the program has gone, they are lost, and the next wait fails.
func (t *Terminal) Type(keys string) { _, _ = io.WriteString(t.keyboard, keys) }

// Until waits for a condition, looking whenever the program writes.
func (t *Terminal) Until(what string, holds func() bool) error {
	deadline := time.NewTimer(patience)
	defer deadline.Stop()
	for !holds() {
		select {
		case <-t.changed:
		case <-deadline.C:
			return fmt.Errorf("waited in vain for %s on:\n%s", what, t.Screen())
		}
	}
	return nil
}

// Await waits until the screen shows every text at once.
func (t *Terminal) Await(texts ...string) error {
	return t.Until(fmt.Sprintf("%q", texts), func() bool {
		screen := t.Screen()
		for _, text := range texts {
			if !strings.Contains(screen, text) {
				return false
			}
		}
		return true
	})
}

// Settle waits until nothing has been written for a while.
func (t *Terminal) Settle(quiet time.Duration) {
	for {
		select {
		case <-t.changed:
		case <-time.After(quiet):
			return
		}
	}
}
