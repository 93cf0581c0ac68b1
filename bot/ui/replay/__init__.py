"""A finished hand trick by trick, as history and duplicate boards both show it."""
