"""The hall as a whole: loading it, and who comes and goes."""
