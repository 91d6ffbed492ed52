"""Chapter 8: from four questions to a list of calls."""

from fractions import Fraction
from typing import NamedTuple

from instructor.exams.patterns import (
    PEOPLE,
    TOWNS,
    Block,
    Choice,
    Code,
    Dice,
    Kind,
    Lineup,
    Number,
    Option,
    Question,
    Slip,
    Step,
    Suspect,
    Table,
    Written,
    fixed,
    grouped,
    listed,
    of,
    pattern,
    plain,
    require,
)


class Costs(NamedTuple):
    """Of one call, in taka; what a customer who stays brings; the rescue rate in per cent."""

    call: int
    value: int
    rescue: int

    @property
    def gain(self) -> int:
        return self.value * self.rescue // 100

    @property
    def threshold(self) -> Fraction:
        """In per cent."""
        return Fraction(100 * self.call, self.gain)

    @property
    def told(self) -> str:
        return (
            f"প্রতিটি ফোনের খরচ {self.call} টাকা, আর একজন গ্রাহক থেকে গেলে লাভ {grouped(self.value)} "
            f"টাকা। যাঁরা চলে যেতেন, ফোন পেলে তাঁদের {self.rescue}% থেকে যান।"
        )


def _costs(dice: Dice) -> Costs:
    costs = Costs(
        dice.integer(40, 200, 10), dice.integer(1000, 4000, 500), dice.pick([10, 20, 30, 40])
    )
    require(costs.threshold.denominator == 1 and 10 <= costs.threshold <= 40)
    return costs


def _opening(dice: Dice, *businesses: str) -> str:
    return (
        f"যে গ্রাহকেরা চলে যেতে পারেন, {of(dice.pick(TOWNS))} একটি {dice.pick(businesses)} তাঁদের ফোন করে "
        "ধরে রাখতে চায়।"
    )


@pattern(Kind.HAND, marks=5, section="সম্ভাবনা থেকে টাকায়")
def whom_to_call(dice: Dice) -> Question:
    costs, risks = _costs(dice), dice.sample(range(4, 72, 2), 7)
    called = sorted((risk for risk in risks if risk > costs.threshold), reverse=True)
    require(3 <= len(called) <= 5 and min(abs(risk - costs.threshold) for risk in risks) >= 2)

    def profit(chosen: list[int]) -> float:
        return sum(chosen) * costs.gain / 100 - len(chosen) * costs.call

    require(profit(called) not in (costs.call, costs.value, *risks))
    opening = _opening(dice, "ইন্টারনেট কোম্পানি", "কেবল টিভির প্রতিষ্ঠান")
    scene: list[Block] = [
        f"{opening} {costs.told} মডেলের বলা সম্ভাবনা অদেখা সারিতে বাস্তবের সঙ্গে মিলেছে। আজকের "
        "সাতজন গ্রাহকের বেলায় সেটি যা বলছে, তা নিচে আছে।",
        Table(["গ্রাহক", *range(1, 8)], [["চলে যাওয়ার সম্ভাবনা (%)", *risks]]),
    ]
    threshold = Number(
        "চলে যাওয়ার সম্ভাবনা কত শতাংশ ছাড়ালে ফোন করা লাভের?",
        value=float(costs.threshold),
        unit="শতাংশ",
        steps=[
            Step(1, f"ঠিক লোককে ফোন করলে গড়ে ফেরে {costs.value} × {costs.rescue}% = {costs.gain} টাকা।"),
            Step(1, f"তাই threshold হলো {costs.call} ÷ {costs.gain} = {costs.threshold}%।"),
        ],
        slips=[
            Slip(100 * costs.call / costs.value, "ধরে নেওয়া যে ফোন পেলে সবাই থেকে যান।"),
            Slip(costs.rescue, "rescue rate-কেই threshold ভাবা।"),
        ],
    )  # fmt: skip
    total = Number(
        "যাঁদের ফোন করা লাভের, শুধু তাঁদেরই ফোন করলে খরচ বাদে প্রত্যাশিত লাভ মোট কত?",
        value=profit(called),
        unit="টাকা",
        steps=[
            Step(1, f"ফোন পাবেন {len(called)} জন, যাঁদের সম্ভাবনা {listed(called)} শতাংশ।"),
            Step(1, f"সম্ভাবনার যোগফল {plain(sum(called) / 100)}, তাই গড়ে ফেরে তার {costs.gain} গুণ, {plain(sum(called) * costs.gain / 100)} টাকা।"),
            Step(1, f"ফোনের খরচ {len(called) * costs.call} টাকা বাদ দিলে থাকে {plain(profit(called))} টাকা।"),
        ],
        slips=[
            Slip(profit([risk for risk in risks if risk > 50]), "threshold 50% ধরা।"),
            Slip(sum(called) * costs.gain / 100, "ফোনের খরচ বাদ না দেওয়া।"),
            Slip(profit(risks), "সাতজনকেই ফোন করা।"),
        ],
    )  # fmt: skip
    return Question(scene, [threshold, total])


@pattern(Kind.TABLE, marks=5, section="দুই রকম ভুল, দুই রকম দাম")
def two_kinds_of_mistake(dice: Dice) -> Question:
    measure, costs = dice.case(["precision", "recall"]), _costs(dice)
    hit, missed, wasted = (
        dice.integer(120, 240, 10),
        dice.integer(30, 90, 10),
        dice.integer(130, 320, 10),
    )
    spared, leavers, calls = 1000 - hit - missed - wasted, hit + missed, hit + wasted
    # The model is calibrated: those called are riskier than the threshold, the rest safer.
    require(100 * missed / (missed + spared) + 4 < costs.threshold < 100 * hit / calls - 10)
    with_list, with_all = (
        hit * costs.gain - calls * costs.call,
        leavers * costs.gain - 1000 * costs.call,
    )
    require(with_all > 0)
    rows = dice.shuffled([["চলে যেতেন", hit, missed], ["এমনিতেই থাকতেন", wasted, spared]])
    opening = _opening(dice, "খাবার পানির কোম্পানি", "সিলিন্ডার গ্যাসের দোকান")
    scene: list[Block] = [
        f"{opening} {costs.told} মডেলের out-of-fold পূর্বাভাস থেকে তালিকা বানালে প্রতি হাজার "
        "গ্রাহকে হিসাবটা এমন দাঁড়ায়।",
        Table(["ফোন না পেলে", "তালিকায় আছেন", "তালিকায় নেই"], rows),
    ]
    wholes = {"precision": calls, "recall": leavers}
    whole = wholes.pop(measure)
    ((other, wrong_whole),) = wholes.items()
    share = Number(
        f"এই তালিকার {measure} কত?",
        value=100 * hit / whole,
        places=1,
        unit="শতাংশ",
        steps=[
            Step(1, f"{'তালিকায় আছেন' if whole == calls else 'চলে যেতেন'} মোট {whole} জন।"),
            Step(1, f"তাই {measure} হলো {hit} ÷ {whole} ≈ {fixed(100 * hit / whole, 1)}%।"),
        ],
        slips=[
            Slip(100 * hit / wrong_whole, f"{other} বের করা।"),
            Slip((hit + spared) / 10, "accuracy বের করা।"),
        ],
    )
    lead = Number(
        "মডেল ছাড়া সবাইকে ফোন করার চেয়ে শুধু এই তালিকায় ফোন করলে প্রতি হাজার গ্রাহকে কত বেশি লাভ হয়?",
        value=with_list - with_all,
        unit="টাকা",
        steps=[
            Step(1, f"ঠিক লোককে করা প্রতিটি ফোনে গড়ে ফেরে {costs.value} × {costs.rescue}% = {costs.gain} টাকা।"),
            Step(1, f"তালিকায় ফোন করলে লাভ {hit} × {costs.gain} − {calls} × {costs.call} = {grouped(with_list)} টাকা।"),
            Step(1, f"সবাইকে করলে {leavers} × {costs.gain} − 1000 × {costs.call} = {grouped(with_all)} টাকা, তাই তফাত {grouped(with_list - with_all)} টাকা।"),
        ],
        slips=[
            Slip(with_list, "সবাইকে ফোন করার লাভটি বিয়োগ না করা।"),
            Slip(with_all, "সবাইকে ফোন করার লাভটিই লেখা।"),
            Slip((missed + spared) * costs.call, "শুধু বেঁচে যাওয়া খরচটুকু ধরা, তালিকার বাইরে হারানো গ্রাহকদের নয়।"),
        ],
    )  # fmt: skip
    return Question(scene, [share, lead])


LIST_LINES = {
    "threshold": Suspect(
        "threshold = {call} / ({rescue} * {value})",
        "threshold = {call} / {value}",
        "ধরে নেওয়া হচ্ছে ফোন পেলে সবাই থেকে যান, তাই threshold দরকারের চেয়ে নিচে নামে আর লোকসানের ফোনও তালিকায় ওঠে",
        "খরচকে ভাগ করতে হবে `{rescue} * {value}` দিয়ে",
    ),
    "check": Suspect(
        'risk = cross_val_predict(model, X, y, cv=5, method="predict_proba")[:, 1]',
        "risk = clone(model).fit(X, y).predict_proba(X)[:, 1]",
        "সম্ভাবনা মেলানো হচ্ছে শেখা সারিতেই, যেগুলোর উত্তর মডেল আগেই দেখেছে, তাই নতুন গ্রাহকে সম্ভাবনা ঠিক থাকবে কি না, জানা যায় না",
        "`cross_val_predict` দিয়ে out-of-fold পূর্বাভাস নিতে হবে",
    ),
    "test": Suspect(
        "tested = clone(model).fit(X, y)",
        "tested = clone(model).fit(X_all, y_all)",
        "test-এর সারিতেও শেখা মডেলকে সেই test-এই মাপা হচ্ছে, তাই জানানো লাভটি ফাঁপানো",
        "মাপার মডেলটিকে শুধু `X, y`-তে শেখাতে হবে; সব সারিতে refit হবে মাপার পরে",
    ),
    "calls": Suspect(
        "calls = final.predict_proba(this_month)[:, 1] > threshold",
        "calls = final.predict(this_month) > threshold",
        "`predict` সম্ভাবনা দেয় না, 0.5 ধরে 0 বা 1 দেয়, তাই খরচ থেকে কষা threshold কাজেই লাগে না আর অনেক লাভের ফোন বাদ পড়ে",
        "`predict_proba(this_month)[:, 1]` নিতে হবে",
    ),
}


@pattern(
    Kind.CODE,
    marks=3,
    section="তালা খুলে কাজে নামা",
    reveals=["08.whom_to_call", "08.rescue_rate_from_a_control_group"],
)
def fault_on_the_way_to_a_list(dice: Dice) -> Question:
    fault, costs = dice.case(LIST_LINES), _costs(dice)
    rescue = plain(costs.rescue / 100)
    lineup = Lineup(LIST_LINES, fault, call=costs.call, value=costs.value, rescue=rescue)
    line = lineup.lines
    code = Code(
        [
            "X, X_test, y, y_test = train_test_split(X_all, y_all, random_state=0)",
            *dice.shuffled([line["threshold"], line["check"]]),
            "check_probabilities(risk, y)",
            line["test"],
            "report_profit(tested.predict_proba(X_test)[:, 1] > threshold, y_test)",
            "final = clone(model).fit(X_all, y_all)",
            line["calls"],
        ]
    )
    opening = _opening(dice, "দুধ সরবরাহের প্রতিষ্ঠান", "টিফিন সরবরাহের প্রতিষ্ঠান")
    scene: list[Block] = [
        f"{opening} {costs.told}",
        "নিচের কোডের কাজ হলো মডেলের সম্ভাবনা বাস্তবের সঙ্গে মেলে কি না দেখা, test-এ লাভ মাপা, আর শেষে এ "
        "মাসের ফোনের তালিকা বানানো। `model`, `check_probabilities` আর `report_profit` ঠিক আছে, আর target-এ "
        "1 মানে চলে যাওয়া। কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


# From the smallest error up.
CANDIDATES = {
    "forest": "বড় forest",
    "kNN": "kNN",
    "monotonic": "`monotonic_cst`-সহ ছোট hist GBM",
    "linear": "linear মডেল",
}
NIGHTLY = "হিসাবটা রাতে অফিসের সার্ভারে চলবে, তাই মডেলের আকার বা গতি নিয়ে চিন্তা নেই।"


class Condition(NamedTuple):
    """What the scene demands; what a student must notice; what follows; why a candidate falls."""

    told: str
    fact: str
    outcome: str
    breach: str = ""


# The conditions that lead to each candidate.
CONDITIONS = {
    "forest": [Condition(NIGHTLY, "পূর্বাভাস চাই training-এর পরিসরের ভেতরেই, আর আকার বা গতির কোনো শর্ত নেই", "বাকি তিনটির ভুল forest-এর চেয়ে বেশি, আর কোনোটিই ছাড়ের মধ্যে নেই")],
    "monotonic": [
        Condition("মডেলটি চলবে মিস্ত্রিদের সস্তা ফোনে, ইন্টারনেট ছাড়া, তাই সেটিকে খুব ছোট আর দ্রুত হতে হবে।", "মডেলকে ফোনে চলার মতো ছোট আর দ্রুত হতে হবে", "আকার আর গতির শর্তে বড় forest ও kNN বাদ পড়ে, আর linear মডেল পিছিয়ে থাকে স্কোরে", "কয়েক লাখ সারিতে এটি ফোনে চলার মতো ছোট বা দ্রুত থাকে না।"),
        Condition("বাকি সব এক রেখে গভীরতা বাড়ালে খরচ কখনো কম দেখানো চলবে না, এই নিশ্চয়তা সমিতির চাই।", "খরচকে গভীরতার সঙ্গে monotonic হতে হবে", "সাধারণ forest ও kNN monotonic হওয়ার নিশ্চয়তা দেয় না, আর linear মডেল পিছিয়ে থাকে স্কোরে", "গভীরতা বাড়লে এটি খরচ কমিয়েও বলতে পারে।"),
    ],
    "linear": [Condition(NIGHTLY, "পূর্বাভাস চাই training-এর পরিসরের বাইরে", "পরিসরের বাইরে kNN আর গাছ (monotonic হলেও) শেষ দেখা স্তরেই থেমে থাকে, তাই বাকি তিনটিই বাদ পড়ে", "training-এর পরিসরের বাইরে এর বলা খরচ আর বাড়ে না।")],
}  # fmt: skip


@pattern(
    Kind.ADVICE,
    marks=4,
    section="কোড লেখার আগে চারটি প্রশ্ন",
    reveals=["06.three_models_at_the_edge", "06.conditions_before_scores"],
)
def condition_before_score(dice: Dice) -> Question:
    wanted, deepest = dice.case(CONDITIONS), dice.integer(150, 250, 10)
    start = deepest + dice.integer(80, 150, 10) if wanted == "linear" else dice.integer(30, 60, 10)
    condition, error, errors = dice.pick(CONDITIONS[wanted]), dice.integer(1900, 2600, 50), {}
    for claim in CANDIDATES:
        errors[claim] = error
        error += dice.integer(120, 300, 20)
    rows = [[name, errors[claim]] for claim, name in CANDIDATES.items()]
    scene: list[Block] = [
        f"নলকূপ বসাতে কত খরচ পড়বে, ঠিকাদারদের একটি সমিতি তা আন্দাজ করার মডেল চায়। টেবিলে 20 থেকে {deepest} "
        "মিটার গভীর কয়েক লাখ নলকূপের হিসাব আছে, কলাম অল্প। মাটির ধরন আর মৌসুমভেদে খরচ লাফিয়ে বদলায়, তবে নলকূপ যত "
        "গভীরই হোক, গভীরতার সঙ্গে খরচ বাড়ে মোটামুটি একই হারে। "
        f"সামনের কাজগুলো {start} থেকে {start + dice.integer(60, 80, 10)} মিটার গভীর নলকূপের। {condition.told}",
        f"{dice.pick(PEOPLE)} এলোমেলো fold-এ চারটি প্রার্থী মেপেছেন। যেকোনো দুটির ব্যবধানই ছাড়ের চেয়ে বড়।",
        Table(["প্রার্থী", "গড় ভুল, MAE (টাকা)"], dice.shuffled(rows)),
    ]
    behind = f"এটি শর্ত মানে, তবে এর ভুল {errors[wanted]} টাকার চেয়ে এত বেশি যে ছাড়ের মধ্যে পড়ে না।"
    pick = Choice(
        "কোন প্রার্থীটি নিতে বলবেন?",
        marks=2,
        options=[
            Option(claim, name, condition.breach if errors[claim] < errors[wanted] else behind)
            for claim, name in CANDIDATES.items()
        ],
        answer=wanted,
        working="শর্ত দেখার পরে শুধু এটিই টিকে থাকে।"
        if wanted == "linear"
        else f"যেগুলো শর্ত মানে, তার মধ্যে এর ভুলই সবচেয়ে কম ({errors[wanted]} টাকা), আর এর চেয়ে সরল "
        "কোনো প্রার্থী ছাড়ের মধ্যে নেই।",
    )
    in_range = "সামনের কাজগুলো training-এর পরিসরের ভেতরে, তাই গাছ চলবে। " * (wanted == "monotonic")
    same_rate = " খরচ সেখানেও একই হারে বাড়ে বলে linear মডেল চলবে।" * (wanted == "linear")
    why = Written(
        "কাজটির কোন কোন তথ্য বিবেচনায় নিলেন? বাকি তিনটি প্রার্থী কেন নিলেন না?",
        sample=f"{in_range}{condition.fact}। {condition.outcome}।{same_rate}",
        steps=[
            Step(1, f"লক্ষ করেছেন যে {condition.fact}।"),
            Step(1, f"বলেছেন যে {condition.outcome}।"),
        ],
    )
    return Question(scene, [pick, why])


MOVES = {
    ("up", "shorter"): ("threshold বাড়বে, তালিকা ছোট হবে", "এটি হতো নতুন হিসাবে {old}%-এর বেশি এলে।"),
    ("down", "longer"): ("threshold কমবে, তালিকা লম্বা হবে", "এটি হতো নতুন হিসাবে {old}%-এর কম এলে।"),
    ("same", "same"): ("threshold আর তালিকা একই থাকবে", "এটি হতো নতুন হিসাবেও {old}% এলে।"),
    ("up", "longer"): ("threshold বাড়বে, তালিকা লম্বা হবে", "threshold বাড়লে তা পেরোন আগের চেয়ে কম গ্রাহক।"),
}  # fmt: skip


@pattern(Kind.HAND, marks=4, section="তালা খুলে কাজে নামা", reveals=["11.forecast_is_not_cause"])
def rescue_rate_from_a_control_group(dice: Dice) -> Question:
    move, old = dice.case(list(MOVES)[:3]), dice.integer(15, 25, 5)
    new = old + {"up": 1, "down": -1, "same": 0}[move[0]] * dice.pick([5, 10])
    rescue, value = dice.integer(10, 40, 5), dice.pick([2000, 4000])
    call = new * rescue * value // 10_000
    control, called = dice.integer(1000, 2000, 500), dice.integer(3000, 6000, 1000)
    untouched = dice.integer(36, 60, 2)
    require(untouched * rescue % 100 == 0 and call >= 50)
    after = untouched * (100 - rescue) // 100
    rows = [
        ["ফোন পেয়েছেন", called, called * after // 100],
        ["control group", control, control * untouched // 100],
    ]
    opening = _opening(dice, "ব্যায়ামাগার", "লন্ড্রি")
    scene: list[Block] = [
        f"{opening} প্রতিটি ফোনের খরচ {call} টাকা, আর একজন গ্রাহক থেকে গেলে লাভ {grouped(value)} টাকা। "
        "যাঁরা চলে যেতেন, ফোন পেলে তাঁদের কত ভাগ থেকে যান (rescue rate), তা জানা ছিল না, তাই আন্দাজে "
        f"threshold ধরা হয়েছিল {old}%। হারটি মাপতে তালিকার গ্রাহকদের লটারি করে দুই দলে ভাগ করা হলো: এক দল ফোন "
        "পেলেন, অন্য দল (control group) পেলেন না। এক বছরের ফল নিচে আছে।",
        Table(["দল", "গ্রাহক", "চলে গেছেন"], rows),
    ]
    measured = Number(
        "এই পরীক্ষায় মাপা rescue rate কত?",
        value=rescue,
        unit="শতাংশ",
        steps=[
            Step(1, f"control group-এর {untouched}% চলে গেছেন, আর ফোন পাওয়া দলের {after}%।"),
            Step(1, f"একশজনে যে {untouched} জন যেতেন, ফোনে তাঁদের {untouched - after} জন থেকেছেন, অর্থাৎ {rescue}%।"),
        ],
        slips=[
            Slip(untouched - after, "দুই হারের তফাতকে control group-এর হার দিয়ে ভাগ না করা।"),
            Slip(100 - after, "যাঁরা এমনিতেই থাকতেন, তাঁদেরও ফোনের কৃতিত্বে ধরা।"),
            Slip(after, "ফোন পাওয়া দলের চলে যাওয়ার হারটিই লেখা।"),
            Slip(old, "threshold-কেই rescue rate ভাবা।"),
        ],
    )  # fmt: skip
    change = Choice(
        "মাপা হারটি দিয়ে threshold নতুন করে কষলে কী হবে? খরচ, গ্রাহকপ্রতি লাভ আর মডেল আগের মতোই আছে।",
        marks=2,
        options=[Option(claim, text, why.format(old=old)) for claim, (text, why) in MOVES.items()],
        answer=move,
        working=f"নতুন threshold হলো {call} ÷ ({value} × {rescue}%) = {new}%, আর আগে ছিল {old}%।",
    )
    return Question(scene, [measured, change])
