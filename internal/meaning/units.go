package meaning

import "slices"

// unitSpellings lists the ways to write each unit. A plural in -s is added to each.
var unitSpellings = map[string]string{
	"usd": "$, usd, dollar, us dollar, buck, us $, dolares", "eur": "€, eur, euro", "gbp": "£, gbp, pound sterling",
	"jpy": "¥, jpy, yen, 円", "inr": "₹, inr, rupee", "cad": "cad, canadian dollar", "aud": "aud, australian dollar",
	"chf": "chf, franc", "cny": "cny, rmb, yuan, 元", "rub": "₽, ruble, rouble, руб", "cent": "¢, cent, pence",
	"pound": "pound", "%": "%, percent, per cent, pct",

	"ms": "ms, millisecond", "second": "sec, second", "minute": "min, minute", "hour": "h, hr, hour",
	"day": "day, calendar day", "business day": "business day, working day, work day, workday, weekday",
	"week": "wk, week", "fortnight": "fortnight", "month": "mo, month", "year": "yr, year",

	"mm": "mm, millimetre, millimeter", "cm": "cm, centimetre, centimeter", "m": "m, metre, meter",
	"km": "km, kilometre, kilometer", "inch": "inch, inches", "ft": "ft, foot, feet", "mile": "mi, mile",
	"mg": "mg, milligram", "g": "g, gram", "kg": "kg, kilo, kilogram", "lb": "lb", "oz": "oz, ounce",
	"ml": "ml, millilitre, milliliter", "l": "l, litre, liter",
	"kb": "kb, kilobyte", "mb": "mb, megabyte", "gb": "gb, gigabyte, gig", "tb": "tb, terabyte",
	"mph": "mph", "degree": "°, degree", "celsius": "° c, degree celsius, degrees celsius, degrees c, celsius",
	"fahrenheit": "° f, degree fahrenheit, degrees fahrenheit, degrees f, fahrenheit",
}

// size is how many of the smallest unit of its dimension a unit holds.
type size struct {
	of    string
	count float64
}

// sizes converts units exactly. A month is no exact number of days, so it converts only to years.
var sizes = map[string]size{
	"ms": {"time", 0.001}, "second": {"time", 1}, "minute": {"time", 60}, "hour": {"time", 3600},
	"day": {"time", 86400}, "week": {"time", 7 * 86400}, "fortnight": {"time", 14 * 86400},
	"month": {"time", 2629746}, "year": {"time", 12 * 2629746},
	"mm": {"length", 1}, "cm": {"length", 10}, "m": {"length", 1e3}, "km": {"length", 1e6},
	"inch": {"length", 25.4}, "ft": {"length", 304.8}, "mile": {"length", 1609344},
	"mg": {"mass", 1}, "g": {"mass", 1e3}, "kg": {"mass", 1e6}, "oz": {"weight", 1}, "lb": {"weight", 16},
	"ml": {"volume", 1}, "l": {"volume", 1e3},
	"kb": {"data", 1}, "mb": {"data", 1e3}, "gb": {"data", 1e6}, "tb": {"data", 1e9},
	"cent": {"money", 1}, "usd": {"money", 100},
}

// looseUnits pairs a unit with each one that it may stand for.
var looseUnits = [][2]string{
	{"pound", "gbp"}, {"pound", "lb"}, {"gbp", "pound"}, {"lb", "pound"}, {"usd", "cad"}, {"usd", "aud"},
	{"degree", "celsius"}, {"degree", "fahrenheit"}, {"celsius", "degree"},
	{"fahrenheit", "degree"},
}

var currencies = []string{"usd", "eur", "gbp", "jpy", "inr", "cad", "aud", "chf", "cny", "rub"}

func isCurrency(unit string) bool { return unit != "" && slices.Contains(currencies, unit) }

const (
	cardinals = `zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
		seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety`
	ordinals = `zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
		fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth`
)

var scales = map[string]float64{
	"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12,
}

// monthNames has English, Spanish, French, German, Portuguese and Italian.
var monthNames = [12]string{
	"january jan enero janvier januar janeiro gennaio", "february feb febrero fevrier februar fevereiro febbraio",
	"march mar marzo mars marz", "april apr abril avril aprile", "may mayo mai maio maggio",
	"june jun junio juin juni junho giugno", "july jul julio juillet juli julho luglio", "august aug agosto aout",
	"september sep sept septiembre septembre setembro settembre", "october oct octubre octobre oktober outubro ottobre",
	"november nov noviembre novembre novembro",
	"december dec diciembre decembre dezember dezembro dicembre", //nolint:misspell // French
}
