"""Files in and out: tables as people really save them, and the pipeline's own."""
