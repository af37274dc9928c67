# A hall beside the XMPP server of this machine. Put in your domain, and write the secret to xmpp.secret, for uid 5347.
name: tablehall

x-hall: &hall
  build:
    context: ../..
    dockerfile: deploy/templates/Containerfile
  # The component port is not encrypted, so it stays on the host's loopback.
  network_mode: host
  environment:
    TABLEHALL_DOMAIN: example.org
    TABLEHALL_XMPP_SECRET_FILE: /run/secrets/xmpp
    TABLEHALL_WEB_URL: https://play.example.org
    TABLEHALL_WEB_WEBSOCKET: wss://play.example.org/xmpp-websocket
  secrets: [xmpp]
  volumes: ["hall:/var/lib/tablehall"]
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-service: &service
  <<: *hall
  restart: unless-stopped
  depends_on:
    migrate: {condition: service_completed_successfully}

services:
  migrate: {<<: *hall, command: [migrate]}
  login: {<<: *service, command: [serve, login, --json-logs]}
  arbiter: {<<: *service, command: [serve, arbiter, --json-logs]}
  rooms: {<<: *service, command: [serve, rooms, --json-logs]}
  web: {<<: *service, command: [serve, web, --json-logs]}
  # Optional. The usual share is 1024, so on a busy machine the others go first.
  review: {<<: *service, command: [serve, review, --json-logs], cpu_shares: 200}

secrets:
  xmpp: {file: xmpp.secret}

volumes:
  hall:
