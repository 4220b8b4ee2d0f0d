"""Our own model: where in the space of activities a person will turn up next."""
