-- Guests who can come back: SASL ANONYMOUS as usual, and two mechanisms for names that certify themselves.
--
-- With PLAIN, the name is "guest-" and the first 20 hex digits of the SHA-256 of its password, so only whoever chose the
-- password can use it, and the server needs to store nothing.
--
-- X-TABLEHALL-CHAIN is for pages on plain HTTP, where anyone may be listening, and is offered only if the host has
-- `tablehall_guests_in_clear = true`. It is Lamport's scheme of one-time passwords. The browser hashes its secret many
-- times over, and the name is "guest-" and the last 20 hex digits of the result. Login number N sends "N LINK", where
-- LINK, in hex, is the value from which N more hashes lead to that result. The server stores each name's highest N.
-- The two take different digits because a link that was overheard would otherwise be the name's password for PLAIN.
--
-- As with Prosody's own anonymous hosts, guests keep no data of their own, and reach no other server.

local datamanager = require "util.datamanager";
local hex = require "util.hex";
local sasl = require "util.sasl";
local sha256 = require "util.hashes".sha256;

local NAME_DIGITS = 20;
local CHAIN_LENGTH = 10000;
local LOGINS = "guest_logins";

local in_clear = module:get_option_boolean("tablehall_guests_in_clear", false);
local logins = in_clear and module:open_store(LOGINS);

local function certifies(name, password)
	return name == "guest-" .. sha256(password, true):sub(1, NAME_DIGITS);
end

local function name_after(link, hashes)
	for _ = 2, hashes do
		link = sha256(link);
	end
	return "guest-" .. sha256(link, true):sub(-NAME_DIGITS);
end

-- Takes a login's number, unless it or a later one has been taken.
local function take_number(name, number)
	local last, fault = logins:get(name);
	if fault or (last and number <= last.number) then
		return false;
	end
	return logins:set(name, { number = number });
end

local function log_in_by_chain(handler, message)
	local digits, link = (message or ""):match("^([1-9]%d?%d?%d?%d?) (%x+)$");
	local number = digits and tonumber(digits);
	if not number or number > CHAIN_LENGTH or #link ~= 64 then
		return "failure", "malformed-request";
	end
	local name = name_after(hex.decode(link), number);
	if not take_number(name, number) then -- Two tabs can overtake each other, so the browser is to try again.
		return "failure", "temporary-auth-failure", "That one-time password has been used. Send the next.";
	end
	handler.username = name;
	return "success";
end

sasl.registerMechanism("X-TABLEHALL-CHAIN", { "tablehall_chain" }, log_in_by_chain);

local function profile_for(session)
	if in_clear and not session.secure and not session.websocket_request then
		return {}; -- Only a browser cannot start TLS.
	end
	return {
		anonymous = function () return true; end;
		plain_test = function (_, name, password) return certifies(name, password), true; end;
		tablehall_chain = in_clear or nil;
	};
end

local function refuse_storage(name, host, store, ...)
	if host == module.host and store ~= LOGINS then
		return false;
	end
	return name, host, store, ...;
end

function module.load()
	datamanager.add_callback(refuse_storage);
end

function module.unload()
	datamanager.remove_callback(refuse_storage);
end

module:hook("route/remote", function () return false; end, 300);

module:provides("auth", {
	user_exists = function () return false; end;
	test_password = certifies;
	get_sasl_handler = function (session) return sasl.new(module.host, profile_for(session)); end;
});
