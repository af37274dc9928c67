-- Ends the sessions of an account whose password the hall has changed, or which it has removed.
--
-- The hall writes accounts straight into the store, so Prosody hears of nothing. With each change the hall also leaves
-- the time of it in the store "tablehall_changes". Every session that is older is closed, and a connection that was
-- still logging in gets none.

local usermanager = require "core.usermanager";
local now = require "util.time".now;

local INTERVAL = 1;

local changes = module:open_store("tablehall_changes");
local changed_at = {};

local function is_outdated(session)
	local at = changed_at[session.username];
	return at and session.conntime < at and at <= now(); -- A time to come means that the clock has been set back.
end

local function take_changes()
	for name in changes:users() do
		local change = changes:get(name) or {};
		changes:set(name, nil);
		changed_at[name] = change.at;
		local user = prosody.bare_sessions[name .. "@" .. module.host];
		for _, session in pairs(user and user.sessions or {}) do
			if is_outdated(session) then
				session:close({ condition = "reset", text = "The account has changed. Sign in again." });
			end
		end
		if change.removed and not usermanager.user_exists(name, module.host) then
			usermanager.delete_user(name, module.host); -- Its contacts, stored messages and the like.
		end
	end
	return INTERVAL;
end

module:add_timer(INTERVAL, take_changes);

module:hook("pre-resource-bind", function (event)
	if is_outdated(event.session) then
		event.error = { type = "auth", condition = "not-authorized" };
		return false;
	end
end);
