"""Whether the review service runs, and has Stockfish. Its heartbeat tells both, so it may be on another machine."""

from prometheus_client.parser import text_string_to_metric_families

from components.runtime import metrics
from components.runtime.db.heartbeat import Beat
from components.runtime.review_requests import SERVICE
from deploy.doctor import storage
from deploy.doctor.check import Check, Concern, Skipped
from deploy.doctor.hall import Hall
from tablehall import Failure


def check(hall: Hall, listening: Check[dict[str, Beat]]) -> str:
    if (beats := listening.result_if_any()) is None:
        raise Skipped(storage.MEND_FIRST)
    if SERVICE not in beats:
        verdict = Failure if hall.folder else Concern  # Beside their own server, an operator may do without it.
        raise verdict(f"it is not running, so no game of chess gets a review. {hall.how_to_start(SERVICE)}")
    families = text_string_to_metric_families(beats[SERVICE].figures)
    figures = {family.name: family.samples[0].value for family in families}
    if not figures.get(metrics.HAS_STOCKFISH.name):
        advice = "Install it where the service runs, on Debian or Ubuntu with: sudo apt-get install stockfish"
        raise Concern(f"it runs, but finds no Stockfish, so no game of chess gets a review. {advice}")
    return f"it runs and finds Stockfish. Games in its queue: {figures[metrics.WAITING_REVIEWS.name]:.0f}."
