"""The page leaves out the hall's advice on what to type. The test puts stanzas of its own into the page's stream."""

from xml.etree.ElementTree import fromstring

import pytest
from playwright.async_api import expect

from tablehall import Notice, Refusal, Text
from tablehall.wire.protocol import write_notice, write_refusal
from tablehall.wire.xml import element

FROM_THE_ARBITER = {"xmlns": "jabber:client", "from_": "play@arbiter.localhost"}
UNMARKED = 'No. Type "help" for more.'


@pytest.mark.parametrize(
    ("text", "shown"),
    [(Text("Non.").with_advice(Text("Tapez « help ».")), "Non."), (UNMARKED, UNMARKED)],
    ids=["brief", "no brief"],
)
@pytest.mark.parametrize("kind", ["refusal", pytest.param("notice", marks=pytest.mark.slow)])
async def test_the_page_shows_the_brief_text_if_there_is_one_and_else_the_whole(visit, kind, text, shown):
    def intercept(page_side):
        server_side = page_side.connect_to_server()

        def answer_or_pass_on(frame):
            if "play chess" not in frame:
                server_side.send(frame)
            elif kind == "refusal":
                error, id = write_refusal(Refusal("illegal", text)), fromstring(frame).get("id")
                page_side.send(element("iq", error, type="error", id=id, **FROM_THE_ARBITER))
            else:
                page_side.send(element("message", write_notice(Notice.of("expired", text)), **FROM_THE_ARBITER))

        page_side.on_message(answer_or_pass_on)

    ana = await visit()
    await ana.page.route_web_socket("**", intercept)
    await ana.opens()
    await ana.presses("Play chess")
    await expect(ana.page.locator(".notice p")).to_have_text(shown)
