"""The languages, and a catalogue for each."""
