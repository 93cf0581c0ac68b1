"""The building blocks of screens: components, button ids, names and the writing of text."""
