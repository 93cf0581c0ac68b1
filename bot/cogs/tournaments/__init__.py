"""`/hokm tournament`, with what entrants and organisers press and see."""
