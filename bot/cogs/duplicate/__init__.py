"""`/hokm daily` and `/hokm challenge`, in which everyone plays the same deals."""
