-- A command for prosodyctl, which reads a configuration as Prosody does, and prints a line of JSON about it.

module:set_global();

local array = require "util.array";
local configmanager = require "core.configmanager";
local json = require "util.json";
local modulemanager = require "core.modulemanager";

local LISTS = {
	"plugin_paths", "interfaces", "local_interfaces", "c2s_interfaces", "component_interfaces", "http_interfaces",
	"c2s_ports", "component_ports", "http_ports",
};

function module.command(arguments)
	local loaded, _, reason = configmanager.load(arguments[1]);
	if not loaded then
		io.stderr:write(tostring(reason), "\n");
		return 1;
	end
	local survey = { hosts = array(), global_options = array(), lists = {} };
	for name, options in pairs(configmanager.getconfig()) do
		if name ~= "*" then
			local has_members = not options.component_module and options.authentication ~= "anonymous";
			local modules = array.collect(modulemanager.get_modules_for_host(name):items());
			survey.hosts:push({ name = name, has_members = has_members, modules = modules });
		else
			for option in pairs(options) do
				survey.global_options:push(option);
			end
		end
	end
	for _, option in ipairs(LISTS) do
		local value = configmanager.get("*", option);
		if value then
			survey.lists[option] = array(type(value) == "table" and value or { value }):map(tostring);
		end
	end
	print(json.encode(survey));
	return 0;
end
