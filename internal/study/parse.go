package study

import (
	"encoding/csv"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"iolbench/internal/study/filter"
	"iolbench/loaders"
	"iolbench/loaders/table"
	"iolbench/stats/accuracy"
	"iolbench/stats/order"
)

type parseFunc = func(s *Settings, text string) error

func on(field func(*Settings) *bool) parseFunc {
	return func(s *Settings, _ string) error { *field(s) = true; return nil }
}

func text(field func(*Settings) *string) parseFunc {
	return func(s *Settings, text string) error { *field(s) = text; return nil }
}

func expression(field func(*Settings) *string) parseFunc {
	return func(s *Settings, text string) error {
		*field(s) = text
		_, err := filter.Parse(text)
		return err
	}
}

// number takes a decimal, a fraction or a percentage.
func number(low, high float64, field func(*Settings) *float64) parseFunc {
	return func(s *Settings, text string) error {
		digits, percent := strings.CutSuffix(text, "%")
		x, ok := loaders.ParseFraction(digits)
		if !strings.Contains(digits, "/") {
			x, ok = table.ParseNumber(digits)
		}
		if percent {
			x /= 100
		}
		if !ok || x < low || x > high {
			return fmt.Errorf("give a number or a fraction from %g to %g", order.Decimal(low), high)
		}
		*field(s) = x
		return nil
	}
}

func whole(text string, low, high uint64) (uint64, error) {
	n, err := strconv.ParseUint(text, 10, 64)
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("give a whole number from %d to %d", low, high)
	}
	return n, nil
}

func list(field func(*Settings) *[]string) parseFunc {
	return func(s *Settings, text string) (err error) {
		if *field(s) = []string{}; text == "" {
			return nil
		}
		reader := csv.NewReader(strings.NewReader(text))
		reader.LazyQuotes, reader.TrimLeadingSpace = true, true
		*field(s), err = reader.Read()
		return err
	}
}

// JoinList writes names as --only and --except read them.
func JoinList(names []string) string {
	var joined strings.Builder
	writer := csv.NewWriter(&joined)
	_ = writer.WriteAll([][]string{names}) // a Builder cannot fail
	return strings.TrimSuffix(joined.String(), "\n")
}

func parseMetric(s *Settings, text string) error {
	name, limit, limited := strings.Cut(strings.ToLower(text), ":")
	s.Metric = accuracy.Metric{Kind: accuracy.Kind(name)}
	if s.Metric.Kind == accuracy.Within && limited {
		return number(0.001, 10, func(s *Settings) *float64 { return &s.Metric.Limit })(s, limit)
	}
	if _, known := metricTitles[s.Metric.Kind]; !known || limited {
		return errors.New("choose one of sd, mean, mae, rmse, medae, within:LIMIT")
	}
	return nil
}

func parseStrata(s *Settings, text string) error {
	numbers, ok := parseNumbers(text, ":")
	if !ok || len(numbers) != 3 || !(numbers[2] > 0 && numbers[0] <= numbers[1] && numbers[1]-numbers[0] <= 1000*numbers[2]) {
		return errors.New("write FROM:TO:STEP, such as -0.2:0.2:0.05, with at most 1000 steps")
	}
	for i := range int(order.Decimal((numbers[1]-numbers[0])/numbers[2])) + 1 {
		s.Strata = append(s.Strata, order.Decimal(numbers[0]+float64(i)*numbers[2]))
	}
	return nil
}

func parseNumbers(text, separator string) (numbers []float64, ok bool) {
	for piece := range strings.SplitSeq(text, separator) {
		x, ok := table.ParseNumber(piece)
		if !ok {
			return nil, false
		}
		numbers = append(numbers, x)
	}
	return numbers, true
}
