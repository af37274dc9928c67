"""Makes each part of the arbiter, and hands it its collaborators. No part is given the whole.

This is also where one arbiter or many is decided. To add a feature, make it here and put it in `list_features`.
"""

from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import TypeVar

from arbiter.clubs.gate import ClubGate
from arbiter.clubs.mail import ClubMail
from arbiter.clubs.membership import Membership
from arbiter.clubs.personal_data import ClubPrivacy
from arbiter.clubs.register import ClubRegister
from arbiter.clubs.room import ClubRooms
from arbiter.clubs.tournaments import ClubTournaments
from arbiter.cluster.caller_surveys import CallerSurveys
from arbiter.cluster.failover import Failover
from arbiter.cluster.forwarding import Forwarding
from arbiter.cluster.player_rerouting import Rerouting
from arbiter.cluster.sharded import Sharded
from arbiter.cluster.single_arbiter import SingleArbiter
from arbiter.cluster.stopped_clocks import StoppedClocks
from arbiter.commands.administration.admin import Admin
from arbiter.commands.administration.fair_play import FairPlay
from arbiter.commands.administration.member_links import MemberLinks
from arbiter.commands.administration.members import Members
from arbiter.commands.administration.report_review import ReportReview
from arbiter.commands.administration.sanctioning import Sanctioning
from arbiter.commands.catalogue import Catalogue
from arbiter.commands.clubs.club_leading import ClubLeading
from arbiter.commands.clubs.club_membership import ClubMembership
from arbiter.commands.clubs.club_results import ClubResults
from arbiter.commands.help import Help
from arbiter.commands.lobby.accept_decline_cancel import AcceptDeclineCancel
from arbiter.commands.lobby.challenge import ChallengeCommands
from arbiter.commands.lobby.find_game import FindGame
from arbiter.commands.lobby.listings import Listings
from arbiter.commands.lobby.open_games import OpenGames
from arbiter.commands.personal.blocking import Blocking
from arbiter.commands.personal.declare_bot import DeclareBot
from arbiter.commands.personal.eraser import Eraser
from arbiter.commands.personal.fingerprint_and_encryption import FingerprintAndEncryption
from arbiter.commands.personal.language import LanguageCommand
from arbiter.commands.personal.my_name import MyName
from arbiter.commands.personal.my_status import MyStatus
from arbiter.commands.personal.my_zone import MyZone
from arbiter.commands.personal.privacy import Privacy
from arbiter.commands.personal.report import Reporting
from arbiter.commands.questions import Questions
from arbiter.commands.records.evening_review import EVENING_PATIENCE, MOST_EVENINGS, EveningReview
from arbiter.commands.records.game_records import EXPORT_PATIENCE, MOST_EXPORTS, GameRecords
from arbiter.commands.records.history_and_ratings import HistoryAndRatings
from arbiter.commands.records.review import Review
from arbiter.commands.rules_and_contact import RulesAndContact
from arbiter.commands.seat_actions import SeatActions
from arbiter.commands.table.board_and_style import BoardAndStyle
from arbiter.commands.table.chip_table import ChipTableCommands
from arbiter.commands.table.gathering import Gathering
from arbiter.commands.table.home_game import HomeGameCommands
from arbiter.commands.table.invite import Invite
from arbiter.commands.table.match import MatchCommands
from arbiter.commands.table.talk import Talk
from arbiter.commands.table_choice import TableChoice
from arbiter.commands.tournaments.organiser_choice import OrganiserChoice
from arbiter.commands.tournaments.organising import Organising
from arbiter.commands.tournaments.organising_entrants import OrganisingEntrants
from arbiter.commands.tournaments.tournament_choice import TournamentChoice
from arbiter.commands.tournaments.tournament_commands import TournamentCommands
from arbiter.commands.tournaments.tournament_notices import TournamentNotices
from arbiter.commands.tournaments.tournament_pairings import TournamentPairings
from arbiter.encryption.conversations import Conversations
from arbiter.encryption.endpoint import Encryption
from arbiter.encryption.hall_keys import HallKeys
from arbiter.encryption.key_lookups import KeyLookups
from arbiter.encryption.plain_lines import PlainLines
from arbiter.encryption.publishing import Publishing
from arbiter.encryption.reader import Reader
from arbiter.encryption.session_renewal import SessionRenewal
from arbiter.encryption.writer import Writer
from arbiter.fair_play.refunds import Refunds
from arbiter.feature import Feature, Spawn
from arbiter.hall.lifecycle import Lifecycle
from arbiter.hall.player_watch import PlayerWatch
from arbiter.hall.presence import Presence
from arbiter.hall.profile_sweep import ProfileSweep
from arbiter.hall.topology import Topology
from arbiter.inbound.admission import Admission
from arbiter.inbound.confidential import Confidential
from arbiter.inbound.direct_moves import DirectMoves
from arbiter.inbound.discovery import Discovery
from arbiter.inbound.dispatcher import Dispatcher
from arbiter.inbound.forwarded_moves import ForwardedMoves
from arbiter.inbound.interpreter import Interpreter
from arbiter.inbound.iqs_and_chat import IqsAndChat
from arbiter.inbound.parser import Parser
from arbiter.inbound.phrase_slots import PhraseSlots
from arbiter.inbound.pongs_and_bounces import Responses
from arbiter.inbound.repeats import RepeatFilter
from arbiter.inbound.rephrasing import Rephraser
from arbiter.inbound.room_events import RoomEvents
from arbiter.inbound.room_hints import RoomHints
from arbiter.inbound.short_names import ShortNames
from arbiter.inbound.state_queries import StateQueries
from arbiter.inbound.subscriptions import Subscriptions
from arbiter.inbound.suggestions import Suggestions
from arbiter.inbound.work_budget import WorkBudget
from arbiter.live.changes import TableChanges
from arbiter.live.current_table import CurrentTables
from arbiter.live.held_updates import HeldUpdates
from arbiter.live.idle_tables import IdleTables
from arbiter.live.index import TableIndex
from arbiter.live.letters import Letters
from arbiter.live.loader import TableLoader
from arbiter.live.lobby_reports import LobbyReports
from arbiter.live.plain_moves import PlainMoves
from arbiter.live.recaps import Recaps
from arbiter.live.receipts import Receipts
from arbiter.live.relay_probe import RelayProbe
from arbiter.live.review_watch import ReviewWatch
from arbiter.live.room_blocks import RoomBlocks
from arbiter.live.secrecy import Secrecy
from arbiter.live.table_rooms import TableRooms
from arbiter.live.turn_warnings_and_pings import TurnTimers
from arbiter.live.updates import Updates
from arbiter.live.view_budget import ViewBudget
from arbiter.lobby.announcements import Announcements
from arbiter.lobby.challenges import Challenges
from arbiter.lobby.departures import Departures
from arbiter.lobby.greeting import Greeting
from arbiter.lobby.guest_rights import GuestRights
from arbiter.lobby.guest_sweep import GuestSweep
from arbiter.lobby.invitations import Invitations
from arbiter.lobby.lapses import Lapses
from arbiter.lobby.lobby_room import LobbyRoom
from arbiter.lobby.matchmaking import Matchmaking
from arbiter.lobby.new_game_limits import NewGameLimits
from arbiter.lobby.offer_register import OfferRegister
from arbiter.lobby.online import Online
from arbiter.lobby.sanctions import Sanctions
from arbiter.lobby.seating import Seating
from arbiter.lobby.strangers import Strangers
from arbiter.lobby.table_offers import TableOffers
from arbiter.lobby.variant_rights import VariantRights
from arbiter.moderation.admin_log import AdminLog
from arbiter.moderation.enforcement import Enforcement
from arbiter.moderation.recent_talk import RecentTalk
from arbiter.moderation.report_alerts import ReportAlerts
from arbiter.moderation.retention import Retention
from arbiter.moderation.room_records import RoomRecords
from arbiter.moderation.sanction_ends import SanctionEnds
from arbiter.moderation.targets import Targets
from arbiter.moderation.visits import Visits
from arbiter.outbound.addresses import Addresses
from arbiter.outbound.encrypted_players import EncryptedPlayers
from arbiter.outbound.guest_naming import GuestNaming
from arbiter.outbound.living_arbiters import Arbiters
from arbiter.outbound.outbox import Outbox
from arbiter.outbound.player_routes import Router
from arbiter.outbound.room_audiences import Audiences
from arbiter.outbound.rpc import Rpc
from arbiter.outbound.sealed_notes import NoteSealing
from arbiter.outbound.stencils import Stencils
from arbiter.outbound.xml_rendering import Renderer
from arbiter.phrases.phrasebook import phrasebook_of
from arbiter.players.language_wishes import LanguageWishes
from arbiter.players.named_guests import NamedGuests
from arbiter.players.profiles import Profiles
from arbiter.players.wallets import Wallets
from arbiter.store.hall_time import HallTime
from arbiter.store.journal import Fence, Journal, ServerLink
from arbiter.store.lease import Lease
from arbiter.tournaments.announcer import Announcer
from arbiter.tournaments.arena import Arena
from arbiter.tournaments.breaks import Breaks
from arbiter.tournaments.conductor import Conductor
from arbiter.tournaments.corrections import Corrections
from arbiter.tournaments.director import Director
from arbiter.tournaments.edits import Edits
from arbiter.tournaments.endings import Endings
from arbiter.tournaments.entries import Entries
from arbiter.tournaments.format_jobs import FormatJobs
from arbiter.tournaments.formats import FORMATS
from arbiter.tournaments.freezeout.conductor import FreezeoutConductor, fees_of
from arbiter.tournaments.freezeout.floor import Floor
from arbiter.tournaments.freezeout.mirror import Mirror
from arbiter.tournaments.freezeout.owner import OwnFreezeouts
from arbiter.tournaments.freezeout.pool import PrizePool
from arbiter.tournaments.freezeout.reseating import Reseating
from arbiter.tournaments.limits import IN_ALL, TournamentLimits
from arbiter.tournaments.pairing_tables import PairingTables
from arbiter.tournaments.personal_data import TournamentData
from arbiter.tournaments.plan import FormatName
from arbiter.tournaments.registry import Registry
from arbiter.tournaments.reminders import Reminders
from arbiter.tournaments.results import Results
from arbiter.tournaments.rooms import TournamentRooms
from arbiter.tournaments.rounds import Rounds
from arbiter.tournaments.series import Series
from components.runtime.allowances import Allowances
from components.runtime.config.settings import Settings
from components.runtime.db.database import Database
from components.runtime.languages import Languages
from components.runtime.worker import Worker

T = TypeVar("T")


class Hall:
    """All the parts of one arbiter, made from the lowest layer up. A lambda stands where a part calls a later one."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        time: HallTime,
        link: ServerLink,
        spawn: Spawn,
        unix_time: Callable[[], float],
        languages: Languages,
    ) -> None:
        self.settings, self.database, self.time, self.spawn = settings, database, time, spawn
        self.arbiter, self.limits = settings.arbiter_jid, Allowances(settings, time.monotonic)
        self.unix_time, self.languages = unix_time, languages
        self.is_sharded = settings.shards > 0
        keepers = [self.arbiter] if settings.keeps_tables else settings.shard_jids

        # store
        self.lease = Lease(self.arbiter, time)
        fence = Fence(self.lease.fence, lambda: self.topology.may_be_deposed())
        self.journal = Journal(database, fence, link, lambda: self.lifecycle.recover())

        # outbound
        self.addresses, self.audiences, self.stencils = Addresses(settings), Audiences(), Stencils(self.arbiter)
        self.arbiters = Arbiters(self.arbiter, settings.arbiter_jids, keepers)
        self.naming = GuestNaming(settings)
        self.renderer = Renderer(self.arbiter, languages, self.stencils, self.naming)
        self.encrypted = self.wire(EncryptedPlayers, notify_others=lambda note: self.rpc.notify_others(note))
        self.outbox = self.wire(Outbox, write=link.send, encrypt=lambda secret: self.encryption.send(secret))
        self.sealing = self.wire(NoteSealing)
        self.rpc: Rpc = self.wire(Rpc)
        self.router = self.wire(Router)

        # players
        self.profiles = self.wire(Profiles, house=settings.house_accounts, owns_preferences=settings.is_lobby)
        self.guests = self.wire(NamedGuests)
        self.language_wishes = self.wire(LanguageWishes, stores=settings.is_lobby)
        self.tables = TableIndex()
        self.wallets = self.wire(
            Wallets,
            in_play=lambda jid: (
                self.tables.chips_of(jid)
                + (fees_of(self.registry, jid) if settings.is_lobby else self.profiles[jid].fees)
            ),
            is_held=lambda jid: self.topology.holds(jid),
        )

        # live
        self.secrecy = self.wire(Secrecy)
        self.letters = self.wire(Letters)
        self.held_updates = self.wire(HeldUpdates)
        self.review_watch = self.wire(ReviewWatch)
        self.updates = self.wire(
            Updates, always_labelled=self.is_sharded, on_correspondence=lambda table: self.receipts.note_sent(table)
        )
        self.view_budget = self.wire(ViewBudget)
        self.relay_probe = self.wire(RelayProbe)
        self.room_blocks = self.wire(RoomBlocks)
        self.timers = self.wire(TurnTimers)
        self.plain_moves = self.wire(PlainMoves)
        self.current = self.wire(
            CurrentTables, survey=lambda player, with_games: self.topology.survey([player], with_games=with_games)
        )
        self.lobby_reports = self.wire(LobbyReports)
        self.changes = self.wire(TableChanges, on_fault=lambda table: self.loader.recover(table))
        self.receipts: Receipts = self.wire(Receipts, is_held=lambda account: self.conversations.is_holding(account))
        self.loader: TableLoader = self.wire(TableLoader, on_adoption=lambda tables: self.rerouting.welcome(tables))
        self.idle_tables = self.wire(IdleTables, is_calling=lambda player: self.dispatcher.is_calling(player))
        self.recaps = self.wire(Recaps)

        # lobby
        self.online = Online()
        self.sanctions = self.wire(Sanctions, stores=settings.is_lobby)
        self.guest_rights = self.wire(GuestRights)
        self.variant_rights = self.wire(VariantRights)
        self.greeting = self.wire(Greeting)
        self.challenges = self.wire(Challenges)
        self.strangers = self.wire(Strangers)
        self.invitations = self.wire(Invitations)
        self.offer_register = self.wire(OfferRegister)
        self.table_offers = self.wire(TableOffers)
        self.lapses = self.wire(Lapses)
        self.departures = self.wire(Departures)
        self.new_game_limits = self.wire(NewGameLimits)
        self.seating = self.wire(Seating)
        self.matchmaking = self.wire(Matchmaking)
        self.announcements = self.wire(Announcements)

        # hall and cluster
        self.topology: Topology = self.wire(Sharded if self.is_sharded else SingleArbiter)
        self.presence = self.wire(Presence)
        self.player_watch = self.wire(PlayerWatch)
        self.profile_sweep = self.wire(ProfileSweep)
        self.caller_surveys = self.wire(CallerSurveys)
        self.forwarding = self.wire(Forwarding)
        self.rerouting: Rerouting = self.wire(Rerouting)
        self.stopped_clocks = self.wire(StoppedClocks)
        self.failover = self.wire(Failover, claim_freezeouts=lambda: self.freezeouts.claim())

        # clubs
        self.club_register = self.wire(ClubRegister)
        self.club_rooms = self.wire(ClubRooms)
        self.club_mail = self.wire(ClubMail)
        self.gate = self.wire(ClubGate)
        self.membership = self.wire(Membership, on_change=lambda club: self.club_tournaments.follow(club))

        # moderation
        self.admin_log = self.wire(AdminLog)
        self.enforcement = self.wire(Enforcement)
        self.visits = self.wire(Visits)
        self.recent_talk = self.wire(RecentTalk)
        self.room_records = self.wire(RoomRecords)
        self.targets = self.wire(Targets)
        self.report_alerts = self.wire(ReportAlerts)
        self.retention = self.wire(Retention)
        self.sanction_ends = self.wire(SanctionEnds)
        self.refunds = self.wire(Refunds)

        # tournaments
        self.registry: Registry = self.wire(Registry)
        self.announcer = self.wire(Announcer)
        self.endings = self.wire(Endings)
        self.breaks = self.wire(Breaks)
        self.results = self.wire(Results)
        self.pairing_tables = self.wire(PairingTables, on_forfeits=lambda *scored: self.director.score(*scored))
        self.pairing_worker = Worker(None, most_jobs=IN_ALL)
        self.format_jobs = self.wire(FormatJobs)
        self.conductors: dict[FormatName, Conductor] = dict.fromkeys(FORMATS, self.wire(Rounds))
        self.conductors["arena"] = self.wire(Arena, score_ended_games=lambda: self.director.score_ended_games())
        self.prize_pool = self.wire(PrizePool)
        self.mirror = self.wire(Mirror)
        self.conductors["freezeout"] = self.freezeout_conductor = self.wire(FreezeoutConductor)
        self.reseating = self.wire(Reseating)
        self.floor = self.wire(Floor)
        self.freezeouts: OwnFreezeouts = self.wire(OwnFreezeouts)
        self.tournament_limits = self.wire(TournamentLimits)
        self.entries = self.wire(Entries)
        self.series = self.wire(Series)
        self.reminders = self.wire(Reminders)
        self.edits = self.wire(Edits)
        self.corrections = self.wire(Corrections)
        self.director: Director = self.wire(Director)
        self.club_tournaments: ClubTournaments = self.wire(ClubTournaments)

        # encryption
        self.plain_lines = self.wire(PlainLines)
        self.hall_keys = self.wire(HallKeys)
        self.conversations: Conversations = self.wire(Conversations)
        self.writer = self.wire(Writer)
        self.key_lookups = self.wire(KeyLookups)
        self.publishing = self.wire(Publishing)
        self.reader = self.wire(Reader)
        self.encryption: Encryption = self.wire(Encryption)

        # commands
        self.budget = self.wire(WorkBudget)
        self.worker = Worker(database, most_jobs=MOST_EXPORTS, patience=EXPORT_PATIENCE)
        self.phrasebook = phrasebook_of("en")
        self.questions = self.wire(Questions)
        self.choice = self.wire(TableChoice)
        self.actions = self.wire(SeatActions)
        self.open_games = self.wire(OpenGames)
        self.challenge_commands = self.wire(ChallengeCommands, gather=lambda *game: self.gathering.gather(*game))
        self.invite = self.wire(Invite)
        self.gathering: Gathering = self.wire(Gathering)
        self.tournament_choice = self.wire(TournamentChoice)
        self.organiser_choice = self.wire(OrganiserChoice)
        self.tournament_notices = self.wire(TournamentNotices)
        self.talk = self.wire(Talk)
        self.evening_worker = Worker(database, most_jobs=MOST_EVENINGS, patience=EVENING_PATIENCE)
        self.review = self.wire(Review, evenings=self.wire(EveningReview))
        self.eraser = self.wire(Eraser, features=lambda: self.features)
        self.state_queries = self.wire(StateQueries)
        self.features: list[Feature] = self.list_features()
        self.catalogue = Catalogue(self.features, self.wire(Help), settings)
        self.lifecycle: Lifecycle = self.wire(Lifecycle)

        # inbound
        self.names = self.wire(ShortNames)
        self.confidential = self.wire(Confidential)
        self.parser = self.wire(Parser)
        self.rephraser = self.wire(Rephraser, slots=self.wire(PhraseSlots))
        self.suggestions = self.wire(Suggestions)
        self.hints = self.wire(RoomHints)
        self.forwarded_moves = self.wire(ForwardedMoves)
        self.repeats = RepeatFilter(time)
        self.dispatcher: Dispatcher = self.wire(
            Dispatcher, admission=self.wire(Admission), interpreter=self.wire(Interpreter)
        )
        self.discovery = self.wire(Discovery)
        self.iqs_and_chat = self.wire(IqsAndChat, direct_moves=self.wire(DirectMoves))
        self.responses = self.wire(Responses)
        self.subscriptions = self.wire(Subscriptions)
        room_kinds = [*(kind for feature in self.features for kind in feature.room_kinds()), self.wire(TableRooms)]
        room_events = self.wire(RoomEvents, kinds=room_kinds)
        inbound = self.dispatcher.notes(), self.discovery.notes(), room_events.notes()
        for handlers in (*(feature.notes() for feature in self.features), *inbound):
            self.rpc.subscribe(handlers)

    def list_features(self) -> list[Feature]:
        """The features, in the order in which their stored state is restored and `help` lists their commands."""
        lobby = self._lobby_features() if self.settings.is_lobby else []
        return [
            self.encrypted,
            self.router,
            self.sanctions,
            self.profiles,
            self.loader,
            self.idle_tables,
            *lobby,
            self.table_offers,
            self.presence,
            self.current,
            self.lobby_reports,
            self.departures,
            self.rerouting,
            self.failover,
            self.state_queries,
            self.freezeouts,
            self.wire(GuestSweep),
            *self._playing_features(),
            *self._community_features(),
            *self._administration_features(),
        ]

    def _lobby_features(self) -> list[Feature]:
        """The features that a shard does not have."""
        return [
            self.challenges,
            self.matchmaking,
            self.offer_register,
            self.lapses,
            self.wire(LobbyRoom),
            self.club_register,
            self.registry,
            self.endings,
            self.director,
            self.freezeout_conductor,
            self.club_tournaments,
            self.wire(ClubPrivacy),
            self.caller_surveys,
            self.hall_keys,
            self.conversations,
            self.encryption,
            self.wire(SessionRenewal),
        ]

    def _playing_features(self) -> list[Feature]:
        """Finding a game, and playing at a table or in a tournament."""
        return [
            self.wire(FindGame),
            self.challenge_commands,
            self.wire(AcceptDeclineCancel),
            self.wire(BoardAndStyle),
            self.wire(MatchCommands),
            self.talk,
            self.room_blocks,
            self.recaps,
            self.wire(ChipTableCommands),
            self.invite,
            self.wire(HomeGameCommands),
            self.wire(TournamentCommands, rooms=self.wire(TournamentRooms), data=self.wire(TournamentData)),
            self.wire(TournamentPairings),
            self.wire(Organising),
            self.wire(OrganisingEntrants),
            self.wire(Listings),
        ]

    def _community_features(self) -> list[Feature]:
        """A player's own settings, records and data, and their dealings with clubs and other people."""
        return [
            self.wire(MyStatus),
            self.guests,
            self.wire(MyName),
            self.wire(MyZone),
            self.language_wishes,
            self.wire(LanguageCommand),
            self.wire(RulesAndContact),
            self.wire(FingerprintAndEncryption),
            self.wire(HistoryAndRatings),
            self.wire(GameRecords, domain=self.settings.domain),
            self.review,
            self.wire(ClubMembership),
            self.wire(ClubResults),
            self.wire(ClubLeading),
            self.wire(DeclareBot),
            self.wire(Blocking),
            self.wire(Reporting),
            self.eraser,
            self.wire(Privacy),
        ]

    def _administration_features(self) -> list[Feature]:
        return [
            self.admin_log,
            self.enforcement,
            self.visits,
            self.room_records,
            self.wire(ReportReview),
            self.wire(Sanctioning),
            self.refunds,
            self.wire(FairPlay),
            self.wire(Admin),
            self.wire(Members),
            self.wire(MemberLinks),
        ]

    def wire(self, part: Callable[..., T], **given: object) -> T:
        """Makes a part. Each parameter that it requires, unless `given`, is this object's attribute of that name.

        A test checks that each such attribute is of the class that the parameter names.
        """
        return part(**{name: getattr(self, name) for name in _required_by(part) if name not in given}, **given)


@cache
def _required_by(part: Callable[..., object]) -> list[str]:
    return [name for name, one in signature(part).parameters.items() if one.default is one.empty]
