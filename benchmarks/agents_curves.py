"""Plots the learning curves stored with the trained poker agents: `python -m benchmarks.agents_curves [FOLDER]`."""

import sys
from pathlib import Path

from matplotlib.figure import Figure

from games.poker.limit.registry import table_path
from games.poker.limit.tables import SHIPPED, read_table

PICTURE = Path(__file__).parents[1] / "docs/images/learning.png"


def main(folder: Path) -> None:
    figure = Figure(figsize=(10, 3.4), layout="constrained")
    panels = figure.subplots(1, 3)
    for panel, rival in zip(panels, ("cfr5", "equity", "call"), strict=True):
        for agent, marker in (("cfr", "o"), ("dqn", "s")):
            curve = read_table(table_path(agent, folder), agent).header["curve"]
            means, margins = zip(*(point["against"][rival] for point in curve), strict=True)
            panel.errorbar([point["seconds"] for point in curve], means, margins, marker=marker, ms=4, label=agent)
        panel.set(title=f"Against {rival}", xscale="log", xlabel="CPU-seconds of training")
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("mbb a hand, with 95% intervals")
    panels[0].legend(loc="lower right")
    figure.savefig(PICTURE, dpi=100)
    print(f"Wrote {PICTURE}.")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else SHIPPED)
