"""Gets the search ready."""


def warm_up() -> bool:
    return False


def ready() -> bool:
    return False
