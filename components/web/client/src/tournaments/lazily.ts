/** The pages of tournaments and their form, which are loaded when they are first needed. */

import { lazy } from "../ui/lazy";

const later = () => import("./later");

export const TournamentPage = lazy(async () => (await later()).TournamentPage, { page: true });
export const TournamentsPage = lazy<object>(async () => (await later()).TournamentsPage, { page: true });
export const TournamentDialog = lazy(async () => (await later()).TournamentDialog);
