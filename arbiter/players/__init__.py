"""What the hall keeps about each player: profile, ratings and wallet."""
