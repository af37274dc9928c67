"""The commands that people type, with a folder for each topic. `definition` says what a command is."""
