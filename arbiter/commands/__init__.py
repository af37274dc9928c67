"""The commands that people type, with a module for each topic. `definition` says what a command is."""
