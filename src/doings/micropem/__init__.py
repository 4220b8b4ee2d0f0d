"""Personal air monitors: cleaning their readings, and recognising activity from them."""
