"""The names of units, currencies and multiples, in folded spelling."""

from typing import NamedTuple

from hansel_extractor.local.values.value import Kind


class Unit(NamedTuple):
    """A unit, and how a figure in it becomes an amount in its kind's base unit."""

    kind: Kind
    symbol: str
    factor: float = 1
    offset: float = 0


def _measures(kind: Kind, *units: tuple[float, str]) -> dict[str, Unit]:
    return {name: Unit(kind, names.split("|")[0], factor) for factor, names in units for name in names.split("|")}


_DAY = 86_400
CURRENCIES = _measures(
    "money",
    (1, "$|dollar|dollars|bucks"),
    (1, "USD|usd|us$|us dollar|us dollars|u.s. dollars|美元"),
    (1, "CAD|cad|ca$|c$|canadian dollars"),
    (1, "AUD|aud|au$|a$|australian dollars"),
    (1, "NZD|nzd|nz$"),
    (1, "SGD|sgd|s$|singapore dollars"),
    (1, "HKD|hkd|hk$|hong kong dollars"),
    (1, "MXN|mxn|mx$|peso|pesos"),
    (1, "BRL|brl|r$|reais"),
    (1, "EUR|eur|€|euro|euros"),
    (1, "GBP|gbp|£|pounds sterling|british pounds"),
    (1, "CHF|chf|sfr|fr.|franc|francs|swiss franc|swiss francs|franken|schweizer franken"),
    (1, "¥"),
    (1, "JPY|jpy|yen|japanese yen|円"),
    (1, "CNY|cny|rmb|yuan|元"),
    (1, "INR|inr|₹|rs|rs.|rupee|rupees"),
    (1, "KRW|krw|₩|원"),
    (1, "RUB|₽|rubles|roubles|руб"),
    (1, "kr|sek|nok|dkk|kronor|kroner"),
    (1, "PLN|pln|zl|zloty"),
    (1, "IDR|idr|rp|rupiah"),
    (1, "THB|thb|฿|baht"),
    (1, "AED|aed|dirhams"),
) | dict.fromkeys(("cent", "cents", "¢"), Unit("money", "$", 0.01))
SHARED_SIGNS = {"$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"}, "¥": {"JPY", "CNY"}}
"""Signs that stand for several currencies."""

UNITS: dict[str, Unit] = {
    **CURRENCIES,
    **_measures("percent", (1, "%|percent|per cent|pct|prozent|pour cent|por ciento")),
    **_measures("rating", (1, "|star|stars|stern|sterne|sternen|etoile|etoiles|estrellas|stelle|★")),
    **_measures(
        "duration",
        (0.001, "ms|milliseconds"),
        (1, "s|sec|secs|second|seconds|sek|sekunden|secondes|segundos|秒"),
        (60, "min|mins|minute|minutes|minuten|minutos|minuti|分钟|分"),
        (3600, "h|hr|hrs|hour|hours|std|stunde|stunden|heure|heures|hora|horas|小时|時間"),
        (_DAY, "d|day|days|tag|tagen|tage|jour|jours|dia|dias|天"),
        (7 * _DAY, "wk|wks|week|weeks|woche|wochen|semaine|semaines|semanas"),
        (365 / 12 * _DAY, "mo|month|months|monat|monate|monaten|mois|meses"),
        (365 * _DAY, "yr|yrs|year|years|jahr|jahre|jahren|ans|anos"),
    ),
    **_measures(
        "length",
        (1e-9, "nm|nanometres|nanometers"),
        (0.001, "mm|millimetre|millimetres|millimeter|millimeters"),
        (0.01, "cm|centimetre|centimetres|centimeter|centimeters"),
        (1, "m|metre|metres|meter|meters|米"),
        (1000, "km|kms|kilometre|kilometres|kilometer|kilometers|公里"),
        (0.0254, 'in|in.|inch|inches|zoll|"'),
        (0.3048, "ft|foot|feet"),
        (0.9144, "yd|yds|yard|yards"),
        (1609.344, "mi|mile|miles|meilen"),
    ),
    **_measures(
        "area",
        (1, "m²|m2|sqm|sq m|square metres|square meters"),
        (1e6, "km²|km2|sq km|square km|square kilometres|square kilometers"),
        (0.09290304, "ft²|sqft|sq ft|sq. ft|square foot|square feet"),
        (2_589_988.11, "mi²|sq mi|square miles"),
        (4046.856, "acre|acres"),
        (10_000, "ha|hectare|hectares"),
    ),
    **_measures(
        "mass",
        (0.001, "mg|milligram|milligrams"),
        (1, "g|gram|grams|gramm|grammes"),
        (1000, "kg|kgs|kilo|kilos|kilogram|kilograms"),
        (1e6, "tonne|tonnes"),
        (28.349523, "oz|ounce|ounces"),
        (453.59237, "lb|lbs|pound|pounds"),
    ),
    **_measures(
        "volume",
        (0.001, "ml|millilitres|milliliters"),
        (0.01, "cl|centilitres|centiliters"),
        (1, "l|litre|litres|liter|liters"),
        (0.00492892, "tsp|teaspoon|teaspoons"),
        (0.01478676, "tbsp|tablespoon|tablespoons"),
        (0.02957353, "fl oz|fluid ounces"),
        (0.23658824, "cup|cups"),
        (0.94635295, "qt|quart|quarts"),
        (1000, "m³|m3|cubic metre|cubic metres|cubic meter|cubic meters"),
        (3.7854118, "gal|gallon|gallons"),
    ),
    **_measures(
        "speed",
        (1, "km/h|kph|kmh|kilometres per hour|kilometers per hour"),
        (1.609344, "mph|miles per hour"),
        (3.6, "m/s|metres per second|meters per second"),
    ),
    **_measures(
        "data",
        (1e3, "kb|kilobytes"),
        (1e6, "mb|megabyte|megabytes"),
        (1e9, "gb|go|gigabyte|gigabytes"),
        (1e12, "tb|terabyte|terabytes"),
    ),
    **_measures("temperature", (1, "°C|c|°c|° c|ºc|℃|celsius|degrees c|degrees celsius")),
    **dict.fromkeys(
        ("f", "°f", "° f", "ºf", "℉", "fahrenheit", "degrees f", "degrees fahrenheit"),
        Unit("temperature", "°F", 5 / 9, -32 * 5 / 9),
    ),
}

MULTIPLES = {
    name: factor
    for factor, names in (
        (1e3, "k|thousand|tsd"),
        (1e4, "万"),
        (1e5, "lakh"),
        (1e6, "million|millions|millionen|mio|mn"),
        (1e7, "crore"),
        (1e8, "亿|億"),
        (1e9, "billion|bn|mrd|milliarden|milliards"),
        (1e12, "trillion|tn"),
    )
    for name in names.split("|")
}
