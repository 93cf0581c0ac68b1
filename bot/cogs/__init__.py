"""One folder for each feature, with its commands, its buttons and its pages. No feature imports another."""
