"""Reads a text file however it was saved. run.py uses this before anything is installed."""

import json
from pathlib import Path


def read_text(file: Path) -> str:
    """Notepad and PowerShell write UTF-8 or UTF-16, with or without a BOM, and json's sniffer knows each.

    The bytes of an ANSI file that are not UTF-8 become surrogates, so that they can be written back unchanged.
    """
    return file.read_text(json.detect_encoding(file.read_bytes()), "surrogateescape")
