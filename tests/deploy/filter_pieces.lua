-- Usage: lua filter_pieces.lua MODULE KIND SIZE. Passes standard input through the module's filter for a session of
-- that kind, in pieces of that size, and writes what comes out. If the session is closed, it exits with 3.

local path, kind, size = arg[1], arg[2], tonumber(arg[3]);
local session = { type = kind, log = function () end, close = function () os.exit(3); end };
local filter;

module = { set_global = function () end };
package.loaded["util.dbuffer"] = {};
package.loaded["net.websocket.frames"] = {};
package.loaded["util.id"] = { short = function () return "id"; end };
package.loaded["util.filters"] = {
	add_filter_hook = function (hook) hook(session); end;
	add_filter = function (_, _, added) filter = added; end;
};
dofile(path);
module.load();

for piece in io.lines(nil, size) do
	io.write(filter(piece, session));
end
