"""Puts a typed start time, in any of the bot's languages, into the figures and words that `start_time` reads."""

import re
import unicodedata

_SAME = {
    "in": "over baad mein میں बाद में",
    "at": "om",
    "on": "op ko کو को of the ki کی की",
    "this": "coming deze komende aanstaande این همین is اس इस",
    "min": "minuut minuten minat منٹ मिनट",
    "hours": "uren ghanta ghante ghantay گھنٹہ گھنٹے घंटा घंटे",
    "days": "dag dagen din دن दिन",
    "weeks": "weken हफ्ते हफ़्ते",
    "today": "امروز vandaag aaj آج आज",
    "tomorrow": "فردا morgen kal کل कल",
    "پسفردا": "overmorgen parson پرسوں परसों",
    "next": "volgende agle اگلے अगले",
    "morning": "صبح بامداد سحر ochtend voormiddag subah subha savere sawere سویرے सुबह सवेरे",
    "noon": "midday ظهر dopahar dopehar dopeher دوپہر दोपहर",
    "afternoon": "بعدازظهر عصر middag namiddag",
    "evening": "غروب avond shaam sham شام शाम",
    "tonight": "امشب vanavond",
    "night": "شب nacht raat rat رات रात",
    "midnight": "middernacht",
    "halfpast": "sadhe saadhe sarhe saarhe ساڑھے साढ़े",
    "monday": "maandag peer پیر सोमवार",
    "tuesday": "dinsdag mangal منگل मंगलवार",
    "wednesday": "woensdag budh بدھ बुधवार",
    "thursday": "donderdag jumerat جمعرات गुरुवार",
    "friday": "جمعه vrijdag juma jumma جمعہ शुक्रवार",
    "saturday": "zaterdag hafta ہفتہ शनिवार",
    "sunday": "zondag itwar اتوار रविवार",
    "january": "januari",
    "february": "februari",
    "march": "maart",
    "may": "mei",
    "june": "juni",
    "july": "juli",
    "august": "augustus",
    "october": "oktober okt",
}
_WORDS = {word: known for known, words in _SAME.items() for word in words.split()}
_COUNTS = ["یک", "دو", "سه", "چهار", "پنج", "شش", "هفت", "هشت", "نه", "ده", "یازده", "دوازده"]
_PERSIAN_DAYS = {"یک": "sunday", "دو": "monday", "سه": "tuesday", "چهار": "wednesday", "پنج": "thursday"}
_PERSIAN_PART = "(?:صبح|بامداد|ظهر|بعدازظهر|عصر|شب)"
_UNIT = r"(?= (?:minute|min|hour|hr|day|week|دقیقه|ساعت|روز|هفته)s?\b)"
_HOUR, _O_CLOCK = r"(\d\d?(?:[:.]\d\d)?)", "(?:baje|بجے|बजे|uur|o['’]?clock)"

# Before single words are looked up.
_PHRASES = {
    r"(?<![a-z])([ap])\. ?m\b\.?": r"\1m",
    r"[,،]": " ",
    r"\bday after tomorrow\b|\bپس فردا": "پسفردا",
    r"\b(?:بعد ?از ?)?(?:نیمه|نصف|نصفه) ?شب\b|(?:aadhi|آدھی|आधी) (?:raat|رات|रात)": "midnight",
    r"بعد ?از ?ظهر|سہ پہر": "بعدازظهر",
    r"(?:قبل|پیش) ?از ?ظهر": "صبح",
    rf"(?<=\d)(?={_PERSIAN_PART})|(?<=فردا)(?=\S)|(?:(?<=شنبه)|(?<=جمعه))(?={_PERSIAN_PART})": " ",
    **{rf"\b{count} ?شنبه": day for count, day in _PERSIAN_DAYS.items()},
    r"\bشنبه": "saturday",
    r"\bhalf an hour\b|\bنیم ?ساعت|\been half uur\b": "30 min",
    rf"\b(?:an?|one|یه){_UNIT}|(?:(?<=over )|(?<=in ))een\b": "1",
    **{
        rf"\b{word}(?:{_UNIT}|(?=(?: و نیم)? (?:{_PERSIAN_PART}|midnight)))|(?<=ساعت ){word}\b": str(count)
        for count, word in enumerate(_COUNTS, 1)
    },
    r"(\d+) (hours?|ساعت) (?:and a half|و نیم)": r"\1.5 \2",
    r"(\d+) و نیم": r"\1:30",
    # In Persian, "the night of Friday" is the night before it, unless an hour comes first.
    r"(?<!\d )(?<!فردا )\bشب (?=جمعه|[a-z]+day)": "night before ",
    r"['’]?\bs[ -]?(?:ochtends|morgens)\b": "morning",
    r"['’]?\bs[ -]?(middag|avond|nacht)s\b": r"\1",
    r"\bvanmorgen\b": "today morning",
    r"\bvan(ochtend|middag|nacht)\b": r"today \1",
    r"(morgen|dag)(ochtend|middag|avond|nacht)\b": r"\1 \2",
    r"dagmorgen\b": "dag morning",
}
# After that.
_TIMES = {
    r"^(in [\d.]+) uur": r"\1 hours",
    r"\bhalfpast (\d\d?)\b": r"\1:30",
    rf"(?<!\d )\bdays (?:in |on )?(?={_HOUR} {_O_CLOCK})": "noon ",
    rf"(?:at )?{_HOUR} {_O_CLOCK}": r"at \1",
    r"\bthis (?=morning|noon|afternoon|evening|night|midnight)": "today ",
}


def familiar(typed: str) -> str:
    text = " ".join("".join(map(_plain, unicodedata.normalize("NFC", typed).casefold())).split())
    for phrase, known in _PHRASES.items():
        text = re.sub(phrase, known, text)
    text = re.sub(r"(?<=om )half (\d\d?)\b", _half_before, text)
    text = " ".join(_WORDS.get(word, word) for word in text.split())
    for phrase, known in _TIMES.items():
        text = re.sub(phrase, known, text)
    return text


def _plain(char: str) -> str:
    if unicodedata.category(char) == "Cf":
        return ""
    return str(unicodedata.decimal(char, {"ي": "ی", "ك": "ک"}.get(char, char)))


def _half_before(found: re.Match[str]) -> str:
    """In Dutch, half 9 is 8:30."""
    return f"{int(found[1]) - 1 or 12}:30"
