package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"iolbench/loaders"
	"iolbench/stats/acuity"
	"iolbench/stats/parallel"
	"iolbench/stats/psychometric"
)

// Patient is one fit: one eye of one person, at one visit, in one group.
type Patient struct {
	Name   string // as --only takes it
	Shown  string // as it may be printed
	Person string
	Row    int32 // its first
	psychometric.Fit

	key unitKey
}

// unitKey holds the codes that keep fits apart, in the order of unitRoles, then the --by group.
type unitKey [len(unitRoles) + 1]int32

var unitRoles = [...]loaders.Role{loaders.Patient, loaders.Eye, loaders.Visit, loaders.Group, loaders.FileName}

// Estimate is the threshold with its variance.
func (p *Patient) Estimate() acuity.Threshold {
	return acuity.Threshold{Value: p.Threshold, Variance: p.Variance}
}

// Patients is the fits of a data set, in order of threshold.
type Patients struct {
	All, Picked []*Patient
	Out         []Exclusion
	Notes       []string
}

// ErrNoGuess says that the guessing rate must be given.
var ErrNoGuess = errors.New("the guessing rate is not known: give --guess, such as --guess 1/4 for a four-way Landolt C or --guess 1/26 for letters, or add an alternatives column")

// Patients fits everyone and applies the picks. It fails if nobody is left.
func (a *Analysis) Patients() (*Patients, error) {
	p, err := a.anyPatients()
	switch {
	case err != nil:
		return nil, err
	case len(p.All) == 0 && slices.Contains(p.Out, Filtered):
		return nil, errors.New("the filter leaves no patients")
	case len(p.All) == 0:
		return nil, errors.New("no row has a stimulus and an answer; the data view says why")
	case len(p.Picked) == 0:
		return nil, errors.New("no patient is picked")
	}
	return p, nil
}

func (a *Analysis) fitKey() string {
	return a.Settings.key("where", "by", "guess", "lapse", "link", "anonymise")
}

func (a *Analysis) anyPatients() (*Patients, error) {
	fitted, err := a.fits.get(a.fitKey(), a.fitPatients)
	if err != nil {
		return nil, err
	}
	p := *fitted
	picked, err := a.picked(len(p.All), func(i int) (string, string) { return p.All[i].Name, p.All[i].Person })
	for i, in := range picked {
		if in {
			p.Picked = append(p.Picked, p.All[i])
		}
	}
	return &p, err
}

// answerRoles are the fields without which a row cannot be used.
var answerRoles = []loaders.Role{loaders.Patient, loaders.Stimulus, loaders.Correct, loaders.Trials}

func (a *Analysis) missingAnswers(row int32) (names []string) {
	for _, role := range answerRoles {
		if f := a.Data.Field(role); f.IsLabel() && f.Codes[row] < 0 || !f.IsLabel() && math.IsNaN(f.Numbers[row]) {
			names = append(names, string(role))
		}
	}
	return names
}

func (a *Analysis) fitPatients() (*Patients, error) {
	p := &Patients{Out: make([]Exclusion, a.Data.Rows())}
	if err := cmp.Or(a.markFailing(p.Out, "where", a.Settings.Where, Filtered), a.gatherLevels(p)); err != nil {
		return nil, err
	}
	rises := a.Data.Scale == loaders.LogMAR
	if a.Data.Scale == loaders.Level {
		var levels [][]psychometric.Level
		for _, patient := range p.All {
			levels = append(levels, patient.Levels)
		}
		rises = psychometric.Rises(levels)
	}
	repeated := false
	for _, patient := range p.All {
		if math.IsNaN(patient.Guess) {
			return nil, ErrNoGuess
		}
		repeated = repeated || !repeated && repeatsALevel(patient.Levels)
	}
	if repeated {
		p.Notes = append(p.Notes, "Some patients have several counts at one level, which are added. If they are different people, eyes or visits, name that column, as in --col visit=HEADER.")
	}
	err := parallel.For(a.ctx, len(p.All), func(i int) {
		patient := p.All[i]
		patient.Fit = a.Settings.model(patient.Guess, rises).Fit(patient.Levels)
	})
	a.namePatients(p.All)
	slices.SortFunc(p.All, func(x, y *Patient) int {
		if order := cmp.Or(cmp.Compare(x.tier(), y.tier()), cmp.Compare(x.position(), y.position()), cmp.Compare(x.Bound, y.Bound)); order != 0 {
			return order
		}
		return loaders.CompareLabels(x.Name, y.Name)
	})
	return p, err
}

func (s Settings) model(guess float64, rises bool) psychometric.Model {
	return psychometric.Model{Guess: guess, Lapse: s.Lapse, Link: s.Link, Rises: rises}
}

func repeatsALevel(levels []psychometric.Level) bool {
	return !slices.ContainsFunc(levels, func(l psychometric.Level) bool { return l.Trials == 1 }) && len(psychometric.Pool(levels)) < len(levels)
}

// tier puts those who can be compared first, where a matrix opens.
func (p *Patient) tier() int {
	if p.HasThreshold() {
		return 0
	}
	return 1
}

// position is the threshold, with bounds at the far ends and flat fits last.
func (p *Patient) position() float64 {
	switch {
	case p.Status == psychometric.Flat:
		return math.Inf(1)
	case p.Status == psychometric.Beyond && p.Better == p.Rises:
		return -math.MaxFloat64
	case p.Status == psychometric.Beyond:
		return math.MaxFloat64
	}
	return p.Threshold
}

// gatherLevels deals the rows to their fits, with each fit's guessing rate.
func (a *Analysis) gatherLevels(p *Patients) error {
	d := a.Data
	var fields [len(unitRoles)]*loaders.Field
	for i, role := range unitRoles {
		fields[i] = d.Field(role)
	}
	by, err := a.Grouping()
	if err != nil && !errors.Is(err, ErrNoGroups) {
		return err
	}
	x, k, n := d.Field(loaders.Stimulus).Numbers, d.Field(loaders.Correct).Numbers, d.Field(loaders.Trials).Numbers
	alternatives, units := d.Field(loaders.Alternatives), map[unitKey]*Patient{}
	for row := range int32(d.Rows()) {
		switch {
		case p.Out[row] != Included:
		case n[row] == 0:
			p.Out[row] = NoTrials
		case fields[0].Codes[row] < 0 || math.IsNaN(x[row]+k[row]+n[row]):
			p.Out[row] = Incomplete
		}
		if p.Out[row] != Included {
			continue
		}
		var key unitKey
		for i, field := range fields {
			key[i] = field.Code(row)
		}
		if by != nil {
			key[len(fields)] = by.Of(row)
		}
		patient := units[key]
		if patient == nil {
			patient = &Patient{Person: fields[0].Label(row), Row: row, key: key}
			patient.Guess, units[key], p.All = a.Settings.Guess, patient, append(p.All, patient)
		}
		patient.Levels = append(patient.Levels, psychometric.Level{X: x[row], Correct: int(k[row]), Trials: int(n[row])})
		if guess := 1 / alternatives.Number(row); guess == guess && guess != patient.Guess {
			switch {
			case !math.IsNaN(a.Settings.Guess):
				p.Notes = []string{"--guess replaces the rate that the file's alternatives column gives."}
			case !math.IsNaN(patient.Guess):
				return fmt.Errorf("line %d: the number of alternatives changes within one test; name the column that tells the tests apart with --col visit=HEADER", d.Lines[row])
			default:
				patient.Guess = guess
			}
		}
	}
	return nil
}

// namePatients adds to each person's label what tells their fits apart.
func (a *Analysis) namePatients(all []*Patient) {
	byPerson := map[int32][]*Patient{}
	for _, p := range all {
		byPerson[p.key[0]] = append(byPerson[p.key[0]], p)
	}
	by, _ := a.Grouping()
	people := a.Data.Field(loaders.Patient)
	for person, fits := range byPerson {
		suffixes := make([]string, len(fits))
		shown := make([]string, len(fits))
		for part := 1; part < len(unitKey{}) && len(fits) > 1; part++ {
			codes, tells := map[string]int32{}, false
			for i, p := range fits {
				code, seen := codes[suffixes[i]]
				codes[suffixes[i]], tells = p.key[part], tells || seen && code != p.key[part]
			}
			for i, p := range fits {
				switch code := p.key[part]; {
				case !tells || code < 0:
				case part == len(unitRoles):
					suffixes[i], shown[i] = suffixes[i]+" "+by.Labels[code], shown[i]+" "+by.Labels[code]
				default:
					field := a.Data.Field(unitRoles[part])
					suffixes[i], shown[i] = suffixes[i]+" "+field.Labels[code], shown[i]+" "+a.Shown(field, code)
				}
			}
		}
		for i, p := range fits {
			p.Name, p.Shown = strings.TrimSpace(p.Person+suffixes[i]), a.Shown(people, person)+shown[i]
		}
	}
}
