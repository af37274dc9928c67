"""XML, addresses, the hall's payloads and a client's connection. The project's packages share these: none is public."""
