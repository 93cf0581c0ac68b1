import re
import subprocess
import sys
from collections import defaultdict

import pytest

from bot.demo.simulation import commands
from bot.demo.simulation.world import Rejected
from bot.locales import catalogues
from bot.locales.voice import LANGUAGES, N_, Voice, in_every_language, voice
from bot.ui.kit import words
from tests.spoken import wanted
from tools import catalogue

GOOD = 'msgid "Done."\nmsgstr "Één."\n'
TRICKS = 'msgid "a trick"\nmsgid_plural "{n} tricks"\nmsgstr[0] "%s"\nmsgstr[1] "{n} slagen"\n'


@pytest.fixture
def speaking(tmp_path, monkeypatch):
    for module in (catalogues, catalogue):
        monkeypatch.setattr(module, "LOCALES", tmp_path)

    def speak(*entries, code="nl", encoding="utf-8", newline="\n"):
        (tmp_path / f"{code}.po").write_text("\n".join(entries), encoding, newline=newline)
        return Voice(code)

    return speak


@pytest.mark.parametrize("code", catalogue.CODES)
def test_every_translation_keeps_its_placeholders_commands_markup_and_plural_forms(code):
    entries = filter(catalogues.is_translated, catalogues.parse(catalogues.source(code)))
    assert {one.id: wrong for one in entries if (wrong := catalogues.fault(code, one))} == {}


def test_persian_has_every_string_and_no_other():
    assert catalogues.load("fa").keys() == {catalogues.key(one) for one in catalogue.needed("fa", wanted())}


def test_persian_has_its_own_digits_and_leaves_a_name_alone():
    t = voice("fa")
    assert t("Longest hakem streak: **{n}**", n=120).endswith("**۱۲۰**")
    assert "R2D2 {n}" in t("{name} to play", name="R2D2 {n}")


@pytest.mark.parametrize("code", catalogue.CODES)
def test_no_translation_is_longer_than_discord_allows_where_it_stands(code):
    translated = catalogues.load(code)
    for one in wanted():
        notes = " ".join(one.auto_comments)
        limits = [
            *map(int, re.findall(r"[Aa]t most (\d+) characters", notes)),
            *[80] * ("A button." in notes),
        ]
        for text in translated.get(catalogues.key(one), ()):
            assert all(len(text) <= limit for limit in limits), text


@pytest.mark.parametrize(
    ("entry", "logged"),
    [
        ("", None),
        ('msgid "**{name}** to play"\nmsgstr ""\n', None),
        ('#, fuzzy\nmsgid "**{name}** to play"\nmsgstr "**{name}** speelt"\n', None),
        ('msgid "**{name}** to play"\nmsgstr "**{naam}** speelt"\n', "{name}"),
        ('msgid "**{name}** to play"\nmsgstr "**{name:d}** speelt"\n', "{name}"),
        ('msgid "**{name}** to play"\nmsgstr "**{name}** speelt {}"\n', "{name}"),
        ('msgid "**{name}** to play"\nmsgstr "**{name} speelt"\n', "** **"),
        ('msgid "**{name}** to play"\nmsgstr "**{name** speelt"\n', "stray"),
        ('msgid "**{name}** to play"\nmsgtsr "**{name}** speelt"\n', "near line 4"),
        ('msgid "**{name}** to play"\nmsgstr "**{name}** speelt\n', "near line 4"),
        ('msgid "**{name}** to play"\nmsgstr Nu **{name}**"\n', "near line 4"),
        ('msgid "**{name}** to play"\nmsgstr "**{name}** speelt" ok\n', "near line 4"),
        ('msgid "**{name}** to play"\nmsgstr "**{name}** oud"\nmsgstr "**{name}** nieuw"\n', "near line 4"),
        pytest.param(
            f'msgid "**{{name}}** to play"\nmsgstr "**{{name}}**{"x" * 999}"\n', "as long", id="pasted"
        ),
    ],
)
def test_a_missing_or_broken_entry_is_english_and_costs_no_other(speaking, caplog, entry, logged):
    t = speaking(GOOD, entry)
    assert (t("**{name}** to play", name="Sara"), t("Done.")) == ("**Sara** to play", "Één.")
    assert [logged in line and "nl.po" in line for line in caplog.messages] == [True] * bool(logged)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_catalogue_saved_by_notepad_is_read(speaking, encoding):
    assert speaking(GOOD, encoding=encoding, newline="\r\n")("Done.") == "Één."


@pytest.mark.parametrize("line", ['\u200fmsgstr "Één."', 'msgstr "Één."\u200f ', "msgstr “Één.”"])
def test_what_an_editor_adds_unasked_is_forgiven(speaking, line):
    assert speaking('msgid "Done."', line)("Done.") == "Één."


def test_an_update_names_the_line_of_a_lost_quotation_mark_and_changes_nothing(speaking, capsys, monkeypatch):
    monkeypatch.setattr(catalogue, "template", wanted)
    speaking(broken := 'msgid "Done."\nmsgstr "Klaar.\n')
    assert catalogue.main(["nl"]) == 1
    assert "line 2 needs a quotation mark" in capsys.readouterr().out
    assert catalogues.source("nl") == broken


@pytest.mark.parametrize("code", [code for code in catalogue.CODES if LANGUAGES[code].discord])
def test_typing_any_of_a_game_s_names_in_latin_letters_finds_it_in_every_discord_app(code):
    for names in words.KNOWN_AS.values():
        shown = voice(code)(names, "command choice")
        assert all(name in shown for name in re.split(r" \(|, ", names.rstrip(")"))), shown


def test_no_hindi_postposition_follows_a_name_that_may_be_you():
    """It would have to join the pronoun, as in आपने."""
    hindi = catalogues.load("hi")
    for one in wanted():
        if "may be 'you'" in " ".join(one.auto_comments):
            for text in hindi.get(catalogues.key(one), ()):
                assert not re.search(r"\{name\} (ने|को|से|का|के|की)", text), text


@pytest.mark.parametrize(("code", "one", "two"), [("ur", "گھنٹہ", "گھنٹے"), ("ur-Latn", "ghanta", "ghante")])
def test_one_hour_is_singular(code, one, two):
    assert [voice(code).plural("{n} h left", "{n} h left", n).split()[1] for n in (1, 2)] == [one, two]


@pytest.mark.parametrize("code", LANGUAGES)
def test_no_line_breaks_inside_a_score_or_its_legend(code):
    assert words.dashed(voice(code), "🔵🟧").endswith("\u2060🟧")


@pytest.mark.parametrize("code", catalogue.CODES)
def test_a_sentence_names_a_button_as_its_label_does(code):
    translated, labels = catalogues.load(code), defaultdict(set)
    for one in (one for one in wanted() if "A button." in " ".join(one.auto_comments)):
        labels[one.id].update(translated.get(catalogues.key(one), ()))
    assert labels["Start"]
    for english, texts in translated.items():
        for name in filter(labels.get, re.findall(r"\*\*(.+?)\*\*", english)):
            assert any(f"**{label}**" in texts[0] for label in labels[name]), texts[0]


def test_a_catalogue_that_is_lost_or_in_an_old_encoding_is_english(speaking, caplog):
    assert speaking(GOOD, encoding="cp1252")("Done.") == Voice("hi")("Done.") == "Done."
    assert [line.split()[0] for line in caplog.messages] == ["nl.po", "hi.po"]


def test_a_context_tells_two_meanings_apart_and_is_never_shown(speaking):
    t = speaking('msgctxt "verb"\nmsgid "Lead"\nmsgstr "Uitkomen"\n')
    assert [t("Lead", "verb"), t(N_("Lead", "verb"))] == ["Uitkomen"] * 2
    assert [t("Lead"), t("Lead", "noun"), t(N_("Lead", "noun"))] == ["Lead"] * 3


def test_a_form_may_leave_out_its_number_only_where_it_means_one(speaking):
    def counts(t):
        return [t.plural("a trick", "{n} tricks", n) for n in range(3)]

    assert counts(speaking(TRICKS % "een slag")) == ["0 slagen", "een slag", "2 slagen"]
    assert counts(speaking(TRICKS % "{n} slag", code="hi")) == ["0 slag", "1 slag", "2 slagen"]
    assert counts(speaking(TRICKS % "een slag", code="hi")) == ["0 tricks", "a trick", "2 tricks"]


def test_one_string_can_be_had_in_every_language():
    assert {"Done.", voice("fa")("Done.")} <= in_every_language("Done.")


def test_importing_the_bot_reads_no_catalogue():
    script = "import bot.client, bot.locales.voice as v; assert v._voice.cache_info().currsize <= 1"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_one_command_lists_what_a_catalogue_lacks_and_an_update_keeps_what_it_has(
    speaking, capsys, monkeypatch
):
    monkeypatch.setattr(catalogue, "template", wanted)
    speaking(GOOD, 'msgid "{name} to play"\nmsgstr "{naam}"\n', 'msgid "Leave"\nmsgstr "Opstaan"\n')
    assert catalogue.main(["nl"]) == catalogue.main(["--lacking", "nl"]) == 0
    listed = capsys.readouterr().out
    assert "'The match is over.': not translated" in listed
    assert "'{name} to play': its placeholders" in listed
    assert "'Done.'" not in listed
    assert Voice("nl")("Leave", "give up one's seat") == "Opstaan"


def test_a_description_that_discord_would_refuse_stays_english(speaking):
    assert (
        speaking('msgctxt "command"\nmsgid "Play"\nmsgstr "' + "x" * 101 + '"\n')("Play", "command") == "Play"
    )


@pytest.mark.parametrize(
    "wrong",
    [
        {"description_localizations": {"fa": "x"}},
        {"description_localizations": {"nl": "x" * 101}},
        {
            "options": [
                {
                    "name": "a",
                    "description": "a",
                    "choices": [{"name": "a", "value": "a", "name_localizations": {"hi": "x" * 100}}] * 25,
                }
            ]
            * 4
        },
    ],
    ids=["locale", "length", "size"],
)
def test_the_simulated_discord_refuses_a_command_s_bad_translations(wrong):
    command = {"name": "hokm", "description": "Play", "description_localizations": {"nl": "x" * 100}}
    commands.check(command)
    with pytest.raises(Rejected):
        commands.check(command | wrong)
