package loaders

import (
	"fmt"
	"slices"
	"strings"

	"iolbench/internal/say"
	"iolbench/internal/shell"
)

// Question is something that the data leave open.
type Question struct {
	File    string   // the path that it is about, or ""
	Text    string   // a statement with no capital and no full stop
	Answers []Answer // the best guess first
	NoGuess bool     // nothing favours the first answer
	Advice  string   // what else would settle it, or ""
}

// Answer is the flags that settle a question in one way.
type Answer struct {
	Meaning string
	Flags   []Flag
}

// Flag is a setting with a value.
type Flag struct{ Name, Value string }

// Give makes an answer of one flag.
func Give(name, value, meaning string) Answer {
	return Answer{Meaning: meaning, Flags: []Flag{{Name: name, Value: value}}}
}

// RoleFlag gives a column a role.
func RoleFlag(role *Role, column string) Flag {
	return Flag{Name: AssignmentFlag, Value: Assignment{Role: role.Name, Column: column}.String()}
}

// Command is the answer as it would be typed.
func (a Answer) Command() string {
	var words []string
	for _, flag := range a.Flags {
		words = append(words, "--"+flag.Name, flag.Value)
	}
	return shell.Join(words, false)
}

// UnclearError holds all that the user must say before the files can be analysed.
type UnclearError struct {
	Questions []Question
	Columns   []Mapping // as they are with the best guesses
	// ListsColumns says that no question is about a particular column, so the text shows them all.
	ListsColumns bool
}

// BestGuess answers every question that has a guess.
func (e *UnclearError) BestGuess() Answer {
	all := Answer{Meaning: "the best guess for each"}
	for _, q := range e.Questions {
		if len(q.Answers) == 0 || q.NoGuess {
			continue
		}
		for _, flag := range q.Answers[0].Flags {
			if !slices.Contains(all.Flags, flag) {
				all.Flags = append(all.Flags, flag)
			}
		}
	}
	return all
}

func (e *UnclearError) Error() string { return strings.Join(e.Lines(), "\n") }

// Lines gives each question with its answers below it.
func (e *UnclearError) Lines() []string {
	var lines []string
	for _, q := range e.Questions {
		lines = append(lines, q.lines()...)
	}
	if len(e.Questions) > 1 && !slices.ContainsFunc(e.Questions, func(q Question) bool { return q.Answers == nil }) {
		lines = append(lines, "if the first answer to each is right, add: "+e.BestGuess().Command())
	}
	if e.ListsColumns {
		lines = append(lines, listColumns(e.Columns)...)
	}
	return lines
}

// Indent begins the lines of an [UnclearError] that belong to the one above.
const Indent = "    "

func (q Question) lines() []string {
	const widest = 32 // a longer command has its meaning after it, unaligned
	lines := []string{q.Text}
	if q.File != "" {
		lines[0] = q.File + ": " + q.Text
	}
	width := 0
	for _, answer := range q.Answers {
		if length := len(answer.Command()); length <= widest {
			width = max(width, length)
		}
	}
	for _, answer := range q.Answers {
		lines = append(lines, fmt.Sprintf("%s%-*s  %s", Indent, width, answer.Command(), answer.Meaning))
	}
	if q.Advice != "" {
		lines = append(lines, Indent+q.Advice)
	}
	return lines
}

func listColumns(columns []Mapping) []string {
	const mostListed = 30
	lines := []string{"its columns, as they are read now:"}
	for _, m := range columns[:min(len(columns), mostListed)] {
		lines = append(lines, fmt.Sprintf("%s%-4s %-20s %-12s %s",
			Indent, m.Reference, m.Header, m.Role.Name, strings.Join(m.Preview, ", ")))
	}
	if more := len(columns) - mostListed; more > 0 {
		lines = append(lines, Indent+"and "+say.Plural(more, "more column"))
	}
	return lines
}

// Ask records a question. The layout goes on with its best guess, so that all are asked at once.
func (s *Sheet) Ask(q Question) {
	q.File = s.Data.Files[0].Path
	s.questions = append(s.questions, q)
}

// AskRole asks which of some roles a column has, and gives it the first. The text follows the column's name.
func (s *Sheet) AskRole(c *Column, text string, roles ...*Role) {
	q := Question{Text: c.Describe() + " " + text}
	for _, role := range roles {
		q.Answers = append(q.Answers, s.Assign(role, role.About, c))
	}
	s.Ask(q)
	c.Suppose(roles[0])
}

// AskWhich asks which of some columns has a role, and gives it to the first.
func (s *Sheet) AskWhich(role *Role, text string, columns ...*Column) {
	q := Question{Text: text}
	for _, c := range columns {
		q.Answers = append(q.Answers, s.Assign(role, c.Describe(), c))
	}
	if len(columns) < 2 {
		q.Advice = fmt.Sprintf("name the right column with --col %s=HEADER", role.Name)
	}
	s.Ask(q)
	if len(columns) > 0 {
		columns[0].Suppose(role)
	}
}

// Assign is the answer that gives some columns a role.
func (s *Sheet) Assign(role *Role, meaning string, columns ...*Column) Answer {
	answer := Answer{Meaning: meaning}
	for _, c := range columns {
		answer.Flags = append(answer.Flags, RoleFlag(role, s.Reference(c)))
	}
	return answer
}

// HasQuestions reports whether something has been asked. The sheet's data will then not be used.
func (s *Sheet) HasQuestions() bool { return len(s.questions) > 0 }

// AskForKind says that the sheet has the columns of no kind of study.
func (s *Sheet) AskForKind() {
	var needs []string
	for _, v := range s.vocabulary.others {
		if _, foreign := v.foreignAssignment(); !foreign {
			needs = append(needs, v.Needs)
		}
	}
	q := Question{
		Text:   "no column is " + strings.Join(needs, ", or "),
		Advice: "name them with --col ROLE=HEADER, such as --col " + s.vocabulary.Example,
	}
	if s.Table.Headless {
		q.Text = "it has no header"
		q.Advice = "put a row of names above the numbers, or name the columns as in --col 'patient=#1' --col 'error=#2'"
	}
	s.Ask(q)
}

// Ask makes the error for a question about rows that have been read.
func (d *Dataset) Ask(q Question) *UnclearError {
	return &UnclearError{Questions: []Question{q}, Columns: d.Mappings()}
}

// ask makes the error for a question about a file that no kind of study has read.
func (l *loading) ask(file int, q Question) *UnclearError {
	q.File = l.files[file].Path
	columns := joinedColumns(l.files)
	if !l.files[file].IsJoined {
		columns = slices.Concat(l.files[file].Columns, columns)
	}
	return &UnclearError{Questions: []Question{q}, Columns: columns, ListsColumns: true}
}

// unclear is the error for the sheet's questions.
func (s *Sheet) unclear() *UnclearError {
	lacksAnswers := slices.ContainsFunc(s.questions, func(q Question) bool { return q.Answers == nil })
	s.describeColumns()
	if last := &s.questions[len(s.questions)-1]; s.Data.OtherKinds != nil && last.Advice == "" {
		last.Advice = fmt.Sprintf("or give --%s %s for the other study that it holds", KindFlag, s.Data.OtherKinds[0])
	}
	return &UnclearError{Questions: s.questions, Columns: s.Data.Mappings(), ListsColumns: lacksAnswers}
}

// add takes in the questions about another file, but for those that the same flags would settle.
func (e *UnclearError) add(other *UnclearError) {
	for _, q := range other.Questions {
		isSame := func(asked Question) bool {
			return asked.Advice == q.Advice && slices.EqualFunc(asked.Answers, q.Answers,
				func(a, b Answer) bool { return slices.Equal(a.Flags, b.Flags) })
		}
		if !slices.ContainsFunc(e.Questions, isSame) {
			e.Questions = append(e.Questions, q)
		}
	}
}
