"""The report: one page of findings that can be passed on."""
