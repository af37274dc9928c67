"""Tournaments over HTTP: their standings, their files, and what their page in the browser shows."""
