package logs

import (
	"fmt"
	"math"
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

func (d *date) ambiguous() bool { return !d.ifDayFirst.IsZero() }

// parseTime reads ISO 8601, Unix time, and dates as people write them. No zone
// means UTC. For 01/02/2026 it gives no time, but both readings.
func parseTime(s string) (time.Time, date, bool) {
	s = strings.TrimSpace(s)
	if len(s) >= 10 && (s[4] == '-' && s[7] == '-' || s[8] == 'T') {
		t, ok := parseISO(s)
		return t, date{}, ok
	}
	if t, ok := parseUnix(s); ok {
		return t, date{}, true
	}
	return parseWritten(s)
}

func parseISO(s string) (time.Time, bool) {
	if s[0] != '1' && s[0] != '2' { // such as 0001 or 9999, which stand for none
		return time.Time{}, false
	}
	if t, err := time.Parse(time.RFC3339, s); err == nil {
		return t.UTC(), true
	}
	if len(s) > 10 {
		s = strings.Replace(strings.ToUpper(s), " UTC", "", 1)
		s = strings.Replace(s, " ", "T", 1-strings.Count(s[:min(len(s), 11)], "T"))
		s = strings.ReplaceAll(s, " ", "")
	}
	for _, clock := range []string{
		"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02", "20060102T150405",
		"2006-01-02T3:04:05PM", "2006-01-02T3:04PM",
	} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.Parse(clock+zone, s); err == nil {
				return t.UTC(), true
			}
		}
	}
	return time.Time{}, false
}

// writtenDate is a weekday perhaps, three numbers or two and a month's name, and the time of day if any.
var writtenDate = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?` +
		`(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?([-/. ]) ?(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4})` +
		`(?:,? +(?:at )?(.*))?$`)
})

func parseWritten(s string) (time.Time, date, bool) {
	match := writtenDate().FindStringSubmatch(strings.ReplaceAll(s, "\u202f", " "))
	if match == nil {
		return time.Time{}, date{}, false
	}
	first, separator, second, last := match[1], match[2], match[3], match[4]
	clock := strings.TrimSpace(strings.Replace(match[5], "GMT", "", 1))
	on := func(year, month, day string) (time.Time, bool) {
		if len(year) == 2 {
			year = "20" + year
		}
		iso := fmt.Sprintf("%04s-%02s-%02s %s", year, monthNumber(month), day, clock)
		return parseISO(strings.TrimSpace(iso))
	}
	if len(first) == 4 && first[0] <= '9' {
		t, ok := on(first, second, last)
		return t, date{}, ok
	}
	ifDay, dayFits := on(last, second, first)
	ifMonth, monthFits := on(last, first, second)
	switch {
	case dayFits && (ifDay.Equal(ifMonth) || second[0] > '9' || separator == "."): // nobody writes 3.14.2026
		return ifDay, date{}, true
	case monthFits && first[0] > '9':
		return ifMonth, date{}, true
	case dayFits && monthFits:
		return time.Time{}, date{ifDayFirst: ifDay, ifMonthFirst: ifMonth}, true
	case dayFits:
		return ifDay, date{order: dayFirst}, true
	case monthFits:
		return ifMonth, date{order: monthFirst}, true
	}
	return time.Time{}, date{}, false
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
func parseUnix(s string) (time.Time, bool) {
	if strings.ContainsAny(s, "eE") {
		f, err := strconv.ParseFloat(s, 64)
		if err != nil || f > math.MaxInt64 {
			return time.Time{}, false
		}
		s = strconv.FormatFloat(f, 'f', -1, 64)
	}
	whole, fraction, _ := strings.Cut(strings.Replace(s, ",", ".", 1), ".")
	n, err := strconv.ParseInt(whole, 10, 64)
	// Before 1973 it is a duration or a serial day.
	if err != nil || n < 1e8 || strings.Trim(fraction, "0123456789") != "" {
		return time.Time{}, false
	}
	perSecond := int64(1)
	for n/perSecond >= 1e11 {
		perSecond *= 1000
	}
	nanos := n % perSecond * (1e9 / perSecond)
	for i, unit := 0, 1e8/perSecond; i < len(fraction) && unit > 0; i, unit = i+1, unit/10 {
		nanos += int64(fraction[i]-'0') * unit
	}
	return time.Unix(n/perSecond, nanos).UTC(), true
}
