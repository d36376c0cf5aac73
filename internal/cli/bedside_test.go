package cli_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"iolbench/internal/testkit"
)

// typical is the patient of that name in acuity-hard.csv, whom acuity.R gives this logMAR at a guessing rate of 1/4.
var typical = strings.Fields("check acuity 0.1:20/20 0:19/20 -0.1:17/20 -0.2:11/20 -0.3:6/20 -0.4:5/20 --lapse 0")

const typicalLogMAR = -0.173236

func appendTypical(file string, flags ...string) []string {
	return slices.Concat(typical, []string{"--guess", "1/4", "--append", file}, flags)
}

func thresholdsOf(t *testing.T, file string, flags ...string) map[string]record {
	t.Helper()
	return by(show(t, append([]string{"thresholds", file, "--lapse", "0"}, flags...)...), "patient")
}

func TestAnEntryIsWrittenInItsFilesOwnForm(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tlogmar\tcorrect\ttrials\r\nA\t0.1\t3\t4\r\n")
	testkit.Must(t, err)
	for content, wantAdded := range map[string]string{
		"\uFEFFSubject;Trials;LogMAR;Correct;Note\r\nA;4;0,1;3;x": "\r\nZoë;20;-0,4;5;\r\n",
		"patient,logva,right,wrong\nA,-0.1,3,1\n":                 "Zoë,0.4,5,15\n",
		"patient,logmar,% correct,n\nA,0.1,75,20\n":               "Zoë,-0.4,25,20\n",
		"patient,logmar,correct\nA,0.1,3/4\n":                     "Zoë,-0.4,5/20\n",
		"patient,snellen,correct\nA,6/6,1\nA,6/9,0\n":             "Zoë,20/7.962143411,1\n",
		"patient,logmar,correct,trials\nA,0.1,3,4\n,0.2,4,4\n":    "Zoë,-0.4,5,20\n",
		"patient,logmar,correct,trials\n":                         "Zoë,-0.4,5,20\n",
		utf16:                                                     "Z\x00o\x00\xeb\x00\t\x00",
	} {
		file := testkit.Write(t, "log.csv", content)
		succeed(t, appendTypical(file, "--patient", "Zoë")...)
		if after := testkit.Read(t, file); !strings.HasPrefix(after, content+wantAdded) {
			t.Errorf("%q became %q", content, after)
		}
		testkit.Near(t, "logMAR", thresholdsOf(t, file, "--guess", "1/4")["Zoë"].number(t, "logmar"), typicalLogMAR, 1e-6)
	}
}

func TestEncodingsAreNeverMixed(t *testing.T) {
	const content = "patient,logmar,correct,trials\nM\xfcller,0.1,3,4\n"
	file := testkit.Write(t, "log.csv", content)
	refuse(t, 1, "--encoding", appendTypical(file, "--patient", "Zoë")...)
	refuse(t, 1, "cannot hold", appendTypical(file, "--patient", "山田", "--encoding", "windows-1252")...)
	refuse(t, 1, "already has an entry", appendTypical(file, "--patient", "MÜLLER", "--encoding", "windows-1252")...)
	succeed(t, appendTypical(file, "--patient", "Zoë", "--encoding", "windows-1252")...)
	testkit.Contains(t, testkit.Read(t, file), content+"Zo\xeb,")
}

func TestTheGuardReadsLabelsAsTheReaderDoes(t *testing.T) {
	file := testkit.Write(t, "log.csv", "patient,eye,visit,lens,logmar,correct,trials\n"+
		"Ann.,right,25.03.2024,Mono,0.1,3,4\nAnn.,left,POM1,Multi,0.1,3,4\n")
	refuse(t, 1, "already has", appendTypical(file, "--patient", "ＡＮＮ", "--eye", "OD", "--visit", "2024-03-25")...)
	refuse(t, 1, "already has", appendTypical(file, "--patient", "ann", "--eye", "L", "--visit", "1 month")...)
	succeed(t, appendTypical(file, "--patient", "Ann", "--eye", "L", "--visit", "POM3")...)
	succeed(t, appendTypical(file, "--patient", "Bo", "--visit", "POM3", "--lens", "EDOF")...)
	testkit.Contains(t, testkit.Read(t, file), "Ann,OS,POM3,Multi,0.1,20,20\n", "Bo,,POM3,EDOF,")

	plain := testkit.Write(t, "plain.csv", "patient,logmar,correct,trials\nA,0.1,3,4\n")
	refuse(t, 1, "no column for the eye", appendTypical(plain, "--patient", "B", "--eye", "OD")...)
}

func TestWhatIsSavedReadsBackAsItWasShown(t *testing.T) {
	for _, c := range [][2]string{{"NA", "0.3"}, {"Mean", "0"}, {"=1+1", "1/26"}, {"'-", "1/4"}} {
		file := t.TempDir() + "/log.csv"
		args := slices.Concat(typical, []string{"--patient", c[0], "--guess", c[1], "--append", file, "--format", "csv"})
		shown, rows := parse(t, succeed(t, args...))[0], show(t, "thresholds", file, "--lapse", "0", "--where", `patient = "`+c[0]+`"`)
		testkit.Near(t, "threshold", rows[0].number(t, "threshold"), shown.number(t, "threshold"), 1e-9)
	}
}

// The files in testdata/saved were written by release 0.1.0.
func TestSavedFilesOpenWholeAndTakeEntries(t *testing.T) {
	acuity := testkit.Write(t, "acuity.csv", testkit.Read(t, "testdata/saved/acuity.csv"))
	refuse(t, 1, "already has", appendTypical(acuity, "--patient", "NA", "--eye", "OD", "--visit", "pre")...)
	succeed(t, appendTypical(acuity, "--patient", "New")...)
	fits := thresholdsOf(t, acuity)
	for _, patient := range []string{"NA", `'=P2, "b"`, "New"} {
		testkit.Near(t, patient, fits[patient].number(t, "logmar"), typicalLogMAR, 1e-6)
	}

	before := testkit.Read(t, "testdata/saved/eyes.csv")
	for _, eyes := range []string{testkit.Write(t, "eyes.csv", before), t.TempDir() + "/new.csv"} {
		entry := strings.Fields("check eye --al 22 --k1 45 --k2 46 --iol-power 24 --seq 0.5 --constant A=119 " +
			"--k-index 1.332 --patient New --format csv --append " + eyes)
		shown := by(parse(t, succeed(t, entry...)), "formula")["SRK/T"]
		rows := by(show(t, "eyes", eyes, "--zero=false", "--only", "SRK/T"), "patient")
		testkit.Near(t, "error", rows["New"].number(t, "SRK/T"), shown.number(t, "error"), 1e-9)
		if strings.HasPrefix(testkit.Read(t, eyes), before) && (rows["NA"] == nil || rows["007"] == nil) {
			t.Errorf("got %v", rows)
		}
	}
}

func TestAnAppendKeepsTheFileItself(t *testing.T) {
	file := testkit.Write(t, "log.csv", "patient,logmar,correct,trials\n")
	testkit.Must(t, os.Chmod(file, 0o664))
	testkit.Must(t, os.Link(file, file+".link"))
	before, err := os.Stat(file)
	testkit.Must(t, err)
	succeed(t, appendTypical(file, "--patient", "A")...)
	after, err := os.Stat(file + ".link")
	testkit.Must(t, err)
	if !os.SameFile(before, after) || after.Mode() != before.Mode() || after.Size() == before.Size() {
		t.Errorf("it was %v, and its link is %v", before, after)
	}
}

// By hand: 0.75 D against the rule, where 0.25 D with it was predicted, is an error of 1 D.
func TestOneEyesVectorError(t *testing.T) {
	toric := strings.Fields("check eye --cylinder -0.75 --axis 90 --predicted-cylinder -0.25 --predicted-axis 180")
	testkit.Contains(t, succeed(t, toric...), "The error of the astigmatism is 1.00 D @ 180.")
	biometry := strings.Fields("--sphere 0 --al 23.5 --k 43.5 --iol-power 21 --constant A=118.8")
	testkit.Contains(t, succeed(t, slices.Concat(toric, biometry)...), "their errors are", "1.00 D @ 180")
	refuse(t, 2, "the axis of the predicted cylinder", toric[:8]...)
	refuse(t, 2, "append", append(toric, "--patient", "A", "--append", "eyes.csv")...)
}
