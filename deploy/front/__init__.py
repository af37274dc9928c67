"""The front: the one process that browsers reach. It ends TLS, limits each address, and passes requests inwards."""
