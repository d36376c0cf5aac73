package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
)

// foreign lists the first bytes of formats that are not read, with the way out.
var foreign = []struct{ magic, advice string }{
	{"\xD0\xCF\x11\xE0", "it is an old (.xls) or password-protected Excel workbook; " +
		"in Excel choose File > Save As > Excel Workbook (.xlsx), with no password, or CSV UTF-8"},
	{"$FL", "it is an SPSS file (.sav); in SPSS choose File > Export > CSV Data"},
	{"<stata_dta>", stataAdvice}, {"\x71\x02\x01\x00", stataAdvice},
	{"\x72\x02\x01\x00", stataAdvice}, {"\x73\x02\x01\x00", stataAdvice},
	{"\x1F\x8B", "it is compressed; unpack it, or pipe it in: gzip -dc FILE | iolbench show VIEW -"},
	{"%PDF", "it is a PDF; export the table from its source as CSV or XLSX"},
}

const stataAdvice = "it is a Stata file (.dta); in Stata run: export delimited using data.csv"

// Read reads a workbook or separated text, whichever the file's first bytes say it is.
func Read(ctx context.Context, file io.ReaderAt, size int64, o Options) (*Table, error) {
	start := make([]byte, min(size, 16))
	if _, err := file.ReadAt(start, 0); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	for _, format := range foreign {
		if bytes.HasPrefix(start, []byte(format.magic)) {
			return nil, errors.New(format.advice)
		}
	}
	read := readDelimited
	if bytes.HasPrefix(start, []byte("PK\x03\x04")) {
		read = readWorkbook
	}
	t, err := read(ctx, file, size, o)
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(t.Skipped, func(s Skip) bool { return s.Reason == anotherHeader }); at >= 0 {
		return nil, fmt.Errorf("line %d is another header, with other columns than the first; "+
			"save each table as a file or a sheet of its own, and name them all", t.Skipped[at].Line)
	}
	t.finish()
	if err := CheckSize(t.Rows(), len(t.Columns)); err != nil {
		return nil, err
	}
	if t.Rows() == 0 && !o.MayBeEmpty {
		if n := len(t.Skipped); n > 0 && t.Skipped[n-1].Reason != AboveHeader {
			last := t.Skipped[n-1]
			return nil, fmt.Errorf("it has no data rows; line %d is left out: %s", last.Line, last.Reason)
		}
		return nil, errors.New("it has a header and no data rows")
	}
	return t, nil
}
