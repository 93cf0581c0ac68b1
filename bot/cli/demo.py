"""`hokm-bot demo`: plays the bot in a browser, on a simulated Discord."""

import asyncio
import os
import signal
import threading
import webbrowser
from argparse import Namespace
from contextlib import aclosing, suppress

from bot.cli import Stop
from bot.demo import site
from bot.demo.child import Child, Died
from bot.demo.club import Club
from bot.demo.friends import Friends


def demo(arguments: Namespace) -> None:
    if not 0 <= (port := arguments.port or 0) <= 65535:
        raise Stop("--port takes a number from 1 to 65535.")
    with suppress(asyncio.CancelledError):  # by SIGTERM
        asyncio.run(_play(port, browser=not arguments.no_browser))


async def _play(port: int, *, browser: bool) -> None:
    if task := asyncio.current_task():
        with suppress(NotImplementedError):  # Windows has no such signal
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    club = Club()
    site.add_to(club)
    async with aclosing(club.discord) as discord:
        try:
            await discord.listen(port)
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise Stop(f"The demo cannot start: {cause}. Try another --port.") from None
        async with aclosing(await Child.start(discord, club.token)) as child:
            welcome = asyncio.create_task(_welcome(club, browser=browser))
            friends = asyncio.create_task(Friends(club).play())
            try:
                await asyncio.gather(welcome, friends, child.watch())
            except Died as death:
                raise Stop(f"The demo's bot has stopped: {death}") from None
            finally:
                welcome.cancel()
                friends.cancel()


async def _welcome(club: Club, *, browser: bool) -> None:
    await club.set_up()
    address = f"{club.discord.origin}/"
    print(f"The demo is at {address}\nPress Play there. Ctrl+C here ends it.", flush=True)
    if browser:  # opening some browsers lasts until they are closed
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
