-- Tablehall's part of a Prosody configuration. Put in your domain and a secret, and end prosody.cfg.lua with:
--     Include "tablehall.cfg.lua"
-- For encrypted play, your members' hosts need the modules "pep", "carbons" and "offline", as Prosody ships them.
-- The settings above the guests' host are global, and replace any of the same name before that line.

-- Nagle's algorithm holds each move back, and a burst of logins overflows the usual backlog.
network_settings = { nagle = false, tcp_backlog = 4096 }
-- At 4 kB a turn, the one stream that carries every update falls behind the clients' many.
network_default_read_size = 65536
-- By default the collector takes more time than the stanzas do. At any usual speed, Lua 5.4 also does a whole cycle
-- within a few stanzas, which stops every game. Other versions count speed in other units.
gc = (Lua or _G)._VERSION == "Lua 5.4"
    and { mode = "incremental", threshold = 200, speed = 1, step_size = 10 }
    or { mode = "incremental", threshold = 200, speed = 200 }
-- For mod_limits. All the players of another server share its one connection.
limits = { c2s = { rate = "30kb/s" }, s2sin = { rate = "1mb/s" } }
-- The reverse proxy has already ended TLS.
consider_websocket_secure = true
-- By default, guests too could make rooms on your chat service, upload files and use your file proxy.
-- List all your hosts but the guests'. A component's own setting overrides these.
restrict_room_creation = "local"
http_file_share_access = { "example.org" }
proxy65_acl = { "example.org" }

-- Guests, who come from the browser. Prosody keeps an anonymous host from other servers.
VirtualHost "guest.example.org"
    authentication = "anonymous"
    -- Copy mod_tablehall_namespaces.lua into a folder of plugin_paths. Loaded here, it guards every host.
    modules_enabled = { "websocket", "tablehall_namespaces" }
    -- Guests store nothing and invite nobody.
    storage = "none"
    modules_disabled = {
        "offline", "mam", "blocklist", "bookmarks", "pep", "private", "vcard", "vcard4", "vcard_legacy",
        "register", "invites", "invites_adhoc", "invites_register", "turn_external", "external_services",
    }

-- Prosody lets these replace a service of the same name without a word, such as your own chat service at "rooms.".
-- If you have one, give the hall a domain of its own.
Component "login.example.org"
    component_secret = "CHANGE-THIS-SECRET"
Component "arbiter.example.org"
    component_secret = "CHANGE-THIS-SECRET"
Component "rooms.example.org"
    component_secret = "CHANGE-THIS-SECRET"

-- With `shards = N` in the hall's settings, a pair for each number from 1 to N:
-- Component "arbiter1.example.org" component_secret = "CHANGE-THIS-SECRET"
-- Component "rooms1.example.org" component_secret = "CHANGE-THIS-SECRET"
