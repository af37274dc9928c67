"""Commands about what has been played: histories, ratings, exports and reviews."""
