"""Posts of any format, made into one corpus."""
