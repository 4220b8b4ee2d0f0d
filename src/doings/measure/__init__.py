"""Who reports what: differences between groups, and personal values."""
