"""The dialogs of a lobby. The lobby itself and its invitations are in `ui/table/lobby`."""
