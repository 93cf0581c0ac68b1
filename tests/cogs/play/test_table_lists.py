"""The lists of tables keep within Discord's limits, however many there are."""

from dataclasses import replace

from bot.cogs.play.pages import table_lists
from bot.engine.presets import make_rules
from bot.storage.matches.directory import Listed
from bot.table.lobby.titles import LONGEST_TITLE
from bot.table.model import Person, Seat
from tests.ui.test_screens import every_pen, fits, table_for

SEATS = tuple(Seat(Person(number, "*" * 32)) for number in range(1, 5))
TABLE = replace(table_for(make_rules({"preset": "hidden-rung"})), seats=SEATS, title="*" * LONGEST_TITLE)
TABLES = [replace(TABLE, id=10**11 + number) for number in range(30)]


@every_pen
def test_the_longest_list_fits(pen):
    url = "https://discord.com/channels/" + "/".join(["9" * 19] * 3)
    fits(table_lists.table_list(pen, [(table, url) for table in TABLES], 1, {table.id for table in TABLES}))


@every_pen
def test_every_table_can_be_picked_on_some_page(pen):
    listed = [Listed(table, 1, 9000) for table in TABLES]
    pages = [table_lists.table_picker(pen, listed, "hand", 1, 0, page) for page in (0, 1)]
    menus = [page.parts[1]["components"][0]["options"] for page in pages]
    assert [len(menu) for menu in menus] == [25, 5]
    assert [one["value"] for menu in menus for one in menu] == [str(table.id) for table in TABLES]
    assert pages[0].parts[2]["components"][1]["custom_id"] == "picks:hand:1"


@every_pen
def test_only_tables_of_one_name_show_their_numbers(pen):
    numbers = (123400000000, 123400000000 + 4320 * 10**8, 123400000001)
    choices = table_lists.choices(pen, [Listed(replace(TABLE, id=one)) for one in numbers], 1, 0)
    assert choices[0].label == choices[1].label != choices[2].label
    assert [one.description.partition("#")[2] for one in choices] == ["1234", "5554", ""]
