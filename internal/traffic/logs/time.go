package logs

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
)

// dateOrder is how a date such as 14/03/2026 is written.
type dateOrder uint8

const (
	eitherOrder dateOrder = iota
	dayFirst
	monthFirst
)

// date is what a date of two small numbers and a year says: its order, or else both of its readings.
type date struct {
	order                    dateOrder
	ifDayFirst, ifMonthFirst time.Time
}

// parseTime reads ISO 8601, Unix time, and dates as people write them. No zone means UTC.
// It gives the zero time for what it cannot read. For 01/02/2026 it gives that too, and both readings.
func parseTime(s string) (time.Time, *date) {
	s = strings.TrimSpace(s)
	if len(s) >= 10 && (s[4] == '-' && s[7] == '-' || s[8] == 'T') {
		return parseISO(s), nil
	}
	if t := parseUnix(s); !t.IsZero() {
		return t, nil
	}
	return parseWritten(s)
}

func parseISO(s string) time.Time {
	if s[0] != '1' && s[0] != '2' { // such as 0001 or 9999, which stand for none
		return time.Time{}
	}
	if t, err := time.Parse(time.RFC3339, s); err == nil {
		return t.UTC()
	}
	if len(s) > 10 {
		s = strings.Replace(strings.ToUpper(s), " UTC", "", 1)
		if !strings.Contains(s[:min(len(s), 11)], "T") {
			s = strings.Replace(s, " ", "T", 1)
		}
		s = strings.ReplaceAll(s, " ", "")
	}
	for _, clock := range []string{
		"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02", "20060102T150405",
		"2006-01-02T3:04:05PM", "2006-01-02T3:04PM",
	} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.Parse(clock+zone, s); err == nil {
				return t.UTC()
			}
		}
	}
	return time.Time{}
}

// writtenDate is three numbers or two and a month's name, perhaps after a weekday and before a time of day.
var writtenDate = sync.OnceValue(func() *regexp.Regexp {
	const (
		weekday   = `(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?`
		ordinal   = `(?:st|nd|rd|th)?`
		first     = `(\d{1,4}|[a-z]{3,9})` + ordinal
		separator = `([-/. ]) ?`
		second    = `(\d{1,2}|[a-z]{3,9})` + ordinal
		last      = `[-/., ]+(\d{1,4})`
		clock     = `(?:,? +(?:at )?(.*))?`
	)
	return regexp.MustCompile(`(?i)^` + weekday + first + separator + second + last + clock + `$`)
})

func parseWritten(s string) (time.Time, *date) {
	match := writtenDate().FindStringSubmatch(strings.ReplaceAll(s, "\u202f", " "))
	if match == nil {
		return time.Time{}, nil
	}
	first, separator, second, last := match[1], match[2], match[3], match[4]
	clock := strings.TrimSpace(strings.Replace(match[5], "GMT", "", 1))
	on := func(year, month, day string) time.Time {
		if len(year) == 2 {
			year = "20" + year
		}
		return parseISO(strings.TrimSpace(fmt.Sprintf("%04s-%02s-%02s %s", year, monthNumber(month), day, clock)))
	}
	isName := func(s string) bool { return s[0] > '9' }
	if len(first) == 4 && !isName(first) {
		return on(first, second, last), nil
	}
	ifDay, ifMonth := on(last, second, first), on(last, first, second)
	switch dayFits, monthFits := !ifDay.IsZero(), !ifMonth.IsZero(); {
	case dayFits && (ifDay.Equal(ifMonth) || isName(second) || separator == "."): // nobody writes 3.14.2026
		return ifDay, nil
	case monthFits && isName(first):
		return ifMonth, nil
	case dayFits && monthFits:
		return time.Time{}, &date{ifDayFirst: ifDay, ifMonthFirst: ifMonth}
	case dayFits:
		return ifDay, &date{order: dayFirst}
	case monthFits:
		return ifMonth, &date{order: monthFirst}
	}
	return time.Time{}, nil
}

// monthNumber returns the number of a month that is named in English, or else s.
func monthNumber(s string) string {
	for month := time.January; month <= time.December && len(s) >= 3; month++ {
		if strings.HasPrefix(strings.ToLower(month.String()), strings.ToLower(s)) {
			return strconv.Itoa(int(month))
		}
	}
	return s
}

// parseUnix tells the unit by the size: 10¹¹ seconds is the year 5138, and 10¹¹
// milliseconds is 1973. It works on the digits, so that a fraction stays exact.
func parseUnix(s string) time.Time {
	if strings.ContainsAny(s, "eE") {
		f, _ := strconv.ParseFloat(s, 64)
		s = strconv.FormatFloat(f, 'f', -1, 64)
	}
	whole, fraction, _ := strings.Cut(strings.Replace(s, ",", ".", 1), ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	// Before 1973 it is a duration, or a spreadsheet's number of a day.
	if err != nil || n < 1e8 || strings.Trim(fraction, "0123456789") != "" {
		return time.Time{}
	}
	perSecond := int64(1)
	for n/perSecond >= 1e11 {
		perSecond *= 1000
	}
	billionths, _ := strconv.ParseInt((fraction + "000000000")[:9], 10, 64)
	return time.Unix(n/perSecond, (n%perSecond*1e9+billionths)/perSecond).UTC()
}
