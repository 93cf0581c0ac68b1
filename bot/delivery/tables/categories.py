"""The categories under which a table's messages are stored. Rows and nonces have these words, so they stay."""

from bot.table.slow.news import News

TABLE, RESULT, VIEW, PANEL, ALERT = "table", "result", "hand", "panel", "turn"
INVITATION, PING, STILL_THERE = "invitation", "ping", "still-there"
NOTICES = {f"notice-{news}": news for news in News}
