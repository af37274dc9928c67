"""What a language costs: reading its catalogue, how long that holds up games, and translating a sentence."""

import argparse
import asyncio
import time
import timeit

import psutil

from tablehall import Text, game_names, load_game, locales
from tablehall.wire.text import translate

TIMES = 20_000


async def read(code: str) -> None:
    memory, began = psutil.Process().memory_info().rss, time.perf_counter()
    loading, longest = asyncio.create_task(locales.load(code)), 0.0
    while not loading.done():
        before = time.perf_counter()
        await asyncio.sleep(0.001)
        longest = max(longest, time.perf_counter() - before)
    seconds, grown = time.perf_counter() - began, psutil.Process().memory_info().rss - memory
    print(f"{code}: read in {seconds:.2f} s, {grown / 1e6:.1f} MB; the longest pause was {longest * 1000:.0f} ms")


def sentence() -> Text:
    return Text("{name} gets {chips:,} chips back.", name="ana", chips=1200)


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for game in game_names():  # A hall has imported these long before.
        load_game(game)
    for code in locales.codes()[1:]:
        asyncio.run(read(code))
    for code in locales.codes():
        runs = timeit.repeat(lambda code=code: translate(sentence(), locales.language(code)), number=TIMES)
        print(f"{code}: {min(runs) / TIMES * 1e6:.1f} µs to make a sentence and put it into the language")


if __name__ == "__main__":
    main()
