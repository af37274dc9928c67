-- Limits what one address may do: its open connections, its new guests and its failed logins.
--
-- An IPv6 address counts as its /64. A browser's address is the one that the front passes on. Each limit leaves room for
-- a club of 60 phones behind one router.

module:set_global();

local cache = require "util.cache";
local filters = require "util.filters";
local new_throttle = require "util.throttle".create;
local pton = require "util.net".pton;
local st = require "util.stanza";

local MOST_CONNECTIONS = module:get_option_number("tablehall_connections", 300);
local NEW_GUESTS, GUESTS_SECONDS = module:get_option_number("tablehall_new_guests", 240), 3600;
local FAILURES, FAILURES_SECONDS = module:get_option_number("tablehall_failed_logins", 100), 1800;
local REMEMBERED = 20000;
local SASL = "urn:ietf:params:xml:ns:xmpp-sasl";
local FIRST = 100; -- A hook's priority. Those of mod_saslauth have 0.

local TOO_MANY_CONNECTIONS = "Too many connections from your address. Close some, and try again.";
local TOO_MANY_GUESTS = "Too many new guests from your address. Try again in a minute, or sign in.";
local TOO_MANY_FAILURES = "Too many failed logins from your address. Try again in a minute.";

local function network(address)
	local packed = address and pton((address:gsub("%%.*", "")));
	return packed and packed:sub(1, 8) or "unknown";
end

-- Makes a function that gives the value of an address's network, which `new` makes when there is none.
local function by_network(new)
	local values = cache.new(REMEMBERED);
	return function (address)
		local key = network(address);
		local value = values:get(key) or new();
		values:set(key, value);
		return value;
	end
end

local sessions_of = by_network(function () return setmetatable({}, { __mode = "k" }); end);
local new_guests_of = by_network(function () return new_throttle(NEW_GUESTS, GUESTS_SECONDS); end);
local failures_of = by_network(function () return new_throttle(FAILURES, FAILURES_SECONDS); end);
local known_guests = cache.new(REMEMBERED);
local websocket_ports = module:get_option_set("http_ports", {});

-- A throttle refills only when it is asked to, or when it seems empty.
local function take(throttle)
	throttle:update();
	return throttle:poll(1);
end

local function count_connection(session)
	local conn = session.conn;
	local is_incoming = session.type == "c2s_unauthed" or session.type == "s2sin_unauthed";
	-- The front counts WebSockets. LuaSocket gives a socket's own port as a string.
	if not is_incoming or websocket_ports:contains(tonumber(conn:serverport())) then
		return;
	end
	local sessions, open = sessions_of(conn:ip()), 0;
	for other in pairs(sessions) do
		if other.conn and not other.destroyed then
			open = open + 1;
		end
	end
	if open < MOST_CONNECTIONS then
		sessions[session] = true;
		return;
	end
	module:add_timer(0, function () -- The session is still being made.
		session:close({ condition = "policy-violation", text = TOO_MANY_CONNECTIONS });
	end);
end

local function count_guest(event)
	local session = event.session;
	if known_guests:get(session.username) or take(new_guests_of(session.ip)) then
		known_guests:set(session.username, true);
		return;
	end
	session:close({ condition = "policy-violation", text = TOO_MANY_GUESTS });
	return false;
end

local function count_failure(event)
	take(failures_of(event.session.ip));
end

local function refuse_guessing(event)
	local session = event.origin;
	if session.type == "c2s_unauthed" and not failures_of(session.ip):peek(1) then
		local failure = st.stanza("failure", { xmlns = SASL }):tag("temporary-auth-failure"):up();
		session.send(failure:text_tag("text", TOO_MANY_FAILURES));
		return true;
	end
end

function module.add_host(host)
	if host:get_option_string("authentication") == "tablehall_guests" then
		host:hook("pre-resource-bind", count_guest);
	else
		host:hook("authentication-failure", count_failure);
		host:hook("stanza/" .. SASL .. ":auth", refuse_guessing, FIRST);
		host:hook("stanza/" .. SASL .. ":response", refuse_guessing, FIRST);
	end
end

function module.load()
	filters.add_filter_hook(count_connection);
end

function module.unload()
	filters.remove_filter_hook(count_connection);
end
