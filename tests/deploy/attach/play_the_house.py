"""Run on a private machine: a guest plays the house at chess, resigns after its answer, and prints the table's id."""

import asyncio
import sys

from tablehall import Client, State


async def my_turn(client, after=-1):
    return await anext(one async for one in client if isinstance(one, State) and one.seq > after and one.my_turn)


async def main(hall):
    async with asyncio.timeout(60), Client(f"guest.{hall}", hall=hall, server=("127.0.0.1", 5222)) as guest:
        await guest.command("play chess white")
        state = await my_turn(guest)
        for move in "Nf3", "Ng1":
            await guest.act(state, move)
            state = await my_turn(guest, after=state.seq)
        await guest.command("resign", to=state.jid)
        print(state.table)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
