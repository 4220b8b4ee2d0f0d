"""Learn what people do from what they write."""
