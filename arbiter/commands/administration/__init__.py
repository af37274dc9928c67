"""Commands that only administrators have."""
