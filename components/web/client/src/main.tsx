/** Starts the client. */

import { render } from "preact";
import { App } from "./App";
import { enter } from "./hall/session";
import { followLinks } from "./route";
import { listenToTables } from "./sounds/cues";
import { wakeOnGesture } from "./sounds/player";

followLinks();
wakeOnGesture();
listenToTables();
enter();
render(<App />, document.body.appendChild(document.createElement("div")));
