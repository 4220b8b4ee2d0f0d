"""Who is studied, what is predicted of them, and from what."""
