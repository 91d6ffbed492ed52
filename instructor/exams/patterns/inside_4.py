"""Inside lesson 4: boosting."""

from fractions import Fraction

from instructor.exams.patterns import (
    PEOPLE,
    TOWNS,
    Block,
    Dice,
    Kind,
    Number,
    Question,
    Slip,
    Step,
    Table,
    Written,
    fixed,
    listed,
    of,
    pattern,
    plain,
    require,
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# Who asks, what is timed, six of the rows (possessive), and two yes-or-no questions that both add time.
DELAYS = [
    ("একটি রেস্তোরাঁ", "খাবার পৌঁছাতে", "ছয়টি অর্ডারের", "নদীর ওপারে?", "বৃষ্টি ছিল?"),
    ("একটি ক্লিনিক", "ডাক্তারের দেখা পেতে", "ছয়জন রোগীর", "ছুটির দিন?", "সন্ধ্যার সিরিয়াল?"),
    ("একটি লঞ্চ কোম্পানি", "নদী পার হতে", "ছয়টি যাত্রার", "কুয়াশা ছিল?", "স্রোতের উল্টো দিকে?"),
]
YES_NO = {True: "হ্যাঁ", False: "না"}
Columns = tuple[list[bool], list[bool], list[Fraction]]  # two answers and the minutes


def _leaves(residuals: list[Fraction], answers: list[bool]) -> dict[bool, list[Fraction]]:
    return {
        side: [r for r, yes in zip(residuals, answers, strict=True) if yes == side]
        for side in YES_NO
    }


def _mean(values: list[Fraction]) -> Fraction:
    return sum(values, Fraction()) / len(values)


def _gain(residuals: list[Fraction], answers: list[bool]) -> Fraction:
    return abs(_mean(_leaves(residuals, answers)[True]))


def _times(dice: Dice, first: list[bool], second: list[bool]) -> list[Fraction]:
    """Six times, such that the mean and both of the first leaves are whole numbers."""
    base, lead = dice.integer(20, 40), dice.integer(14, 24, 2)
    minor = lead * dice.integer(5, 7) // 10
    times = [
        base + lead * a + minor * b + dice.integer(-2, 2)
        for a, b in zip(first, second, strict=True)
    ]
    times[2] -= sum(times[:3]) % 3
    times[5] -= (sum(times[3:]) - sum(times[:3])) % 6
    return [Fraction(time) for time in times]


def _round_one(start: Fraction, rate: Fraction, side: bool, leaf: Fraction) -> Number:
    after_one = start + rate * leaf
    return Number(
        "প্রথম দফার পরে নতুন সারিটির পূর্বাভাস কত?",
        value=float(after_one),
        places=1,
        unit="মিনিট",
        steps=[
            Step(
                1,
                f"শুরুর পূর্বাভাস সবার গড়, {start}। প্রথম গাছের «{YES_NO[side]}» পাতায় residual-এর গড় {plain(leaf)}।",
            ),
            Step(1, f"{start} + {plain(rate)} × ({plain(leaf)}) = {plain(after_one)}।"),
        ],
        slips=[Slip(float(start + leaf), "learning rate দিয়ে গুণ করা হয়নি।")],
    )


def _boosting_scene(
    dice: Dice, rate: Fraction, columns: Columns, new: tuple[bool, bool]
) -> list[Block]:
    (first, second, times), (a, b) = columns, new
    owner, task, things, *questions = dice.pick(DELAYS)
    questions = dice.shuffled(questions)
    order = dice.shuffled(range(6))
    return [
        f"{of(dice.pick(TOWNS))} {owner} আগাম বলতে চায়, {task} কত মিনিট লাগবে। নিচের {things} "
        f"হিসাব দিয়ে একটি boosting মডেল শেখানো হবে, যার learning rate {plain(rate)}। প্রথম গাছের একমাত্র প্রশ্ন "
        f"«{questions[0]}», আর দ্বিতীয় গাছের «{questions[1]}»। নতুন একটি সারিতে প্রথম প্রশ্নের উত্তর "
        f"«{YES_NO[a]}», আর দ্বিতীয়টির «{YES_NO[b]}»।",
        Table(
            [*questions, "মিনিট"], [[YES_NO[first[i]], YES_NO[second[i]], times[i]] for i in order]
        ),
    ]


@pattern(Kind.HAND, marks=5, section="দ্বিতীয় দফা: যা বাকি রইল")
def two_rounds_of_boosting(dice: Dice) -> Question:
    rate = dice.case([Fraction(2, 5), Fraction(1, 2), Fraction(3, 5)])
    first, second = [True] * 3 + [False] * 3, [True, False, True, False, True, False]
    times = _times(dice, first, second)
    start, a, b = _mean(times), dice.chance(0.5), dice.chance(0.5)
    residuals = [time - start for time in times]
    one = {side: _mean(leaf) for side, leaf in _leaves(residuals, first).items()}
    left = [r - rate * one[yes] for r, yes in zip(residuals, first, strict=True)]
    leaf = _leaves(left, second)[b]
    # The stated questions are those that the real algorithm would choose.
    require(
        _gain(residuals, first) > _gain(residuals, second)
        and _gain(left, second) > _gain(left, first)
    )
    require((10 * _mean(leaf)).denominator == 1)
    after_one = start + rate * one[a]
    after_two = after_one + rate * _mean(leaf)
    require(after_one not in times and after_two not in times)
    scene = _boosting_scene(dice, rate, (first, second, times), (a, b))
    round_one = _round_one(start, rate, a, one[a])
    round_two = Number(
        "দ্বিতীয় দফার পরে তা কত হবে?",
        value=float(after_two),
        places=2,
        unit="মিনিট",
        steps=[
            Step(
                1,
                f"প্রথম দফার পরে প্রথম প্রশ্নের «হ্যাঁ» দলের পূর্বাভাস {plain(start + rate * one[True])}, আর «না» দলের {plain(start + rate * one[False])}।",
            ),
            Step(
                1,
                f"দ্বিতীয় গাছের «{YES_NO[b]}» পাতায় নতুন residual-গুলো {listed(map(plain, leaf))}, যাদের গড় {plain(_mean(leaf))}।",
            ),
            Step(
                1,
                f"{plain(after_one)} + {plain(rate)} × ({plain(_mean(leaf))}) = {plain(after_two)}।",
            ),
        ],
        slips=[
            Slip(
                float(after_one + rate * _mean(_leaves(residuals, second)[b])),
                "residual নতুন করে হিসাব না করে শুরুরগুলোই নেওয়া হয়েছে।",
            ),
            Slip(float(after_one + _mean(leaf)), "দ্বিতীয় দফায় learning rate দিয়ে গুণ করা হয়নি।"),
        ],
    )
    return Question(scene, [round_one, round_two])


def _errors_by_round(dice: Dice, best: int) -> tuple[list[int], list[int]]:
    """Tenths of a minute at eight checks, on seen and unseen rows; the latter is least at `best`."""
    floor, fall = dice.integer(50, 80), dice.integer(2, 3)
    unseen = [floor + (fall * (best - i) ** 2 if i < best else 2 * (i - best)) for i in range(8)]
    gaps = [dice.integer(2, 4)]
    for i in range(1, 8):
        gaps.append(gaps[-1] + (dice.integer(2, 3) if i <= best else dice.integer(4, 5)))
    return [error - gap for error, gap in zip(unseen, gaps, strict=True)], unseen


@pattern(Kind.TABLE, marks=4, section="learning rate: ছোট কদম, বেশি দফা")
def rounds_for_a_new_rate(dice: Dice) -> Question:
    rate, new_rate = dice.case([(10, 5), (20, 5), (10, 2), (5, 10), (5, 20), (2, 10)])
    owner, task, *_ = dice.pick(DELAYS)
    place, gap = dice.integer(2, 5), dice.pick([100, 200]) // rate
    rounds = [gap * check for check in range(1, 9)]
    seen, unseen = _errors_by_round(dice, place)
    best, slower = rounds[place], new_rate < rate
    needed = best * rate / new_rate
    require(abs(rounds[-1] - needed) > 0.3 * needed)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} boosting দিয়ে আগাম বলে, {task} কত মিনিট লাগবে। learning "
        f"rate {plain(rate / 100)} রেখে দফার সঙ্গে গড় ভুল এভাবে বদলেছে।",
        Table(
            ["দফা", *rounds],
            [
                ["চেনা সারিতে", *(fixed(e / 10, 1) for e in seen)],
                ["অদেখা সারিতে", *(fixed(e / 10, 1) for e in unseen)],
            ],
        ),
    ]
    stop = Number(
        "টেবিল দেখে কত দফার মডেলটি কাজে লাগাবেন?",
        value=best,
        steps=[Step(1, f"অদেখা সারির ভুল সবচেয়ে কম {best} দফায়।")],
        slips=[Slip(rounds[-1], "চেনা সারির ভুল দেখে বাছা হয়েছে।")],
    )
    again = Number(
        f"বাকি সব এক রেখে learning rate {plain(new_rate / 100)} করলে সেরা মডেলটি মোটামুটি কত দফায় পাওয়ার কথা?",
        value=needed,
        # The rule is rough: the lesson's own table strays from it by a quarter.
        tolerance=needed * 3 // 10,
        steps=[
            Step(
                1,
                f"কদম যত গুণ {'ছোট' if slower else 'বড়'}, দফা লাগে মোটামুটি তত গুণ {'বেশি' if slower else 'কম'}: {best} × {plain(rate / 100)} ÷ {plain(new_rate / 100)} = {plain(needed)}।",
            )
        ],
        slips=[
            Slip(best * new_rate / rate, "অনুপাতটি উল্টো ধরা হয়েছে।"),
            Slip(best, "learning rate বদলালে সেরা দফাও যে বদলায়, তা ধরা হয়নি।"),
        ],
    )
    sample = (
        f"দুটিই বাড়বে। প্রতিটি গাছ এখন ভুলের আরও ছোট ভাগ শোধরায়, তাই {best} দফায় মডেলের শেখা মাঝপথেই থেমে যায়।"
        if slower
        else f"চেনা সারির ভুল কমবে, কিন্তু অদেখা সারির ভুল বাড়বে। বড় কদমে মডেল সেরা জায়গাটি {best} দফার অনেক আগেই পেরিয়ে যায়, আর বাকি দফাগুলোয় চেনা সারির খামখেয়াল মুখস্থ করে।"
    )
    unchanged = Written(
        f"learning rate {plain(new_rate / 100)} করেও (ক)-এর সমান দফা চালালে, (ক)-এর মডেলের তুলনায় চেনা আর অদেখা সারির ভুল কোন দিকে যাবে, আর কেন?",
        sample=sample,
        steps=[
            Step(
                1, f"বলেছেন যে অদেখা সারির ভুল বাড়বে, আর চেনা সারির ভুল{'ও বাড়বে' if slower else ' কমবে'}।"
            ),
            Step(
                1, f"কারণ হিসেবে {'মাঝপথে থেমে যাওয়ার' if slower else 'মুখস্থ করার (overfit)'} কথা বলেছেন।"
            ),
        ],
    )
    return Question(scene, [stop, again, unchanged])


BOOSTING = """
    def boost(X, y, new, rounds, rate):
        guess, answer = np.full(len(y), y.mean()), np.full(len(new), y.mean())
        for _ in range(rounds):
            {residual}
            tree = DecisionTreeRegressor(max_leaf_nodes=4)
            {fit}
            {seen}
            {unseen}
        return answer
"""
BOOSTING_LINES = {
    "residual": Variants(
        ["residual = y - guess", "residual = -(guess - y)"],
        {
            "residual = guess - y": "residual-এর চিহ্ন উল্টো, তাই প্রতিটি গাছ পূর্বাভাসকে আসল মান থেকে আরও দূরে সরায়",
            "residual = y - y.mean()": "residual কখনো নতুন করে হিসাব হয় না, তাই প্রতিটি গাছ একই সংশোধন শেখে, আর সেটিই বারবার যোগ হয়",
            "residual = np.abs(y - guess)": "residual-এর চিহ্ন হারিয়ে গেছে, তাই বেশি বলা সারিতেও পূর্বাভাস শুধু বাড়তেই থাকে",
        },
    ),
    "fit": Variants(
        ["tree.fit(X, residual)"],
        {
            "tree.fit(X, y)": "গাছ বাকি ভুলটুকুর বদলে পুরো target শেখে, তাই প্রতি দফায় সেটিই আবার যোগ হয়, আর পূর্বাভাস কোথাও থামে না",
            "tree.fit(X, guess)": "গাছ শিখছে মডেলের নিজের পূর্বাভাস, তাই কোথায় কত ভুল হলো, তা সেটি জানতেই পারে না",
        },
    ),
    "seen": Variants(
        ["guess += rate * tree.predict(X)", "guess = guess + rate * tree.predict(X)"],
        {
            "guess = rate * tree.predict(X)": "শুরুর গড় আর আগের সব সংশোধন মুছে যায়, তাই পরের গাছগুলো ভুল residual শেখে",
            "guess = guess + tree.predict(X)": "চেনা সারিতে সংশোধনের পুরোটা বসে, অথচ নতুন সারিতে শুধু একটা ভাগ; তাই residual আগেই ফুরিয়ে যায়, আর নতুন সারির বাকি ভুলটুকু কোনো গাছ শোধরায় না",
        },
    ),
    "unseen": Variants(
        ["answer += rate * tree.predict(new)", "answer = answer + rate * tree.predict(new)"],
        {
            "answer += tree.predict(new) / rounds": "গাছগুলোর গড় নেওয়া হচ্ছে, যা forest-এর নিয়ম; ফলে শেখার সময় সংশোধনের যত ভাগ ধরা হয়েছিল, নতুন সারি তা পায় না",
            "answer = y.mean() + rate * tree.predict(new)": "নতুন সারি পায় শুধু শেষ গাছের সংশোধন, তাই পূর্বাভাস গড়ের কাছেই পড়ে থাকে",
        },
    ),
}  # fmt: skip


@pattern(
    Kind.CODE, marks=3, section="পনেরো লাইনে boosting", reveals=["inside_4.two_rounds_of_boosting"]
)
def fault_in_boosting(dice: Dice) -> Question:
    plan = (
        f"{dice.pick(PEOPLE)} নিজে boosting লিখেছেন, যেখানে `rate` হলো learning rate। `guess`-এ "
        "থাকার কথা শেখার সারিগুলোর (`X`) এখনকার পূর্বাভাস, আর `answer`-এ নতুন সারিগুলোর (`new`)। "
        "`np.full(n, v)` একই মান `v` দিয়ে `n` ঘরের array বানায়।"
    )
    return find_the_fault(dice, plan, BOOSTING, BOOSTING_LINES)


BOOSTING_REMEDIES = {
    "more rounds": Remedy(
        "দফার সংখ্যা অনেক বাড়ানো",
        "এতে লাভ হয় শুধু তখন, যখন অদেখা সারির ভুল এখনো কমছে।",
        "কদম এত ছোট যে মডেল এখনো মাঝপথে আছে, তাই আরও দফায় ভুল আরও কমবে",
        fact="অদেখা সারির ভুল এখনো কমছে",
        idea="মডেলের শেখা এখনো শেষ হয়নি",
    ),
    "fewer rounds": Remedy(
        "দফার সংখ্যা অনেক কমানো",
        "এতে লাভ হয় শুধু তখন, যখন দফার সঙ্গে অদেখা সারির ভুল বাড়ছে।",
        "শেষের গাছগুলো চেনা সারির খামখেয়াল মুখস্থ করছে (overfit), তাই আগেই থামতে হবে",
        fact="দফার সঙ্গে অদেখা সারির ভুল বাড়ছে",
        idea="শেষের গাছগুলো মুখস্থ করছে (overfit)",
    ),
    "leaves": Remedy(
        "প্রতিটি গাছে পাতা বাড়ানো",
        "এটি লাগে যখন গাছে একটিই প্রশ্ন, অথচ নিয়মে interaction আছে।",
        "এটি interaction, যা ধরতে একই গাছে পরপর দুটি প্রশ্ন লাগে; দুই পাতার গাছ যতই যোগ করুন, তা হয় না",
        fact="বৃষ্টির প্রভাব বাহনভেদে আলাদা, কিংবা প্রতিটি গাছে পাতা মাত্র দুটি",
        idea="এক প্রশ্নের গাছ যোগ করে interaction ধরা যায় না",
    ),
    "range": Remedy(
        "দূরের ডেলিভারির হিসাব জোগাড় করা",
        "যত দূরের পূর্বাভাস লাগবে, তত দূরের সারি শেখার টেবিলে আছেই।",
        "চেনা পরিসরের বাইরে গাছের সব প্রশ্নের উত্তর একই, তাই পূর্বাভাস আর বাড়ে না, আর কোনো সেটিংয়ে তা সারে না",
        fact="অদেখা সারির দূরত্ব শেখার সারির পরিসর ছাড়িয়ে গেছে",
        idea="চেনা পরিসরের বাইরে গাছের পূর্বাভাস আর বাড়ে না",
    ),
}
# Learning rate in thousandths, and errors in tenths above the floor: on seen rows, then on unseen.
BOOSTING_RUNS = {
    "more rounds": (2, [70, 56, 36], [72, 59, 40]),
    "fewer rounds": (500, [-25, -34, -41], [9, 16, 22]),
    "leaves": (100, [26, 25, 25], [29, 29, 29]),
    "range": (50, [-3, -5, -6], [150, 150, 150]),
}


@pattern(
    Kind.ADVICE,
    marks=3,
    section="গাছ কত বড় হবে",
    reveals=[
        "inside_2.read_a_drawn_tree",
        "inside_3.a_tree_from_a_bag",
        "06.three_models_at_the_edge",
        "08.condition_before_score",
    ],
)
def what_ails_the_booster(dice: Dice) -> Question:
    need = dice.case(BOOSTING_REMEDIES)
    rate, seen, unseen = BOOSTING_RUNS[need]
    floor, gap, edge = dice.integer(48, 70), dice.pick([80, 100, 120]), dice.integer(8, 12)
    leaves = 2 if need == "leaves" else dice.pick([6, 8])
    reach = edge * 2 if need == "range" else edge - 1
    goods = dice.pick(["ওষুধ", "রান্না করা খাবার", "গ্যাসের সিলিন্ডার"])
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি দোকান boosting দিয়ে আগাম বলে, {goods} ক্রেতার বাড়ি পৌঁছাতে "
        "কত মিনিট লাগবে। দূরত্ব বাড়লে সময় বাড়ে, আর বৃষ্টিতে সাইকেলের অনেক দেরি হলেও ভ্যানের হয় না; দূরত্ব, "
        f"বৃষ্টি আর বাহন, তিনটি কলামই মডেল পায়। শেখার সারিগুলোয় দূরত্ব 1 থেকে {edge} কিলোমিটার, আর "
        f"অদেখা সারিগুলোয় 2 থেকে {reach}। প্রতিটি গাছে {leaves}টি পাতা, learning rate "
        f"{plain(rate / 1000)}, আর এখন চালু আছে {4 * gap} দফার মডেলটি।",
        Table(
            ["দফা", gap, 2 * gap, 4 * gap],
            [
                [name, *(fixed((floor + error) / 10, 1) for error in errors)]
                for name, errors in [("চেনা সারিতে গড় ভুল", seen), ("অদেখা সারিতে গড় ভুল", unseen)]
            ],
        ),
    ]
    first, _, last = (fixed((floor + error) / 10, 1) for error in unseen)
    symptom = {
        "more rounds": f"অদেখা সারির ভুল {first} থেকে {last}-এ নেমেছে, আর চেনা সারির ভুলের সঙ্গে সেটি এখনো দ্রুত কমছে",
        "fewer rounds": f"দফার সঙ্গে চেনা সারির ভুল কমছে, কিন্তু অদেখা সারির ভুল {first} থেকে বেড়ে {last} হয়েছে",
        "leaves": "বৃষ্টির প্রভাব বাহনের ওপর নির্ভর করে, অথচ প্রতিটি গাছে পাতা মাত্র দুটি",
        "range": f"মডেল শিখেছে {edge} কিলোমিটার পর্যন্ত, অথচ পূর্বাভাস দিচ্ছে {reach} কিলোমিটার পর্যন্ত",
    }[need]
    return Question(
        scene,
        prescribe("অদেখা সারির ভুল সবচেয়ে বেশি কমার আশা কোন কাজে?", BOOSTING_REMEDIES, need, symptom),
    )
