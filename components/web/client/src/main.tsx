/** Starts the client. */

import { render } from "preact";
import { App } from "./App";
import { enter } from "./hall/session";
import { followLanguage } from "./language/account";
import { tellOfSignIn } from "./members/signIn";
import { followLinks } from "./route";
import { listenToTables } from "./sounds/cues";
import { wakeOnGesture } from "./sounds/player";

followLinks();
wakeOnGesture();
listenToTables();
enter();
followLanguage();
tellOfSignIn();
render(<App />, document.body.appendChild(document.createElement("div")));
