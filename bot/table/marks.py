"""Marks, which recognise a person without naming them. A ban, a block or a removal outlasts `/hokm forget` as one."""

import hmac


def mark(within: int, user: int) -> str:
    """It differs for each server, table or blocker, so two marks of one person cannot be linked."""
    return hmac.new(str(within).encode(), str(user).encode(), "sha256").hexdigest()[:32]


def handle(table: int, user: int) -> str:
    """Stands for a person in a table's menus. It is too short to work a guest's or a stranger's id out from."""
    return mark(table, user)[:6]
