"""The review process: works out the reviews of finished games, and stores them."""
