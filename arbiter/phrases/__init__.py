"""What people say in place of the manual's words. Each language's words are data, in a file such as `en.toml`."""
