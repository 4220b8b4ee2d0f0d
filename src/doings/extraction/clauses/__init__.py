"""Each verb whose subject is the author, judged by a classifier, with its clause."""
