"""Chapter 7: the families' habits, and which to call first."""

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
    require,
)

FAMILIES = ["logistic", "forest", "hist GBM", "MLP"]
TASKS = ["ঋণের কিস্তি", "বিমার দাবি", "ধানের রোগ", "কাপড়ের খুঁত", "পার্সেল ফেরত", "বিল বকেয়া", "ঝরে পড়া"]


def _gaps_to_the_best(dice: Dice, safest: str) -> dict[str, list[int]]:
    """In five tables, in tenths of a point. Each family but `safest` has one bad table."""
    boldest = dice.pick([name for name in FAMILIES[2:] if name != safest])
    stumbles = dict(zip(dice.shuffled(FAMILIES), dice.sample(range(5), 4), strict=True))
    gaps = {name: dice.integers(5, 2, 9) for name in FAMILIES}
    for name, table in stumbles.items():
        gaps[name][table] = dice.integer(10, 16) if name == safest else dice.integer(21, 45)
    winners = dice.shuffled([boldest] * 3 + dice.sample([n for n in FAMILIES if n != boldest], 2))
    for table, name in enumerate(winners):
        require(stumbles[name] != table)
        gaps[name][table] = 0
    return gaps


@pattern(Kind.TABLE, marks=4, section="সাতটি আসল টেবিল")
def worst_gap(dice: Dice) -> Question:
    safest = dice.case(FAMILIES[1:])
    gaps, tops = _gaps_to_the_best(dice, safest), dice.integers(5, 690, 900)
    worst = {name: fixed(max(row) / 10, 1) for name, row in gaps.items()}
    losses = [min(gaps[name][table] for name in FAMILIES[:3]) for table in range(5)]
    require(max(losses) > 0)
    rows = [
        [task, *(fixed((tops[table] - gaps[name][table]) / 10, 1) for name in FAMILIES)]
        for table, task in enumerate(dice.sample(TASKS, 5))
    ]
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} একটি পরামর্শক প্রতিষ্ঠানে কাজ করেন। নতুন কাজে কোন পরিবার আগে চালাবেন, তা "
        "ঠিক করতে তিনি পুরোনো পাঁচটি টেবিলে চারটি পরিবারকে সমান tuning দিয়ে মাপলেন। নিচে AUC একশর "
        "হিসাবে লেখা। কোনো টেবিলে একটি পরিবারের **লোকসান** মানে, সেখানকার সেরার চেয়ে সেটি কতটা পিছিয়ে।",
        Table(["টেবিল", *FAMILIES], rows),
    ]
    alone = Choice(
        "একটিমাত্র পরিবার চালানোর সময় থাকলে কোনটিতে সবচেয়ে বড় লোকসানটি সবচেয়ে ছোট থাকত?",
        marks=2,
        options=[
            Option(
                name,
                name,
                f"এটি প্রথম হয়েছে {row.count(0)}টি টেবিলে, আর এর সবচেয়ে বড় লোকসান {worst[name]}।",
            )
            if 0 in row
            else Option(name, name, f"এর সবচেয়ে বড় লোকসান {worst[name]}।")
            for name, row in gaps.items()
        ],
        answer=safest,
        working=f"সবচেয়ে খারাপ টেবিলেও এটি সেরার চেয়ে মাত্র {worst[safest]} পিছিয়ে।",
    )
    together = Number(
        "প্রতিটি টেবিলে logistic, forest আর hist GBM চালিয়ে তিনটির সেরাটি নিলে সবচেয়ে বড় লোকসান কত হতো?",
        value=max(losses) / 10,
        places=1,
        tolerance=0,
        steps=[
            Step(1, f"পাঁচটি টেবিলে লোকসান যথাক্রমে {listed(fixed(x / 10, 1) for x in losses)}।"),
            Step(1, f"এর মধ্যে সবচেয়ে বড়টি {fixed(max(losses) / 10, 1)}।"),
        ],
    )  # fmt: skip
    return Question(scene, [alone, together])


# The range of a family's AUC on a rule of steps, of its loss to useless columns, and to rotation.
HABITS = {
    "logistic": [(63, 68), (2, 4), (0, 0)],
    "kNN": [(81, 85), (25, 30), (0, 0)],
    "forest": [(85, 88), (12, 17), (11, 15)],
    "hist GBM": [(86, 89), (0, 2), (15, 19)],
}
# Why a family answers as it does to useless columns, and to rotation.
REASONS = {
    "logistic": ("শুধু ঢাল আঁকতে পারে বলে সিঁড়ির নিয়মে শুরু থেকেই দুর্বল, তাই অকেজো কলামে এর হারানোর বিশেষ কিছু নেই", "ঘোরানো টেবিলেও ঢাল ঢালই থাকে, তাই rotation-এ স্কোর বদলায় না"),
    "kNN": ("দূরত্বের হিসাবে সব কলামকে সমান ভাগ দেয়, তাই অকেজো কলামে প্রায় dummy-র কাছে নেমে যায়", "সারিগুলোর দূরত্ব বদলায় না বলে rotation-এ স্কোর একই থাকে"),
    "forest": ("প্রশ্ন বাছে লটারিতে ওঠা অল্প কয়েকটি কলাম থেকে, তাই অকেজো কলামে খানিকটা হারায়", "গাছ একবারে একটি কলাম ধরে কাটে, তাই rotation-এ সিঁড়ি হেলে গেলে স্কোর পড়ে"),
    "hist GBM": ("প্রতিটি প্রশ্নে সব কলাম থেকে সেরাটি বেছে নেয়, তাই অকেজো কলাম প্রায় ছুঁয়েই দেখে না", "গাছ একবারে একটি কলাম ধরে কাটে, তাই rotation-এ সিঁড়ি হেলে গেলে স্কোর পড়ে"),
}  # fmt: skip


@pattern(Kind.TABLE, marks=3, section="অকেজো কলামে কোনটি ডোবে")
def unmask_a_family(dice: Dice) -> Question:
    hidden, letters = dice.case(HABITS), dict(zip(dice.shuffled(HABITS), "PQRS", strict=True))
    rows = []
    for name, letter in letters.items():
        start, to_junk, to_rotation = (dice.integer(*span) for span in HABITS[name])
        rows.append([letter, start, start - to_junk, start - to_rotation])
    scene: list[Block] = [
        f"{of(dice.pick(PEOPLE))} টেবিলে কাজের কলাম দুটি, আর ঝুঁকি সেগুলো ধরে কয়েক ধাপ সিঁড়ির মতো ওঠে "
        "ও নামে। হাজারখানেক সারিতে তিনি logistic, kNN, forest আর hist GBM-কে তিনবার মাপলেন: মূল টেবিলে, "
        f"তার পাশে {dice.integer(35, 50, 5)}টি অকেজো কলাম জুড়ে, আর মূল টেবিলটি 45 ডিগ্রি ঘুরিয়ে। AUC "
        "একশর হিসাবে লেখা, কিন্তু মডেলের নামগুলো মুছে গেছে।",
        Table(["মডেল", "মূল টেবিলে", "অকেজো কলাম জুড়ে", "ঘুরিয়ে"], rows),
    ]
    which = Choice(
        f"মডেল {letters[hidden]} সম্ভবত কোনটি?",
        marks=1,
        options=[
            Option(name, name, f"সেটির স্বভাব মেলে {letters[name]}-এর সঙ্গে।") for name in HABITS
        ],
        answer=hidden,
        working="চারটি পরিবার অকেজো কলাম আর rotation-এ চার রকম সাড়া দেয়।",
    )
    why = Written(
        "পরিবারটির কোন স্বভাবের জন্য শেষ দুই কলামে তার স্কোর এমন এল? দুটিরই কারণ লিখুন।",
        sample=f"{hidden} {REASONS[hidden][0]}। আর {REASONS[hidden][1]}।",
        steps=[
            Step(1, "অকেজো কলামের ফলটি পরিবারের স্বভাব দিয়ে বুঝিয়েছেন।"),
            Step(1, "rotation-এর ফলটি পরিবারের স্বভাব দিয়ে বুঝিয়েছেন।"),
        ],
    )
    return Question(scene, [which, why])


def _best_question(values: list[int], labels: list[int]) -> tuple[int, int]:
    """The fewest mistakes of one question `value > cut`, and that cut."""
    found = []
    for cut in sorted(values):
        wrong = sum((value > cut) != label for value, label in zip(values, labels, strict=True))
        found.append((min(wrong, len(values) - wrong), cut))
    return min(found)


@pattern(Kind.HAND, marks=5, section="টেবিলটা ঘুরিয়ে ধরলে")
def turn_the_table(dice: Dice) -> Question:
    wanted, cut = dice.case([1, 2, 3]), dice.integer(40, 60, 5)
    labels = dice.shuffled([0, 1] * 4)
    a = [cut + dice.pick([5, 5, 10]) if label else cut - dice.pick([0, 0, 5]) for label in labels]
    b = dice.sample(range(5, 100, 5), 8)
    turned = {
        "u": [(4 * x + 3 * y) // 5 for x, y in zip(a, b, strict=True)],
        "v": [(4 * y - 3 * x) // 5 for x, y in zip(a, b, strict=True)],
    }
    best = {name: _best_question(values, labels) for name, values in turned.items()}
    require(min(best.values())[0] == wanted and all(len(set(v)) == 8 for v in turned.values()))
    require(a[0] != a[1] and abs(b[0] - b[1]) <= 30)
    du, dv = (abs(values[0] - values[1]) for values in turned.values())
    rows = [[name, *values] for name, values in ({"a": a, "b": b} | turned).items()]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি চালকলে আটটি মোটরে দুটি সেন্সরের পাঠ `a` আর `b` নেওয়া হয়েছে। "
        f"`a > {cut}` প্রশ্নটিই বিকল মোটরগুলোকে (1) সচলগুলো (0) থেকে নির্ভুলভাবে আলাদা করে। "
        f"{dice.pick(PEOPLE)} টেবিলটি ঘুরিয়ে (rotation) কলাম বানালেন `u` আর `v`, তারপর মডেলকে দিলেন "
        "শুধু এই দুটি।",
        Table(["মোটর", *range(1, 9)], [*rows, ["বিকল", *labels]]),
    ]
    mistakes = Number(
        "এক প্রশ্নের একটি গাছ এখন `u` বা `v`-র যেকোনো একটিকে একটি সীমার সঙ্গে মেলাতে পারে। সবচেয়ে ভালো "
        "প্রশ্নটিও কয়টি মোটরে ভুল করবে?",
        value=wanted,
        steps=[
            Step(1, f"`{name}` ধরে সাজালে সেরা প্রশ্ন `{name} > {at}`, যাতে ভুল {wrong}টি।")
            for name, (wrong, at) in best.items()
        ],
    )
    distance = Number(
        "ঘোরানো টেবিলে প্রথম দুটি মোটরের দূরত্বের বর্গ, অর্থাৎ দুই কলামের পার্থক্যের বর্গের যোগফল কত?",
        value=du**2 + dv**2,
        steps=[Step(1, f"{du}² + {dv}² = {du**2 + dv**2}; `a` আর `b` দিয়ে কষলেও এটিই আসে।")],
        slips=[Slip(du + dv, "পার্থক্য দুটি বর্গ না করে যোগ করা।")],
    )
    return Question(scene, [mistakes, distance, WHAT_ROTATION_DOES])


WHAT_ROTATION_DOES = Written(
    "কোনো scaling না করলে এই rotation-এ kNN-এর পূর্বাভাস কি বদলাবে, আর গাছের কাজ সহজ হবে না কঠিন? কারণসহ লিখুন।",
    sample="rotation-এ সারিগুলোর দূরত্ব বদলায় না, তাই kNN একই প্রতিবেশী পায় আর একই উত্তর দেয়। গাছের কাজ "
    "কঠিন হয়, কারণ এক কলামের সিঁড়িটি এখন দুই কলামে ছড়ানো, আর তা ধরতে অনেকগুলো প্রশ্ন লাগে।",
    steps=[
        Step(1, "দূরত্ব একই থাকে বলে kNN বদলায় না।"),
        Step(1, "গাছ একবারে একটি কলাম দেখে, তাই হেলানো সীমায় বেশি প্রশ্ন লাগে।"),
    ],
)

CONTEST_LINES = {
    "forest": Suspect(
        'knobs["forest"] = dict(min_samples_leaf=[30, 10, 3, 1])',
        'knobs["forest"] = dict(random_state=[30, 10, 3, 1])',
        "চারটি candidate-এ বদলাচ্ছে শুধু seed, তাই forest-এর মুখস্থ করার ঝোঁক সামলানোর কোনো সুযোগই মিলছে না, আর তুলনাটা অসমান",
        "`min_samples_leaf`-এর মতো একটি hyperparameter-এর চারটি মান দিতে হবে",
    ),
    "rival": Suspect(
        'knobs["{rival}"] = dict({knob}=[{values}])',
        'knobs["{rival}"] = dict({knob}=[{loosest}])',
        "এই পরিবারটি চলছে একটি বাঁধা সেটিংয়ে, তাই সেটি হারলে বোঝা যাবে না, হারল পরিবার না সেটিং",
        "একেও কড়া থেকে ঢিলা চারটি candidate দিতে হবে",
    ),
    "fit": Suspect(
        "    search.fit(X[:{rows}], y[:{rows}])",
        "    search.fit(X[:{total}], y[:{total}])",
        "পরীক্ষার সারিগুলোও শেখায় ঢুকে পড়ছে, তাই যে পরিবার বেশি মুখস্থ করে, সেটিই এগিয়ে থাকবে",
        "শেখাতে হবে শুধু প্রথম {rows} সারিতে",
    ),
    "score": Suspect(
        "    print(name, search.score(X[{rows}:], y[{rows}:]))",
        "    print(name, search.score(X[:{rows}], y[:{rows}]))",
        "স্কোর মাপা হচ্ছে শেখা সারিতেই, তাই যে পরিবার বেশি মুখস্থ করে, সেটিই এগিয়ে থাকবে",
        "মাপতে হবে বাকি সারিতে, অর্থাৎ `X[{rows}:], y[{rows}:]` দিয়ে",
    ),
}
KNOBS = [("hist GBM", "max_leaf_nodes", "4, 8, 16, 31"), ("MLP", "alpha", "3, 1, 0.1, 0.01")]


@pattern(Kind.CODE, marks=3, section="আগে সমান সুযোগ")
def fault_in_a_contest(dice: Dice) -> Question:
    fault, (rival, knob, values) = dice.case(CONTEST_LINES), dice.pick(KNOBS)
    rows = dice.integer(1500, 3000, 500)
    lineup = Lineup(
        CONTEST_LINES,
        fault,
        rival=rival,
        knob=knob,
        values=values,
        loosest=values.split()[-1],
        rows=rows,
        total=rows + 1000,
    )
    line, logistic = lineup.lines, 'knobs["logistic"] = dict(C=[0.001, 0.01, 0.1, 1])'
    code = Code(
        [
            "knobs = dict()",
            *dice.shuffled([logistic, line["forest"], line["rival"]]),
            "split = ShuffleSplit(1, test_size=0.25, random_state=0)",
            "for name, knob in knobs.items():",
            '    search = GridSearchCV(models[name], knob, cv=split, scoring="roc_auc")',
            line["fit"],
            line["score"],
        ]
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি হিমাগারে কোন বস্তার আলু পচবে, তা আগাম বলতে {dice.pick(PEOPLE)} "
        f"তিনটি পরিবারকে সমান হালকা tuning দিয়ে তুলনা করতে চান। এলোমেলো করে সাজানো {rows + 1000} সারির "
        f"প্রথম {rows} সারি শেখার জন্য, বাকিগুলো পরীক্ষার জন্য। ডেটার প্রস্তুতি আর `models` ঠিক আছে। "
        "কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


ADDITIONS = {
    "MLP": ("একটি MLP যোগ করব", "MLP মানায় যখন অকেজো কলাম কম, আর নিয়ম মসৃণ বা অনেক কলামে মেশানো।"),
    "kNN": ("একটি kNN যোগ করব", "kNN মানায় শুধু যখন কলাম অল্প আর সবগুলোই কাজের।"),
    "pretrained": ("pretrained মডেলটি যোগ করব", "এর জন্য টেবিল ছোট বা মাঝারি হওয়া চাই, লাইসেন্সেও অনুমতি থাকা চাই।"),
    "none": ("তিনটির কোনোটিই যোগ করব না", "এই টেবিলের বর্ণনা তিনটির একটির স্বভাবের সঙ্গে মেলে।"),
}  # fmt: skip
SHAPES = {
    "MLP": "সব কলামের মিশেলের সঙ্গে মসৃণভাবে বাঁকে",
    "kNN": "ছোপ ছোপ, আচমকা বদলায়, তবে কাছাকাছি সারির উত্তর সাধারণত এক",
    "steps": "কয়েকটি কলামে বাঁধা সীমা পেরোলে লাফিয়ে বদলায়",
}
# What speaks for the advice, and what against the other additions.
GROUNDS = {
    "MLP": "সব কলাম কাজের আর নিয়মটি মসৃণ মিশেল, যা MLP-র স্বভাবের সঙ্গে মেলে। kNN-এর পক্ষে কলাম অনেক বেশি, আর {barred}",
    "kNN": "কলাম অল্প আর সবগুলোই কাজের, তাই দূরত্বের হিসাবে ভরসা করা যায়। নিয়ম মসৃণ নয় বলে MLP-র বাড়তি সুবিধা নেই, আর {barred}",
    "pretrained": "টেবিল ছোট, আর লাইসেন্সেও বাধা নেই। বেশির ভাগ কলাম অকেজো বলে kNN আর MLP দুটিই ভুগবে",
    "none": "বেশির ভাগ কলাম অকেজো আর নিয়মটি সিঁড়ির, তাই kNN আর MLP দুটিই ভুগবে। তা ছাড়া {barred}",
}  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="সারকথা")
def fourth_candidate(dice: Dice) -> Question:
    wanted = dice.case(ADDITIONS)
    obstacle = None if wanted == "pretrained" else dice.pick(["size", "licence"])
    rows = dice.integer(4, 9) * (100_000 if obstacle == "size" else 1000)
    columns = dice.integer(2, 3) if wanted == "kNN" else dice.integer(25, 40)
    useful = "সবগুলোই" if wanted in SHAPES else f"সম্ভবত মাত্র {dice.integer(4, 7)}টি"
    licence = "শুধু অবাণিজ্যিক কাজে" if obstacle == "licence" else "ব্যবসার কাজেও চলে"
    facts = [
        ["সারি (এলোমেলো ভাগ চলে)", f"{rows // 100_000} লাখ" if obstacle == "size" else f"{rows}টি"],
        ["কলাম", f"{columns}টি, যার {useful} কাজের"],
        ["ঝুঁকির ধরন", SHAPES.get(wanted, SHAPES["steps"])],
        ["হাতের pretrained মডেল", f"50 হাজার সারি পর্যন্ত নেয়; লাইসেন্স: {licence}"],
    ]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি বিমা কোম্পানি নিজের ব্যবসার জন্য ঝুঁকির মডেল বানাচ্ছে। তালিকায় linear "
        f"মডেল, forest আর hist GBM আগেই আছে। {of(dice.pick(PEOPLE))} হাতে আর একটি প্রার্থী চালানোর সময় "
        "আছে; মানানসই কিছু না পেলে সময়টা তিনি tuning-এ দেবেন।",
        Table(["বিষয়", "যা জানা আছে"], facts),
    ]
    addition = Choice(
        "kNN, MLP আর pretrained মডেল নিয়ে কোন সিদ্ধান্তটির পক্ষে যুক্তি সবচেয়ে জোরালো?",
        marks=1,
        options=[Option(claim, *words) for claim, words in ADDITIONS.items()],
        answer=wanted,
        working="তালিকা বাড়াতে হয় টেবিলের বর্ণনার সঙ্গে পরিবারের স্বভাব মিলিয়ে।",
    )
    barred = "এত সারি নেয় না" if obstacle == "size" else "ব্যবসার কাজে লাগানো নিষেধ"
    why = Written(
        "টেবিলের কোন তথ্য দেখে এই সিদ্ধান্ত নিলেন, আর বাকি প্রার্থীগুলো কেন নিলেন না?",
        sample=GROUNDS[wanted].format(barred=f"pretrained মডেলটি {barred}") + "।",
        steps=[
            Step(1, "kNN আর MLP-র বিচার করেছেন কলাম আর নিয়মের ধরন দেখে।"),
            Step(1, "pretrained মডেলের বিচার করেছেন সারির সংখ্যা আর লাইসেন্স দেখে।"),
        ],
    )
    return Question(scene, [addition, why])
