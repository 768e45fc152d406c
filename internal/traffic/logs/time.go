package logs

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// parseTime reads ISO 8601, where no zone means UTC, and Unix time in seconds,
// milliseconds, microseconds or nanoseconds. It guesses at no other form, since
// 01/02/2026 is two dates.
func parseTime(s string) (time.Time, bool) {
	if s = strings.TrimSpace(s); len(s) < 10 || s[4] != '-' && s[8] != 'T' {
		return parseUnix(s)
	}
	if s[0] != '1' && s[0] != '2' { // such as 0001 or 9999, which stand for none
		return time.Time{}, false
	}
	if t, err := time.Parse(time.RFC3339, s); err == nil {
		return t.UTC(), true
	}
	if len(s) > 10 {
		s = strings.Replace(strings.Replace(strings.ToUpper(s), " UTC", "", 1), " ", "T", 1-strings.Count(s[:11], "T"))
		s = strings.ReplaceAll(s, " ", "")
	}
	for _, clock := range []string{"2006-01-02T15:04:05", "2006-01-02T15:04", "2006-01-02", "20060102T150405"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", "Z07"} {
			if t, err := time.Parse(clock+zone, s); err == nil {
				return t.UTC(), true
			}
		}
	}
	return time.Time{}, false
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
	if err != nil || n < 1e8 || strings.Trim(fraction, "0123456789") != "" { // before 1973 it is a duration or a serial day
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
