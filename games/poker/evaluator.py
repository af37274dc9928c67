"""The evaluator of high hands: phevaluator where it is installed, and otherwise our own, which answers the same."""

try:
    from phevaluator.evaluator import evaluate_cards
    from phevaluator.evaluator_omaha import evaluate_omaha_cards
except ImportError:
    from games.poker.plain_evaluator import evaluate_cards, evaluate_omaha_cards

__all__ = ["evaluate_cards", "evaluate_omaha_cards"]
