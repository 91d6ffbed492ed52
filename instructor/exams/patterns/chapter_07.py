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
    grouped,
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
    require(sum(gaps[safest]) > min(map(sum, gaps.values())))  # the best average is another's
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
        "প্রতিটি পরিবারের পাঁচটি লোকসানের মধ্যে সবচেয়ে বড়টি নিন। কোন পরিবারের বেলায় সংখ্যাটি সবচেয়ে ছোট?",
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
# Why a family answers as it does to useless columns, and to rotation. The lesson does not say why
# for logistic, so that is never the one asked about.
BY_ONE_COLUMN = "গাছ একবারে একটি কলাম ধরে কাটে, তাই হেলানো সিঁড়িতে অনেক প্রশ্ন লাগে"
REASONS = {
    "kNN": ("kNN-এর দূরত্বে অকেজো কলামও সমান ভাগ পায়", "rotation-এ সারিগুলোর দূরত্ব বদলায় না"),
    "forest": ("forest প্রশ্ন বাছে লটারিতে ওঠা অল্প কয়েকটি কলাম থেকে, যার সবই অকেজো হতে পারে", BY_ONE_COLUMN),
    "hist GBM": ("hist GBM প্রতিটি প্রশ্নে সেরা কলামটি বেছে নেয়, তাই অকেজোগুলো প্রায় ছোঁয়ই না", BY_ONE_COLUMN),
}  # fmt: skip


def _change(before: int, after: int) -> str:
    if before == after:
        return f"স্কোর {before}-ই থাকে"
    return f"স্কোর {before} থেকে {after} হয়"


@pattern(Kind.TABLE, marks=3, section="অকেজো কলামে কোনটি ডোবে", reveals=["07.turn_the_table"])
def unmask_a_family(dice: Dice) -> Question:
    hidden, letters = dice.case(REASONS), dict(zip(dice.shuffled(HABITS), "PQRS", strict=True))
    rows, changes = [], {}
    for name, letter in letters.items():
        start, to_junk, to_rotation = (dice.integer(*span) for span in HABITS[name])
        rows.append([letter, start, start - to_junk, start - to_rotation])
        changes[name] = (
            f"অকেজো কলামে {_change(start, start - to_junk)}",
            f"ঘোরালে {_change(start, start - to_rotation)}",
        )
    (junk, turned), (why_junk, why_turned) = changes[hidden], REASONS[hidden]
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
            Option(name, name, f"সেটি মডেল {letters[name]}: {', আর '.join(changes[name])}।")
            for name in HABITS
        ],
        answer=hidden,
        working=f"{junk}, আর {turned}; চারটির মধ্যে এই পরিবারটিই এমন সাড়া দেয়।",
    )
    why = Written(
        "অকেজো কলাম জোড়ার পরে আর টেবিল ঘোরানোর পরে এই মডেলের স্কোর এমন এল কেন? পরিবারটির স্বভাব দিয়ে দুটিই বোঝান।",
        sample=f"{junk}, কারণ {why_junk}। {turned}, কারণ {why_turned}।",
        steps=[
            Step(1, f"অকেজো কলামের বেলায় মূল কথাটি বলেছেন: {why_junk}।"),
            Step(1, f"ঘোরানোর বেলায় মূল কথাটি বলেছেন: {why_turned}।"),
        ],
    )
    return Question(scene, [which, why])


def _best_question(values: list[int], labels: list[int]) -> tuple[int, str]:
    """The fewest mistakes of one question, and a test for a broken motor that makes no more."""
    found, wrong = [], labels.count(0)  # at first every motor is above the cut, and called broken
    for value, label in sorted(zip(values, labels, strict=True)):
        wrong += 1 if label else -1
        found += [(wrong, f"> {value}"), (len(values) - wrong, f"<= {value}")]
    return min(found)


@pattern(Kind.HAND, marks=5, section="টেবিলটা ঘুরিয়ে ধরলে")
def turn_the_table(dice: Dice) -> Question:
    # Never one mistake, which is what anyone would guess.
    wanted, cut = dice.case([2, 3, 4]), dice.integer(40, 60, 5)
    b = dice.sample(range(5, 150, 5), 10)
    require(abs(b[0] - b[1]) <= 40)
    labels = dice.shuffled([0, 1] * 5)
    a = [cut + dice.pick([5, 5, 10]) if label else cut - dice.pick([0, 0, 5]) for label in labels]
    turned = {
        "u": [(4 * x + 3 * y) // 5 for x, y in zip(a, b, strict=True)],
        "v": [(4 * y - 3 * x) // 5 for x, y in zip(a, b, strict=True)],
    }
    require(a[0] != a[1] and all(len(set(values)) == len(b) for values in turned.values()))
    best = {name: _best_question(values, labels) for name, values in turned.items()}
    require(min(best.values())[0] == wanted)
    du, dv = (abs(values[0] - values[1]) for values in turned.values())
    require(all(du**2 + dv**2 not in values for values in (a, b, *turned.values())))
    rows = [[name, *values] for name, values in ({"a": a, "b": b} | turned).items()]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি চালকলে দশটি মোটরে দুটি সেন্সরের পাঠ `a` আর `b` নেওয়া হয়েছে। "
        f"শেষ সারিতে 1 মানে মোটরটি বিকল, আর 0 মানে সচল। `a > {cut}`, এই এক প্রশ্নেই সব মোটরকে ঠিকঠাক চেনা যায়। "
        f"{dice.pick(PEOPLE)} টেবিলটি ঘুরিয়ে (rotation) কলাম বানালেন `u` আর `v`, তারপর মডেলকে দিলেন "
        "শুধু এই দুটি।",
        Table(["মোটর", *range(1, 11)], [*rows, ["বিকল", *labels]]),
    ]
    mistakes = Number(
        "এক প্রশ্নের একটি গাছ এখন `u` বা `v`-কে একটি সীমার সঙ্গে মিলিয়ে যেকোনো এক পাশের মোটরগুলোকে বিকল "
        "বলবে, অন্য পাশেরগুলোকে সচল। সবচেয়ে ভালো প্রশ্নেও কয়টি মোটরে ভুল হবে?",
        value=wanted,
        unit="টি",
        steps=[
            Step(1, f"`{name}` ধরে সাজালে ভুল হয় অন্তত {wrong}টি; যেমন, `{name} {test}` হলে বিকল বললে।")
            for name, (wrong, test) in best.items()
        ],
    )
    distance = Number(
        "ঘোরানো টেবিলে প্রথম দুটি মোটরের সরলরেখার দূরত্বের বর্গ কত? মোটর দুটির `u`-এর পার্থক্য আর `v`-এর পার্থক্য আলাদা করে বর্গ করে যোগ করুন।",
        value=du**2 + dv**2,
        steps=[Step(1, f"{du}² + {dv}² = {du**2 + dv**2}; `a` আর `b` দিয়ে কষলেও এটিই আসে।")],
        slips=[Slip(du + dv, "পার্থক্য দুটি বর্গ না করে যোগ করা।")],
    )
    return Question(scene, [mistakes, distance, WHAT_ROTATION_DOES])


WHAT_ROTATION_DOES = Written(
    "ধরুন, kNN কোনো scaling ছাড়া সরলরেখার দূরত্ব মাপে। এই rotation-এ তার পূর্বাভাস কি বদলাবে? আর গাছের "
    "কাজ সহজ হবে, নাকি কঠিন? দুটিরই কারণ লিখুন।",
    sample="rotation-এ সরলরেখার দূরত্ব বদলায় না, তাই kNN একই প্রতিবেশী পায় আর একই উত্তর দেয়। গাছের কাজ "
    "কঠিন হয়, কারণ গাছ একবারে একটি কলাম দেখে, অথচ সীমাটি এখন দুই কলামে ছড়িয়ে হেলে গেছে।",
    steps=[
        Step(1, "বলেছেন যে দূরত্ব একই থাকে বলে kNN বদলায় না।"),
        Step(
            1,
            "বলেছেন যে গাছ একবারে একটি কলাম দেখে, কিংবা হেলানো সীমায় বেশি প্রশ্ন লাগে। শুধু «কঠিন» লিখলে হবে না।",
        ),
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
    "MLP": "একটি MLP যোগ করব",
    "kNN": "একটি kNN যোগ করব",
    "pretrained": "pretrained মডেলটি যোগ করব",
    "none": "তিনটির কোনোটিই যোগ করব না",
}
SHAPES = {
    "MLP": "সব কলামের মিশেলের সঙ্গে মসৃণভাবে বাঁকে",
    "kNN": "ছোপ ছোপ, আচমকা বদলায়, তবে কাছাকাছি সারির উত্তর সাধারণত এক",
    "steps": "কয়েকটি কলামে বাঁধা সীমা পেরোলে লাফিয়ে বদলায়",
}
# What speaks for or against MLP, and kNN; then the least that earns the mark for the two.
MOSTLY_USELESS = (
    "{columns}টি কলামের বেশির ভাগই অকেজো, আর নিয়মটিও সিঁড়ির, তাই MLP ভুগবে",
    "অকেজো কলাম kNN-এর দূরত্বের হিসাব গুলিয়ে দেবে",
    "বেশির ভাগ কলাম অকেজো বলে kNN আর MLP বাদ দিয়েছেন (প্রতিটিতে অর্ধেক)। MLP-র বেলায় নিয়ম মসৃণ নয়, "
    "আর kNN-এর বেলায় কলাম বেশি, এই কারণ দিলেও চলবে",
)
GROUNDS = {
    "MLP": ("সব কলাম কাজের, আর নিয়মটি মসৃণ মিশেল, যা MLP-র স্বভাবের সঙ্গে মেলে", "kNN-এর পক্ষে {columns}টি কলাম অনেক বেশি", "নিয়ম মসৃণ বা মেশানো বলে MLP নিয়েছেন, আর কলাম বেশি বলে kNN বাদ দিয়েছেন (প্রতিটিতে অর্ধেক)"),
    "kNN": ("নিয়মটি মসৃণ নয়, তাই MLP-র বাড়তি সুবিধা নেই", "কলাম মাত্র {columns}টি, আর সবগুলোই কাজের, তাই kNN-এর দূরত্বে ভরসা করা যায়", "কলাম অল্প আর কাজের বলে kNN নিয়েছেন, আর নিয়ম মসৃণ নয় বলে MLP বাদ দিয়েছেন (প্রতিটিতে অর্ধেক)"),
    "pretrained": MOSTLY_USELESS,
    "none": MOSTLY_USELESS,
}  # fmt: skip
# The same for the pretrained model, by what stands in its way.
OBSTACLES = {
    "size": ("সারি {rows}টি, অথচ pretrained মডেলটি নেয় বড়জোর 10 হাজার", "সারি সীমার চেয়ে বেশি বলে pretrained মডেল বাদ দিয়েছেন"),
    "licence": ("কাজটি ব্যবসার, অথচ pretrained মডেলটির লাইসেন্সে সেই অনুমতি নেই", "লাইসেন্সের বাধায় pretrained মডেল বাদ দিয়েছেন"),
    None: ("সারি মাত্র {rows}টি, আর লাইসেন্সেও বাধা নেই, তাই pretrained মডেলটি চলবে", "টেবিল ছোট, আর লাইসেন্সে বাধা নেই বলে pretrained মডেল নিয়েছেন (প্রতিটিতে অর্ধেক)"),
}  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="সারকথা")
def fourth_candidate(dice: Dice) -> Question:
    wanted = dice.case(ADDITIONS)
    obstacle = None if wanted == "pretrained" else dice.pick(["size", "licence"])
    rows = grouped(dice.integer(4, 9) * (10_000 if obstacle == "size" else 1000))
    # Many columns would count against the pretrained model too.
    columns = dice.integer(*{"kNN": (3, 4), "MLP": (25, 40)}.get(wanted, (12, 16)))
    useful = "সবগুলোই কাজের" if wanted in SHAPES else f"কাজের সম্ভবত মাত্র {dice.integer(3, 4)}টি"
    licence = "শুধু অবাণিজ্যিক কাজে" if obstacle == "licence" else "ব্যবসার কাজেও চলে"
    facts = [
        ["সারি (এলোমেলো ভাগ চলে)", f"{rows}টি"],
        ["কলাম", f"{columns}টি; {useful}"],
        ["ঝুঁকির ধরন", SHAPES.get(wanted, SHAPES["steps"])],
        ["হাতের pretrained মডেল", f"10 হাজার সারি পর্যন্ত নেয়; লাইসেন্স: {licence}"],
    ]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি বিমা কোম্পানি নিজের ব্যবসার জন্য ঝুঁকির মডেল বানাচ্ছে। তালিকায় linear "
        f"মডেল, forest আর hist GBM আগেই আছে। {of(dice.pick(PEOPLE))} হাতে আর একটি প্রার্থী চালানোর সময় "
        "আছে; মানানসই কিছু না পেলে সময়টা তিনি tuning-এ দেবেন।",
        Table(["বিষয়", "যা জানা আছে"], facts),
    ]
    mlp, knn, for_both = (text.format(columns=columns) for text in GROUNDS[wanted])
    pretrained, for_pretrained = (text.format(rows=rows) for text in OBSTACLES[obstacle])
    notes = {"MLP": mlp, "kNN": knn, "pretrained": pretrained}
    notes["none"] = notes.get(wanted, "তিনটি প্রার্থীর প্রতিটিরই এই টেবিলে কোনো না কোনো বাধা আছে")
    addition = Choice(
        "kNN, MLP আর pretrained মডেল নিয়ে কোন সিদ্ধান্তটির পক্ষে যুক্তি সবচেয়ে জোরালো?",
        marks=1,
        options=[Option(claim, text, f"{notes[claim]}।") for claim, text in ADDITIONS.items()],
        answer=wanted,
        working=f"{notes[wanted]}।",
    )
    why = Written(
        "kNN, MLP আর pretrained মডেলের প্রতিটিকে টেবিলের কোন তথ্য দেখে নিলেন বা বাদ দিলেন?",
        sample=f"{mlp}। {knn}। {pretrained}।",
        steps=[Step(1, f"{for_both}।"), Step(1, f"{for_pretrained}।")],
    )
    return Question(scene, [addition, why])
