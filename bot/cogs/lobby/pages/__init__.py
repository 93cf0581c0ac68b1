"""The dialogs and invitations of a lobby. The lobby itself is in `ui/table/lobby`."""
