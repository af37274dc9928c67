"""`tablehall attach`: sets a hall up beside the Prosody, nginx and certbot that a machine already has."""
