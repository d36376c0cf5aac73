package xlsx

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/xuri/excelize/v2"
)

// NoStoredValue stands for a formula that has never been calculated.
const NoStoredValue = "=(no stored value)"

var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`) })

// withoutEscapes undoes those in which Excel writes some characters, as _x000D_ for a carriage return.
func withoutEscapes(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escape().ReplaceAllStringFunc(text, func(escaped string) string {
		code, err := strconv.ParseUint(escaped[2:6], 16, 16)
		if err != nil {
			return escaped
		}
		return string(rune(code))
	})
}

// format is what a number format says about a cell's meaning.
type format struct {
	isDate bool // or a time of day
	digits int  // of a code that is padded with zeros, or 0
}

type stylesXML struct {
	Custom []struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	} `xml:"numFmts>numFmt"`
	Styles []struct {
		Format int `xml:"numFmtId,attr"`
	} `xml:"cellXfs>xf"`
}

func (b *Book) readFormats(part string) error {
	styles, err := decodePart[stylesXML](b, part)
	custom := map[int]format{}
	for _, f := range styles.Custom {
		custom[f.ID] = parseFormat(f.Code)
	}
	for _, style := range styles.Styles {
		f, isCustom := custom[style.Format]
		if !isCustom {
			f.isDate = isBuiltInDate(style.Format)
		}
		b.formats = append(b.formats, f)
	}
	return err
}

// isBuiltInDate follows ECMA-376 part 1, 18.8.30, with its East Asian and Thai formats.
func isBuiltInDate(id int) bool {
	for _, span := range [][2]int{{14, 22}, {27, 36}, {45, 47}, {50, 58}, {71, 81}} {
		if id >= span[0] && id <= span[1] {
			return true
		}
	}
	return false
}

// literals are the parts of a format that are printed as they are, and its colours and locales.
var literals = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)"[^"]*"|\[[^\]]*\]|[\\_*].|general`)
})

func parseFormat(code string) format {
	if strings.Trim(code, "0") == "" {
		return format{digits: len(code)}
	}
	return format{isDate: strings.ContainsAny(literals().ReplaceAllString(code, ""), "dmyhsDMYHS")}
}

// storedCell is a cell as its XML has it.
type storedCell struct {
	kind                 []byte
	style                int
	value                string
	hasValue, hasFormula bool
}

func (b *Book) text(c storedCell) (string, error) {
	switch {
	case c.hasFormula && c.value == "" && !(c.hasValue && string(c.kind) == "str"):
		return NoStoredValue, nil
	case c.value == "":
		return "", nil
	}
	switch string(c.kind) {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(c.value))
		if err != nil || i < 0 || i >= len(b.strings) {
			return "", errors.New("it lacks the text of a cell")
		}
		return b.strings[i], nil
	case "b":
		if c.value == "1" || c.value == "true" {
			return "TRUE", nil
		}
		return "FALSE", nil
	case "d":
		day, clock, _ := strings.Cut(c.value, "T")
		if strings.Trim(clock, "0:.Z") == "" {
			return day, nil
		}
		return day + " " + clock[:min(len(clock), len(time.TimeOnly))], nil
	case "", "n":
		return b.number(c), nil
	}
	return withoutEscapes(c.value), nil
}

// number is the stored value, not its rounded display, unless the format makes it a date or a code.
func (b *Book) number(c storedCell) string {
	if c.style < 0 || c.style >= len(b.formats) || b.formats[c.style] == (format{}) {
		return c.value
	}
	x, err := strconv.ParseFloat(c.value, 64)
	if err != nil || !(x >= 0) {
		return c.value
	}
	f := b.formats[c.style]
	if !f.isDate {
		if x != math.Trunc(x) {
			return c.value
		}
		return fmt.Sprintf("%0*.0f", f.digits, x)
	}
	date, err := excelize.ExcelDateToTime(x, b.from1904)
	switch {
	case err != nil:
		return c.value
	case x < 1:
		return date.Format(time.TimeOnly)
	case x == math.Trunc(x):
		return date.Format(time.DateOnly)
	}
	return date.Format(time.DateTime)
}
