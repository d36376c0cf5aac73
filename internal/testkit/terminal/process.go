package terminal

import (
	"errors"
	"io"
	"os/exec"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/creack/pty"
)

// Start runs a process on a pseudo-terminal. Stop kills it.
func Start(process *exec.Cmd, width, height int) (screen *Terminal, stop func() error, err error) {
	line, err := pty.StartWithSize(process, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
	if err != nil {
		return nil, nil, err
	}
	screen = New(width, height, line)
	go io.Copy(screen, line) // it ends when the line is closed
	return screen, func() error {
		killed := process.Process.Kill()
		_, waited := process.Process.Wait()
		return errors.Join(killed, waited, line.Close())
	}, nil
}

// Cell is what the screen now has at a place, with its colours.
func (t *Terminal) Cell(x, y int) uv.Cell {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	return *t.emulator.CellAt(x, y)
}
