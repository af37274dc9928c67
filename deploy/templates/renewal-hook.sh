#!/bin/sh
# Hands the hall's renewed certificate to Prosody and nginx, which drop nobody.
# certbot runs it from /etc/letsencrypt/renewal-hooks/deploy, after each certificate that it has renewed.
set -e
[ "$RENEWED_LINEAGE" = /etc/letsencrypt/live/tablehall ] || exit 0
systemctl reload nginx
prosodyctl --root cert import "$RENEWED_LINEAGE"
