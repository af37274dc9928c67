/** The tab of fair play, whose script is loaded when it is first shown. */

import { lazy } from "../../ui/lazy";

export const FairPlayTab = lazy(async () => (await import("./FairPlayTab")).FairPlayTab, { page: true });
