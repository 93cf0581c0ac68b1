"""Who is still in a server, and under what name."""


class Members:
    async def is_in(self, server: int, user: int) -> bool:
        return True
