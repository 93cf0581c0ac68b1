"""Reads a tournament's start time as people type it."""
