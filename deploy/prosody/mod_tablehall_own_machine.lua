-- Lets a browser on the hall's own machine sign in to a hall that has no HTTPS.
--
-- Prosody's WebSocket listens on loopback. A connection that came over the network has passed the front, which always
-- adds X-Forwarded-For. Any other has never left this machine, so it counts as secure.

module:set_global();

module:hook("websocket-session", function (event)
	if not event.request.headers.x_forwarded_for then
		event.session.secure = true;
	end
end);
