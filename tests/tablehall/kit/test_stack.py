"""The dispatcher stack, with no network."""

import asyncio

import pytest

from tablehall import Event, Failure, Handling, Stack

pytestmark = pytest.mark.usefixtures("fast_forward")


def eats(into, *wanted):
    def dispatcher(event):
        if wanted and event not in wanted:
            return Handling.SKIP
        into.append(event)
        return Handling.EAT

    return dispatcher


def soon(stack, *events):
    asyncio.get_running_loop().call_later(1, lambda: [stack.post(event) for event in events])


async def test_an_event_goes_down_until_it_is_eaten_and_otherwise_is_dropped():
    top, bottom = [], []
    stack = Stack(eats(bottom, "a", "b"))
    with stack.pushed("top", eats(top, "a")):
        for event in "abc":
            stack.post(event)
    assert (top, bottom) == (["a"], ["b"])
    assert stack.explain(Failure()).endswith("a (eat: top)\n  b (eat: script)\n  c (dropped)")


async def test_a_wait_eats_one_event_and_loses_none_of_the_same_burst():
    stack = Stack(eats(kept := []))
    soon(stack, "lobby 1", "table 1", "table 2", "lobby 2")
    assert await stack.expect("the table", lambda event: "table" in event, 5) == "table 1"
    assert kept == ["lobby 1", "table 2", "lobby 2"]


async def test_an_event_that_a_dispatcher_posts_comes_after_the_one_in_hand():
    def echo(event):
        if event == "first":
            stack.post("second")
        return Handling.SKIP

    stack = Stack(eats(kept := []))
    with stack.pushed("echo", echo):
        stack.post("first")
    assert kept == ["first", "second"]


async def test_a_wait_that_runs_out_fails_and_shows_where_the_stack_stood(fast_forward):
    stack = Stack(eats([]))
    soon(stack, Event("joined_lobby"))
    with pytest.raises(Failure, match="Waited 5 s for a seat") as failed, stack.pushed("play"), stack.pushed("sit"):
        await stack.until("a seat", lambda: None, 5)
    assert (stack.names, fast_forward.time()) == (["script"], 5)
    assert stack.explain(failed.value).split("\n") == [
        "Stack, from the top:",
        *("  waiting for a seat", "  sit", "  play", "  script"),
        "Last events:",
        "  joined_lobby (eat: script)",
    ]


async def test_an_event_that_comes_with_the_timer_is_not_lost(fast_forward):
    stack = Stack(eats([]))
    fast_forward.call_later(5, stack.post, "late")
    assert await stack.expect("it", bool, 5) == "late"


async def test_stop_ends_the_script_in_mid_wait_without_failing():
    stack, reached = Stack(lambda _: Handling.STOP), []

    async def script():
        with stack.pushed("nap"):
            await asyncio.sleep(60)
        reached.append("the next step")

    soon(stack, "closing time")
    assert (await stack.run(script), reached, stack.names) == (False, [], ["script"])
    assert await stack.run(script)


async def test_a_stopped_script_starts_no_other_snippet():
    stack, reached = Stack(lambda _: Handling.STOP), []

    async def script():
        stack.post("closing time")
        with stack.pushed("next"):
            reached.append("the next step")

    assert (await stack.run(script), reached) == (False, [])


@pytest.mark.parametrize(("dispatcher", "fault"), [(lambda _: 1 / 0, ZeroDivisionError), (lambda _: None, TypeError)])
async def test_a_faulty_dispatcher_fails_the_script_and_not_the_poster(dispatcher, fault):
    stack = Stack(eats(kept := []))

    async def script():
        with stack.pushed("faulty", dispatcher):
            await stack.until("ever", lambda: None, 60)

    soon(stack, "a")
    with pytest.raises(fault) as failed:
        await stack.run(script)
    stack.post("b")
    assert (kept, stack.names) == (["b"], ["script"])
    assert "a (failed in faulty)" in stack.explain(failed.value)


async def test_a_push_with_no_pop_goes_with_its_parent_and_a_late_pop_takes_nothing_else():
    stack = Stack(eats([]))
    with stack.pushed("parent"):
        (leak := stack.pushed("leak")).__enter__()
    assert stack.names == ["script"]
    with stack.pushed("one"), stack.pushed("two"):
        for _ in range(2):
            leak.__exit__(None, None, None)
        assert stack.names == ["two", "one", "script"]


async def test_a_cancelled_wait_pops_itself():
    stack = Stack(eats([]))
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(stack.expect("it", bool, 60), 1)
    assert stack.names == ["script"]


@pytest.mark.parametrize(
    ("level", "lines"), [("off", []), ("steps", ["sit"]), ("events", ["sit", "  hello (eat: script)"])]
)
async def test_the_trace_level_decides_what_is_written(level, lines):
    stack = Stack(eats([]), write=(written := []).append)
    stack.trace = level
    with stack.pushed("sit"):
        stack.post("hello")
    assert written == lines
