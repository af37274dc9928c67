-- Lets members change their passwords (XEP-0077 §3.3), but not cancel their accounts (§3.2).
--
-- Whoever took the name next would inherit its ratings, its chips and an administrator's rights.

local st = require "util.stanza";

module:depends("user_account_management");

local function refuse_removal(event)
	local stanza = event.stanza;
	if stanza.attr.type == "set" and stanza.tags[1].tags[1] and stanza.tags[1].tags[1].name == "remove" then
		event.origin.send(st.error_reply(stanza, "cancel", "not-allowed", "To leave, ask the hall's administrators."));
		return true;
	end
end

module:hook("iq/self/jabber:iq:register:query", refuse_removal, 100);
module:hook("iq/host/jabber:iq:register:query", refuse_removal, 100);
