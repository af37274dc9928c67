/** The parts that are in a script of their own. Others import them through `lazily.ts`. */

export { TournamentDialog } from "./TournamentDialog";
export { TournamentPage } from "./TournamentPage";
export { TournamentsPage } from "./TournamentsPage";
