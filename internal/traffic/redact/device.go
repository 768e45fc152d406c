package redact

import (
	"strconv"
	"strings"
)

// What identifies a device, a vehicle or a spot on the map.

var macLayouts = []string{"HH:HH:HH:HH:HH:HH", "HH-HH-HH-HH-HH-HH", "HHHH.HHHH.HHHH"}

// mac reads a hardware address that starts with t. Unbroken, it needs its cue.
func (s *scanner) mac(t token) bool {
	labelled := s.label.cue == cueMAC && s.fits(t.start, "HHHHHHHHHHHH")
	return s.addIf(labelled, MAC, t.start, t.end) || t.size() <= 4 && s.macAt(t.start)
}

func (s *scanner) macAt(start int) bool {
	if !oneOf(s.at(start+2), ":-") && s.at(start+4) != '.' {
		return false
	}
	end := s.fitsAny(start, macLayouts)
	if end == 0 {
		return false
	}
	value := s.text[start:end]
	longer := oneOf(s.at(end), ":-") && isHex(s.at(end+1)) || s.fits(start-3, "HH:HH") || s.fits(start-3, "HH-HH")
	nobodys := only(value, "0:-.") || only(value, "fF:-.")
	figures := only(value, "0123456789-.")
	return s.addIf(!longer && !nobodys && !figures, MAC, start, end)
}

// plateLayouts are distinct enough without a cue: the United Kingdom's, France's and California's.
var plateLayouts = []string{"AA99 AAA", "AA-999-AA", "9AAA999"}

// plate reads a licence plate, where t is its first token with a digit.
func (s *scanner) plate(t token) bool {
	if s.near() == cuePlate {
		return s.labelledPlate(t)
	}
	if s.data || t.numeric() && s.at(t.start-1) != '-' || s.near() != 0 {
		return false
	}
	start, _ := s.joined(t)
	end := s.fitsAny(start, plateLayouts)
	return s.addIf(end > 0 && !s.upTo(end).is(common|measure), Plate, start, end)
}

func (s *scanner) labelledPlate(t token) bool {
	inPlate := func(part token) bool {
		letters := part.word() && part.size() <= 4 && (!part.has(lower) || !part.is(common|filler) && !s.english(part))
		return part.start >= s.label.end && (part.has(digit) || letters && s.str(part) != "I")
	}
	first, last := t, t
	for n := 0; n < 3 && inPlate(s.before(first)) && anyOf(s.gap(s.before(first), first), " ", "-"); n++ {
		first = s.before(first)
	}
	for n := 0; n < 3 && inPlate(s.after(last)) && anyOf(s.gap(last, s.after(last)), " ", "-"); n++ {
		last = s.after(last)
	}
	n := count(s.text[first.start:last.end])
	size := n.letters() + n.digits
	return s.addIf(size >= 5 && size <= 10 && !s.quantity(t.start, t.end), Plate, first.start, last.end)
}

// degrees reads a decimal number at i that has at least so many places and is at most limit. It returns its end, or 0.
func (s *scanner) degrees(i, places int, limit float64) int {
	if s.at(i) == '-' {
		i++
	}
	whole := s.digitsAt(i)
	if whole == 0 || whole > 3 || s.at(i+whole) != '.' || s.digitsAt(i+whole+1) < places {
		return 0
	}
	end := i + whole + 1 + s.digitsAt(i+whole+1)
	value, _ := strconv.ParseFloat(s.text[i:end], 64) // it is digits and a point
	if value > limit || isLetter(s.at(end)) && !oneOf(s.at(end), "NSEW") {
		return 0
	}
	return end
}

// coordinates reads a latitude and a longitude that start with t, or one of them after its label.
func (s *scanner) coordinates(t token) bool {
	if !s.continuesNumber(t.end, ".") {
		end := s.arcEnd(t)
		return s.addIf(end > 0, Coordinates, t.start, end)
	}
	start := t.start
	if s.at(start-1) == '-' && !isAlnum(s.at(start-2)) {
		start--
	}
	if s.near() == cueCoordinates {
		end := s.degrees(start, 3, 180)
		return s.addIf(end > 0, Coordinates, start, end)
	}
	latitudeEnd := s.degrees(start, 4, 90)
	if latitudeEnd == 0 {
		return false
	}
	second := s.skip(latitudeEnd, "°º NS,")
	end := s.degrees(second, 4, 180)
	if end == 0 || !strings.ContainsAny(s.text[latitudeEnd:second], ",°º") {
		return false
	}
	// Scores and measurements come in longer lists, or are all small.
	previous := s.upTo(start)
	listed := previous.numeric() && previous.end >= start-2 || s.at(end) == ',' && isDigit(s.at(s.skip(end, ", -")))
	small := t.size() == 1 && s.from(second).size() == 1
	if listed || small || s.near() == cueKeep {
		return false
	}
	s.add(Coordinates, start, latitudeEnd)
	return s.add(Coordinates, second, end)
}

// arcEnd returns the end of degrees and minutes with their direction, such as 48°51'29.6"N, or 0.
func (s *scanner) arcEnd(degrees token) int {
	i := degrees.end
	if !strings.HasPrefix(s.text[i:], "°") || !isDigit(s.at(s.skip(i, "° "))) {
		return 0
	}
	end := s.skip(s.skip(i, "° "), "0123456789.'\"′″ ")
	if oneOf(s.at(end), "NSEW") && !isLetter(s.at(end+1)) {
		return end + 1
	}
	return 0
}
