"""Chapter 4: what changes with more data."""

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
    grouped,
    of,
    pattern,
    require,
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# A business, and what its model foresees.
BUSINESSES = [
    ("একটি ইন্টারনেট কোম্পানি", "কোন গ্রাহক সংযোগ ছেড়ে দেবেন"),
    ("একটি ক্ষুদ্রঋণ সংস্থা", "কোন সদস্যের কিস্তি বাকি পড়বে"),
    ("একটি টিকাদান কর্মসূচি", "কোন শিশুর পরের ডোজ বাদ পড়বে"),
    ("একটি বিমা কোম্পানি", "কোন গ্রাহক প্রিমিয়াম দেওয়া বন্ধ করবেন"),
]


def _opening(dice: Dice) -> str:
    business, task = dice.pick(BUSINESSES)
    return f"{of(dice.pick(TOWNS))} {business} আগাম বলতে চায়, {task}।"


def _auc(thousandths: int) -> str:
    return fixed(thousandths / 1000, 3)


# For each model: how far its unseen score is below the best possible, and how far its own score
# is above the unseen one, in thousandths; first on the small table, then on the large.
TEMPERS = {
    "rigid": [(62, 68), (14, 20), (58, 61), (1, 3)],
    "small": [(30, 40), (45, 65), (14, 19), (5, 9)],
    "middling": [(44, 54), (110, 135), (7, 11), (12, 18)],
    "large": [(72, 84), (225, 240), (2, 5), (28, 40)],
}


@pattern(Kind.TABLE, marks=4, section="দুই রকম ভুল")
def bias_or_variance(dice: Dice) -> Question:
    top, few = dice.integer(790, 825), dice.integer(800, 1500, 100)
    name = dict(zip(dice.shuffled(TEMPERS), "PQRS", strict=True))
    scores = {}
    for temper in name:
        short, gap, later_short, later_gap = (dice.integer(*span) for span in TEMPERS[temper])
        scores[temper] = [
            _auc(top - drop) for drop in (short - gap, short, later_short - later_gap, later_short)
        ]
    sizes = [
        f"{grouped(rows)} সারি: {where}"
        for rows in (few, 40 * few)
        for where in ("নিজের সারিতে", "অদেখা সারিতে")
    ]
    scene: list[Block] = [
        f"{_opening(dice)} চারটি মডেলকে একবার ছোট আর একবার বড় টেবিলে শিখিয়ে নিচের AUC পাওয়া গেছে। "
        "প্রতিবার পরীক্ষা হয়েছে একই অদেখা সারিতে, আর সেগুলো সংখ্যায় অনেক।",
        Table(["মডেল", *sizes], [[name[temper], *row] for temper, row in scores.items()]),
    ]
    options = [Option(letter, letter) for letter in "PQRS"]
    rigid, large = scores["rigid"], scores["large"]
    variance = Choice(
        "ছোট টেবিলে variance-এর লক্ষণ সবচেয়ে স্পষ্ট কোন মডেলে?",
        marks=1,
        options=options,
        answer=name["large"],
        working=f"সেটি নিজের সারিতে পায় {large[0]}, অথচ অদেখা সারিতে {large[1]}; এত বড় ফারাক আর কোনোটির নেই।",
        in_order=True,
    )
    bias = Choice(
        "কোন মডেলটিকে bias সবচেয়ে বেশি আটকে রেখেছে?",
        marks=1,
        options=options,
        answer=name["rigid"],
        working=f"বড় টেবিলেও সেটি নিজের সারিতে পায় মোটে {rigid[2]}, যেখানে অন্য মডেল অদেখা সারিতেই পায় {large[3]}।",
        in_order=True,
    )
    more = Written(
        "bias-এ আটকে থাকা মডেলটিকে আরও দশ গুণ সারি দিলে কি সেটি বাকিগুলোকে ধরে ফেলবে? ওপরের স্কোরগুলো দেখিয়ে কারণসহ লিখুন।",
        sample=f"ধরবে না। চল্লিশ গুণ সারিতেও অদেখা সারির স্কোর {rigid[1]} থেকে উঠেছে মাত্র {rigid[3]} পর্যন্ত, আর নিজের সারির স্কোরও ({rigid[2]}) এখন তার প্রায় সমান। "
        "বাড়তি সারি variance কমায়, কিন্তু এই মডেলের ভুলটা তার গড়নের।",
        steps=[
            Step(1, "দেখিয়েছেন যে দুই স্কোর প্রায় সমান, কিংবা সারি বাড়িয়ে স্কোর প্রায় নড়েনি।"),
            Step(1, "বলেছেন যে ধরবে না, কারণ বাড়তি সারিতে bias, অর্থাৎ মডেলের গড়নের ভুল, সারে না।"),
        ],
    )
    return Question(scene, [variance, bias, more])


def _net_worth(gain: int, rounds: int, worth: int, cost: int) -> Number:
    income = gain * rounds * worth
    require(abs(income - cost) >= 5000 and income != 2 * cost)
    return Number(
        f"তালিকা হবে মোট {rounds} বার, আর তালিকায় একজন ঠিক গ্রাহক বেশি পেলে গড়ে {worth} টাকা আয় হয়। খাতার সারিগুলো যোগ করলে খরচ বাদে লাভ কত থাকবে? ক্ষতি হলে ঋণাত্মক সংখ্যা লিখুন।",
        value=income - cost,
        unit="টাকা",
        steps=[
            Step(
                1,
                f"বাড়তি আয় {gain} × {rounds} × {worth} = {grouped(income)} টাকা। আগের ভুল উত্তর দিয়ে ঠিকভাবে কষলেও নম্বর দিন।",
            ),
            Step(
                1,
                f"খরচ বাদ দিলে থাকে {grouped(income - cost)} টাকা, তাই খরচটা {'পোষাবে' if income > cost else 'পোষাবে না'}।",
            ),
        ],
        slips=[
            Slip(income, "খরচ বাদ দেওয়া হয়নি।"),
            Slip(gain * worth - cost, "আয় ধরা হয়েছে একটিমাত্র তালিকার।"),
        ],
    )


@pattern(Kind.HAND, marks=4, section="নাসরিন আপার উত্তর")
def what_the_old_rows_are_worth(dice: Dice) -> Question:
    few, rounds, worth = (
        dice.integer(1000, 2000, 500),
        dice.integer(3, 6),
        dice.integer(200, 600, 50),
    )
    now = dice.integer(520, 600, 5)
    small = now + dice.integer(40, 70, 5)
    gain = dice.integer(25, 60, 5)
    found = {
        "logistic": (now, now + dice.integer(0, 10, 5)),
        "4 পাতার GBM": (small, small + gain - dice.integer(10, 15, 5)),
        "31 পাতার GBM": (now + dice.integer(-25, 15, 10), small + gain),
    }
    cost = dice.integer(30_000, 90_000, 5000)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি ইন্টারনেট কোম্পানি logistic-এর বাছা সবচেয়ে ঝুঁকির এক হাজার গ্রাহকের "
        f"তালিকা বানিয়ে ফোন করে। তাঁদের মধ্যে যিনি সত্যিই চলে যেতেন, তাঁকে বলব **ঠিক গ্রাহক**। training-এর জন্য এখন হাতে আছে {grouped(few)}টি সারি। "
        f"আরও অনেক সারি আছে কাগজের খাতায়, যা কম্পিউটারে তুলতে খরচ হবে {grouped(cost)} টাকা। মডেল বদলাতে "
        "কোনো খরচ নেই। প্রতি তালিকায় কজন ঠিক গ্রাহক পড়বেন, অন্য শাখার অভিজ্ঞতা থেকে তার নির্ভরযোগ্য আন্দাজ নিচে আছে।",
        Table(
            ["মডেল", "হাতের সারিতে শিখলে", "খাতার সারিসহ শিখলে"],
            [[model, *counts] for model, counts in dice.shuffled(found.items())],
        ),
    ]
    extra = Number(
        "খাতার সারিগুলো যোগ করলে প্রতি তালিকায় ঠিক গ্রাহক বড়জোর কজন বেশি মিলবে? যে লাভ হাতের সারিতেই পাওয়া যেত, তা এর মধ্যে ধরবেন না।",
        value=gain,
        unit="জন",
        steps=[
            Step(
                1,
                f"হাতের সারিতে সেরা 4 পাতার GBM ({small}), আর খাতার সারিসহ সেরা 31 পাতার GBM ({small + gain})।",
            ),
            Step(1, f"খাতার নিজের অবদান তাই {small + gain} − {small} = {gain} জন।"),
        ],
        slips=[
            Slip(small + gain - now, "বিনা খরচে মডেল বদলানোর লাভটাও খাতার নামে ধরা হয়েছে।"),
            Slip(small + gain - found["31 পাতার GBM"][0], "ছোট টেবিলেও বড় মডেলটিই ধরা হয়েছে।"),
            Slip(found["4 পাতার GBM"][1] - small, "সারি বাড়লেও মডেলকে বাড়তে দেওয়া হয়নি।"),
            Slip(found["logistic"][1] - now, "শুধু এখনকার মডেলটির লাভ দেখা হয়েছে।"),
        ],
    )
    net = _net_worth(gain, rounds, worth, cost)
    return Question(scene, [extra, net])


LEAVES = [2, 4, 8, 16, 32, 64]


def _scores_by_leaves(dice: Dice, peak: int, top: int, slopes: tuple[int, int]) -> list[int]:
    """Thousandths that fall away from `LEAVES[peak]`: by bias before it, by variance after."""
    return [
        top - abs(place - peak) * slopes[place > peak] - (place != peak) * dice.integer(0, 2)
        for place in range(len(LEAVES))
    ]


@pattern(Kind.TABLE, marks=4, section="চার পাতার GBM")
def leaves_and_rows(dice: Dice) -> Question:
    few, top = dice.integer(600, 1200, 200), dice.integer(740, 790)
    early, late = dice.integer(1, 2), dice.integer(4, 5)
    small = _scores_by_leaves(dice, early, top, (5, dice.integer(9, 11)))
    large = _scores_by_leaves(dice, late, top + dice.integer(50, 60), (dice.integer(4, 7), 3))
    forest = top - dice.integer(6, 11)
    scene: list[Block] = [
        f"{_opening(dice)} পরীক্ষার সারি সরিয়ে রাখার পরে টেবিলে আছে {grouped(100 * few)}টি সারি। {dice.pick(PEOPLE)} নানা আকারের গাছ দিয়ে "
        f"GBM শিখিয়েছেন, একবার {grouped(few)} সারির একটি নমুনায়, আরেকবার পুরো টেবিলে। অদেখা সারির AUC নিচে "
        f"আছে। ওই নমুনায় শেখা একটি forest একই অদেখা সারিতে পায় {_auc(forest)}।",
        Table(
            ["প্রতি গাছে পাতা", *LEAVES],
            [["নমুনায় শিখে", *map(_auc, small)], ["পুরো টেবিলে শিখে", *map(_auc, large)]],
        ),
    ]
    lost = Number(
        "ধরুন, তিনি পাতার সংখ্যা বাছলেন শুধু নমুনার ফল দেখে, তারপর সেই সেটিংয়ে পুরো টেবিলে শেখালেন। "
        "পুরো টেবিলের সেরা সেটিংয়ের তুলনায় এতে AUC কত কম হবে?",
        value=(large[late] - large[early]) / 1000,
        places=3,
        tolerance=0,
        steps=[
            Step(1, f"নমুনায় জেতে {LEAVES[early]} পাতা, যা পুরো টেবিলে পায় {_auc(large[early])}।"),
            Step(
                1,
                f"পুরো টেবিলে সেরা {LEAVES[late]} পাতা ({_auc(large[late])}), তাই ক্ষতি {_auc(large[late] - large[early])}।",
            ),
        ],
        slips=[
            Slip((large[late] - top) / 1000, "বাছা সেটিংটির নমুনার স্কোরই ধরা হয়েছে, পুরো টেবিলেরটি নয়।"),
            Slip((top - small[late]) / 1000, "দুই সেটিংয়ের তফাত নেওয়া হয়েছে নমুনার স্কোর থেকে।"),
            Slip(
                (large[late] - min(large)) / 1000,
                "পুরো টেবিলের সেরা আর সবচেয়ে খারাপ সেটিংয়ের তফাত নেওয়া হয়েছে।",
            ),
        ],
    )
    verdict = Written(
        "এক সহকর্মী নমুনাটিতে শুধু 32 পাতার GBM আর ওই forest চালিয়ে বললেন, «সারি কম হলে boosting চলে না।» ওপরের স্কোরগুলো থেকে দেখান যে কথাটি টেকে না। তাঁর GBM তাহলে হারল কেন?",
        sample=f"তিনি একটিমাত্র সেটিং দেখে গোটা পরিবারকে বাদ দিয়েছেন, অথচ {LEAVES[early]} পাতার GBM ওই নমুনাতেই পায় {_auc(top)}, "
        "যা forest-টির চেয়ে বেশি। অল্প সারিতে বড় গাছের প্রতিটি পাতায় সারি পড়ে সামান্য, তাই গাছ noise শেখে; দোষটা variance-এর।",
        steps=[
            Step(1, "টেবিল থেকে দেখিয়েছেন যে একই নমুনায় ছোট গাছের GBM forest-কে হারায়।"),
            Step(1, "বড় গাছ হেরে যাওয়ার কারণ হিসেবে variance বা মুখস্থ করার কথা বলেছেন।"),
        ],
    )
    return Question(scene, [lost, verdict])


CURVES = """
    X_{kept}, X_{held}, y_{kept}, y_{held} = train_test_split(X, y, test_size=0.2)
    for n in [500, 2000, 8000]:
        {rows}
        for leaves in [4, 31]:
            {model}
            {fit}
            {own}
            {unseen}
            print(n, leaves, own, unseen)
"""
CURVES_LINES = {
    "rows": Variants(
        ["X_n, y_n = X_{kept}[:n], y_{kept}[:n]", "X_n, y_n = X_{kept}[-n:], y_{kept}[-n:]"],
        {
            "X_n, y_n = X[:n], y[:n]": "সারি নেওয়া হচ্ছে পুরো টেবিল থেকে, তাই সরিয়ে রাখা কিছু সারিতেও মডেল শেখে, আর অদেখা সারির স্কোর ফেঁপে যায়",
            "X_n, y_n = X_{kept}[n:], y_{kept}[n:]": "প্রথম `n`টি সারি বাদ দিয়ে বাকিগুলো নেওয়া হচ্ছে, তাই `n` বাড়লে সারি কমে, আর learning curve উল্টো দেখায়",
        },
    ),
    "model": Variants(
        ["model = HistGradientBoostingClassifier(max_leaf_nodes=leaves)"],
        {
            "model = HistGradientBoostingClassifier(min_samples_leaf=leaves)": "পাতার সংখ্যার বদলে পাতাপ্রতি সারির সীমা বদলাচ্ছে, তাই চার পাতার মডেলটি চালানোই হয় না",
            "model = HistGradientBoostingClassifier(max_iter=leaves)": "পাতার সংখ্যার বদলে গাছের সংখ্যা বদলাচ্ছে, তাই ছোট আর বড় গাছের তুলনাটা হয়ই না",
        },
    ),
    "fit": Variants(
        ["model.fit(X_n, y_n)"],
        {"model.fit(X_{kept}, y_{kept})": "`n` যা-ই হোক, মডেল শেখে training-এর সব সারিতে, তাই learning curve সমতল দেখায়, আর মনে হয় বাড়তি সারিতে লাভ নেই"},
    ),
    "own": Variants(
        ["own = auc(model, X_n, y_n)"],
        {"own = auc(model, X_{kept}, y_{kept})": "এই সারিগুলোর অনেকগুলোই মডেল দেখেনি, তাই ছোট টেবিলে দুই স্কোরের ফারাক কম দেখায়, আর variance ধরা পড়ে না"},
    ),
    "unseen": Variants(
        ["unseen = auc(model, X_{held}, y_{held})"],
        {
            "unseen = auc(model, X_{kept}, y_{kept})": "এর মধ্যে মডেলের শেখা সারিও আছে, তাই স্কোরটি ফাঁপানো, আর `n` যত বড়, তা তত বেশি ফাঁপে",
            "unseen = auc(model, X, y)": "পুরো টেবিলে মডেলের শেখা সারিও আছে, তাই স্কোরটি ফাঁপানো, আর `n` যত বড়, তা তত বেশি ফাঁপে",
        },
    ),
}  # fmt: skip


@pattern(Kind.CODE, marks=3, section="সারি যত বেশি, মডেল তত বড়")
def fault_in_a_learning_curve(dice: Dice) -> Question:
    kept, held = dice.pick([("a", "b"), ("b", "a")])
    plan = (
        f"{of(dice.pick(PEOPLE))} টেবিলে বারো হাজার সারি। তাঁর একটি GBM-এ গাছপ্রতি পাতা হবে বড়জোর চারটি, "
        "অন্যটিতে একত্রিশটি। প্রতিটিকে `n`টি সারিতে শিখিয়ে তিনি দুটি স্কোর পাশাপাশি দেখতে চান: মডেলটির নিজের "
        "শেখা সারিতে, আর সরিয়ে রাখা অদেখা সারিতে। `auc(model, rows, labels)` শেখানো মডেলকে ওই সারিগুলোয় মাপে।"
    )
    return find_the_fault(dice, plan, CURVES, CURVES_LINES, kept=kept, held=held)


NEXT_STEPS = {
    "smaller": Remedy(
        "আরও সংযত একটি মডেল নিয়ে দেখা",
        "এটি variance-এর ওষুধ, অথচ এখনকার মডেলের দুই স্কোর কাছাকাছি ({own} আর {unseen})।",
        "মডেলটি মুখস্থ করছে, অর্থাৎ সমস্যাটা variance। বাড়তি সারিতেও তা কমত, কিন্তু মডেল ছোট করে দেখতে কোনো খরচ নেই",
        fact="এখনকার মডেলের স্কোর নিজের সারিতে অদেখা সারির চেয়ে অনেক বেশি",
        idea="মডেলটি মুখস্থ করছে, অর্থাৎ সমস্যাটা variance",
    ),
    "larger": Remedy(
        "আরও নমনীয় মডেলটি নিয়ে এগোনো",
        "অদেখা সারিতে সেটি পায় {rival}, যা এখনকার মডেলের ({unseen}) চেয়ে বেশি নয়।",
        "সমস্যাটা bias, অর্থাৎ কলামগুলোতে এমন তথ্য আছে, যা এখনকার মডেলের গড়নে ধরে না",
        fact="নমনীয় মডেলটি অদেখা সারিতে স্পষ্টভাবে এগিয়ে",
        idea="এখনকার মডেলটি বেশি সরল, অর্থাৎ সমস্যাটা bias",
    ),
    "columns": Remedy(
        "নতুন তথ্যের কলাম জোগাড় করা",
        "এতে এক মাস লাগবে, অথচ মডেল বদলেই উন্নতির সুযোগ আছে: {symptom}।",
        "মডেলটি সম্ভবত হাতের কলামগুলোর সম্ভাব্য সেরা AUC-র কাছে পৌঁছে গেছে, আর সেই সীমা ওঠে শুধু নতুন তথ্যে",
        fact="সারি বাড়িয়ে বা নমনীয় মডেল নিয়ে, কোনোভাবেই অদেখা সারির স্কোর তেমন বাড়েনি",
        idea="হাতের কলামগুলো থেকে যা পাওয়ার, তা প্রায় পাওয়া হয়ে গেছে",
    ),
    "rows": Remedy(
        "একই রকম আরও সারি জোগাড় করা",
        "সারি চার গুণ করে অদেখা সারির স্কোর {earlier} থেকে {unseen} হয়েছে{outlook}।",
    ),
}


def _symptoms(dice: Dice, need: str) -> list[tuple[int, int]]:
    """Own and unseen scores: on a quarter of the rows, on all, and of the more flexible model."""
    now = dice.integer(720, 770)
    if need == "smaller":
        return [
            (998, now - dice.integer(15, 25)),
            (dice.integer(960, 985), now),
            (999, now - dice.integer(8, 14)),
        ]
    rival = now + (dice.integer(40, 60) if need == "larger" else -dice.integer(1, 4))
    return [
        (now + dice.integer(10, 16), now - dice.integer(1, 2)),
        (now + dice.integer(2, 5), now),
        (rival + dice.integer(25, 40), rival),
    ]


@pattern(Kind.ADVICE, marks=3, section="সারকথা")
def rows_columns_or_another_model(dice: Dice) -> Question:
    need = dice.case(["smaller", "larger", "columns"])
    rows = (
        dice.integer(1600, 3200, 400) if need == "smaller" else dice.integer(12_000, 40_000, 4000)
    )
    scores = [[_auc(own), _auc(unseen)] for own, unseen in _symptoms(dice, need)]
    runs = [("এখনকার মডেল", rows // 4), ("এখনকার মডেল", rows), ("আরও নমনীয় মডেল", rows)]
    scene: list[Block] = [
        f"{_opening(dice)} এখনকার মডেলের AUC তাদের কাজের জন্য যথেষ্ট নয়, তাই {dice.pick(PEOPLE)} "
        "নিচের তিনটি পরীক্ষা চালালেন। মডেল বদলাতে কোনো খরচ নেই, কিন্তু নতুন সারি বা কলাম আনতে এক মাস লাগবে।",
        Table(
            ["মডেল", "শেখার সারি", "নিজের সারিতে AUC", "অদেখা সারিতে AUC"],
            [[*run, *pair] for run, pair in zip(runs, scores, strict=True)],
        ),
    ]
    (_, earlier), (own, unseen), (_, rival) = scores
    symptom = {
        "smaller": f"সব সারিতে শিখেও মডেলটি নিজের সারিতে পায় {own}, অথচ অদেখা সারিতে মাত্র {unseen}",
        "larger": f"এখনকার মডেলের দুই স্কোর কাছাকাছি ({own} আর {unseen}), অথচ নমনীয় মডেলটি অদেখা সারিতে পায় {rival}",
        "columns": f"সারি চার গুণ করে অদেখা সারির স্কোর {earlier} থেকে হয়েছে মাত্র {unseen}, আর নমনীয় মডেলটিও পায় {rival}",
    }[need]
    outlook = (
        "। আরও সারিতে লাভ হতে পারে, তবে তাতে এক মাস লাগবে, অথচ মডেল ছোট করে দেখতে খরচ নেই"
        if need == "smaller"
        else ", অর্থাৎ প্রায় নড়েনি"
    )
    prompt = "স্কোর অনেকটা বাড়াতে চাইলে এখন সবার আগে কোন কাজটি করতে বলবেন?"
    figures = {"earlier": earlier, "own": own, "unseen": unseen, "rival": rival, "outlook": outlook}
    return Question(scene, prescribe(prompt, NEXT_STEPS, need, symptom, **figures))
