"""Whether the author says that they did it: the cues, and the verdict that they give."""
