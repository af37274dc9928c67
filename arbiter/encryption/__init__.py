"""Encrypted play at `play@`, by OMEMO in the version that chat clients speak (XEP-0384 0.3.0).

The lobby's arbiter owns every ratchet. An encrypted message is sent only after its ratchet has been committed, so no
key is used twice. Libraries do all the cryptography, and `cipher.py` calls them.
"""
