"""Tell the instructor which hand-ins are the source's solution, or each other. No mark changes."""

from collections.abc import Callable, Hashable

from instructor.grader.hand_ins import HandIn
from instructor.grader.ids import grouped
from instructor.grader.notes import in_bengali, task_name
from instructor.grader.results import Result
from instructor.grader.sifting import own_words

LIKENESS = "হুবহু মেলে"  # in each of these remarks, for the instructor to search by
MAX_NAMED = 5


def likeness_remarks(hand_ins: list[HandIn], results: list[Result]) -> list[list[str]]:
    remarks = [_like_the_source(result) for result in results]
    kinds: dict[str, Callable[[Result], Hashable]] = {"সব কাজের কোড": _code, "লিখিত উত্তর": _text}
    for what, key in kinds.items():
        for places in grouped(range(len(results)), lambda at, k=key: k(results[at])).values():
            for place in places:
                own = hand_ins[place].owner
                others = [hand_ins[at].student_id for at in places if hand_ins[at].owner != own]
                if others:
                    remarks[place].append(f"{what} এঁদের সঙ্গে {LIKENESS}: {_listed(others)}।")
    return remarks


def _like_the_source(result: Result) -> list[str]:
    tasks = [task for task in result.as_in_source if task != "written"]
    remarks = []
    # One short task is often solved the same way without copying.
    if _is_most(tasks, result):
        names = ", ".join(map(task_name, tasks))
        remarks.append(f"কোড নমুনা সমাধানের সঙ্গে {LIKENESS} ({names})।")
    if "written" in result.as_in_source:
        remarks.append(f"লিখিত উত্তর নমুনা উত্তরের সঙ্গে {LIKENESS}।")
    return remarks


def _is_most(tasks: list[str], result: Result) -> bool:
    return len(tasks) > len(result.task_points) / 2


def _code(result: Result) -> Hashable:
    is_own = not set(result.task_points) <= set(result.as_in_source)
    return tuple(result.answers.items()) if is_own and _is_most([*result.answers], result) else None


def _text(result: Result) -> Hashable:
    return None if "written" in result.as_in_source else tuple(own_words(result.written_answer))


def _listed(student_ids: list[str]) -> str:
    named, rest = student_ids[:MAX_NAMED], student_ids[MAX_NAMED:]
    return ", ".join(named) + (f" এবং আরও {in_bengali(len(rest))} জন" if rest else "")
