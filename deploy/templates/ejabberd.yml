# Tablehall's part of an ejabberd configuration. Put in your domain and a secret, and add to ejabberd.yml:
#     include_config_file: /etc/ejabberd/tablehall.yml
# ejabberd adds these hosts and listeners to those that it has.
# For encrypted play, your members' hosts need mod_caps, mod_carboncopy, mod_offline, and mod_pubsub with its plugin
# `pep`, as ejabberd ships them.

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

# The reverse proxy says which browser each connection is from. Otherwise mod_fail2ban would ban them all as one.
trusted_proxies:
  - 127.0.0.1

# Guests, who come from the browser, and reach no other server.
host_config:
  guest.example.org:
    auth_method: [anonymous]
    anonymous_protocol: sasl_anon
    s2s_access: none
    # No password is ever right here, and every attempt would count as a failed login.
    disable_sasl_mechanisms: [PLAIN]
    # In place of all your modules, which would give guests storage, and chat and pubsub services of their own.
    modules:
      mod_disco: {}
      mod_ping: {}

# As ejabberd ships it, `local` means the users of every host, so guests could make rooms and pubsub nodes, upload files
# and use TURN. Repeat this for each of your hosts, and list in it every one of them but the guests'.
append_host_config:
  example.org:
    acl:
      local:
        server: [example.org]
