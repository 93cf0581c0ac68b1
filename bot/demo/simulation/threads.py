"""Starting and archiving threads."""

from bot.demo.simulation.world import Channel, Json, Message, Rejected, Violation

ANNOUNCEMENT_THREAD, PUBLIC_THREAD, PRIVATE_THREAD = 10, 11, 12
ARCHIVED_AFTER = (60, 1440, 4320, 10080)  # minutes


def start(parent: Channel, body: Json, source: Message | None) -> Channel:
    """Starts a thread. One from a message has that message's id; any other is private by default."""
    guild, public = parent.guild, ANNOUNCEMENT_THREAD if parent.announcements else PUBLIC_THREAD
    kind = public if source else body.get("type") or PRIVATE_THREAD
    if not 0 < len(body["name"]) <= 100 or body.get("auto_archive_duration") not in (None, *ARCHIVED_AFTER):
        raise Violation("a thread's name, or its time until it is archived")
    if guild is None or parent.parent or parent.voice or kind not in (public, PRIVATE_THREAD):
        raise Rejected(400, 50024, "Cannot execute action on this channel type")
    if kind == PRIVATE_THREAD or not guild.allows_threads:
        raise Rejected(403, 50013, "Missing Permissions")
    if any(word in body["name"].lower() for word in guild.blocked_words):
        raise Rejected(400, guild.thread_name_refusal, "The name was blocked")
    if source and any(one.id == source.id for one in guild.channels):
        raise Rejected(400, 160004, "A thread has already been created for this message")
    if sum(bool(one.parent) and not one.archived for one in guild.channels) >= guild.most_threads:
        raise Rejected(400, 160006, "Maximum number of active threads reached")
    thread = Channel(guild, parent, name=body["name"], by_bot=True)
    thread.id = source.id if source else thread.id
    guild.channels.append(thread)
    for watcher in parent.thread_watchers:
        watcher(thread)
    return thread


def amend(thread: Channel, body: Json) -> None:
    """Without Manage Threads, the bot can rename and archive only its own, and lock none."""
    if not thread.by_bot or thread.locked or body.keys() - {"name", "archived", "auto_archive_duration"}:
        raise Rejected(403, 50013, "Missing Permissions")
    if thread.archived and body.get("archived") is not False:
        raise Rejected(400, 50083, "Thread is archived")
    thread.name, thread.archived = body.get("name", thread.name), bool(body.get("archived"))
