"""The database: the only SQL. Queries are plain functions of a connection; `Database` runs them."""

from sqlalchemy import Connection

__all__ = ["Connection"]  # so that callers can compose queries into one transaction
