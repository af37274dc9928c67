"""What administrators work with: recent talk and nicks, reports, and the log of their own acts."""
