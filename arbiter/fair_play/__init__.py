"""Evidence of unfair play, read from finished games for an administrator, and refunds of rating to its victims."""
