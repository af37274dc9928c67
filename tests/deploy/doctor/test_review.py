"""What `doctor` reads in the review service's heartbeat."""

from components.review import service
from deploy.doctor import review
from deploy.doctor.check import Check
from deploy.doctor.hall import Hall


def test_a_service_without_stockfish_is_a_warning_that_says_how_to_install_it(monkeypatch):
    monkeypatch.setattr(service, "has_stockfish", lambda: False)
    beats = Check(lambda: {"review": service.Reviewer(None, None).beat()})
    verdict, text = Check(review.check, Hall(None), beats).finding()
    assert (verdict, text.endswith("apt-get install stockfish")) == ("warning", True)
