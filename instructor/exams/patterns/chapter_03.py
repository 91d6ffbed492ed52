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
    Number,
    Option,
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


@pattern(Kind.TABLE, marks=4, section="বাছাইয়ের নিয়ম")
def pick_by_the_rule(dice: Dice) -> Question:
    wanted = dice.case(FAMILIES)
    best, top = dice.pick(FAMILIES[2:]), dice.integer(740, 860)
    others = [name for name in FAMILIES if name != best]
    behind = {best: 0} | dict(zip(others, dice.sample(range(3, 46), 3), strict=True))
    errors = dict(zip(others, dice.sample(range(8, 41), 3), strict=True))
    margin = min(errors.values())
    within = [name for name in FAMILIES if behind[name] <= margin]
    require(within[0] == wanted and all(abs(gap - margin) >= 2 for gap in behind.values()))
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
        options=[Option(name, name, _why_not(name, within)) for name in FAMILIES],
        answer=within[0],
        working=f"ছাড়ের মধ্যে আছে {listed(within)}। নিয়মটি ছাড়ের মধ্যে থাকা সবচেয়ে সরল "
        f"পরিবার নেয়, তাই বাছাই {within[0]}।",
    )
    return Question(scene, [floor, pick])


def _why_not(name: str, within: list[str]) -> str:
    if name in within:
        return "ছাড়ের মধ্যে আছে, কিন্তু এর চেয়ে সরল একটি পরিবারও সেখানে আছে।"
    return "সেরার থেকে ছাড়ের চেয়ে বেশি পিছিয়ে।"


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
    wanted = dice.case(["forest", "logistic", "unknown"])
    folds, repeats, reach = dice.pick(SPLITTERS)
    count, sd, gap = folds * repeats, dice.integer(12, 36, 2) / 10, dice.integer(-60, 60) / 10
    naive, error = sd * sqrt(1 / count), sd * sqrt(1 / count + 1 / (folds - 1))
    low, high = gap - reach * error, gap + reach * error
    reading = "forest" if low > 0 else "logistic" if high < 0 else "unknown"
    # The plain t-test always finds a winner here, so only the correction tells the cases apart.
    require(reading == wanted and min(abs(low), abs(high), abs(gap) - reach * naive) > 0.3)
    rows = dice.integer(600, 2400, 300)
    train, test = rows - rows // folds, rows // folds
    scene: list[Block] = [
        f"{_opening(dice, dice.pick(PEOPLE))} তিনি {rows} সারির টেবিলে {folds}টি fold আর "
        f"{repeats}টি repeat নিয়ে দুটি মডেল মাপলেন। প্রতিটি fold-এ forest-এর AUC থেকে logistic-এর "
        f"AUC বিয়োগ করে দেখলেন, একশর হিসাবে পার্থক্যগুলোর গড় {signed(gap, 1)} আর sd {fixed(sd, 1)}।",
        "মনে করিয়ে দিই: corrected standard error = sd × √(1 ÷ পার্থক্যের সংখ্যা + একটি fold-এ "
        "পরীক্ষার সারি ÷ training-এর সারি)।",
    ]
    standard_error = Number(
        "গড় পার্থক্যের corrected standard error কত?",
        value=error,
        places=2,
        tolerance=0.03,
        steps=[
            Step(1, f"পার্থক্য আছে {folds} × {repeats} = {count}টি।"),
            Step(1, f"প্রতিটি fold-এ পরীক্ষার সারি {test}টি, আর training-এর সারি {train}টি।"),
            Step(1, f"{fixed(sd, 1)} × √(1/{count} + {test}/{train}) ≈ {fixed(error, 2)}।"),
        ],
        slips=[
            Slip(naive, "বাড়তি পদটি বাদ পড়েছে; এটি সাধারণ t-test-এর হিসাব।"),
            Slip(sd * sqrt(1 / count + 1 / folds), "training-এর বদলে মোট সারি দিয়ে ভাগ।"),
        ],
    )
    verdict = Choice(
        f"এখানে 95% interval গড়ের দুপাশে {plain(reach)}টি standard error পর্যন্ত যায়। "
        "তাহলে কোন কথাটি বলা চলে?",
        marks=2,
        options=[Option(claim, *words) for claim, words in READINGS.items()],
        answer=reading,
        working=f"interval {signed(low, 1)} থেকে {signed(high, 1)}, আর শূন্য পড়েছে তার "
        f"{'ভেতরে' if reading == 'unknown' else 'বাইরে'}।",
    )
    return Question(scene, [standard_error, verdict])


# For each step: the sound line, the faulty one, and what the fault does.
COMPARISON_LINES = {
    "folds": (
        "cv = StratifiedKFold(5, shuffle=True, random_state={seed})",
        "cv = StratifiedKFold(5, shuffle=True, random_state=None)",
        "seed বাঁধা নেই বলে দুটি মডেল দুই রকম fold পায়, তাই জোড়ায় পার্থক্যের মানে থাকে না",
        "`random_state`-এ একটি সংখ্যা বসাতে হবে",
    ),
    "rows": (
        'b = cross_val_score({rival}, X_{kept}, y_{kept}, cv=cv, scoring="roc_auc")',
        'b = cross_val_score({rival}, X, y, cv=cv, scoring="roc_auc")',
        "এই মডেলটি মাপা হচ্ছে পুরো টেবিলে, তাই তালাবন্ধ সারিও বাছাইয়ে ঢুকে পড়ে, আর দুটি মডেলের fold-ও মেলে না",
        "এখানেও দিতে হবে `X_{kept}, y_{kept}`",
    ),
    "fit": (
        "chosen.fit(X_{kept}, y_{kept})",
        "chosen.fit(X, y)",
        "মডেলটি তালাবন্ধ সারিগুলোতেও শেখে, তাই শেষের স্কোর আর অদেখা সারির মাপ থাকে না",
        "শেখাতে হবে শুধু `X_{kept}, y_{kept}` দিয়ে",
    ),
    "report": (
        "print(roc_auc_score(y_{locked}, chosen.predict_proba(X_{locked})[:, 1]))",
        "print(roc_auc_score(y_{kept}, chosen.predict_proba(X_{kept})[:, 1]))",
        "স্কোরটি মাপা হচ্ছে যে সারিতে মডেল শিখেছে সেগুলোতেই, তাই সেটি ফাঁপানো",
        "মাপতে হবে `X_{locked}, y_{locked}` দিয়ে",
    ),
}  # fmt: skip


@pattern(Kind.CODE, marks=3, section="তালা খোলা")
def fault_in_a_comparison(dice: Dice) -> Question:
    fault, person = dice.case(COMPARISON_LINES), dice.pick(PEOPLE)
    kept, locked = dice.pick([("a", "b"), ("b", "a"), ("1", "2"), ("2", "1")])
    names = {"kept": kept, "locked": locked, "seed": dice.integer(1, 99)}
    names["rival"] = rival = dice.pick(["forest", "gbm"])
    line = {step: row[step == fault].format(**names) for step, row in COMPARISON_LINES.items()}
    harm, cure = (text.format(**names) for text in COMPARISON_LINES[fault][2:])
    split = f"X_{kept}, X_{locked}, y_{kept}, y_{locked} = train_test_split(X, y, test_size=0.2)"
    first = f'a = cross_val_score(logistic, X_{kept}, y_{kept}, cv=cv, scoring="roc_auc")'
    code = Code(
        [
            *dice.shuffled([split, line["folds"]]),
            *dice.shuffled([first, line["rows"]]),
            f"chosen = by_rule(logistic, {rival}, gaps=b - a)",
            line["fit"],
            line["report"],
        ]
    )
    number = {step: code.line_of(text) for step, text in line.items()}
    scene: list[Block] = [
        f"{_opening(dice, person)} তাঁর পরিকল্পনা হলো পাঁচ ভাগের এক ভাগ সারি তালাবন্ধ রেখে দুটি "
        "মডেলের জোড়ায় পার্থক্য নেওয়া, একটিকে বাছা, আর শেষে সেটির নিরপেক্ষ স্কোর জানানো। মডেল দুটি "
        "আর বাছাইয়ের function `by_rule` ঠিক আছে। কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    where = Choice(
        "ভুলটি কোন লাইনে?",
        marks=1,
        options=[Option(n, f"লাইন {n}") for n in sorted(number.values())],
        answer=number[fault],
        working=f"লাইনটি হওয়ার কথা `{COMPARISON_LINES[fault][0].format(**names)}`।",
        in_order=True,
    )
    why = Written(
        "এই ভুলে কী ক্ষতি হয়, আর লাইনটি কীভাবে সারাবেন?",
        sample=f"{harm}। সারাতে হলে {cure}।",
        steps=[Step(1, "ক্ষতিটা ঠিক বলেছেন।"), Step(1, "সারানোর উপায় ঠিক, কোডে বা কথায়।")],
    )
    return Question(scene, [where, why])


SPLITS = {
    "group": ("`GroupKFold`, {unit} ধরে", "এটি লাগে যখন একই {unit} অনেক সারিতে থাকে, আর কাজের দিন আসে অচেনা {unit}।"),
    "time": ("`TimeSeriesSplit`, তারিখ ধরে সাজিয়ে", "এটি লাগে যখন আগের সময়ের সারিতে শিখে পরের সময়ের কথা বলতে হয়।"),
    "random": ("`StratifiedKFold`, সারি এলোমেলো করে", "এটি চলে শুধু তখন, যখন সারিগুলোর মধ্যে group বা সময়ের বাঁধন নেই।"),
    "repeat": ("`RepeatedKFold`, {unit} অনুযায়ী সারি নকল করে বাড়িয়ে", "নকল সারি দুই দিকে পড়লে মডেল উত্তর চিনে ফেলে।"),
}  # fmt: skip
# Who asks, the unit with its counter and possessive, and what is foreseen.
SITES = [
    ("একটি মাছের খাবারের কোম্পানি", "পুকুর", "পুকুরের", "পানিতে অক্সিজেন কমে যাবে কি না"),
    ("একটি পোলট্রি সমিতি", "খামার", "খামারের", "মুরগির রোগ দেখা দেবে কি না"),
    ("একটি ওষুধের পরিবেশক", "ফার্মেসি", "ফার্মেসির", "বিল বাকি পড়বে কি না"),
    ("একটি সৌরবিদ্যুতের কোম্পানি", "সেচপাম্প", "সেচপাম্পের", "মেরামত লাগবে কি না"),
]
SPLIT_REASONS = {
    "group": "কাজের দিন আসবে অচেনা {unit}। এলোমেলো ভাগে একই {units} সারি দুই দিকে পড়ে, তাই মডেল "
    "সেটিকে চিনেই উত্তর দেয়, আর স্কোর ফাঁপানো আসে।",
    "time": "কাজের দিন {unit} চেনাই থাকবে, নতুন হবে মাসটি। এলোমেলো ভাগে মডেল পরীক্ষার মাসেরই কিছু "
    "সারিতে শিখে ফেলে, যা আসল কাজে হাতে থাকবে না, তাই স্কোর ফাঁপানো আসে।",
    "random": "প্রতিটি {units} একটিই সারি, আর সবগুলো একই সময়ের। তাই এলোমেলো ভাগেও পরীক্ষার "
    "প্রতিটি {unit} অচেনা থাকে, ঠিক কাজের দিনের মতো, আর স্কোর ফাঁপে না।",
}


@pattern(Kind.ADVICE, marks=3, section="এলোমেলো fold যখন মিথ্যা বলে")
def which_splitter(dice: Dice) -> Question:
    need = dice.case(SPLIT_REASONS)
    owner, unit, units, task = dice.pick(SITES)
    each = {"group": dice.integer(5, 9), "time": dice.pick([18, 24, 30, 36]), "random": 1}[need]
    count = dice.integer(600, 1500, 50) if need == "random" else dice.integer(60, 200, 10)
    period = f"গত {each} মাস ধরে" if need == "time" else "এ মাসের একটি জরিপে"
    use = f"এই {unit}গুলোতেই, সামনের মাসগুলোয়" if need == "time" else f"এ মাসেই, টেবিলে নেই এমন সব {units} জন্য"  # fmt: skip
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} আগাম জানতে চায়, কোনো {units} {task}। {period} "
        f"{count}টি {unit} থেকে সমানসংখ্যক সারি নিয়ে মোট {count * each} সারির টেবিল হয়েছে। "
        f"মডেলটি চলবে {use}।"
    ]
    shown = ["group", "time", "random"] if need != "random" else ["time", "random", "repeat"]
    splitter = Choice(
        "মডেলগুলোর তুলনায় fold কীভাবে কাটতে বলবেন?",
        marks=1,
        options=[Option(s, *(text.format(unit=unit) for text in SPLITS[s])) for s in shown],
        answer=need,
        working="fold এমনভাবে কাটতে হয়, যাতে কাজের দিন যা নতুন, পরীক্ষার সারিতেও তা-ই নতুন থাকে।",
    )
    reason = Written(
        "এই টেবিলে সারি এলোমেলো করে ভাগ করলে স্কোর কি ফাঁপানো আসবে? কারণসহ লিখুন।",
        sample=SPLIT_REASONS[need].format(unit=unit, units=units),
        steps=[
            Step(1, f"বলেছেন যে স্কোর {'ফাঁপবে না' if need == 'random' else 'ফাঁপানো আসবে'}।"),
            Step(1, "কারণ হিসেবে কাজের দিনের সঙ্গে পরীক্ষার সারির মিল বা অমিল দেখিয়েছেন।"),
        ],
    )
    return Question(scene, [splitter, reason])
