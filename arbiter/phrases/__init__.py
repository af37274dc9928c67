"""What people say in place of the manual's words. English is in `en.toml`, and other languages in their catalogues."""
