"""Holds today's code to what commit e078b3c released. It may offer more, and never less.

The files in `frozen/` were made by running that commit, against the simulated Discord. They are never
edited: a failure here means that an operator's script, a stored match or a message in Discord would break.

    command_line    each `hokm-bot` command, with its flags and positionals
    settings        each setting's default, and what it made of some values
    slash_commands  as they were sent to Discord
    database        every row, at revision 0002
    rebuilt         `members` after `rebuild-stats`, which blanks a rating whose only match is void
    discord         that moment's people, channels and standing messages, and a name for each table
    exports         what `export` printed for each table that had started
    presses         every form of button, menu and modal id, in an order in which they can be sent
                    to that database, each with the controls that its answer offered

The waits before a turn alert and before the offer of cover were cut to seconds while the database was made.
The tests use only the command line, the settings, the database and a real process, so moving code breaks none.
"""
