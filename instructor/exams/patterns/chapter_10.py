"""Chapter 10: the Brier skill score, and calibration."""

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
    listed,
    of,
    pattern,
    plain,
    require,
)

# What is foreseen; what a row is; the event, as it happened and as it was due.
RISKS = [
    ("কোন পার্সেল ফেরত আসবে", "পার্সেল", "ফেরত এসেছে", "ফেরত আসার"),
    ("কোন ঋণ খেলাপি হবে", "ঋণ", "খেলাপি হয়েছে", "খেলাপি হওয়ার"),
    ("কোন বুকিং শেষ মুহূর্তে বাতিল হবে", "বুকিং", "বাতিল হয়েছে", "বাতিল হওয়ার"),
]


@pattern(Kind.HAND, marks=5, section="দশটি অর্ডারে হাতেকলমে")
def skill_by_hand(dice: Dice) -> Question:
    is_skilful, late = dice.case([True, False]), dice.integer(1, 2)
    happened = dice.shuffled([1] * late + [0] * (5 - late))
    # The order is always right, so that only the size of the chances can be at fault.
    cut = dice.integer(2, 7)
    tenths = [
        dice.integer(cut + 1, 9) if y else dice.integer(max(1, cut - 3), cut) for y in happened
    ]
    penalties = [(said - 10 * y) ** 2 / 100 for said, y in zip(tenths, happened, strict=True)]
    brier, rate = sum(penalties) / 5, late / 5
    dummy = rate * (1 - rate)
    skill = 1 - brier / dummy
    require(skill > 0.1 if is_skilful else -1.5 < skill < -0.1)
    require(all(abs(answer - said / 10) > 0.015 for answer in (brier, skill) for said in tenths))
    scene: list[Block] = [
        "সদরঘাট থেকে ছাড়া লঞ্চ দেরিতে পৌঁছাবে কি না, একটি মডেল তার সম্ভাবনা বলে। পাঁচটি অদেখা যাত্রার ফল "
        "নিচে আছে; দেরি হলে 1, নইলে 0। dummy প্রতিটি যাত্রায় এই পাঁচটির base rate বলে।",
        Table(
            ["যাত্রা", *range(1, 6)],
            [["বলা সম্ভাবনা", *(fixed(said / 10, 1) for said in tenths)], ["দেরি হয়েছে", *happened]],
        ),
    ]
    score = Number(
        "মডেলটির Brier score কত?",
        value=brier,
        places=3,
        steps=[
            Step(1, f"দূরত্বের বর্গগুলো {listed(map(plain, penalties))}।"),
            Step(1, f"এদের যোগফল {plain(sum(penalties))}, আর গড় {fixed(brier, 3)}।"),
        ],
        slips=[
            Slip(sum(penalties), "যোগফলকে সারির সংখ্যা দিয়ে ভাগ না করা।"),
            Slip(sum(penalty**0.5 for penalty in penalties) / 5, "দূরত্বের বর্গ না করা।"),
        ],
    )
    bss = Number(
        "মডেলটির Brier skill score (BSS) কত?",
        value=skill,
        places=2,
        steps=[
            Step(1, f"base rate হলো {late} ÷ 5 = {plain(rate)}।"),
            Step(1, f"তাই dummy-র Brier score {plain(rate)} × {plain(1 - rate)} = {plain(dummy)}।"),
            Step(1, f"BSS = 1 − {fixed(brier, 3)} ÷ {plain(dummy)} ≈ {fixed(skill, 2)}।"),
        ],
        slips=[
            Slip(1 - brier / 0.25, "dummy-র পূর্বাভাস base rate না ধরে 0.5 ধরা।"),
            Slip(1 - brier / rate, "base rate-কেই dummy-র Brier score ধরা।"),
            Slip(dummy, "dummy-র Brier score-এই থেমে যাওয়া।"),
            Slip(brier / dummy, "ভাগফলটি 1 থেকে বিয়োগ না করা।"),
        ],
    )
    return Question(scene, [score, bss])


@pattern(Kind.TABLE, marks=4, section="শুধু Brier দেখলে চলে না কেন")
def smallest_brier(dice: Dice) -> Question:
    rarest, *others = towns = dice.sample(TOWNS, 4)
    percents = [dice.integer(2, 4), *dice.sample([10, 20, 30, 40], 3)]
    aims = [dice.integer(-45, -10), dice.integer(22, 28), dice.integer(12, 15), dice.integer(4, 9)]
    rate = {town: percent / 100 for town, percent in zip(towns, percents, strict=True)}
    dummy = {town: share * (1 - share) for town, share in rate.items()}
    brier = {t: fixed(dummy[t] * (1 - aim / 100), 3) for t, aim in zip(towns, aims, strict=True)}
    skill = {town: 1 - float(brier[town]) / dummy[town] for town in towns}
    task, *_ = dice.pick(RISKS)
    scene: list[Block] = [
        f"{task}, তা বলতে একটি প্রতিষ্ঠানের চার শাখা চারটি মডেল বানিয়েছে। প্রতিটি মাপা হয়েছে নিজের শাখার "
        f"অদেখা সারিতে। Brier score সবচেয়ে কম দেখে {dice.pick(PEOPLE)} {of(rarest)} দলকে পুরস্কার দিতে চান।",
        Table(
            ["শাখা", "base rate", "Brier score"],
            dice.shuffled([town, fixed(rate[town], 2), brier[town]] for town in towns),
        ),
    ]
    bss = Number(
        f"{of(rarest)} মডেলটির Brier skill score (BSS) কত?",
        value=skill[rarest],
        places=2,
        tolerance=0.03,
        steps=[
            Step(1, f"dummy-র Brier score {plain(rate[rarest])} × {plain(1 - rate[rarest])} = {plain(dummy[rarest])}।"),
            Step(1, f"BSS = 1 − {brier[rarest]} ÷ {plain(dummy[rarest])} ≈ {fixed(skill[rarest], 2)}।"),
        ],
        slips=[Slip(1 - float(brier[rarest]), "dummy-র জরিমানা দিয়ে ভাগ না করা।")],
    )  # fmt: skip
    best = Choice(
        "BSS দিয়ে বিচার করলে পুরস্কারটা কোন শাখার পাওয়া উচিত?",
        marks=2,
        options=[Option(town, town, f"এর BSS {fixed(skill[town], 2)}।") for town in towns],
        answer=others[0],
        working=f"এর BSS 1 − {brier[others[0]]} ÷ {plain(dummy[others[0]])} ≈ "
        f"{fixed(skill[others[0]], 2)}, যা চারটির মধ্যে সবচেয়ে বেশি।",
    )
    return Question(scene, [bss, best])


DISTORTIONS = {
    "none": ("সব ঝুড়িতেই বলা সম্ভাবনা মোটামুটি ঠিক", "তাহলে প্রতিটি ঝুড়ির আসল হার বলা হারের গায়ে থাকত।"),
    "over": ("ছোট-বড় সব ঝুঁকিই মডেল বাড়িয়ে বলছে", "তাহলে প্রতিটি ঝুড়ির আসল হার বলা হারের নিচে থাকত।"),
    "under": ("ছোট-বড় সব ঝুঁকিই মডেল কমিয়ে বলছে", "তাহলে প্রতিটি ঝুড়ির আসল হার বলা হারের ওপরে থাকত।"),
    "bold": ("মডেল ছোট ঝুঁকি কমিয়ে, বড় ঝুঁকি বাড়িয়ে বলছে", "তাহলে আসল হার প্রথম ঝুড়িতে বলা হারের ওপরে, আর শেষ ঝুড়িতে তার নিচে থাকত।"),
}  # fmt: skip


def _true_percent(said: int, distortion: str) -> Fraction:
    if distortion == "bold":
        return Fraction(said + 22, 2)
    odds = Fraction(said, 100 - said) * {"none": 5, "over": 2, "under": 10}[distortion] / 5
    return 100 * odds / (1 + odds)


@pattern(Kind.TABLE, marks=4, section="দশ শতাংশ মানে কি দশটায় একটা?")
def read_the_baskets(dice: Dice) -> Question:
    distortion, (task, noun, happened, due) = dice.case(DISTORTIONS), dice.pick(RISKS)
    said = [dice.integer(*span) for span in [(3, 5), (11, 13), (36, 42), (55, 65)]]
    sizes = [dice.integer(*span) for span in [(2000, 3000, 1000), (1000, 1500, 500), (500, 800, 100), (200, 400, 100)]]  # fmt: skip
    promised = [size * percent // 100 for size, percent in zip(sizes, said, strict=True)]
    seen = [
        int(size * _true_percent(percent, distortion) / 100) + dice.integer(-5, 5)
        for size, percent in zip(sizes, said, strict=True)
    ]
    # Or a calibrated model's noise could lean the way that a wrong option describes.
    require(distortion != "none" or (seen[0] < promised[0] and seen[-1] > promised[-1]))
    scene: list[Block] = [
        f"একটি মডেল বলে, {task}। {dice.pick(PEOPLE)} তার out-of-fold পূর্বাভাসগুলোকে সম্ভাবনা ধরে চার ঝুড়িতে "
        f"ভাগ করলেন, তারপর গুনলেন কোন ঝুড়ির কয়টি {noun} সত্যিই {happened}।",
        Table(
            ["ঝুড়ি", "গড়ে বলা সম্ভাবনা (%)", f"মোট {noun}", happened],
            zip(range(1, 5), said, sizes, seen, strict=True),
        ),
    ]
    expected = Number(
        f"মডেলের হিসাবে চার ঝুড়ি মিলিয়ে কয়টি {noun} {due} কথা ছিল?",
        value=sum(promised),
        steps=[
            Step(1, f"সারির সংখ্যাকে বলা সম্ভাবনা দিয়ে গুণ করলে পাই {listed(promised)}।"),
            Step(1, f"এদের যোগফল {sum(promised)}; সত্যিই {happened} {sum(seen)}টি।"),
        ],
        slips=[
            Slip(sum(seen), "মডেলের হিসাবের বদলে আসল সংখ্যাগুলো যোগ করা।"),
            Slip(sum(sizes) * sum(said) / 400, "ঝুড়ির আকার না দেখে চারটি সম্ভাবনার গড় নেওয়া।"),
        ],
    )
    rates = (fixed(100 * count / size) for count, size in zip(seen, sizes, strict=True))
    reading = Choice(
        "মডেলটির calibration নিয়ে কোন কথাটি ঠিক?",
        marks=2,
        options=[Option(claim, *words) for claim, words in DISTORTIONS.items()],
        answer=distortion,
        working=f"বলা হয়েছিল {listed(said)} শতাংশ, আর ঘটেছে প্রায় {listed(rates)} শতাংশ।",
    )
    return Question(scene, [expected, reading])


SCORER_LINES = {
    "penalty": Suspect(
        "    return np.mean((y_prob - y_true) ** 2)",
        "    return np.mean(np.abs(y_prob - y_true))",
        "জরিমানা হচ্ছে দূরত্ব, তার বর্গ নয়, তাই মাপটি আর Brier score থাকে না, আর তা থেকে কষা সংখ্যাটিও BSS নয়",
        "দূরত্বের বর্গের গড় নিতে হবে",
    ),
    "dummy": Suspect(
        "    reference = brier(y_true, np.mean(y_true))",
        "    reference = brier(y_true, 0.5)",
        "তুলনা হচ্ছে base rate-এর বদলে সব সারিতে 0.5 বলার সঙ্গে, যাকে বিরল class-এ হারানো খুব সহজ, তাই BSS ফাঁপানো আসে",
        "0.5-এর জায়গায় base rate, অর্থাৎ `np.mean(y_true)` দিতে হবে",
    ),
    "skill": Suspect(
        "    return 1 - brier(y_true, y_prob) / reference",
        "    return brier(y_true, y_prob) / reference",
        "মাপটি উল্টে গেছে, তাই মডেল যত খারাপ, স্কোর তত বড়: dummy পায় প্রায় 1, আর নিখুঁত মডেল শূন্য",
        "ভাগফলটি 1 থেকে বিয়োগ করতে হবে",
    ),
    "scorer": Suspect(
        'scorer = make_scorer(bss, response_method="predict_proba")',
        "scorer = make_scorer(bss{argument})",
        "{effect}",
        '`response_method="predict_proba"` দিতে হবে (বইয়ের «ত্রিশটি NaN» অংশ)',
    ),
}
MISCALLS = {
    "": "মডেলের কাছে সম্ভাবনা চাওয়া হয়নি, তাই `bss` পায় শুধু 0 আর 1, আর সম্ভাবনা কত ভালো, তা মাপাই হয় না",
    ", needs_proba=True": "বাতিল argument-টি `bss`-এর কাছে গিয়ে error তোলে, আর `cross_val_score` তা চেপে প্রতিটি স্কোরের জায়গায় NaN বসায়",
}


@pattern(
    Kind.CODE,
    marks=3,
    section="দশটি অর্ডারে হাতেকলমে",
    reveals=["10.skill_by_hand", "10.smallest_brier"],
)
def fault_in_a_scorer(dice: Dice) -> Question:
    fault, argument = dice.case(SCORER_LINES), dice.pick(MISCALLS)
    lineup = Lineup(SCORER_LINES, fault, argument=argument, effect=MISCALLS[argument])
    line = lineup.lines
    functions = [
        f"def brier(y_true, y_prob):\n{line['penalty']}\n",
        f"def bss(y_true, y_prob):\n{line['dummy']}\n{line['skill']}\n",
    ]
    code = Code(
        [
            *dice.shuffled(functions),
            line["scorer"],
            "cv = StratifiedKFold(5, shuffle=True, random_state=0)",
            "scores = cross_val_score(model, X, y, cv=cv, scoring=scorer)",
        ]
    )
    scene: list[Block] = [
        f"একটি মডেল বলে, {dice.pick(RISKS)[0]}। তার Brier skill score মাপতে {dice.pick(PEOPLE)} নিচের কোডটি "
        f"লিখেছেন। তাঁর কয়েক হাজার সারির {dice.integer(4, 9)}% positive, আর scikit-learn-এর সংস্করণ এই "
        "কোর্সেরটিই। নোটবুকে warning বন্ধ করা আছে। কোডটি না থেমে শেষ পর্যন্ত চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


class NextStep(NamedTuple):
    """The advice and when it is due; the figures and the reason that earn the marks; the sample."""

    advice: str
    when: str
    figures: str
    reason: str
    sample: str


NEXT_STEPS = {
    "use": NextStep(
        "এই কাজের জন্য যা দরকার তা আছে, তাই মডেলটি চালু করুন",
        "কাজে লাগবে শুধু ক্রম, আর অদেখা সারিতে AUC ভালো",
        "অদেখা সারির AUC ({auc}) ভালো",
        "এই কাজে শুধু ক্রম লাগে, তাই খারাপ BSS-এ ক্ষতি নেই",
        "অদেখা সারিতে AUC {auc}, যা dummy-র অনেক ওপরে, তাই মডেল ঝুঁকির ক্রম জানে। BSS {unseen} বলছে সম্ভাবনার সংখ্যাগুলো বিকৃত, কিন্তু সবচেয়ে ঝুঁকির খামার বাছতে শুধু ক্রমই লাগে।",
    ),
    "calibrate": NextStep(
        "overfit নেই, তবে এই কাজে আগে calibration শুধরাতে হবে",
        "কাজে সম্ভাবনার সংখ্যাটাই লাগবে, অথচ AUC ভালো হয়েও BSS শেখা আর অদেখা দুই সারিতেই শূন্যের নিচে",
        "অদেখা সারিতে AUC ({auc}) ভালো হয়েও BSS ({unseen}) শূন্যের নিচে",
        "প্রিমিয়ামের হিসাবে সম্ভাবনার সংখ্যাটাই বসে, তাই শুধু ক্রম ঠিক থাকলে চলবে না",
        "dummy-র BSS শূন্য, তাই scorer ঠিক আছে; শেখা আর অদেখা সারির BSS প্রায় সমান ({seen} আর {unseen}), তাই overfit-ও নেই। AUC {auc} হয়েও BSS শূন্যের নিচে মানে ক্রম ঠিক কিন্তু সংখ্যা বিকৃত, অথচ প্রিমিয়ামের হিসাবে সংখ্যাটাই বসে।",
    ),
    "regularise": NextStep(
        "মডেল overfit করছে, তাই regularization বাড়িয়ে আবার মাপুন",
        "BSS শেখা সারিতে খুব উঁচু, অথচ অদেখা সারিতে শূন্যের গায়ে",
        "শেখা সারির স্কোর অদেখা সারির চেয়ে অনেক উঁচু (BSS {seen} আর {unseen}; AUC দেখালেও চলবে)",
        "মডেল শেখা সারি মুখস্থ করেছে, তাই নতুন খামারে তার বলা সম্ভাবনায় ভরসা করা যায় না",
        "BSS শেখা সারিতে {seen}, অথচ অদেখা সারিতে {unseen}, অর্থাৎ dummy-র মতোই। মডেল তাহলে মুখস্থ করেছে, তাই নতুন খামারে তার বলা সম্ভাবনা দিয়ে প্রিমিয়াম কষা যাবে না।",
    ),
    "scorer": NextStep(
        "BSS-এর হিসাবেই ভুল আছে, তাই আগে scorer-টি সারান",
        "dummy-র BSS শূন্য থেকে অনেক দূরে",
        "dummy-র BSS ({dummy}) শূন্য থেকে অনেক দূরে",
        "ঠিক হিসাবে dummy-র BSS শূন্যের গায়ে থাকে, তাই এই scorer-এর কোনো সংখ্যাই বিশ্বাস করা যায় না",
        "dummy base rate-ই বলে, কাজেই তার BSS শূন্যের গায়ে থাকার কথা, অথচ এসেছে {dummy}। তাই একই scorer-এ মাপা মডেলের {unseen}-ও বিশ্বাস করা যায় না, আর তার সম্ভাবনা দিয়ে প্রিমিয়াম কষা চলবে কি না, তা এখনো অজানা।",
    ),
}


def _measures(dice: Dice, need: str) -> list[list[str]]:
    """AUC and BSS of the model on seen and on unseen rows, and of the dummy."""
    auc, skill = dice.integer(74, 81), dice.integer(-70, -30)
    rows = [(auc + dice.integer(1, 2), skill + dice.integer(1, 3)), (auc, skill), (50, 0)]
    if need == "regularise":
        rows[:2] = (dice.integer(97, 99), dice.integer(55, 75)), (auc - 4, dice.integer(-3, 1))
    if need == "scorer":
        floor = dice.integer(68, 80)
        rows = [(row[0], floor + lead) for row, lead in zip(rows, [4, 3, 0], strict=True)]
    return [[fixed(value / 100, 2) for value in row] for row in rows]


@pattern(
    Kind.ADVICE, marks=4, section="overfit হলে সম্ভাবনার কী হয়", reveals=["13.rank_by_the_product"]
)
def good_order_bad_chances(dice: Dice) -> Question:
    need = dice.case(NEXT_STEPS)
    step = NEXT_STEPS[need]
    use = (
        f"প্রতি সপ্তাহে সবচেয়ে ঝুঁকির {dice.integer(20, 50, 10)}টি খামারে পশুচিকিৎসক পাঠানো হবে"
        if need == "use"
        else "প্রতিটি খামারের সম্ভাবনাকে ক্ষতিপূরণের অঙ্ক দিয়ে গুণ করে প্রিমিয়াম ঠিক হবে"
    )
    names = ["মডেল, শেখা সারিতে", "মডেল, অদেখা সারিতে", "dummy, অদেখা সারিতে"]
    (_, seen), (auc, unseen), (_, dummy) = measures = _measures(dice, need)
    shown = {"auc": auc, "seen": seen, "unseen": unseen, "dummy": dummy}
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি গবাদিপশুর বিমা কোম্পানির মডেল বলে, কোন খামারে রোগ ছড়ানোর সম্ভাবনা কত। "
        f"তা দেখে {use}। {dice.pick(PEOPLE)} নিজের লেখা scorer দিয়ে BSS মেপে নিচের টেবিলটি পেলেন।",
        Table(
            ["মাপ", "AUC", "BSS"],
            [[name, *row] for name, row in zip(names, measures, strict=True)],
        ),
    ]
    advice = Choice(
        "তাঁকে কী পরামর্শ দেবেন?",
        marks=2,
        options=[
            Option(claim, each.advice, f"এই পরামর্শ খাটে যখন {each.when}।")
            for claim, each in NEXT_STEPS.items()
        ],
        answer=need,
        working=f"এখানে {step.when}।",
    )
    why = Written(
        "টেবিলের কোন সংখ্যা দেখে এই পরামর্শ দিলেন, আর কোম্পানির কাজটির জন্য তার মানে কী?",
        sample=step.sample.format(**shown),
        steps=[
            Step(1, f"দেখিয়েছেন যে {step.figures.format(**shown)}।"),
            Step(1, f"বুঝিয়েছেন যে {step.reason}।"),
        ],
    )
    return Question(scene, [advice, why])
