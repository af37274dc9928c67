-- Federation without DNS: `lab_peers` pairs a domain, and everything under it, with ports on loopback to try in order.
module:set_global();

local manual = require "net.resolvers.manual";
local peers = module:get_option("lab_peers");

require "net.resolvers.service".new = function (domain, _, _, extra)
	local targets = {};
	for _, peer in ipairs(peers) do
		if peer[1] == domain:match("[^.]+%.[^.]+$") then
			table.insert(targets, { "tcp4", "127.0.0.1", peer[2], extra });
		end
	end
	return manual.new(targets);
end
