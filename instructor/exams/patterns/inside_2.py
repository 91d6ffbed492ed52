"""Inside lesson 2: the decision tree."""

from fractions import Fraction
from functools import cache
from operator import mul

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
    fixed,
    listed,
    of,
    pattern,
    plain,
    require,
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# A business, its rows, what befell some of them, and three questions about a row.
SPOILAGE = [
    ("একটি আমের আড়তে", "চালানের", "নষ্ট হয়েছে", ["পথে বৃষ্টি ছিল?", "খোলা ট্রাকে এসেছে?", "জ্যামে আটকেছিল?"]),
    ("একটি কুরিয়ার অফিসে", "পার্সেলের", "ফেরত এসেছে", ["দাম বাকি ছিল?", "ক্রেতা নতুন?", "ঠিকানা গ্রামে?"]),
    ("একটি মিষ্টির দোকানে", "দইয়ের হাঁড়ির", "টকে গেছে", ["ফ্রিজের বাইরে ছিল?", "দুধ বাসি ছিল?", "দিনটা গরম ছিল?"]),
]  # fmt: skip
Group = tuple[int, int]  # rows, and how many of them went wrong
LEEWAY = 0.5  # percentage points of impurity


@cache
def _gini(group: Group) -> Fraction:
    rows, bad = group
    return Fraction(200 * bad * (rows - bad), rows * rows)


def _impurity(groups: list[Group]) -> Fraction:
    return Fraction(sum(group[0] * _gini(group) for group in groups), sum(n for n, _ in groups))


def _survives_rounding(groups: list[Group]) -> bool:
    """Whether working in whole percentages, as the lesson does, stays within the leeway."""
    sizes = [rows for rows, _ in groups]
    shares = [int(fixed(100 * bad / rows)) for rows, bad in groups]
    rough = [Fraction(2 * share * (100 - share), 100) for share in shares]
    rougher = [Fraction(fixed(each)) for each in rough]
    totals = [sum(map(mul, sizes, way)) for way in (rough, rougher)]
    return all(abs(total / sum(sizes) - _impurity(groups)) < LEEWAY - 0.01 for total in totals)


def _mistakes(groups: list[Group]) -> int:
    return sum(min(bad, rows - bad) for rows, bad in groups)


def _split(dice: Dice, bad: int) -> list[Group]:
    rows = dice.pick([2, 4, 5, 8, 10, 12, 15])
    among = dice.integer(max(rows * bad // 20 + 1, bad + rows - 20), min(rows, bad))
    return [(rows, among), (20 - rows, bad - among)]


@pattern(Kind.HAND, marks=5, section="কোন প্রশ্নটি ভালো")
def least_impure_question(dice: Dice) -> Question:
    wanted = dice.case(range(3))
    place, things, fate, questions = dice.pick(SPOILAGE)
    bad = dice.integer(6, 10)
    splits = [_split(dice, bad) for _ in questions]
    splits.insert(wanted, splits.pop(splits.index(min(splits, key=_impurity))))
    scores = [_impurity(split) for split in splits]
    unweighted = [sum(map(_gini, split)) / 2 for split in splits]
    best, second, _ = sorted(scores)
    # Whoever forgets the groups' sizes picks another question.
    require(second - best >= 2 and min(unweighted) < unweighted[wanted])
    require(best > 10 and len(set(scores)) == 3)
    # Nor does a count of mistakes single it out.
    require(sum(_mistakes(split) <= _mistakes(splits[wanted]) for split in splits) > 1)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {place} 20টি {things} মধ্যে {bad}টি {fate}। এই সারিগুলো থেকে "
        "একটি গাছ শিখবে, আর তার প্রথম প্রশ্ন হতে পারে নিচের তিনটির একটি।",
        Table(
            ["প্রশ্ন", "«হ্যাঁ» দলে মোট", f"তার মধ্যে {fate}", "«না» দলে মোট", f"তার মধ্যে {fate}"],
            [[question, *yes, *no] for question, (yes, no) in zip(questions, splits, strict=True)],
        ),
    ]
    asked = dice.integer(0, 2)
    require(_survives_rounding(splits[asked]))
    each = [
        f"2 × {wrong}/{rows} × {rows - wrong}/{rows}, অর্থাৎ {plain(_gini((rows, wrong)), 1)}%"
        for rows, wrong in splits[asked]
    ]
    weighted = " + ".join(f"{group[0]} × {plain(_gini(group), 1)}" for group in splits[asked])
    impurity = Number(
        f"«{questions[asked]}» প্রশ্নটির Gini impurity শতকরা কত?",
        value=float(scores[asked]),
        places=1,
        unit="%",
        tolerance=LEEWAY,
        steps=[
            Step(1, f"«হ্যাঁ» দলের impurity {each[0]}।"),
            Step(1, f"«না» দলের impurity {each[1]}।"),
            Step(1, f"দলের আকার ধরে মেলালে ({weighted}) ÷ 20 ≈ {fixed(scores[asked], 1)}%।"),
        ],
        slips=[
            Slip(float(unweighted[asked]), "দলের আকার না ধরে দুই impurity-র সাধারণ গড়।"),
            Slip(5 * _mistakes(splits[asked]), "এটি ভুলের হার, impurity নয়।"),
            Slip(float(_gini((20, bad))), "এটি ভাগ করার আগের impurity।"),
        ],
    )
    first = Choice(
        "গাছ কোন প্রশ্নটি দিয়ে শুরু করবে?",
        marks=2,
        options=[Option(index, question) for index, question in enumerate(questions)],
        answer=wanted,
        working=f"টেবিলের ক্রমে impurity {listed(f'{fixed(score, 1)}%' for score in scores)}, আর "
        "গাছ নেয় সবচেয়ে কমটি। দলের আকার না ধরলে অন্য একটি প্রশ্নকে সেরা মনে হতো।",
        in_order=True,
    )
    return Question(scene, [impurity, first])


def _merged(first: Group, second: Group) -> Group:
    return first[0] + second[0], first[1] + second[1]


def _rate(group: Group) -> float:
    return 100 * group[1] / group[0]


@pattern(Kind.HAND, marks=4, section="ফাঁকা ঘর আর লেখার কলাম")
def where_the_blanks_go(dice: Dice) -> Question:
    side = dice.case(range(2))
    place, things, fate, questions = dice.pick(SPOILAGE)
    question, sizes, blanks = dice.pick(questions), dice.integers(2, 5, 10), dice.integer(3, 5)
    groups = [(sizes[0], sizes[0] - dice.integer(1, 2)), (sizes[1], dice.integer(0, 2))]
    blank = (blanks, dice.integer(0, blanks))
    ways = [[_merged(groups[0], blank), groups[1]], [groups[0], _merged(groups[1], blank)]]
    scores = [_impurity(way) for way in ways]
    # Nor may "is it blank?" be a better question than the one that is asked.
    require(scores[side] + 4 < min(scores[1 - side], _impurity([_merged(*groups), blank])))
    require(_survives_rounding(ways[side]))
    rows, bad = ways[side][side]
    answers = ["«হ্যাঁ»", "«না»"]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {place} {sum(sizes) + blanks}টি {things} হিসাব থেকে একটি গাছ শিখছে, যার "
        f"একমাত্র প্রশ্ন «{question}»। কয়েকটি সারিতে এই প্রশ্নের ঘরটি ফাঁকা, আর সেগুলো না ভরেই গাছকে দেওয়া হয়েছে।",
        Table(
            ["উত্তর", "মোট সারি", f"তার মধ্যে {fate}"],
            [
                [answer, *group]
                for answer, group in zip(["হ্যাঁ", "না", "ফাঁকা"], [*groups, blank], strict=True)
            ],
        ),
    ]
    impurity = Number(
        "ফাঁকা সারিগুলোর জায়গা গাছ নিজে ঠিক করার পর প্রশ্নটির Gini impurity শতকরা কত হবে?",
        value=float(scores[side]),
        places=1,
        unit="%",
        tolerance=LEEWAY,
        steps=[
            *(
                Step(
                    1,
                    f"ফাঁকাগুলো {answer} দলে গেলে দুই দলে যথাক্রমে {listed(f'{n}টিতে {k}টি' for n, k in way)} {fate}, তাই impurity {fixed(score, 1)}%।",
                )
                for answer, way, score in zip(answers, ways, scores, strict=True)
            ),
            Step(1, f"গাছ কম impurity-র দিকটি নেয়, তাই ফাঁকাগুলো যায় {answers[side]} দলে।"),
        ],
        slips=[Slip(float(_impurity(groups)), "ফাঁকা সারিগুলো বাদ দেওয়া হয়েছে, যা গাছ করে না।")],
    )
    risk = Number(
        "নতুন একটি সারিতে ঘরটি ফাঁকা থাকলে গাছ তার ঝুঁকি শতকরা কত বলবে?",
        value=100 * bad / rows,
        places=1,
        unit="%",
        steps=[
            Step(
                1,
                f"সেটিও যাবে {answers[side]} পাতায়, যেখানে {rows}টির মধ্যে {bad}টি {fate}, অর্থাৎ {fixed(100 * bad / rows, 1)}%।",
            )
        ],
        slips=[
            Slip(_rate(blank), "ফাঁকা সারিগুলোকে আলাদা একটি পাতা ধরা হয়েছে।"),
            Slip(_rate(groups[side]), "পাতার হিসাবে ফাঁকা সারিগুলো ধরা হয়নি।"),
            Slip(_rate(_merged(*ways[side])), "এটি পুরো টেবিলের হার।"),
        ],
    )
    return Question(scene, [impurity, risk])


# What is foreseen and its unit; two columns with their meanings; and whether the second adds to it.
JOBS = [
    ("এক বাবুর্চি রান্নার সময়", "মিনিট", "guests", "কজন অতিথি", "dishes", "কটি পদ", True),
    ("এক ট্রলারের মালিক তেলের খরচ", "লিটার", "km", "কত কিলোমিটার নদীপথ", "tons", "কত টন বোঝা", True),
    ("এক দর্জি অর্ডার শেষ করার সময়", "ঘণ্টা", "shirts", "কটি জামা", "tailors", "কজন কারিগর", False),
    ("এক ঠিকাদার দেয়াল তোলার সময়", "ঘণ্টা", "feet", "কত ফুট দেয়াল", "masons", "কজন মিস্ত্রি", False),
]  # fmt: skip


def _drawn_tree(columns: tuple[str, str], cuts: list[float], leaves: list[tuple[int, int]]) -> Code:
    main, other = columns
    lines = []
    for side, sign in enumerate(["<=", "> "]):
        lines.append(f"|--- {main} {sign} {plain(cuts[0])}")
        for inner, (value, rows) in zip(["<=", "> "], leaves[2 * side : 2 * side + 2], strict=True):
            lines.append(
                f"|    |--- {other} {inner} {plain(cuts[1 + side])}   value: {value}, rows: {rows}"
            )
    return Code(lines, numbered=False)


@pattern(
    Kind.TABLE,
    marks=4,
    section="গাছ যা শিখতে পারে না",
    reveals=["06.three_models_at_the_edge", "08.condition_before_score"],
)
def read_a_drawn_tree(dice: Dice) -> Question:
    task, unit, main, main_means, other, other_means, adds = dice.pick(JOBS)
    reach = dice.integer(100, 140, 10)
    cuts = [reach / 2 + dice.integer(-10, 10, 5), *(n + 0.5 for n in dice.sample(range(3, 8), 2))]
    low, high = dice.integer(30, 44, 2), dice.integer(80, 100, 2)
    values = [low, low + dice.integer(10, 20, 2), high, high + dice.integer(14, 30, 2)]
    values = values if adds else [values[place] for place in (1, 0, 3, 2)]
    sizes = dice.integers(4, 10, 60, 10)
    load, near = dice.integer(2, 9), dice.integer(20, int(cuts[0]) - 5, 5)
    far = reach * dice.integer(2, 3)
    leaf = 2 + (load > cuts[2])
    # Whoever asks the other branch's question lands in another leaf.
    require((load > cuts[1]) != (load > cuts[2]))
    merged = (values[0] * sizes[0] + values[1] * sizes[1]) / (sizes[0] + sizes[1])
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {task} ({unit}) আন্দাজ করতে নিচের গাছটি শিখিয়েছেন। `{main}` হলো "
        f"{main_means}, আর `{other}` হলো {other_means}। শেখার টেবিলে `{main}` ছিল 10 থেকে {reach}। "
        "প্রতিটি পাতার পাশে আছে তার সারিগুলোর গড় (`value`) আর সারির সংখ্যা (`rows`)।",
        _drawn_tree((main, other), cuts, list(zip(values, sizes, strict=True))),
    ]
    beyond = Number(
        f"`{main}` {far} আর `{other}` {load} হলে গাছের পূর্বাভাস কত?",
        value=values[leaf],
        unit=unit,
        steps=[
            Step(
                1,
                f"`{main}` {plain(cuts[0])}-এর বেশি, আর `{other}` {plain(cuts[2])}-এর {'বেশি' if leaf == 3 else 'কম'}, তাই সারিটি পড়ে {'চতুর্থ' if leaf == 3 else 'তৃতীয়'} পাতায়।",
            ),
            Step(1, f"চেনা পরিসরের বাইরেও গাছ শুধু পাতার গড়টাই বলে, অর্থাৎ {values[leaf]}।"),
        ],
        slips=[
            Slip(values[leaf] * far / reach, f"`{main}`-এর অনুপাতে বাড়ানো হয়েছে, যা গাছ করে না।"),
            Slip(max(values), f"`{other}`-এর প্রশ্নটি না দেখে সবচেয়ে বড় পাতাটি নেওয়া হয়েছে।"),
        ],
    )
    shallow = Number(
        f"একই টেবিলে `max_depth=1` দিয়ে শেখালে, `{main}` {near} আর `{other}` {load} হলে পূর্বাভাস কত হতো?",
        value=merged,
        places=1,
        unit=unit,
        steps=[
            Step(1, "প্রথম প্রশ্নটি একই থাকত, আর ওপরের দুটি পাতার সব সারি পড়ত এক পাতায়।"),
            Step(
                1,
                f"সেই পাতার গড় ({sizes[0]} × {values[0]} + {sizes[1]} × {values[1]}) ÷ {sizes[0] + sizes[1]} ≈ {fixed(merged, 1)}।",
            ),
        ],
        slips=[Slip((values[0] + values[1]) / 2, "সারির সংখ্যা না ধরে দুই পাতার সাধারণ গড়।")],
    )
    return Question(scene, [beyond, shallow])


SEARCH = """
    def best_question(X, y):
        options = []
        for column in X:
            values = np.unique(X[column])
            for cut in (values[:-1] + values[1:]) / 2:
                yes = X[column] <= cut
                {groups}
                {mixed}
                {score}
                options.append((score, column, cut))
        {pick}
"""
SEARCH_LINES = {
    "groups": Variants(
        ["a, b = y[yes], y[~yes]", "a, b = y[~yes], y[yes]"],
        {
            "a, b = y, y[~yes]": "প্রথম দলে «হ্যাঁ»-র সারির বদলে সব সারি পড়ছে, তাই «হ্যাঁ» দলটি কতটা খাঁটি হলো, তা মাপাই হয় না",
            "a, b = y[~yes], y[~yes]": "দুটি দলই «না»-র সারি, তাই «হ্যাঁ» দলটি যতই মেশানো হোক, হিসাবে তা আসে না",
        },
    ),
    "mixed": Variants(
        ["ga, gb = (2 * g.mean() * (1 - g.mean()) for g in (a, b))", "ga, gb = (2 * g.mean() * (1 - g).mean() for g in (a, b))"],
        {
            "ga, gb = (2 * g.mean() * g.mean() for g in (a, b))": "যে দলের সবার target 1, সেটি খাঁটি হয়েও সবচেয়ে বেশি impurity পায়, তাই মাপটি আর দল কতটা মেশানো তা বলে না",
            "ga, gb = (2 * y.mean() * (1 - y.mean()) for g in (a, b))": "দলের বদলে পুরো টেবিলের impurity মাপা হচ্ছে, তাই সব প্রশ্নই সমান নম্বর পায়",
        },
    ),
    "score": Variants(
        ["score = (len(a) * ga + len(b) * gb) / len(y)", "score = len(a) / len(y) * ga + len(b) / len(y) * gb"],
        {
            "score = (ga + gb) / 2": "দলের আকার ধরা হয়নি, তাই দু-একটি সারিকে আলাদা করা প্রশ্নও খুব ভালো দেখায়",
            "score = (len(b) * ga + len(a) * gb) / len(y)": "প্রতিটি দলের impurity গুণ হচ্ছে অন্য দলের আকার দিয়ে, তাই ছোট দলের কথাই বেশি গোনা হয়",
        },
    ),
    "pick": Variants(
        ["return min(options)", "return sorted(options)[0]"],
        {
            "return max(options)": "যে প্রশ্নের পরে দলগুলো সবচেয়ে মেশানো থাকে, অর্থাৎ সবচেয়ে খারাপ প্রশ্নটি, সেটিই বাছা হয়",
            "return sorted(options)[-1]": "সাজানো তালিকার শেষে থাকে সবচেয়ে বেশি impurity, তাই সবচেয়ে খারাপ প্রশ্নটিই বাছা হয়",
        },
    ),
}  # fmt: skip


@pattern(
    Kind.CODE,
    marks=3,
    section="পনেরো লাইনে গাছ",
    reveals=["inside_2.least_impure_question", "inside_2.where_the_blanks_go"],
)
def fault_in_the_search_for_a_question(dice: Dice) -> Question:
    plan = (
        f"{dice.pick(PEOPLE)} এমন একটি function লিখেছেন, যা Gini impurity দেখে গাছের পরের প্রশ্নটি "
        "বাছবে। `y` হলো 0 আর 1-এর একটি array, `~yes` মানে `yes`-এর উল্টো, আর Python দুটি tuple-এর "
        "তুলনা শুরু করে প্রথম মান দিয়ে।"
    )
    return find_the_fault(dice, plan, SEARCH, SEARCH_LINES)


GROWTH_REMEDIES = {
    "deeper": Remedy(
        "`max_depth` বাড়ানো",
        "এতে কাজ হয় শুধু তখন, যখন গাছ বেশি সরল আর সেটি থেমেছে গভীরতার সীমায়।",
        "গাছটি নিয়ম শেখার মতো যথেষ্ট প্রশ্ন করতে পারছে না, আর তাকে আটকে রেখেছে গভীরতার সীমা",
        fact="চেনা সারিতেও ভুল বেশি, কিংবা গাছ গভীরতার সীমায় পৌঁছে গেছে",
        idea="গাছটি বেশি সরল, আর তাকে বাড়তে দিচ্ছে না গভীরতার সীমা",
    ),
    "smaller leaves": Remedy(
        "`min_samples_leaf` কমানো",
        "এতে কাজ হয় শুধু তখন, যখন গাছ বেশি সরল আর সেটি থেমেছে পাতার আকারের শর্তে।",
        "গাছটি বেশি সরল, কারণ পাতায় এত সারি রাখতে হলে দলগুলোকে আর ভাগ করা যায় না",
        fact="চেনা সারিতেও ভুল বেশি, কিংবা প্রতি পাতায় অনেক সারি রাখতে হচ্ছে",
        idea="গাছটি বেশি সরল, আর তাকে বাড়তে দিচ্ছে না পাতার আকারের শর্ত",
    ),
    "larger leaves": Remedy(
        "`min_samples_leaf` বাড়ানো",
        "এটি মুখস্থ করার ওষুধ, অথচ এই গাছ চেনা সারিতেও অনেক ভুল করছে।",
        "গাছটি মুখস্থ করছে (overfit); পাতায় বেশি সারি রাখতে হলে দু-একটি ব্যতিক্রম আর নিজের পাতা পাবে না",
        fact="অদেখা সারিতে ভুল চেনা সারির চেয়ে অনেক বেশি",
        idea="গাছটি মুখস্থ করছে (overfit)",
    ),
    "scale": Remedy(
        "কলামগুলো এক মাপে আনা",
        "গাছের প্রতিটি প্রশ্নে কলাম একটিই, তাই একক বদলালেও দলগুলো একই থাকে।",
    ),
}


@pattern(Kind.ADVICE, marks=3, section="কত গভীরে যাবেন")
def what_holds_the_tree(dice: Dice) -> Question:
    need = dice.case(["deeper", "smaller leaves", "larger leaves"])
    place, things, fate, _ = dice.pick(SPOILAGE)
    rows, goal = dice.integer(800, 1600, 200), dice.integer(11, 14)
    depth = 2 if need == "deeper" else dice.integer(20, 30, 5)
    smallest = rows // 5 if need == "smaller leaves" else dice.integer(2, 3)
    unseen = goal + dice.integer(9, 13)
    seen, leaves = unseen - dice.integer(1, 2), 4
    if need == "larger leaves":
        seen, leaves = 2 * smallest - dice.integer(0, 1), rows // 8 + dice.integer(0, 20)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {place} {rows}টি {things} হিসাব আছে, আর সেগুলোর কোনটি {fate}, তা-ও "
        f"লেখা আছে। তা থেকে {dice.pick(PEOPLE)} একটি গাছ শিখিয়ে নিচের ফল পেলেন। অথচ একই টেবিলে "
        f"শেখা তাঁর সহকর্মীর গাছ অদেখা সারিতে ভুল করে মাত্র {goal}%।",
        Table(
            [
                "`max_depth`",
                "`min_samples_leaf`",
                "পাতা হয়েছে",
                "চেনা সারিতে ভুল (%)",
                "অদেখা সারিতে ভুল (%)",
            ],
            [[depth, smallest, leaves, seen, unseen]],
        ),
    ]
    symptom = {
        "deeper": f"চেনা সারিতেও ভুল {seen}%, আর গভীরতা 2 হলে চারটির বেশি পাতা হতেই পারে না",
        "smaller leaves": f"চেনা সারিতেও ভুল {seen}%, আর গভীরতার সীমা অনেক দূরে থাকলেও {rows} সারির গাছে প্রতি পাতায় রাখতে হচ্ছে অন্তত {smallest}টি",
        "larger leaves": f"{leaves} পাতার গাছটি চেনা সারিতে ভুল করে মাত্র {seen}%, অথচ অদেখা সারিতে {unseen}%",
    }[need]
    return Question(
        scene, prescribe("একটিমাত্র বদল করা গেলে কোনটি করতে বলবেন?", GROWTH_REMEDIES, need, symptom)
    )
