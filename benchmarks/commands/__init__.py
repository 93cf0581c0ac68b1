"""Times every command, page, autocomplete and `hokm-bot` verb: `python -m benchmarks.commands --help`."""
