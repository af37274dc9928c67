"""The hall as a whole: its start and recovery, whether it has one arbiter or many, who is present, and a call to it."""
