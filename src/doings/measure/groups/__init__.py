"""Activities that one group of users reports more than the rest."""
