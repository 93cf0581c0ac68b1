"""The languages, and a catalogue for each.

In the source, write:

    t("Leave"), t.plural(one, many, n)    for a string that is shown now
    N_("Leave")                           for one that is passed to `t` later
    t("Lead", "verb")                     for English that has two meanings
    # Translators: ...                    on the line above, for a note in every catalogue
    # Translators, of this whole file: ...

A command's `description` and its `Choice`s are collected by `routing/slash.py`. Join a list with `words.dotted`
and a score with `words.tally`, which keep them readable in Arabic script. Give each subject a whole sentence,
as verbs agree with it. A catalogue is read when its language is first spoken, so never loop over `voice(code)`
in play: `in_every_language` reads one string of each.
"""
