package filter

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

const maxDepth = 50

// token is a word, a quoted text or a symbol. The end of the input is the symbol "end".
type token struct {
	text, symbol string
	at           int
	quoted       bool
}

// is reports whether the token is a word, typed with no quotes.
func (t token) is(word string) bool { return !t.quoted && strings.EqualFold(t.text, word) }

func (t token) isWordOperator() bool { return t.is(contains) || t.is("is") }

// spellings maps what is typed to its symbol, longest first.
var spellings = [][2]string{
	{"<=", "<="}, {">=", ">="}, {"!=", "!="}, {"<>", "!="}, {"==", "="}, {"&&", "and"}, {"||", "or"},
	{"<", "<"}, {">", ">"}, {"=", "="}, {"&", "and"}, {"|", "or"}, {"!", "not"}, {"(", "("}, {")", ")"}, {",", ","},
	{"\u2264", "<="}, {"\u2265", ">="},
}

type parser struct {
	source string
	tokens []token
}

// Parse reads a filter. Its error gives the position of the fault.
func Parse(source string) (*Filter, error) {
	p := &parser{source: source}
	if err := p.scan(); err != nil {
		return nil, err
	}
	f, err := p.chain("or", 0)
	if err == nil && !p.take("end") {
		return nil, p.expected("and, or, or the end")
	}
	return f, err
}

// Quote writes text so that a filter reads it as one name or value.
func Quote(text string) string {
	p := &parser{source: text}
	isOneWord := p.scan() == nil && len(p.tokens) == 2 && p.tokens[0] == token{text: text} // and then the end
	if isOneWord && !p.tokens[0].isWordOperator() {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// And joins two filters, either of which may be empty.
func And(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return bracketed(first) + " and " + bracketed(second)
}

// bracketed puts brackets round a filter that a neighbouring "and" could split.
func bracketed(source string) string {
	if f, err := Parse(source); err == nil && f.operator != "or" {
		return source
	}
	return "(" + source + ")"
}

func (p *parser) scan() error {
	for at := 0; at < len(p.source); {
		rest := p.source[at:]
		next, length := token{at: at}, 1
		spelled := slices.IndexFunc(spellings, func(s [2]string) bool { return strings.HasPrefix(rest, s[0]) })
		switch {
		case rest[0] == ' ' || rest[0] == '\t':
			at++
			continue
		case spelled >= 0:
			next.symbol, length = spellings[spelled][1], len(spellings[spelled][0])
		case rest[0] == '"' || rest[0] == '\'':
			next.quoted = true
			if next.text, length = unquote(rest); length == 0 {
				return p.errorAt(at, "the quote is not closed")
			}
		default:
			length = strings.IndexAny(rest+" ", " \t<>=!&|(),\u2264\u2265")
			next.text = rest[:length]
			if lower := strings.ToLower(next.text); slices.Contains([]string{"and", "or", "not", "in"}, lower) {
				next.symbol = lower
			}
		}
		p.tokens, at = append(p.tokens, next), at+length
	}
	p.tokens = append(p.tokens, token{symbol: "end", at: len(p.source)})
	return nil
}

// unquote reads a quoted text, in which a doubled quote stands for one.
func unquote(s string) (text string, length int) {
	quote := s[:1]
	for i := 1; i < len(s); i++ {
		if s[i] != s[0] {
			continue
		}
		if !strings.HasPrefix(s[i+1:], quote) {
			return strings.ReplaceAll(s[1:i], quote+quote, quote), i + 1
		}
		i++
	}
	return "", 0
}

func (p *parser) errorAt(at int, message string) error {
	return fmt.Errorf("at character %d: %s", utf8.RuneCountInString(p.source[:at])+1, message)
}

func (p *parser) expected(what string) error { return p.errorAt(p.tokens[0].at, "expected "+what) }

func (p *parser) take(symbol string) bool {
	found := p.tokens[0].symbol == symbol
	if found && symbol != "end" {
		p.tokens = p.tokens[1:]
	}
	return found
}

// chain reads operands joined by an operator. And binds more tightly than or.
func (p *parser) chain(operator string, depth int) (*Filter, error) {
	joined := &Filter{operator: operator}
	for more := true; more; more = p.take(operator) {
		var operand *Filter
		var err error
		if operator == "or" {
			operand, err = p.chain("and", depth)
		} else {
			operand, err = p.term(depth)
		}
		if err != nil {
			return nil, err
		}
		joined.operands = append(joined.operands, operand)
	}
	if len(joined.operands) == 1 {
		return joined.operands[0], nil
	}
	return joined, nil
}

func (p *parser) term(depth int) (*Filter, error) {
	switch {
	case depth > maxDepth:
		return nil, p.errorAt(p.tokens[0].at, "too many brackets")
	case p.take("not"):
		operand, err := p.term(depth + 1)
		return &Filter{operator: "not", operands: []*Filter{operand}}, err
	case p.take("("):
		inner, err := p.chain("or", depth+1)
		if err == nil && !p.take(")") {
			return nil, p.expected("a closing bracket")
		}
		return inner, err
	}
	return p.comparison()
}

func (p *parser) comparison() (*Filter, error) {
	p.markWordOperator()
	column, found := p.phrase()
	if !found {
		return nil, p.expected("a column, as in al > 26")
	}
	f := &Filter{column: column}
	isTest := p.take("is")
	negated := p.take("not")
	p.markWordOperator()
	var err error
	switch f.operator = p.tokens[0].symbol; {
	case isTest && (p.tokens[0].is(isMissing) || p.tokens[0].is("blank")):
		f.operator, p.tokens = isMissing, p.tokens[1:]
	case isTest:
		return nil, p.expected("missing, as in acd is missing")
	case p.take("in"):
		f.operator = "="
		if !p.take("(") {
			return nil, p.expected("a list, as in (A, B)")
		}
		err = p.values(f, true)
	case p.take(contains) || !negated && strings.ContainsAny(f.operator, "<=>") && p.take(f.operator):
		err = p.values(f, false)
	default:
		return nil, p.expected("one of = != < <= > >= in, contains, is missing")
	}
	if negated {
		f = &Filter{operator: "not", operands: []*Filter{f}}
	}
	return f, err
}

// markWordOperator makes a symbol of "contains" or "is" among the next words.
// Before a plain operator they are part of a column's name.
func (p *parser) markWordOperator() {
	end := slices.IndexFunc(p.tokens, func(t token) bool { return t.symbol != "" })
	if symbol := p.tokens[end].symbol; symbol == "in" || strings.ContainsAny(symbol, "<=>") {
		return
	}
	at := slices.IndexFunc(p.tokens[:end], token.isWordOperator)
	if at >= 0 {
		p.tokens[at].symbol = strings.ToLower(p.tokens[at].text)
	}
}

// values reads what a column is compared with: one value, or a list up to its closing bracket.
func (p *parser) values(f *Filter, list bool) error {
	for more := true; more; more = list && p.take(",") {
		from := p.tokens[0].at
		value, found := p.phrase()
		if !found {
			return p.expected("a value")
		}
		to := len(strings.TrimRight(p.source[:p.tokens[0].at], " \t"))
		f.spans = append(f.spans, span{from: from, to: to})
		f.values = append(f.values, value)
	}
	if list && !p.take(")") {
		return p.expected("a closing bracket")
	}
	return nil
}

// phrase joins the words up to the next symbol, so that Holladay 1 needs no quotes.
func (p *parser) phrase() (string, bool) {
	var parts []string
	for p.tokens[0].symbol == "" {
		parts, p.tokens = append(parts, p.tokens[0].text), p.tokens[1:]
	}
	return strings.Join(parts, " "), len(parts) > 0
}
