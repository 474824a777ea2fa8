import asyncio

from markupsafe import Markup

from lunchtable.web.composer import Composer


def steps(name, count, taken, message=None):
    for step in range(count):
        taken.append(f"{name}{step}")
        yield
    if isinstance(message, Exception):
        raise message
    return message


def compose(*every, cancel=()):
    async def run():
        composer = Composer()
        texts = [composer.compose(each) for each in every]
        for index in cancel:
            texts[index].cancel()
        return await asyncio.wait_for(asyncio.gather(*texts, return_exceptions=True), 60)

    return asyncio.run(run())


def test_each_step_is_taken_for_all_before_the_next():
    taken = []
    compose(steps("a", 3, taken), steps("b", 1, taken), steps("c", 2, taken))
    assert taken == ["a0", "b0", "c0", "a1", "c1", "a2"]


def test_each_gets_its_own_message_whole():
    messages = {"hand": "é😀" * 3000}, [Markup("<b>")], None
    texts = compose(*[steps("", 1, [], message) for message in messages])
    assert texts == [('{"hand":"' + "é😀" * 3000 + '"}').encode(), b'["<b>"]', None]


def test_one_that_fails_or_has_gone_spoils_no_other():
    taken, fault = [], KeyError("a plug-in's board")
    failed, gone, unsendable, sound = compose(
        steps("a", 1, taken, fault),
        steps("b", 1, taken, 1),
        steps("c", 1, taken, "\ud800"),
        steps("d", 2, taken, 2),
        cancel=[1],
    )
    assert (failed, sound) == (fault, b"2")
    assert isinstance(gone, asyncio.CancelledError)
    assert isinstance(unsendable, UnicodeError)
    assert taken == ["a0", "c0", "d0", "d1"]
