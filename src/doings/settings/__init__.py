"""Every setting, defined once. Sections have a module each, so that a step imports only its own."""
