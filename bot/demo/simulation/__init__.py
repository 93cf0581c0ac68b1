"""As much of Discord as the bot uses, on loopback. `tests/loopback` adds latency, limits and faults.

Its rules are from Discord's documentation and that of its client libraries, with these exceptions.

Where nothing is documented it takes the strictest case: the bot's own routes get 50001 where it is absent, a DM
to someone in none of its servers gets 50278, an edit or an ephemeral message pings nobody, and in a server
without the bot it may only embed and attach.

These are guesses: 50035 for registering user installs while the application forbids them; 50024 for a thread in
a thread, a voice channel or a DM; 1,000 active threads; and in tests, 50 new threads in five minutes.
"""
