"""English verb forms and word lists, which queries and extraction share."""
