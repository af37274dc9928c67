-- Keeps a small stanza from growing huge inside Prosody.
--
-- A namespace is declared once, and Prosody copies it to every name that uses it, so 30 kB can become 36 MB. It also
-- copies a stream's xml:lang to each stanza. Both happen while parsing, so this reads the bytes before the parser does.
--
-- A client that sends too long a value is disconnected. On another server's stream the value is replaced, since all that
-- server's users share the stream.

module:set_global();

local dbuffer = require "util.dbuffer";
local filters = require "util.filters";
local parse_frame = require "net.websocket.frames".parse;
local random_id = require "util.id".short;

local LONGEST = 256;
local MOST_PREFIXES = 16;
local FRAMING = "urn:ietf:params:xml:ns:xmpp-framing";
local TEXT_FRAME = 1;
local BEFORE_WEBSOCKET = 1; -- A filter's priority. That of mod_websocket is 0.

local TOO_LONG = ("A namespace or a language may have at most %d bytes."):format(LONGEST);
local TOO_MANY = ("This frame may declare at most %d prefixes."):format(MOST_PREFIXES);
local NOT_UTF8 = "Send UTF-8, with no null bytes.";

local END_OF_VALUE = { ["'"] = "[<']", ['"'] = '[<"]' };

-- Whether a value is too long as Prosody writes it again, with up to six bytes for each of these characters.
local function is_too_long(value)
	return #value * 6 > LONGEST and #value + 5 * select(2, value:gsub("['\">]", "")) > LONGEST;
end

-- Makes a function that takes a stream in pieces. For each, it returns the bytes to parse, whether it has replaced a
-- value in them, and how many prefixes they declare. It holds a namespace back until its closing quote has come.
--
-- Every "<" starts a tag, even in CDATA. So nothing that a sender leaves open when the stream restarts can hide a tag.
local function new_scanner()
	local name; -- In a tag, the last bytes before the next value. Otherwise nil.
	local is_bounded, is_prefix; -- Whether that value is a namespace or a language, and whether it is a prefix's.
	local value_end; -- In a value, the pattern that ends it.
	local held = ""; -- What has come of a bounded value, up to the point where it is too long.

	return function (data)
		local position, copied, pieces, replaced, prefixes = 1, 1, nil, false, 0;

		local function substitute(first, after, text)
			pieces = pieces or {};
			pieces[#pieces + 1] = data:sub(copied, first - 1) .. text;
			copied = after;
		end

		while position <= #data do
			local found;
			if value_end then
				found = data:find(value_end, position);
				if is_bounded then
					local after = found or #data + 1;
					local value = (held .. data:sub(position, after - 1)):sub(1, LONGEST + 1);
					if is_too_long(value) then
						-- Two that were alike could make two attributes alike, which is an error.
						substitute(position, after, found and "too-long-" .. random_id() or "");
						replaced = true;
					elseif held ~= "" or not found then
						substitute(position, after, found and value or "");
					end
					held = found and "" or value;
				end
				if found then
					name, is_bounded, is_prefix, value_end = "", false, false, nil;
				end
			elseif name then
				found = data:find("[<>'\"]", position);
				name = name .. data:sub(position, found);
				is_prefix = is_prefix or name:find("xmlns:", 1, true);
				is_bounded = is_bounded or name:find("xmlns", 1, true) or name:find("xml:lang", 1, true);
				if found then
					local mark = data:sub(found, found);
					value_end = END_OF_VALUE[mark];
					prefixes = prefixes + (value_end and is_prefix and 1 or 0);
					if not value_end then
						name, is_bounded, is_prefix = mark == "<" and "" or nil, false, false;
					end
				else
					name = name:sub(-#"xml:lang");
				end
			else
				found = data:find("<", position, true);
				name = found and "";
			end
			position = (found or #data) + 1;
		end
		return pieces and table.concat(pieces) .. data:sub(copied) or data, replaced, prefixes;
	end
end

local function refuse(session, text)
	session.log("info", "Closing the stream: %s", text);
	session:close({ condition = "policy-violation", text = text });
end

-- The parser would also read UTF-16, in which the scanner finds nothing. Its markup always holds null bytes.
local function has_null(data)
	return data:find("\0", 1, true);
end

local function new_stream_filter(is_shared)
	local scan = new_scanner();
	return function (data, session)
		if has_null(data) then
			return refuse(session, NOT_UTF8);
		end
		local sound, replaced = scan(data);
		if replaced and not is_shared then
			return refuse(session, TOO_LONG);
		end
		return sound;
	end
end

-- mod_websocket parses any frame that mentions FRAMING before later filters see it, and then copies every prefix to
-- every element. So this filter comes first, and unpacks the frames for itself.
local function new_websocket_filter()
	local scan, buffer = new_scanner(), dbuffer.new();
	return function (data, session)
		buffer:write(data);
		for frame, length in parse_frame, buffer do
			buffer:discard(length);
			if frame.opcode <= TEXT_FRAME then
				local _, replaced, prefixes = scan(frame.data);
				local fault = has_null(frame.data) and NOT_UTF8
					or replaced and TOO_LONG
					or prefixes > MOST_PREFIXES and frame.data:find(FRAMING, 1, true) and TOO_MANY;
				if fault then
					return refuse(session, fault);
				end
			end
		end
		return data;
	end
end

local function guard(new_session)
	local kind, filter = new_session.type:sub(1, 3), nil;
	if kind == "c2s" or kind == "s2s" then
		filters.add_filter(new_session, "bytes/in", function (data, session)
			-- A session is made before it is known to be a WebSocket's.
			filter = filter or session.websocket_request and new_websocket_filter() or new_stream_filter(kind == "s2s");
			return filter(data, session);
		end, BEFORE_WEBSOCKET);
	end
end

function module.load()
	filters.add_filter_hook(guard);
end

function module.unload()
	filters.remove_filter_hook(guard);
end
