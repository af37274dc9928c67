# Tablehall's part of an ejabberd configuration. Put in your domain and a secret, and add to ejabberd.yml:
#     include_config_file: /etc/ejabberd/tablehall.yml
# ejabberd adds these hosts and listeners to those that it has.

hosts:
  - guest.example.org

listen:
  - port: 5347
    ip: 127.0.0.1
    module: ejabberd_service
    # Otherwise each connection takes every name, and gets its siblings' stanzas.
    global_routes: false
    hosts:
      login.example.org: {password: "CHANGE-THIS-SECRET"}
      arbiter.example.org: {password: "CHANGE-THIS-SECRET"}
      rooms.example.org: {password: "CHANGE-THIS-SECRET"}
      # With `shards = N` in the hall's settings, a pair for each number from 1 to N, the same on every node:
      # arbiter1.example.org: {password: "CHANGE-THIS-SECRET"}
      # rooms1.example.org: {password: "CHANGE-THIS-SECRET"}
  # For the reverse proxy, which ends TLS.
  - port: 5281
    ip: 127.0.0.1
    module: ejabberd_http
    request_handlers:
      /xmpp-websocket: ejabberd_http_ws

# Guests, who come from the browser, and reach no other server.
host_config:
  guest.example.org:
    auth_method: [anonymous]
    anonymous_protocol: sasl_anon
    s2s_access: none
