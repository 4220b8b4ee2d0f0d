"""First-person, past-tense queries from lists of events and of survey answers."""
