"""The tracker's one page: the set-up form until it has players, and then the game."""

from collections.abc import Mapping

from lunchtable.engine import BadInput, Text
from lunchtable.kit.pages import Show, Visit

from ..rules.cards import MONSTERS
from ..rules.options import HouseRules
from ..spec import SPEC
from . import steps, wording
from .model import Tally, Tracker

_NAMES = [
    Text(name=f"p{number}", label=f"Player {number}", max_length=24, lines=1)
    for number in range(1, SPEC.max_players + 1)
]
_RULES = {
    rule.name: rule
    for rule in SPEC.house_rules
    if rule.name in ("criticals", "equal_total", "jocks_and_pitchers")
}


def tracker_page(visit: Visit) -> Show:
    form = visit.form
    if not any(field.name in form for field in _NAMES) or "again" in form:
        return _set_up(form)
    try:
        tracker = _seated(form)
    except BadInput as error:
        return _set_up(form, str(error))

    taken, problem = _replay(tracker, form)
    kept = [field.name for field in _NAMES] + list(_RULES)
    context = {
        "tracker": tracker,
        "news": wording.news(tracker, tracker.fight) if tracker.fight else [],
        "turns": list(wording.turns(tracker, tracker.fight)) if tracker.fight else [],
        "sources": [wording.sources(tracker, player) for player in tracker.players],
        "standing": wording.standing(tracker),
        "monsters": MONSTERS,
        "fields": steps.fields(len(tracker.players)),
        "table": {name: form[name] for name in kept if form.get(name)},
        "log": ".".join(taken),
        "log_before": ".".join(taken[:-1]),
        "undo": steps.undoing(taken[-1]) if taken else "",
        "problem": problem,
        "typed": form if problem else {},
    }
    return Show("tracker.html", context, 400 if problem else 200)


def _set_up(form: Mapping[str, str], problem: str = "") -> Show:
    context = {"names": _NAMES, "rules": _RULES.values(), "typed": form, "problem": problem}
    return Show("tracker-setup.html", context, 400 if problem else 200)


def _seated(form: Mapping[str, str]) -> Tracker:
    names = [name for field in _NAMES if (name := field.read(form.get(field.name)))]
    SPEC.check_players(len(names))
    rules = HouseRules(**{name: rule.read(form.get(name)) for name, rule in _RULES.items()})
    return Tracker([Tally(name) for name in names], rules)


def _replay(tracker: Tracker, form: Mapping[str, str]) -> tuple[list[str], str]:
    """The steps that could be taken, the newest included, and why no more could."""
    log = form.get("log", "")
    taken: list[str] = []
    try:
        for step in filter(None, log[: steps.MAX_LOG + 100].split(".")):
            steps.take(tracker, step)
            taken.append(step)
    except BadInput as error:
        return taken, f"This address is damaged, so the game is shown up to there. {error}"
    try:
        if form.get("do"):
            if len(log) > steps.MAX_LOG:
                raise BadInput("The tracker is full. Start a new game and enter the scores so far.")
            step = steps.step_from(form, len(tracker.players))
            steps.take(tracker, step)
            taken.append(step)
    except BadInput as error:
        return taken, str(error)
    return taken, ""
