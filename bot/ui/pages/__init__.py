"""Every other screen: rules, statistics, history, dialogs and refusals."""
