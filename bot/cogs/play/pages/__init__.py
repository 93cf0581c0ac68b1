"""The dialogs and lists of the commands at a table. The table itself is in `ui/table`."""
