package store

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"iolbench/internal/say"
	"iolbench/loaders"
	"iolbench/stats/order"
)

// Entry is one patient's check, ready to be added to a file.
type Entry struct {
	// Layout is that of its kind of study. A new file gets its saved columns, and then the extra ones.
	Layout loaders.Layout
	Extra  []*loaders.Role

	// Labels say whose the entry is. A label may be "".
	Labels map[*loaders.Role]string
	// Stamp is the visit to write where none was typed, or "".
	Stamp string
	// Fit gives the numbers for a file, or says why that cannot hold them.
	Fit func(*loaders.Ledger) (Fitted, error)
}

// Fitted is an entry's numbers as one file needs them.
type Fitted struct {
	Rows   []Row
	Notice string // of a setting that the file has no column for, or ""
}

// Row is the cells of the roles that are not labels. One that is not known is "".
type Row map[*loaders.Role]string

// ErrNoPatient says that an entry cannot be saved as it is.
var ErrNoPatient = errors.New("an entry needs a patient to be saved")

// Number writes a cell of a [Row].
func Number(x float64) string {
	if math.IsNaN(x) {
		return ""
	}
	return strconv.FormatFloat(order.Decimal(x), 'f', -1, 64)
}

// NoColumn is the error for a value that a file has no place for.
func NoColumn(role *loaders.Role) error {
	return fmt.Errorf("it has no column for the %s; add one headed %s, or leave that out", role.About, role.Name)
}

// ofTheEye are the labels that hold for all of an eye's visits.
var ofTheEye = []*loaders.Role{loaders.Lens, loaders.Group, loaders.Surgeon}

// labelsFor completes the entry's labels from the eye's earlier rows, and refuses a second entry.
func (e Entry) labelsFor(ledger *loaders.Ledger) (map[*loaders.Role]string, error) {
	labels := map[*loaders.Role]string{loaders.Visit: e.Stamp}
	for _, role := range slices.Concat([]*loaders.Role{loaders.Patient, loaders.Eye, loaders.Visit}, ofTheEye) {
		if e.Labels[role] == "" {
			continue
		}
		if !ledger.Has(role) {
			return nil, NoColumn(role)
		}
		labels[role] = e.Labels[role]
	}
	key := map[*loaders.Role]string{loaders.Patient: labels[loaders.Patient], loaders.Eye: labels[loaders.Eye]}
	earlier := ledger.RowsOf(key)
	if ledger.Has(loaders.Visit) && labels[loaders.Visit] != "" {
		key[loaders.Visit] = labels[loaders.Visit]
	}
	if len(ledger.RowsOf(key)) > 0 {
		who := say.NonEmpty(key[loaders.Patient], key[loaders.Eye], key[loaders.Visit])
		return nil, fmt.Errorf("it already has an entry for %s", strings.Join(who, " "))
	}
	for _, role := range ofTheEye {
		if labels[role] == "" {
			labels[role] = ledger.SharedLabel(role, earlier)
		}
	}
	return labels, nil
}

// records lays the entry out in a file's columns.
func (e Entry) records(ledger *loaders.Ledger) (records [][]string, notice string, err error) {
	fitted, err := e.Fit(ledger)
	if err != nil {
		return nil, "", err
	}
	labels, err := e.labelsFor(ledger)
	if err != nil {
		return nil, "", err
	}
	for _, row := range fitted.Rows {
		record := make([]string, len(ledger.Roles))
		for i, role := range ledger.Roles {
			if record[i], err = cell(ledger, role, labels, row); err != nil {
				return nil, "", err
			}
			if record[i] == "" && ledger.Separator == ' ' {
				record[i] = "NA" // a blank would shift the cells after it
			}
		}
		records = append(records, record)
	}
	return records, fitted.Notice, nil
}

func cell(ledger *loaders.Ledger, role *loaders.Role, labels map[*loaders.Role]string, row Row) (string, error) {
	number, isKnown := row[role]
	switch {
	case role == nil:
		return "", nil
	case role.Label:
		return loaders.WriteLabel(labels[role]), nil
	case !isKnown && !role.Optional:
		return "", fmt.Errorf("its columns are not those of this check: one is for %s", role.About)
	case ledger.DecimalComma:
		return strings.ReplaceAll(number, ".", ","), nil
	}
	return number, nil
}
