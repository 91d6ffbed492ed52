"""Chapter 3: an honest comparison."""

from math import sqrt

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
    signed,
)

FAMILIES = ["logistic", "forest", "hist GBM", "MLP"]  # from the simplest up
# A business, and what its model foresees.
BUSINESSES = [
    ("একটি ইন্টারনেট কোম্পানির", "কোন গ্রাহক সংযোগ ছেড়ে দেবেন"),
    ("একটি কোচিং সেন্টারের", "কোন শিক্ষার্থী মাঝপথে ছেড়ে যাবে"),
    ("একটি সমবায় সমিতির", "কোন সদস্যের কিস্তি বাকি পড়বে"),
    ("একটি ডায়াগনস্টিক সেন্টারের", "কে সিরিয়াল নিয়েও আসবেন না"),
]


def _opening(dice: Dice, person: str) -> str:
    business, task = dice.pick(BUSINESSES)
    return f"{of(dice.pick(TOWNS))} {business} জন্য {person} আগাম বলতে চান, {task}।"


# Where logistic or MLP is the pick, a shortcut finds it too, so these two are rare.
PICKS = ["logistic", *["forest", "hist GBM"] * 4, "MLP"]


def _standings(dice: Dice, wanted: str) -> tuple[dict[str, int], dict[str, int]]:
    """Each family's gap to the best and that gap's standard error, in tenths."""
    place = FAMILIES.index(wanted)
    best = dice.pick(FAMILIES[max(2, min(place + 1, 3)) :])
    others = [name for name in FAMILIES if name != best]
    behind = {best: 0} | dict(zip(others, dice.sample(range(3, 36), 3), strict=True))
    errors = dict(zip(others, dice.sample(range(8, 41), 3), strict=True))
    margin = min(errors.values())
    require(next(name for name in FAMILIES if behind[name] <= margin) == wanted)
    require(all(abs(gap - margin) >= 2 for gap in behind.values()))
    # Allowing each its own standard error must pick another; the runner-up's is not the margin.
    require(not place or any(behind[name] < errors[name] for name in FAMILIES[:place]))
    require(errors[min(others, key=behind.__getitem__)] != margin)
    return behind, errors


@pattern(Kind.TABLE, marks=4, section="বাছাইয়ের নিয়ম")
def pick_by_the_rule(dice: Dice) -> Question:
    behind, errors = _standings(dice, dice.case(PICKS))
    top, margin = dice.integer(740, 860), min(errors.values())
    within = [name for name in FAMILIES if behind[name] <= margin]
    mean = {name: fixed((top - gap) / 10, 1) for name, gap in behind.items()}
    rows = [
        [name, mean[name], fixed(errors[name] / 10, 1) if name in errors else "সেরা"]
        for name in dice.shuffled(FAMILIES)
    ]
    scene: list[Block] = [
        f"{_opening(dice, dice.pick(PEOPLE))} একই fold-এ চারটি পরিবারকে মেপে তিনি নিচের টেবিলটি "
        "পেলেন, যেখানে AUC একশর হিসাবে লেখা। চারটিই dummy-কে স্পষ্টভাবে হারিয়েছে।",
        Table(["মডেল", "গড় AUC", "সেরার সঙ্গে ব্যবধানের corrected standard error"], rows),
    ]
    floor = Number(
        "বাছাইয়ের নিয়মে ছাড়ের মধ্যে থাকতে হলে একটি মডেলের গড় AUC অন্তত কত হতে হবে?",
        value=(top - margin) / 10,
        places=1,
        tolerance=0,
        steps=[
            Step(1, f"ছাড় হলো সবচেয়ে ছোট standard error, অর্থাৎ {fixed(margin / 10, 1)}।"),
            Step(1, f"সেরার গড় থেকে ছাড় বাদ দিলে থাকে {fixed((top - margin) / 10, 1)}।"),
        ],
        slips=[Slip((top - max(errors.values())) / 10, "সবচেয়ে বড় standard error-কে ছাড় ধরা।")],
    )
    pick = Choice(
        "নিয়মটি কোন মডেল বাছবে?",
        marks=2,
        options=[
            Option(name, name, _why_not(behind[name], errors.get(name, 0), margin))
            for name in FAMILIES
        ],
        answer=within[0],
        working=f"ছাড়ের মধ্যে আছে {listed(within)}। নিয়মটি ছাড়ের মধ্যে থাকা সবচেয়ে সরল "
        f"পরিবার নেয়, তাই বাছাই {within[0]}।",
    )
    return Question(scene, [floor, pick])


def _why_not(gap: int, own_error: int, margin: int) -> str:
    if gap <= margin:
        return "এটি ছাড়ের মধ্যে আছে, কিন্তু এর চেয়ে সরল একটি পরিবারও সেখানে আছে।"
    note = f"এটি সেরার চেয়ে {fixed(gap / 10, 1)} পিছিয়ে, যা ছাড়ের চেয়ে বেশি।"
    if gap <= own_error:
        note += " নিজের standard error-টুকু ছাড় পেলে উতরে যেত, কিন্তু ছাড় সবগুলোর জন্য এক।"
    return note


READINGS = {
    "forest": ("forest এগিয়ে, আর ব্যবধানটা significant", "এটি বলতে পুরো interval শূন্যের ওপরে থাকা চাই।"),
    "logistic": ("logistic এগিয়ে, আর ব্যবধানটা significant", "এটি বলতে পুরো interval শূন্যের নিচে থাকা চাই।"),
    "unknown": ("কোনটি এগিয়ে, এই ডেটায় তা বলা যাচ্ছে না", "এটি বলা চলে শুধু শূন্য interval-এর ভেতরে পড়লে।"),
    "equal": ("মডেল দুটি যে সমান, তা প্রমাণ হয়ে গেছে", "ব্যবধান significant না হলেও সমতা প্রমাণ হয় না।"),
}  # fmt: skip
# Folds, repeats, and the 97.5% point of t for that many scores, to one decimal.
SPLITTERS = [(3, 2, 2.6), (4, 2, 2.4), (5, 2, 2.3), (5, 4, 2.1), (3, 4, 2.2), (4, 3, 2.2)]


@pattern(Kind.HAND, marks=5, section="ব্যবধানটা কি শুধুই noise")
def corrected_interval(dice: Dice) -> Question:
    wanted = dice.case(["forest", "logistic", "unknown", "unknown"])
    folds, repeats, reach = dice.pick(SPLITTERS)
    count, sd, gap = folds * repeats, dice.integer(12, 36, 2) / 10, dice.integer(-60, 60) / 10
    naive, error = sd * sqrt(1 / count), sd * sqrt(1 / count + 1 / (folds - 1))
    low, high = gap - reach * error, gap + reach * error
    reading = "forest" if low > 0 else "logistic" if high < 0 else "unknown"
    # The plain t-test always finds a winner here, and the mean always exceeds the sd, so only the
    # correction tells the cases apart.
    require(abs(gap) > sd)
    require(all(abs(error - printed) > 0.04 for printed in (1, folds, repeats, reach)))
    require(reading == wanted and min(abs(low), abs(high), abs(gap) - reach * naive) > 0.3)
    rows = dice.integer(600, 2400, 300)
    train, test = rows - rows // folds, rows // folds
    scene: list[Block] = [
        f"{_opening(dice, dice.pick(PEOPLE))} তিনি {rows} সারির টেবিলে {folds}টি fold আর "
        f"{repeats}টি repeat নিয়ে দুটি মডেল মাপলেন। প্রতিটি fold-এ forest-এর AUC থেকে logistic-এর "
        f"AUC বিয়োগ করে দেখলেন, একশর হিসাবে পার্থক্যগুলোর গড় {signed(gap, 1)} আর sd {fixed(sd, 1)}।",
        "সূত্র: corrected standard error = sd × √(1/J + r)। এখানে J হলো পার্থক্যের সংখ্যা, আর r "
        "হলো একটি fold-এ পরীক্ষার সারি আর training-এর সারির অনুপাত।",
    ]
    standard_error = Number(
        "গড় পার্থক্যের corrected standard error কত?",
        value=error,
        places=2,
        tolerance=0.03,
        steps=[
            Step(1, f"পার্থক্য আছে {folds} × {repeats} = {count}টি।"),
            Step(
                1,
                f"প্রতিটি fold-এ পরীক্ষার সারি {test}টি, আর training-এর সারি {train}টি, তাই r = 1/{folds - 1}।",
            ),
            Step(1, f"{fixed(sd, 1)} × √(1/{count} + 1/{folds - 1}) ≈ {fixed(error, 2)}।"),
        ],
        slips=[
            Slip(naive, "বাড়তি পদটি বাদ পড়েছে; এটি সাধারণ t-test-এর হিসাব।"),
            Slip(sd * sqrt(1 / count + 1 / folds), "training-এর বদলে মোট সারি দিয়ে ভাগ করা হয়েছে।"),
            Slip(sd * sqrt(1 / folds + 1 / (folds - 1)), "J গোনার সময় repeat ধরা হয়নি।"),
        ],
    )
    verdict = Choice(
        f"এখানে 95% interval গড়ের দুপাশে এই standard error-এর {plain(reach)} গুণ পর্যন্ত যায়। "
        "তাহলে কোন কথাটি বলা চলে?",
        marks=2,
        options=[Option(claim, *words) for claim, words in READINGS.items()],
        answer=reading,
        working=f"interval {signed(low, 1)} থেকে {signed(high, 1)}, আর শূন্য পড়েছে তার "
        f"{'ভেতরে' if reading == 'unknown' else 'বাইরে'}।",
    )
    return Question(scene, [standard_error, verdict])


COMPARISON_LINES = {
    "folds": Suspect(
        "cv = StratifiedKFold(5, shuffle=True, random_state={seed})",
        "cv = StratifiedKFold(5, shuffle=True)",
        "seed বাঁধা নেই বলে দুটি মডেল দুই রকম fold পায়, তাই জোড়ায় পার্থক্যের মানে থাকে না",
        "`random_state` দিয়ে seed বেঁধে দিতে হবে",
    ),
    "rows": Suspect(
        'second = cross_val_score({rival}, X_{kept}, y_{kept}, cv=cv, scoring="roc_auc")',
        'second = cross_val_score({rival}, X, y, cv=cv, scoring="roc_auc")',
        "এই মডেলটি মাপা হচ্ছে পুরো টেবিলে, তাই তালাবন্ধ সারিও বাছাইয়ে ঢুকে পড়ে, আর দুটি মডেলের fold-ও মেলে না (যেকোনো একটি ক্ষতি বললেই হবে)",
        "এখানেও দিতে হবে `X_{kept}, y_{kept}`",
    ),
    "fit": Suspect(
        "chosen.fit(X_{kept}, y_{kept})",
        "chosen.fit(X, y)",
        "মডেলটি তালাবন্ধ সারিগুলোতেও শেখে, তাই শেষের স্কোর আর অদেখা সারির মাপ থাকে না",
        "শেখাতে হবে শুধু `X_{kept}, y_{kept}` দিয়ে",
    ),
    "report": Suspect(
        "print(roc_auc_score(y_{locked}, chosen.predict_proba(X_{locked})[:, 1]))",
        "print(roc_auc_score(y_{kept}, chosen.predict_proba(X_{kept})[:, 1]))",
        "স্কোরটি মাপা হচ্ছে যে সারিতে মডেল শিখেছে সেগুলোতেই, তাই সেটি ফাঁপানো",
        "মাপতে হবে `X_{locked}, y_{locked}` দিয়ে",
    ),
}


@pattern(Kind.CODE, marks=3, section="তালা খোলা", reveals=["05.fault_in_a_search"])
def fault_in_a_comparison(dice: Dice) -> Question:
    fault, person = dice.case(COMPARISON_LINES), dice.pick(PEOPLE)
    kept, locked = dice.pick([("a", "b"), ("b", "a"), ("1", "2"), ("2", "1")])
    rival = dice.pick(["forest", "gbm"])
    lineup = Lineup(
        COMPARISON_LINES, fault, kept=kept, locked=locked, rival=rival, seed=dice.integer(1, 99)
    )
    line = lineup.lines
    split = f"X_{kept}, X_{locked}, y_{kept}, y_{locked} = train_test_split(X, y, test_size=0.2, random_state=0)"
    first = f'first = cross_val_score(logistic, X_{kept}, y_{kept}, cv=cv, scoring="roc_auc")'
    code = Code(
        [
            *dice.shuffled([split, line["folds"]]),
            *dice.shuffled([first, line["rows"]]),
            f"chosen = by_rule(logistic, {rival}, gaps=second - first)",
            line["fit"],
            line["report"],
        ]
    )
    scene: list[Block] = [
        f"{_opening(dice, person)} তাঁর পরিকল্পনা হলো পাঁচ ভাগের এক ভাগ সারি তালাবন্ধ রেখে দুটি "
        "মডেলের জোড়ায় পার্থক্য নেওয়া, একটিকে বাছা, আর শেষে সেটির নিরপেক্ষ স্কোর জানানো। মডেল দুটি "
        "আর বাছাইয়ের function `by_rule` ঠিক আছে। কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


RIVALS = FAMILIES[1:]


@pattern(Kind.TABLE, marks=3, section="ব্যবধানটা কি শুধুই noise")
def steadiest_lead(dice: Dice) -> Question:
    steady, *erratic = dice.shuffled(RIVALS)
    base = dice.sample(range(68, 82), 5)
    gaps = {steady: dice.integers(5, 1, 3)} | {name: dice.integers(5, -3, 7) for name in erratic}
    spread = {name: max(row) - min(row) for name, row in gaps.items()}
    require(spread[steady] > 0 and sum(gaps[steady]) >= 9)
    require(all(spread[name] >= 7 and 6 <= sum(gaps[name]) <= 14 for name in erratic))
    scores = {name: [a + b for a, b in zip(base, gaps[name], strict=True)] for name in RIVALS}
    # Neither the highest mean nor the steadiest scores of its own may point at the answer.
    ranges = {name: max(row) - min(row) for name, row in scores.items()}
    require(any(sum(gaps[name]) > sum(gaps[steady]) for name in erratic))
    require(any(ranges[name] < ranges[steady] for name in erratic))
    scene: list[Block] = [
        f"{_opening(dice, dice.pick(PEOPLE))} তিনি চারটি মডেলকে একই পাঁচটি fold-এ মাপলেন। টেবিলে AUC "
        "একশর হিসাবে লেখা।",
        Table(
            ["মডেল", *(f"fold {n}" for n in range(1, 6))],
            [["logistic", *base], *([name, *scores[name]] for name in RIVALS)],
        ),
    ]
    asked = dice.pick(RIVALS)
    total = sum(gaps[asked])
    require(total % 5)  # or one fold's difference could pass for the mean
    mean = Number(
        f"{asked} আর logistic-এর জোড়ায় পার্থক্যের ({asked} − logistic) গড় কত?",
        value=total / 5,
        places=1,
        tolerance=0,
        steps=[
            Step(
                1,
                f"পার্থক্যগুলো {listed(map(signed, gaps[asked]))}, যাদের গড় {total} ÷ 5 = {fixed(total / 5, 1)}।",
            )
        ],
    )
    surest = Choice(
        "logistic-এর চেয়ে এগিয়ে থাকার প্রমাণ কোন মডেলের সবচেয়ে জোরালো, অর্থাৎ কোনটির t সবচেয়ে বড়? "
        "t কষার দরকার নেই।",
        marks=2,
        options=[
            Option(name, name, f"এর পার্থক্য {signed(min(row))} থেকে {signed(max(row))} পর্যন্ত দোলে।")
            for name, row in gaps.items()
        ],
        answer=steady,
        working=f"এই মডেলের গড় ব্যবধান সবচেয়ে বড় নয়, কিন্তু পার্থক্যগুলো ({listed(gaps[steady])}) এত "
        "কম নড়ে যে তার standard error বাকি দুটির চেয়ে অনেক ছোট।",
    )
    return Question(scene, [mean, surest])


SPLITS = {
    "unit": ("`GroupKFold`, একেকটি {unit} একেকটি group", "এতে পরীক্ষার {unit} অচেনা হয়, কিন্তু {area} আর সময় চেনাই থাকে।"),
    "area": ("`GroupKFold`, একেকটি {area} একেকটি group", "এটি মাপে, পুরো অচেনা {areas} বেলায় মডেল কেমন করবে।"),
    "time": ("`TimeSeriesSplit`, সারি তারিখ ধরে সাজিয়ে", "এটি মাপে, চেনা {units} পরের সময়ের কথা মডেল কেমন বলে।"),
    "random": ("`StratifiedKFold`, সারি এলোমেলো করে", "এতে একই {units} একই সময়ের কাছাকাছি সারি দুই দিকেই পড়ে।"),
}  # fmt: skip
# Who asks and what; the unit and the area that holds several, each with its possessive.
SITES = [
    ("একটি মাছের খাবারের কোম্পানি", "পানিতে অক্সিজেন কম কি না", "পুকুর", "পুকুরের", "গ্রাম", "গ্রামের"),
    ("একটি পোলট্রি সমিতি", "মুরগির রোগ আছে কি না", "খামার", "খামারের", "ইউনিয়ন", "ইউনিয়নের"),
    ("একটি সৌরবিদ্যুতের কোম্পানি", "মেরামত দরকার কি না", "সেচপাম্প", "সেচপাম্পের", "উপজেলা", "উপজেলার"),
]
# Where the model will run, what is new there, how to cut, and what a wrong cut lets it learn.
USES = {
    "unit": ("এই মৌসুমেই, একই {area}গুলোর এমন সব {units} জন্য, যেগুলো টেবিলে নেই", "{unit} অচেনা", "একটি {units} সব সারি এক দিকে রাখতে হবে", "একই {units} সারি দুই দিকে পড়লে মডেল {unit}টিকে চিনেই উত্তর দেয়"),
    "area": ("এই মৌসুমেই, এমন সব {areas} জন্য, যেখানকার কোনো সারি টেবিলে নেই", "পুরো {area}টিই অচেনা", "একটি {areas} সব সারি এক দিকে রাখতে হবে", "একই {areas} সারি দুই দিকে পড়লে মডেল {area}টিকে চিনেই উত্তর দেয়"),
    "time": ("টেবিলের এই {unit}গুলোর জন্যই, সামনের মাসগুলোয়", "নতুন শুধু সময়", "শিখতে হবে আগের সারিতে, আর মাপতে হবে পরের সারিতে", "সময়ের ক্রম না মানলে মডেল পরীক্ষার সময়ের বা তার পরের সারিও দেখে ফেলে"),
}  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="এলোমেলো fold যখন মিথ্যা বলে")
def which_splitter(dice: Dice) -> Question:
    need, (owner, task, *nouns) = dice.case(USES), dice.pick(SITES)
    words = dict(zip(["unit", "units", "area", "areas"], nouns, strict=True))
    use, new, cut, leak = (text.format(**words) for text in USES[need])
    areas, units = dice.integer(8, 14), dice.integer(10, 20)
    period = "গত দুই বছরে" if need == "time" else "এই মৌসুমে"
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} মাঠকর্মীর মাপ থেকে বলতে চায়, কোনো {words['units']} {task}। "
        f"{period} {areas}টি {words['areas']} {areas * units}টি {words['unit']} মাপা হয়েছে, প্রতিটি "
        f"{dice.integer(6, 12)} বার করে, আর প্রতিবারের মাপ একটি সারি। একই {words['areas']} "
        f"{words['unit']}গুলোর মধ্যে মিল অনেক। মডেলটি চলবে {use}।"
    ]
    splitter = Choice(
        "fold কীভাবে কাটলে পরীক্ষাটি কাজের দিনের সঙ্গে সবচেয়ে ভালো মিলবে?",
        marks=1,
        options=[Option(s, *(text.format(**words) for text in SPLITS[s])) for s in SPLITS],
        answer=need,
        working=f"কাজের দিন {new}, আর পরীক্ষার সারিতেও ঠিক তা-ই হওয়া চাই।",
    )
    why = Written(
        "আপনার বাছাইয়ের কারণ লিখুন। ভুলভাবে fold কাটলে স্কোর কেন ফাঁপানো আসতে পারে, তা-ও বলুন।",
        sample=f"কাজের দিন {new}, তাই {cut}। {leak}, অথচ কাজের দিন সেই সুবিধা থাকবে না।",
        steps=[
            Step(1, f"লক্ষ করেছেন যে কাজের দিন {new}।"),
            Step(1, f"বুঝিয়েছেন যে {leak}।"),
        ],
    )
    return Question(scene, [splitter, why])
