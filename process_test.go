//go:build unix

package main

import (
	"encoding/base64"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"iolbench/internal/testkit"
	"iolbench/internal/testkit/terminal"
)

// TestMain lets the test binary stand in for the program.
func TestMain(m *testing.M) {
	if os.Getenv("IOLBENCH_AS_PROGRAM") != "" {
		main()
	}
	os.Exit(m.Run())
}

// shell runs a command line in which iolbench is the program.
func shell(t *testing.T, line string, env ...string) *exec.Cmd {
	self, err := os.Executable()
	testkit.Must(t, err)
	folder := t.TempDir()
	testkit.Must(t, os.Symlink(self, folder+"/iolbench"))
	command := exec.CommandContext(t.Context(), "bash", "-c", line)
	command.Dir = t.TempDir()
	command.Env = append([]string{"IOLBENCH_AS_PROGRAM=1", "GORACE=atexit_sleep_ms=0", "PATH=" + folder + ":" + os.Getenv("PATH"), "TERM=xterm-256color", "LANG=C.UTF-8"}, env...)
	return command
}

type session struct {
	*terminal.Terminal
	process *exec.Cmd
	line    *os.File
}

func onTerminal(t *testing.T, line string, env ...string) session {
	process := shell(t, "exec "+line, env...)
	tty, err := pty.StartWithSize(process, &pty.Winsize{Cols: 200, Rows: 40})
	testkit.Must(t, err)
	s := session{terminal.New(200, 40, tty), process, tty}
	go io.Copy(s.Terminal, tty)
	t.Cleanup(func() { _, _, _ = process.Process.Kill(), process.Wait(), tty.Close() })
	return s
}

func TestEveryWayOutRestoresTheTerminal(t *testing.T) {
	for _, leave := range []func(session){
		func(s session) { s.Type("q") },
		func(s session) { s.Type("\x03") },
		func(s session) { s.process.Process.Signal(syscall.SIGTERM) },
		func(s session) { s.process.Process.Signal(syscall.SIGHUP) },
	} {
		s := onTerminal(t, "iolbench sample:spheric")
		testkit.Must(t, s.Await("lowest SD"))
		leave(s)
		testkit.Must(t, s.Until("the main screen", func() bool {
			return strings.Contains(s.Sent(), "\x1b[?1049l") && strings.Contains(s.Sent(), "\x1b[?1002l")
		}))
		testkit.Must(t, s.process.Wait())
	}
}

func TestADroppedConnectionKeepsTheAnswersWithoutThePatient(t *testing.T) {
	home := t.TempDir()
	kept := func() string {
		output, err := shell(t, "find "+home+" -type f -perm 600 -exec cat {} +").Output()
		testkit.Must(t, err)
		return string(output)
	}
	s := onTerminal(t, "iolbench", "HOME="+home)
	testkit.Must(t, s.Await("b bedside"))
	s.Type("b0.3 17/20\rsZelda")
	testkit.Must(t, s.Await("17/20", "[Zelda"))
	testkit.Must(t, s.process.Process.Signal(syscall.SIGHUP))
	testkit.Must(t, s.process.Wait())
	testkit.Contains(t, kept(), `"Correct":17`)
	testkit.Lacks(t, kept(), "Zelda")

	s = onTerminal(t, "iolbench", "HOME="+home)
	testkit.Must(t, s.Await("Unsaved answers"))
	s.Type("y")
	testkit.Must(t, s.Await("0.3   17/20"))
	s.Type("qy")
	testkit.Must(t, s.process.Wait())
	testkit.Lacks(t, kept(), "Correct")
}

func TestPlainTerminals(t *testing.T) {
	colour, notASCII := regexp.MustCompile(`\x1b\[[0-9;]*3[0-8][0-9;]*m`), regexp.MustCompile(`[^\x00-\x7f]`)
	for setting, absent := range map[string]*regexp.Regexp{"NO_COLOR=1": colour, "NO_COLOR=yes": colour, "TERM=vt100": colour, "LANG=C": notASCII, "TERM=dumb": regexp.MustCompile(`\x1b`)} {
		s := onTerminal(t, "iolbench sample:spheric", setting)
		testkit.Must(t, s.Await("lowest SD", "<=1e-5"))
		if found := absent.FindString(s.Sent()); found != "" {
			t.Errorf("with %s it sent %q", setting, found)
		}
	}
}

func TestAClosedPipeIsQuiet(t *testing.T) {
	output, err := shell(t, "iolbench show eyes sample:aspheric | head -1").CombinedOutput()
	if err != nil || strings.Count(string(output), "\n") != 1 {
		t.Errorf("%v: %s", err, output)
	}
}

func TestTheCopiedCommandGivesTheSameNumbers(t *testing.T) {
	s := onTerminal(t, "iolbench sample:biometry")
	testkit.Must(t, s.Await("lowest SD"))
	s.Type("mmEahommel\rflens = 'Spheric' and al>22\r\t 3")
	testkit.Must(t, s.Await("clustered bootstrap-t of MAE", "Hommel", "where lens", "4/10", "Adj. p"))
	rows := regexp.MustCompile(`-?\d\.\d{3} +\d\.\d{3,4} +\d\.\d{3,4} +(yes|no) +\S+ to \S+`)
	numbers := func(text string) string {
		return strings.Join(strings.Fields(strings.Join(rows.FindAllString(text, 12), " ")), " ")
	}
	s.Settle(100 * time.Millisecond)
	want := numbers(s.Screen())
	s.Type("y")
	testkit.Must(t, s.Await("iolbench show pairs", "--view pairs"))
	copied := regexp.MustCompile(`\x1b]52;c;([^\a\x1b]+)`)
	testkit.Must(t, s.Until("OSC 52", func() bool { return copied.MatchString(s.Sent()) }))
	s.Settle(100 * time.Millisecond)
	command, _ := base64.StdEncoding.DecodeString(copied.FindStringSubmatch(s.Sent())[1])
	output, err := shell(t, string(command)).Output()
	testkit.Must(t, err)
	reopened := onTerminal(t, regexp.MustCompile(`iolbench sample.*`).FindString(s.Screen()))
	testkit.Must(t, reopened.Await("Adj. p", "4/10"))
	reopened.Settle(100 * time.Millisecond)
	if printed, restored := numbers(string(output)), numbers(reopened.Screen()); want == "" || printed != want || restored != want {
		t.Errorf("%s\non screen %s\nprinted   %s\nrestored  %s", command, want, printed, restored)
	}
}
