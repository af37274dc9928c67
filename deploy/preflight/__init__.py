"""What `up` checks before it starts a public hall: that DNS leads here, and that the ports can be had."""
