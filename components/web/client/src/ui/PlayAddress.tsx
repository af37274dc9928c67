/** The address at which a chat client plays. */

import { PLAY } from "../hall/protocol";

export const PlayAddress = () => <a href={`xmpp:${PLAY}?message`}>{PLAY}</a>;
