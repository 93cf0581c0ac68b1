from itertools import accumulate

import pytest

from bot.locales.clusters import cut
from bot.table.names import cleaned


@pytest.mark.parametrize(
    "clusters",
    [
        ["ल", "क्ष्मी", "प्रि", "या"],
        ["श", "र्मा", " ", "ज\u093cें"],
        ["مُ", "حَ", "مَّ", "د"],
        ["Z", "o", "e\u0308", "!"],
        ["a", "🇵🇰", "🇮🇳", "👩\u200d👩\u200d👧", "👍🏽", "❤\ufe0f"],
    ],
)
def test_a_text_is_cut_only_between_clusters(clusters):
    text = "".join(clusters)
    cuts = {cut(text, longest) for longest in range(len(clusters[0]), len(text) + 2)}
    assert cuts == set(accumulate(clusters))


def test_one_endless_cluster_is_still_cut():
    assert cut("x" + "\u0301" * 30, 3) == "x\u0301\u0301"


def test_a_name_in_text_keeps_its_last_syllable_whole():
    assert cleaned("लक्ष्मीनारायण श्रीवास्तव", 17) == "लक्ष्मीनारायण…"
