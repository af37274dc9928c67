"""The certificate of a public hall, ordered and renewed by ACME (RFC 8555)."""
