"""Two people's record together, in words."""

from bot.table.model import Person
from bot.table.results.together import Together
from bot.ui.kit import words
from bot.ui.kit.pen import Pen

MARK = "⚔️"


def with_other(pen: Pen, other: Person, record: Together) -> str | None:
    """For the reader, whose wins come first. None if the two have never met."""
    t = pen.t
    name, against, beside = pen.name(other), *(words.tally(t, counts) for counts in record)
    if any(record.against) and any(record.as_partners):
        # Translators: The reader's wins and losses, such as 12-9, against someone and as their partner.
        return t("Against {name} {against}; as partners {beside}", name=name, against=against, beside=beside)
    if any(record.against):
        return t("Against {name} {against}", name=name, against=against)
    return (
        t("As partners with {name} {beside}", name=name, beside=beside) if any(record.as_partners) else None
    )
