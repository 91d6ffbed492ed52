"""Chapter 10: the Brier skill score, and calibration."""

from fractions import Fraction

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

# What is foreseen, and what a row is.
RISKS = [
    ("কোন পার্সেল ফেরত আসবে", "পার্সেল"),
    ("কোন ঋণের কিস্তি বাকি পড়বে", "ঋণ"),
    ("কোন বুকিং শেষ মুহূর্তে বাতিল হবে", "বুকিং"),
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
        slips=[Slip(sum(penalties), "যোগফলকে সারির সংখ্যা দিয়ে ভাগ না করা।")],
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
            Slip(brier / dummy, "ভাগফলটি 1 থেকে বিয়োগ না করা।"),
        ],
    )
    return Question(scene, [score, bss])


@pattern(Kind.TABLE, marks=4, section="শুধু Brier দেখলে চলে না কেন")
def smallest_brier(dice: Dice) -> Question:
    rarest, *others = towns = dice.sample(TOWNS, 4)
    percents = [dice.integer(2, 5), *dice.sample([10, 20, 30, 40], 3)]
    aims = [dice.integer(-25, 6), dice.integer(22, 28), dice.integer(12, 15), dice.integer(4, 9)]
    rate = {town: percent / 100 for town, percent in zip(towns, percents, strict=True)}
    dummy = {town: share * (1 - share) for town, share in rate.items()}
    brier = {t: fixed(dummy[t] * (1 - aim / 100), 3) for t, aim in zip(towns, aims, strict=True)}
    skill = {town: 1 - float(brier[town]) / dummy[town] for town in towns}
    task, _ = dice.pick(RISKS)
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
        "কোন শাখার মডেল নিজের dummy-র জরিমানার সবচেয়ে বড় অংশ বাঁচিয়েছে?",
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
    "bold": ("ছোট ঝুঁকি কমিয়ে, বড় ঝুঁকি বাড়িয়ে বলছে", "তাহলে আসল হার প্রথম ঝুড়িতে বেশি আর শেষ ঝুড়িতে কম হতো।"),
}  # fmt: skip


def _true_percent(said: int, distortion: str) -> Fraction:
    if distortion == "bold":
        return Fraction(said + 22, 2)
    odds = Fraction(said, 100 - said) * {"none": 5, "over": 2, "under": 10}[distortion] / 5
    return 100 * odds / (1 + odds)


@pattern(Kind.TABLE, marks=4, section="দশ শতাংশ মানে কি দশটায় একটা?")
def read_the_baskets(dice: Dice) -> Question:
    distortion, (task, noun) = dice.case(DISTORTIONS), dice.pick(RISKS)
    said = [dice.integer(*span) for span in [(3, 5), (11, 13), (36, 42), (55, 65)]]
    sizes = [dice.integer(*span) for span in [(2000, 3000, 1000), (1000, 1500, 500), (500, 800, 100), (200, 400, 100)]]  # fmt: skip
    promised = [size * percent // 100 for size, percent in zip(sizes, said, strict=True)]
    seen = [
        int(size * _true_percent(percent, distortion) / 100) + dice.integer(-5, 5)
        for size, percent in zip(sizes, said, strict=True)
    ]
    scene: list[Block] = [
        f"একটি মডেল বলে, {task}। {dice.pick(PEOPLE)} তার out-of-fold পূর্বাভাসগুলোকে সম্ভাবনা ধরে চার ঝুড়িতে "
        "ভাগ করলেন। ঘটনাটি সত্যিই ঘটলে সারিটি positive।",
        Table(
            ["ঝুড়ি", "গড়ে বলা সম্ভাবনা (%)", f"{noun} কয়টি", "positive কয়টি"],
            zip(range(1, 5), said, sizes, seen, strict=True),
        ),
    ]
    expected = Number(
        "মডেলের হিসাবে চার ঝুড়ি মিলিয়ে কয়টি positive হওয়ার কথা ছিল?",
        value=sum(promised),
        steps=[
            Step(1, f"সারির সংখ্যাকে বলা সম্ভাবনা দিয়ে গুণ করলে পাই {listed(promised)}।"),
            Step(1, f"এদের যোগফল {sum(promised)}; সত্যিই ঘটেছে {sum(seen)}টি।"),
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
        "জরিমানা হচ্ছে দূরত্ব, তার বর্গ নয়, তাই মাপটি আর Brier score থাকে না; এতে ঠিক সম্ভাবনার চেয়ে 0 বা 1-এর দিকে ঠেলে বলা সম্ভাবনাই ভালো স্কোর পায়",
        "দূরত্বের বর্গের গড় নিতে হবে",
    ),
    "dummy": Suspect(
        "    reference = brier(y_true, np.mean(y_true))",
        "    reference = brier(y_true, 0.5)",
        "তুলনা হচ্ছে সব সারিতে 0.5 বলার সঙ্গে, তাই class বিরল বলে কিছু না শেখা dummy-ও অনেক উঁচু BSS পায়",
        "0.5-এর জায়গায় base rate, অর্থাৎ `np.mean(y_true)` দিতে হবে",
    ),
    "skill": Suspect(
        "    return 1 - brier(y_true, y_prob) / reference",
        "    return brier(y_true, y_prob) / reference",
        "dummy পায় প্রায় 1 আর নিখুঁত মডেল শূন্য, তাই বড় স্কোর দেখে বাছলে সবচেয়ে খারাপ মডেলটিই জেতে",
        "ভাগফলটি 1 থেকে বিয়োগ করতে হবে",
    ),
    "scorer": Suspect(
        'scorer = make_scorer(bss, response_method="predict_proba")',
        "scorer = make_scorer(bss{argument})",
        "{effect}",
        '`response_method="predict_proba"` দিতে হবে',
    ),
}
MISCALLS = {
    "": "scorer ডাকে `predict`, তাই `bss` সম্ভাবনার বদলে পায় শুধু 0 আর 1, আর সম্ভাবনা কত ভালো, তা মাপাই হয় না",
    ", needs_proba=True": "বাতিল argument-টি `bss`-এর কাছে গিয়ে error তোলে, আর `cross_val_score` তা চেপে প্রতিটি স্কোরের জায়গায় NaN বসায়",
}


@pattern(
    Kind.CODE, marks=3, section="ত্রিশটি NaN", reveals=["10.skill_by_hand", "10.smallest_brier"]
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


# The advice, and the signs that call for it.
NEXT_STEPS = {
    "use": ("এই কাজের জন্য যা দরকার তা আছে, তাই মডেলটি চালু করুন", "কাজে লাগবে শুধু ক্রম, আর অদেখা সারিতে AUC ভালো", "সম্ভাবনার সংখ্যা বিকৃত হলেও তাতে তালিকার ক্রম বদলায় না"),
    "calibrate": ("overfit নেই, তবে এই কাজে আগে calibration শুধরাতে হবে", "কাজে সম্ভাবনার সংখ্যাটাই লাগবে, অথচ AUC ভালো হয়েও BSS শেখা আর অদেখা দুই সারিতেই শূন্যের নিচে", "ক্রম ঠিক কিন্তু সংখ্যা বিকৃত, তাই `CalibratedClassifierCV` দিয়ে শুধরে আবার মাপতে হবে"),
    "regularise": ("মডেল overfit করছে, তাই regularization বাড়িয়ে আবার মাপুন", "BSS শেখা সারিতে খুব উঁচু, অথচ অদেখা সারিতে শূন্যের গায়ে", "মুখস্থ করা মডেল অতি আত্মবিশ্বাসী হয়, আর এই কাজে সম্ভাবনার সংখ্যাটাই লাগবে"),
    "scorer": ("BSS-এর হিসাবেই ভুল আছে, তাই আগে scorer-টি সারান", "dummy-র BSS শূন্য থেকে অনেক দূরে", "dummy base rate-ই বলে, কাজেই তার BSS শূন্যের গায়ে না থাকলে বাকি BSS-ও বিশ্বাস করা যায় না"),
}  # fmt: skip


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


@pattern(Kind.ADVICE, marks=4, section="overfit হলে সম্ভাবনার কী হয়")
def good_order_bad_chances(dice: Dice) -> Question:
    need = dice.case(NEXT_STEPS)
    _, sign, reason = NEXT_STEPS[need]
    use = (
        f"প্রতি সপ্তাহে সবচেয়ে ঝুঁকির {dice.integer(20, 50, 10)}টি খামারে পশুচিকিৎসক পাঠানো হবে"
        if need == "use"
        else "প্রতিটি খামারের সম্ভাবনাকে ক্ষতিপূরণের অঙ্ক দিয়ে গুণ করে প্রিমিয়াম ঠিক হবে"
    )
    names = ["মডেল, শেখা সারিতে", "মডেল, অদেখা সারিতে", "dummy, অদেখা সারিতে"]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি গবাদিপশুর বিমা কোম্পানির মডেল বলে, কোন খামারে রোগ ছড়ানোর সম্ভাবনা কত। "
        f"তা দেখে {use}। {dice.pick(PEOPLE)} নিজের লেখা scorer দিয়ে BSS মেপে নিচের টেবিলটি পেলেন।",
        Table(
            ["মাপ", "AUC", "BSS"],
            [[name, *row] for name, row in zip(names, _measures(dice, need), strict=True)],
        ),
    ]
    advice = Choice(
        "তাঁকে কী পরামর্শ দেবেন?",
        marks=2,
        options=[
            Option(claim, text, f"এই পরামর্শ খাটে যখন {seen}।")
            for claim, (text, seen, _) in NEXT_STEPS.items()
        ],
        answer=need,
        working=f"এখানে {sign}।",
    )
    why = Written(
        "কাজের ধরন আর টেবিলের সংখ্যা দেখিয়ে আপনার পরামর্শের কারণ লিখুন।",
        sample=f"{sign}। {reason}।",
        steps=[
            Step(1, "টেবিলের যে সংখ্যাগুলোয় সিদ্ধান্তটি দাঁড়িয়ে, সেগুলো দেখিয়েছেন।"),
            Step(1, "সেই সংখ্যা থেকে এই কাজে এই পরামর্শ কেন আসে, তা বুঝিয়েছেন।"),
        ],
    )
    return Question(scene, [advice, why])
