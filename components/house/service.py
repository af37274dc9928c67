"""The house bots: ordinary XMPP users, whom the arbiter seats when someone types `play`."""

import asyncio
import logging

from components.runtime.config.settings import House, Settings
from tablehall import Agent, Client, Failure, Refusal, UsageError, load_agent
from tablehall.bot.runner import Bot
from tablehall.bot.table_behaviour import TableBehaviour
from tablehall.bot.thinking import ThinkingQueue

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.25
BEHAVIOUR = TableBehaviour(longest_pause=1.0)


def house_agent(game: str) -> Agent:
    """The game's agent called "house", or the random agent if it has none."""
    try:
        return load_agent(game, "house")
    except Refusal:
        return load_agent(game, "random")


async def serve(settings: Settings) -> None:
    """Plays on every account until cancelled."""
    if (house := settings.house) is None:
        raise UsageError("the settings have no [house] section. Add one, with 'accounts' and 'password'.")
    queue = ThinkingQueue(house.accounts)
    bots = [asyncio.create_task(_play(account, house, settings.domain, queue)) for account in house.accounts]
    try:
        await asyncio.gather(*bots)
    finally:
        for bot in bots:
            bot.cancel()
        await asyncio.gather(*bots, return_exceptions=True)


async def _play(account: str, house: House, hall: str, queue: ThinkingQueue) -> None:
    """Runs the bot on one account. Retries while its server cannot be reached, but not after a `UsageError`."""
    warned = False
    while True:
        try:
            async with Client(account, house.password.get_secret_value(), hall=hall, server=house.server) as client:
                log.info("Connected as %s.", account)
                return await Bot(client, house_agent, BEHAVIOUR, queue=queue).run()
        except UsageError:
            raise
        except Failure as failure:
            if not warned:
                log.warning("%s waits for its server: %s", account, failure)
                warned = True
        await asyncio.sleep(RETRY_SECONDS)
