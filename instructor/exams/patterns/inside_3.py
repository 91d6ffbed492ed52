"""Inside lesson 3: the forest."""

from fractions import Fraction
from itertools import pairwise

from instructor.exams.patterns import (
    PEOPLE,
    TOWNS,
    Block,
    Choice,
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
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# Who asks, the thing with its possessive, the column, the target, and the target's unit.
HARVESTS = [
    ("একটি মাছের খামার", "পুকুর", "পুকুরের", "আয়তন (শতক)", "মাছ", "মণ"),
    ("একটি কৃষক সমিতি", "খেত", "খেতের", "আয়তন (শতক)", "ভুট্টা", "মণ"),
    ("একটি আড়ত", "জমি", "জমির", "আয়তন (শতক)", "পেঁয়াজ", "মণ"),
]


def _spread(values: list[int]) -> Fraction:
    """The sum of squared distances from the mean."""
    return sum(value**2 for value in values) - Fraction(sum(values) ** 2, len(values))


def _best_cut(bag: list[tuple[int, int]]) -> float:
    cuts = [(a + b) / 2 for a, b in pairwise(sorted({x for x, _ in bag}))]
    left_over = sorted(
        (_spread([y for x, y in bag if x <= cut]) + _spread([y for x, y in bag if x > cut]), cut)
        for cut in cuts
    )
    require(len(cuts) > 1 and left_over[0][0] < left_over[1][0])
    return left_over[0][1]


def _another_tree(dice: Dice, xs: list[int], ys: list[int], new: int) -> float:
    """What the tree of a fresh sample says, as it is printed."""
    bag = [(xs[row], ys[row]) for row in dice.integers(6, 0, 5)]
    cut = _best_cut(bag)
    leaf = [y for x, y in bag if (x <= cut) == (new <= cut)]
    return float(fixed(sum(leaf) / len(leaf), 1))


def _forest_of_three(guess: float, others: list[float], unit: str) -> Number:
    said = [plain(other, 1) for other in others]
    return Number(
        f"বাকি দুটি গাছ বলল {listed(said)}। তিন গাছের forest তাহলে কত বলবে?",
        value=(guess + sum(others)) / 3,
        places=1,
        unit=unit,
        steps=[
            Step(
                1,
                f"তিনটির গড় ({fixed(guess, 1)} + {said[0]} + {said[1]}) ÷ 3 ≈ {fixed((guess + sum(others)) / 3, 1)}।",
            )
        ],
        slips=[
            Slip(sum(others) / 2, "প্রথম গাছটি বাদ পড়েছে।"),
            Slip(sorted([guess, *others])[1], "গড়ের বদলে মাঝের মানটি নেওয়া হয়েছে।"),
        ],
    )


def _highest_forecast(xs: list[int], ys: list[int], unit: str) -> Number:
    return Number(
        f"এই ছয় সারি থেকে যত খুশি আর যত গভীর গাছই বানান, আয়তন {xs[-1] * 3} হলে forest বড়জোর কত বলতে পারে?",
        value=max(ys),
        unit=unit,
        steps=[
            Step(1, f"পূর্বাভাস সব সময় টেবিলের কিছু মানের গড়, তাই তা সবচেয়ে বড় মান {max(ys)} ছাড়াতে পারে না।")
        ],
    )


@pattern(
    Kind.HAND,
    marks=5,
    section="এক টেবিল থেকে অনেক টেবিল",
    reveals=[
        "inside_2.read_a_drawn_tree",
        "06.three_models_at_the_edge",
        "08.condition_before_score",
    ],
)
def a_tree_from_a_bag(dice: Dice) -> Question:
    owner, thing, things, column, crop, unit = dice.pick(HARVESTS)
    xs = sorted(dice.sample(range(10, 52, 2), 6))
    ys = [x + dice.integer(-4, 8) for x in xs]
    drawn = dice.integers(6, 0, 5)
    counts, hidden = [drawn.count(row) for row in range(6)], dice.pick(drawn)
    cut, new = _best_cut([(xs[row], ys[row]) for row in drawn]), dice.integer(xs[0] + 1, xs[-1], 2)
    side = [row for row in range(6) if (xs[row] <= cut) == (new <= cut)]
    leaf = [ys[row] for row in sorted(drawn) if row in side]
    require(hidden in side and counts[hidden] > 1 and abs(new - cut) > 1)
    guess = sum(leaf) / len(leaf)
    once = [ys[row] for row in side if counts[row]]
    unsampled = sum(ys[row] for row in side) / len(side)
    require(all(abs(other - sum(once) / len(once)) > 0.6 for other in (guess, unsampled)))
    others = [_another_tree(dice, xs, ys, new) for _ in range(2)]
    require(others[0] != others[1] and max(others) < max(ys) == ys[-1])
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} {things} আয়তন দেখে বলতে চায়, কত {unit} {crop} উঠবে। "
        "নিচের ছয়টি সারির তিনটি bootstrap নমুনায় তিনটি গাছ শেখানো হলো, প্রতিটিতে একটিই প্রশ্ন। "
        "প্রথম নমুনায় কোন সারি কবার উঠেছে, তা টেবিলে আছে, তবে একটি ঘর মুছে গেছে।",
        Table(
            [column, *xs],
            [
                [f"{crop} ({unit})", *ys],
                ["কবার উঠেছে", *("?" if row == hidden else counts[row] for row in range(6))],
            ],
        ),
    ]
    first = Number(
        f"প্রথম গাছের প্রশ্ন হলো, আয়তন {plain(cut)} বা তার কম কি না। নতুন একটি {things} আয়তন {new} হলে এই গাছ কত বলবে?",
        value=guess,
        places=1,
        unit=unit,
        steps=[
            Step(1, f"নমুনাতেও সারি থাকে ছয়টি, তাই মুছে যাওয়া সংখ্যাটি {counts[hidden]}।"),
            Step(
                1,
                f"নতুন {thing}টি পড়ে «{'হ্যাঁ' if new <= cut else 'না'}» পাতায়। যে সারি যতবার উঠেছে ততবার ধরলে সেখানকার মানগুলো {listed(leaf)}।",
            ),
            Step(1, f"এদের গড় {sum(leaf)} ÷ {len(leaf)} ≈ {fixed(guess, 1)}।"),
        ],
        slips=[
            Slip(sum(once) / len(once), "বারবার ওঠা সারিকেও একবার গোনা হয়েছে।"),
            Slip(unsampled, "পাতার গড় নেওয়া হয়েছে নমুনার বদলে মূল টেবিলের সারি দিয়ে।"),
        ],
    )
    together = _forest_of_three(guess, others, unit)
    ceiling = _highest_forecast(xs, ys, unit)
    return Question(scene, [first, together, ceiling])


def _misses(dice: Dice, wanted: int) -> list[list[int]]:
    """Three trees' errors on four rows, with whole means. Only row `wanted` errs all one way."""
    misses = [dice.integers(3, -9, 9) for _ in range(4)]
    way = dice.pick([-1, 1])
    misses[wanted] = [way * size for size in dice.sample(range(1, 8), 3)]
    for row in misses:
        row[-1] -= sum(row) % 3
    require(
        all(
            0 not in row and (min(row) * max(row) > 0) == (index == wanted)
            for index, row in enumerate(misses)
        )
    )
    return misses


@pattern(Kind.TABLE, marks=4, section="গড়ে কেন লাভ হয়")
def where_averaging_helps(dice: Dice) -> Question:
    wanted = dice.case(range(4))
    owner, thing, things, _, crop, unit = dice.pick(HARVESTS)
    names, truths = "PQRS", dice.sample(range(24, 61), 4)
    misses = _misses(dice, wanted)
    guesses = [truth + sum(row) // 3 for truth, row in zip(truths, misses, strict=True)]
    off = [abs(sum(row)) // 3 for row in misses]
    # Whoever takes the forest's worst row is wrong.
    require(off[wanted] < max(off))
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} তিনটি গাছের একটি forest দিয়ে আন্দাজ করে, কোন {thing} থেকে "
        f"কত {unit} {crop} উঠবে। অদেখা চারটি {things} ফল নিচে আছে। ভুল বলতে ধরুন পূর্বাভাস আর আসল "
        "মানের ফারাক, বেশি বা কম যেদিকেই হোক।",
        Table(
            [thing, "প্রথম গাছ", "দ্বিতীয় গাছ", "তৃতীয় গাছ", "আসল মান"],
            [
                [name, *(truth + miss for miss in row), truth]
                for name, truth, row in zip(names, truths, misses, strict=True)
            ],
        ),
    ]
    error = Number(
        f"চারটি {thing} মিলিয়ে forest-এর গড় ভুল কত?",
        value=sum(off) / 4,
        places=2,
        unit=unit,
        steps=[
            Step(1, f"forest বলে তিন গাছের গড়, অর্থাৎ {listed(guesses)}।"),
            Step(1, f"ভুলগুলো {listed(off)}, যাদের গড় {plain(sum(off) / 4)}।"),
        ],
        slips=[
            Slip(
                sum(abs(miss) for row in misses for miss in row) / 12,
                "এটি গাছগুলোর ভুলের গড়; forest আগে পূর্বাভাসের গড় নেয়।",
            ),
            Slip(abs(sum(map(sum, misses))) / 12, f"এক {things} বেশি আর অন্যটির কম কাটাকাটি করা হয়েছে।"),
        ],
    )
    no_gain = Choice(
        f"কোন {things} বেলায় গড় নিয়ে কোনো লাভ হয়নি, অর্থাৎ forest-এর ভুল তিন গাছের ভুলের গড়ের সমান?",
        marks=1,
        options=[
            Option(name, name, "এখানে ভুল দুই দিকেই আছে, তাই কিছুটা কাটাকাটি হয়েছে।") for name in names
        ],
        answer=names[wanted],
        working=f"আসল মান থেকে তিন গাছের ফারাক {listed(map(signed, misses[wanted]))}, আর দুই হিসাবেই ভুল {off[wanted]}।",
        in_order=True,
    )
    why = Written(
        "সেখানে লাভ হলো না কেন?",
        sample=f"{names[wanted]}-এর বেলায় তিনটি গাছই আসল মানের ({truths[wanted]}) চেয়ে {'বেশি' if misses[wanted][0] > 0 else 'কম'} বলেছে। গড়ে কাটাকাটি হয় শুধু দুই দিকের ভুল, তাই সব গাছের একমুখী ভুল থেকেই যায়।",
        steps=[Step(1, "বলেছেন যে সব ভুল এক দিকে, তাই কাটাকাটি হয়নি।")],
    )
    return Question(scene, [error, no_gain, why])


BAGGING = """
    def forest_predict(X, y, new, trees):
        rng, rows, guesses = np.random.default_rng({seed}), len(y), []
        for _ in range(trees):
            {bag}
            {tree}
            {fit}
            guesses.append(tree.predict(new))
        {average}
"""
BAGGING_LINES = {
    "bag": Variants(
        ["bag = rng.choice(rows, size=rows, replace=True)", "bag = rng.choice(len(X), size=rows, replace=True)"],
        {
            "bag = rng.choice(rows, size=rows, replace=False)": "ফেরত না দিয়ে তুললে প্রতিটি সারি ঠিক একবার ওঠে, তাই সব গাছ একই টেবিল পায়, আর গড়ে কাটাকাটি হওয়ার মতো তেমন কিছু থাকে না",
            "bag = np.random.default_rng({seed}).choice(rows, size=rows, replace=True)": "প্রতিবার একই seed থেকে লটারি শুরু হয়, তাই সব গাছ একই নমুনা পায়, আর গড়ে কাটাকাটি হওয়ার মতো তেমন কিছু থাকে না",
        },
    ),
    "tree": Variants(
        ["tree = DecisionTreeRegressor(max_depth=None)", "tree = DecisionTreeRegressor(min_samples_leaf=1)"],
        {
            "tree = DecisionTreeRegressor(max_depth=1)": "এক প্রশ্নের গাছ সূক্ষ্ম নিয়ম ধরতে পারে না, তাই সব গাছ একই জায়গায় ভুল করে, আর সেই ভুল গড়ে কাটে না",
            "tree = DecisionTreeRegressor(min_samples_leaf=rows)": "প্রতি পাতায় সব সারি রাখতে হলে একটি প্রশ্নও করা যায় না, তাই সব নতুন সারি একই পূর্বাভাস পায়",
        },
    ),
    "fit": Variants(
        ["tree.fit(X[bag], y[bag])", "tree = tree.fit(X[bag], y[bag])"],
        {
            "tree.fit(X[bag], y)": "কলামগুলো আসছে নমুনা থেকে, অথচ উত্তর মূল ক্রমে, তাই এক সারির সঙ্গে জুড়ে যায় অন্য সারির উত্তর",
            "tree = tree.fit(X, y)": "নমুনাটি কাজেই লাগে না, তাই সব গাছ একই টেবিলে শেখে, আর গড়ে কাটাকাটি হওয়ার মতো তেমন কিছু থাকে না",
        },
    ),
    "average": Variants(
        ["return sum(guesses) / trees", "return sum(guesses) / len(guesses)"],
        {
            "return sum(guesses) / rows": "যোগফলকে গাছের সংখ্যার বদলে সারির সংখ্যা দিয়ে ভাগ করা হচ্ছে, তাই ফলটি গাছগুলোর গড় নয়",
            "return sum(guesses) / len(new)": "যোগফলকে গাছের সংখ্যার বদলে নতুন সারির সংখ্যা দিয়ে ভাগ করা হচ্ছে, তাই ফলটি গাছগুলোর গড় নয়",
        },
    ),
}  # fmt: skip


@pattern(
    Kind.CODE,
    marks=3,
    section="পনেরো লাইনে forest",
    reveals=["inside_3.a_tree_from_a_bag", "inside_3.which_forest_setting"],
)
def fault_in_bagging(dice: Dice) -> Question:
    plan = (
        f"{dice.pick(PEOPLE)} আলাদা আলাদা bootstrap নমুনায় গভীর গাছ শিখিয়ে `new`-এর সারিগুলোর জন্য "
        "তাদের গড় পূর্বাভাস চান; কলামের লটারি তাঁর লাগবে না। `X` আর `y` NumPy-র array। "
        "`default_rng` একটি লটারি চালু করে, যার ফলের ক্রম ঠিক হয় তাকে দেওয়া সংখ্যাটি (seed) দিয়ে। `choice(n)` "
        "0 থেকে n − 1-এর মধ্যে সংখ্যা তোলে, আর `replace` বলে দেয়, তোলা সংখ্যাটি থলেতে ফেরত যাবে কি না।"
    )
    return find_the_fault(dice, plan, BAGGING, BAGGING_LINES, seed=dice.pick([0, 7]))


FOREST_REMEDIES = {
    "trees": Remedy(
        "`n_estimators` বাড়ানো",
        "গাছ দ্বিগুণ করে ভুল প্রায় বদলায়নি, তাই আরও গাছে শুধু খরচ বাড়বে।",
        "গাছভেদে আলাদা ভুলগুলো এখনো পুরো কাটাকাটি হয়নি, তাই আরও গাছের গড় নিলে ভুল কমবে",
        fact="গাছ খুব কম, কিংবা গাছ দ্বিগুণ করায় ভুল স্পষ্টভাবে কমেছে",
        idea="আরও গাছের গড় নিলে একেক গাছের একেক রকম ভুল কাটাকাটি হবে",
    ),
    "more columns": Remedy(
        "`max_features` বাড়ানো",
        "এতে বড় লাভ হয় যখন কাজের কলাম অল্প, অথচ লটারিতেও ওঠে অল্প কয়েকটি।",
        "লটারিতে প্রায়ই শুধু অকেজো কলাম ওঠে, ফলে গাছগুলোকে অর্থহীন প্রশ্ন করতে হয়",
        fact="কাজের কলাম অল্প, কিংবা প্রতি প্রশ্নে কলাম উঠছে খুব কম",
        idea="লটারিতে প্রায়ই কোনো কাজের কলাম ওঠে না",
    ),
    "fewer columns": Remedy(
        "`max_features` কমানো",
        "এতে লাভ হয় যখন অনেক কলামে একই তথ্য, আর প্রতিটি প্রশ্নে প্রায় সব কলামই দেখা হচ্ছে।",
        "গাছগুলো ঘুরেফিরে সেরা কলামটিই বাছে, তাই তার ভুল গড়েও থেকে যায়; লটারিতে কম কলাম উঠলে গাছগুলো আরও আলাদা হবে",
        fact="অনেক কলামে একই তথ্য, কিংবা প্রতি প্রশ্নে প্রায় সব কলামই দেখা হচ্ছে",
        idea="গাছগুলো একই রকম হয়ে যায়, তাই তাদের ভুল গড়ে কাটে না",
    ),
    "leaves": Remedy(
        "`min_samples_leaf` কমানো",
        "পাতা এমনিতেই খুব ছোট হতে পারছে, তাই গাছগুলো যথেষ্ট গভীর।",
        "প্রতিটি গাছে পাতা হতে পারে বড়জোর চারটি, তাই সব গাছই নিয়মটা ধরতে ব্যর্থ হয়, আর সেই একই ভুল গড়ে কাটে না",
        fact="প্রতি পাতায় টেবিলের বড় একটা অংশ রাখতে হচ্ছে",
        idea="গাছগুলো এত সরল যে নিয়মটা ধরতে পারে না",
    ),
}


@pattern(Kind.ADVICE, marks=3, section="কটি কলাম তুলবেন")
def which_forest_setting(dice: Dice) -> Question:
    need = dice.case(FOREST_REMEDIES)
    owner, thing, _, _, crop, unit = dice.pick(HARVESTS)
    rows, columns = dice.integer(400, 900, 100), dice.integer(30, 40, 5)
    alike = {"more columns": False, "fewer columns": True}.get(need, dice.chance(0.5))
    # No setting is at its limit, so each option is a change that can be made.
    drawn = columns // 5 if alike and need != "fewer columns" else columns - dice.integer(2, 3)
    drawn = dice.integer(2, 3) if need == "more columns" else drawn
    trees = dice.integer(2, 3) if need == "trees" else dice.integer(100, 200, 50)
    smallest = rows // 4 if need == "leaves" else dice.integer(2, 3)
    after = dice.integer(400, 700)
    before = after + (after // dice.integer(8, 10) if need == "trees" else dice.integer(0, 2))
    about = (
        "প্রতিটি কলাম একেকজন মাঠকর্মীর চোখের আন্দাজ। সবার আন্দাজেই ভুল থাকে, তবে একজনের একটু কম"
        if alike
        else "তার মাত্র তিনটির সঙ্গে ফলনের সম্পর্ক আছে, যদিও কোন তিনটির, তা জানা নেই"
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} forest দিয়ে আন্দাজ করে, কোন {thing} থেকে কত {unit} {crop} উঠবে। "
        f"শেখার ডেটায় সারি {rows}টি, আর কলাম {columns}টি; {about}। দুবার চালিয়ে নিচের ফল পাওয়া গেছে।",
        Table(
            ["`n_estimators`", "`max_features`", "`min_samples_leaf`", "অদেখা সারিতে গড় ভুল"],
            [
                [count, drawn, smallest, fixed(error / 100, 2)]
                for count, error in [(trees, before), (2 * trees, after)]
            ],
        ),
    ]
    symptom = {
        "trees": f"গাছ মাত্র {2 * trees}টি, আর শেষবার গাছ দ্বিগুণ করায় ভুল {fixed(before / 100, 2)} থেকে {fixed(after / 100, 2)}-এ নেমেছে",
        "more columns": f"{columns}টি কলামের মাত্র তিনটি কাজের, অথচ প্রতি প্রশ্নে উঠছে {drawn}টি",
        "fewer columns": f"{columns}টি কলামেই একই রকম তথ্য, আর প্রতি প্রশ্নে তার {drawn}টিই দেখা হচ্ছে",
        "leaves": f"{rows} সারির টেবিলে প্রতি পাতায় রাখতে হচ্ছে অন্তত {smallest}টি সারি",
    }[need]
    return Question(
        scene, prescribe("কোন বদলে ভুল সবচেয়ে বেশি কমার আশা আছে?", FOREST_REMEDIES, need, symptom)
    )
