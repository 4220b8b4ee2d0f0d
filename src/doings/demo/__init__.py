"""Generated people and posts, with planted habits."""
