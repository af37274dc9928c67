/** The clubs' pages, whose scripts are loaded when they are first shown. */

import { lazy } from "../ui/lazy";

export const ClubPage = lazy(async () => (await import("./ClubPage")).ClubPage, { page: true });
export const ClubsPage = lazy(async () => (await import("./ClubsPage")).ClubsPage, { page: true });
