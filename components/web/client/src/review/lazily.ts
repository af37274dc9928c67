/** The review's screen, whose script is loaded when it is first shown. */

import { lazy } from "../ui/lazy";

export const ReviewScreen = lazy(async () => (await import("./ReviewScreen")).ReviewScreen, { page: true });
