"""Encrypted play at `play@`, by OMEMO in the version that chat clients speak (XEP-0384 0.3.0).

The lobby's arbiter owns every ratchet. A ratchet is stored in the commit that a message which it has encrypted waits
for, so no key is used twice. All cryptography is the libraries', and only `cipher.py` calls them.
"""
