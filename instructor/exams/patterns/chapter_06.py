"""Chapter 6: where the linear model wins."""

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
    fixed,
    grouped,
    listed,
    of,
    pattern,
    require,
    signed,
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# Who asks, the column and its unit, the target, and why the rate differs beyond the edge.
COSTS = [
    ("এক নলকূপের ঠিকাদার", "গভীরতা", "মিটার", "নলকূপ বসানোর খরচ", "মাটির স্তর বদলে যায়"),
    ("এক বিদ্যুৎমিস্ত্রি", "দূরত্ব", "মিটার", "খুঁটি থেকে লাইন টানার খরচ", "মজুরির হার বদলে যায়"),
]


def _three_forecasts(dice: Dice, line: list[int], rise: int) -> dict[str, list[int]]:
    """The straight line, a forest that dips once, and a forest that may not dip."""
    steady, bumpy = ([value + dice.integer(-100, 100, 50) for value in line] for _ in range(2))
    steady[-1], bumpy[-1] = line[-1] - dice.integer(100, 200, 50), line[-1] - 50
    dip = dice.integer(1, len(line) - 3)
    bumpy[dip] = line[dip] + rise // 2 + 50
    bumpy[dip + 1] = bumpy[dip] - dice.integer(50, 150, 50)
    require(len({b - a for a, b in pairwise(steady)}) > 2)
    return {"linear": line, "forest": bumpy, "steady": steady}


def _which_dips(forecasts: list[int], letter: str) -> Choice:
    high, low = next(pair for pair in pairwise(forecasts) if pair[0] > pair[1])
    return Choice(
        "সাধারণ forest কোনটি?",
        marks=1,
        options=[Option(each, each) for each in "PQR"],
        answer=letter,
        working=f"তার পূর্বাভাস এক জায়গায় {high} থেকে নেমে হয়েছে {low}, যা বাকি দুটি মডেলে হতে পারে না।",
        in_order=True,
    )


# These too can turn on a tree's going flat beyond its range; one such question a paper is enough.
FLAT_TREES = [
    "inside_2.read_a_drawn_tree",
    "inside_4.what_ails_the_booster",
    "08.condition_before_score",
]


@pattern(
    Kind.TABLE,
    marks=5,
    section="চেনা সীমার বাইরে",
    reveals=[*FLAT_TREES, "06.conditions_before_scores"],
)
def three_models_at_the_edge(dice: Dice) -> Question:
    owner, column, unit, target, change = dice.pick(COSTS)
    rise, base = dice.integer(400, 700, 100), dice.integer(1500, 3000, 100)
    xs = list(range(10, 61, 10))
    forecasts = _three_forecasts(dice, [base + rise * x // 10 for x in xs], rise)
    name = dict(zip(dice.shuffled(forecasts), "PQR", strict=True))
    far, new_rise = dice.integer(90, 130, 10), rise + dice.pick([-250, -150, 150, 200, 300])
    tens, line = (far - xs[-1]) // 10, forecasts["linear"]
    straight, truth = line[-1] + tens * rise, line[-1] + tens * new_rise
    require(abs(straight - truth) not in (rise, new_rise))
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} শুধু {column} দেখে {target} (টাকায়) আন্দাজ করেন। training-এর "
        f"টেবিলে {column} ছিল বড়জোর {xs[-1]} {unit}। নিচে তিনটি মডেলের পূর্বাভাস আছে। এদের একটি linear, "
        "একটি সাধারণ forest, আর একটি `monotonic_cst=[1]` দেওয়া forest, তবে কোনটি কী, তা লেখা নেই।",
        Table(
            [f"{column} ({unit})", *xs],
            [[letter, *forecasts[model]] for model, letter in name.items()],
        ),
    ]
    plain_forest = _which_dips(forecasts["forest"], name["forest"])
    flat = Number(
        f"{column} {far} {unit} হলে শর্তসহ forest কত বলবে?",
        value=forecasts["steady"][-1],
        unit="টাকা",
        steps=[
            Step(
                1,
                f"শর্তসহ forest হলো {name['steady']}, কারণ তার পূর্বাভাস কখনো নামে না, আবার সমান হারেও বাড়ে না।",
            ),
            Step(1, f"শর্ত থাকলেও সীমার বাইরে গাছ সমতল, তাই উত্তর সীমার মানটিই, {forecasts['steady'][-1]}।"),
        ],
        slips=[
            Slip(straight, "সীমার বাইরেও forest বাড়তে থাকবে বলে ধরা হয়েছে, অথচ শর্তটি শুধু নামতে মানা করে।"),
            Slip(forecasts["forest"][-1], "সাধারণ forest-এর শেষ মানটি নেওয়া হয়েছে।"),
        ],
    )
    miss = Number(
        f"ধরুন, {xs[-1]} {unit} পর্যন্ত linear মডেলটি নির্ভুল, কিন্তু তার পরে {change} বলে প্রতি 10 {unit}ে "
        f"খরচ আসলে বাড়ে {new_rise} টাকা। {far} {unit}ে linear মডেলের ভুল কত হবে, বেশি বা কম যেদিকেই হোক?",
        value=abs(straight - truth),
        unit="টাকা",
        steps=[
            Step(
                1,
                f"linear মডেল হলো {name['linear']}। সেটি প্রতি 10 {unit}ে {rise} করেই বাড়িয়ে যায়, তাই বলে {straight}।",
            ),
            Step(
                1,
                f"আসল মান {line[-1]} + {tens} × {new_rise} = {truth}, তাই ভুল {abs(straight - truth)}।",
            ),
        ],
        slips=[Slip(abs(new_rise - rise), f"শুধু প্রথম 10 {unit}ের ভুল ধরা হয়েছে।")],
    )
    return Question(scene, [plain_forest, flat, miss])


# Who asks, about whom, the event, and the card's questions: three raise the risk, the last lowers it.
CARDS = [
    (
        "একটি সমবায় ব্যাংক", "সেখান থেকে ঋণ নিয়েছেন", "কিস্তি বাকি পড়ার",
        [("আগে কিস্তিতে দেরি", "বার", 2), ("চালু ঋণ", "টি", 3), ("বছরে আয় বন্ধ থাকে", "মাস", 4), ("সঞ্চয় করছেন", "বছর", 5)],
    ),
    (
        "একটি ওষুধ কোম্পানি", "নিজের ফার্মেসির জন্য তাদের কাছ থেকে বাকিতে ওষুধ নেন", "বিল বাকি পড়ার",
        [("আগে চেক ফেরত", "বার", 2), ("বকেয়া বিল", "টি", 3), ("মাসে দোকান বন্ধ", "দিন", 5), ("লেনদেন চলছে", "বছর", 4)],
    ),
]  # fmt: skip


def _counted(number: int, unit: str) -> str:
    return f"{number}{unit}" if unit == "টি" else f"{number} {unit}"


@pattern(Kind.HAND, marks=4, section="যখন জবাব দিতে হয়")
def points_to_probability(dice: Dice) -> Question:
    doublings, step = dice.case([2, 3]), dice.case([10, 15, 20])
    owner, tie, event, questions = dice.pick(CARDS)
    points = [*dice.sample(range(step // 2, 2 * step), 3), -dice.integer(4, step)]
    yes = [dice.chance(0.6) for _ in questions]
    counted = [value for value, applies in zip(points, yes, strict=True) if applies]
    require(sum(counted) == doublings * step and 2 <= len(counted) <= 3)
    values = [
        limit + (dice.integer(0, 2) if applies else -dice.integer(1, 2))
        for (*_, limit), applies in zip(questions, yes, strict=True)
    ]
    percent, person = dice.pick([4, 5, 10, 20]), dice.pick(PEOPLE)
    against, factor = (100 - percent) // percent, 2**doublings
    chance = 100 * factor / (factor + against)
    require(sum(counted) not in [*points, percent])
    require(all(abs(chance - point) > 0.6 for point in points))
    rows = [
        [f"{what} অন্তত {_counted(limit, unit)}?", signed(point), _counted(value, unit)]
        for (what, unit, limit), point, value in zip(questions, points, values, strict=True)
    ]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} logistic থেকে বানানো নিচের scorecard দিয়ে {event} ঝুঁকি মাপে। "
        f"মোট পয়েন্ট শূন্য হলে সম্ভাবনা {percent}%, আর প্রতি {step} পয়েন্টে odds দ্বিগুণ হয়। "
        f"{person} {tie}; শেষ কলামে তাঁর তথ্য আছে।",
        Table(["প্রশ্ন", "«হ্যাঁ» হলে পয়েন্ট", f"{of(person)} তথ্য"], dice.shuffled(rows)),
    ]
    total = Number(
        f"{of(person)} মোট পয়েন্ট কত?",
        value=sum(counted),
        steps=[
            Step(
                1,
                f"যেসব প্রশ্নের উত্তর «হ্যাঁ», সেগুলোর পয়েন্ট {listed(counted)}, অর্থাৎ মোট {sum(counted)}।",
            )
        ],
        slips=[
            Slip(sum(points), "উত্তর না দেখে সব পয়েন্ট যোগ করা হয়েছে।"),
            Slip(sum(points[:3]), "উত্তর না দেখে ধনাত্মক পয়েন্টগুলো যোগ করা হয়েছে।"),
        ],
    )
    risk = Number(
        f"scorecard-এর হিসাবে তাঁর {event} সম্ভাবনা শতকরা কত?",
        value=chance,
        places=1,
        unit="%",
        tolerance=0.5,
        steps=[
            Step(1, f"শূন্য পয়েন্টে odds হলো {percent} : {100 - percent}, অর্থাৎ 1 : {against}।"),
            Step(1, f"{sum(counted)} পয়েন্টে odds হয় {factor} গুণ, অর্থাৎ {factor} : {against}।"),
            Step(1, f"সম্ভাবনা {factor} ÷ ({factor} + {against}) ≈ {fixed(chance, 1)}%।"),
        ],
        slips=[
            Slip(percent * factor, "odds-এর বদলে সম্ভাবনাকেই গুণ করা হয়েছে।"),
            Slip(100 * factor / against, "odds-কে সম্ভাবনায় ফেরানো হয়নি।"),
            Slip(percent + sum(counted), "পয়েন্ট সরাসরি সম্ভাবনায় যোগ করা হয়েছে।"),
        ],
    )
    return Question(scene, [total, risk])


REHEARSAL = """
    {split}
    columns = ["{first}", "{second}"]
    {signs}
    gbm = HistGradientBoostingRegressor(monotonic_cst=signs)
    for model in [LinearRegression(), gbm]:
        {fit}
        guess = model.predict(table[~inner][columns])
        {error}
"""
REHEARSAL_LINES = {
    "split": Variants(
        ['inner = table["sqft"] <= {edge}', 'inner = ~(table["sqft"] > {edge})'],
        {
            "inner = np.random.default_rng(0).random(len(table)) <= 0.7": "সারি ভাগ হচ্ছে এলোমেলোভাবে, তাই পরীক্ষার সারিও আসে চেনা পরিসর থেকে, আর সীমার বাইরে গাছের থেমে যাওয়া ধরা পড়ে না",
            'inner = table["sqft"] > {edge}': "মডেল বড় ফ্ল্যাটে শিখে ছোট ফ্ল্যাটে পরীক্ষা দিচ্ছে, অথচ মহড়া দরকার ছিল উল্টো কিনারায়, বড় ফ্ল্যাটের দিকে",
        },
    ),
    "signs": Variants(
        ["signs = [{up}, {down}]"],
        {
            "signs = [{down}, {up}]": "দুটি শর্তই উল্টো বসেছে, তাই GBM আয়তনের সঙ্গে ভাড়া বাড়াতে পারে না, বয়সের সঙ্গে কমাতেও পারে না",
            "signs = [1, 1]": "বয়সের শর্তটি উল্টো বসেছে, তাই GBM পুরোনো বাড়ির ভাড়া কম বলতে পারে না, অথচ বেশি বলতে পারে",
        },
    ),
    "fit": Variants(
        ['model.fit(table[inner][columns], table[inner]["rent"])'],
        {
            'model.fit(table[columns], table["rent"])': "মডেল কিনারার সারিতেও শেখে, তাই পরীক্ষাটি আর চেনা সীমার বাইরে হয় না, আর গাছের দুর্বলতা ধরা পড়ে না",
            'model.fit(table[~inner][columns], table[~inner]["rent"])': "যে সারিতে পরীক্ষা, মডেল শেখে সেগুলোতেই, তাই ভুল কম দেখায়, আর সীমার বাইরে গাছের দুর্বলতা ধরা পড়ে না",
        },
    ),
    "error": Variants(
        ['print(np.abs(guess - table[~inner]["rent"]).mean())', 'print(np.abs(table[~inner]["rent"] - guess).mean())'],
        {
            'print((guess - table[~inner]["rent"]).mean())': "ভুলের চিহ্ন রয়ে গেছে, তাই এটি MAE নয়; বেশি আর কম বলা কাটাকাটি হয়ে যায়, আর সব জায়গায় কম বললে সংখ্যাটি ঋণাত্মক আসে",
            'print(np.abs((guess - table[~inner]["rent"]).mean()))': "চিহ্ন মোছার আগেই গড় হচ্ছে, তাই বেশি আর কম বলা কাটাকাটি হয়ে যায়, আর ভুল আসল MAE-র চেয়ে ছোট দেখাতে পারে",
        },
    ),
}  # fmt: skip


@pattern(Kind.CODE, marks=3, section="উল্টো দিকে যাওয়া মানা", reveals=["06.conditions_before_scores"])
def fault_in_an_edge_test(dice: Dice) -> Question:
    (first, up), (second, down) = dice.shuffled([("sqft", 1), ("age", -1)])
    edge = dice.pick([1200, 1400])
    plan = (
        f"{of(dice.pick(PEOPLE))} টেবিলে 600 থেকে {edge + 300} বর্গফুটের ফ্ল্যাটের ভাড়া আছে, কিন্তু পূর্বাভাস "
        "লাগবে আরও বড় ফ্ল্যাটের। তাই তিনি কিনারার পরীক্ষায় দুটি মডেলের MAE দেখবেন। GBM-কে দুটি শর্তও "
        "মানতে হবে: আয়তন (`sqft`) বাড়লে ভাড়া কমবে না, আর বাড়ির বয়স (`age`) বাড়লে ভাড়া বাড়বে না। "
        "`~inner` মানে `inner`-এর উল্টো।"
    )
    return find_the_fault(
        dice,
        plan,
        REHEARSAL,
        REHEARSAL_LINES,
        first=first,
        second=second,
        up=up,
        down=down,
        edge=edge,
    )


CONDITIONS = {
    "range": Remedy(
        "linear মডেল কিনারার পরীক্ষায় গাছকে হারালে সেটিই নেওয়া",
        "পূর্বাভাস লাগবে {reach} পর্যন্ত, আর training-এ {edge} পর্যন্ত আছেই, তাই পরিসরের বাইরে যেতে হবে না।",
        "সীমার বাইরে গাছের পূর্বাভাস থেমে যায়, আর সাধারণ cross-validation তা ধরে না; linear মডেল হারটা টেনে নিতে পারে",
        fact="পূর্বাভাস লাগবে training-এর পরিসরের বাইরে",
        idea="সীমার বাইরে গাছের পূর্বাভাস থেমে যায়, কিংবা linear মডেল হারটা টেনে নিতে পারে",
    ),
    "monotonic": Remedy(
        "গাছে `monotonic_cst` দেওয়া, আর linear-এ ওজনের চিহ্ন দেখা",
        "আন্দাজ কখনো একটু কমে গেলেও মালিকের আপত্তি নেই।",
        "অর্থাৎ সম্পর্কটি monotonic হতেই হবে। সাধারণ গাছ সেই নিশ্চয়তা দেয় না, তবে শর্ত বলে দিলে গাছও তা মানে",
        fact="কাজ বড় হলে আন্দাজ একবারও কমা চলবে না",
        idea="সম্পর্কটি monotonic হতেই হবে, কিংবা শর্ত না দিলে গাছের পূর্বাভাস কোথাও নামতে পারে",
    ),
    "readable": Remedy(
        "শুধু এমন মডেল রাখা, যার পুরো হিসাব পড়ে দেখানো যায়",
        "হুবহু হিসাব কেউ চাননি, তাই এতে ভালো মডেল অকারণে বাদ পড়তে পারে।",
        "linear মডেলে ওজনের গুণ-যোগটাই পুরো হিসাব, যা কাগজে দেখানো যায়; জটিল মডেলের বেলায় মেলে শুধু একটা সরল করা বিবরণ",
        fact="নিরীক্ষক প্রতিটি আন্দাজের হিসাব মিলিয়ে দেখবেন",
        idea="linear মডেলের পুরো হিসাব কাগজে দেখানো যায়, কিংবা জটিল মডেলের তা যায় না",
    ),
    "none": Remedy(
        "সব পরিবারকে কড়া সেটিংসহ tuning করে বাছাইয়ের নিয়মে বাছা",
        "cross-validation-এর স্কোরে এই কথাটি ধরা পড়ে না: {symptom}।",
        "সারি কম হওয়াটাও কোনো শর্ত নয়, তাই কোনো পরিবারকে আগেই বাদ দেওয়ার কারণ নেই; বাছাই হবে তুলনার ফল দেখে",
        fact="পরিসর, ওঠানামা বা হিসাব দেখানো নিয়ে কোনো শর্ত নেই (যেকোনো দুটি বললেই হবে)",
        idea="কোনো পরিবারকে আগেই বাদ দেওয়ার কারণ নেই, কিংবা সারি কম হওয়া কোনো শর্ত নয়",
    ),
}
# Who asks, what is foreseen, the column, its unit, and the largest value in the table.
QUOTES = [
    ("একটি ডেকোরেটরের দোকান", "অনুষ্ঠানের খরচ", "অতিথি", "জন", 500),
    ("একটি ছাপাখানা", "বই ছাপার খরচ", "পৃষ্ঠা", "টি", 300),
    ("একটি ঠিকাদারি প্রতিষ্ঠান", "বাড়ি রং করার খরচ", "ঘর", "টি", 12),
]


@pattern(Kind.ADVICE, marks=3, section="সারকথা", reveals=FLAT_TREES)
def conditions_before_scores(dice: Dice) -> Question:
    need = dice.case(CONDITIONS)
    owner, target, column, unit, edge = dice.pick(QUOTES)
    unit = unit if unit == "টি" else f" {unit}"
    reach = edge * dice.integer(2, 3) if need == "range" else dice.pick([edge, edge * 3 // 4])
    order = (
        f"বাকি সব এক রেখে {column}সংখ্যা বাড়ালে খরচের আন্দাজ একবারও কমা চলবে না"
        if need == "monotonic"
        else f"{column}সংখ্যা সামান্য বাড়ালে আন্দাজ কখনো একটু কমে গেলেও মালিকের আপত্তি নেই"
    )
    account = (
        "প্রতিটি আন্দাজ ঠিক কোন হিসাবে এল, নিরীক্ষক তা কাগজে মিলিয়ে দেখবেন"
        if need == "readable"
        else "নিরীক্ষক শুধু দেখবেন, বছর শেষে আন্দাজগুলো গড়ে কতটা ফসকাল"
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {owner} কয়েকটি কলাম দেখে {target} আন্দাজ করতে চায়। হাতে আছে আগের মাত্র "
        f"{dice.integer(120, 200, 10)}টি কাজের হিসাব, যেগুলোতে {column} ছিল বড়জোর {edge}{unit}। সামনের "
        f"কাজগুলোয় {column} হবে {grouped(reach)}{unit} পর্যন্ত, আর মালিকের ধারণা, কাজ বড় হলেও {column}প্রতি খরচ মোটামুটি "
        f"একই থাকে। {'। '.join(dice.shuffled([order, account]))}।"
    ]
    symptom = {
        "range": f"টেবিলে {column} বড়জোর {edge}{unit}, অথচ পূর্বাভাস লাগবে {grouped(reach)}{unit} পর্যন্ত",
        "monotonic": order,
        "readable": account,
        "none": "পূর্বাভাস লাগবে চেনা পরিসরেই, আর ওঠানামা বা হুবহু হিসাব নিয়ে কোনো শর্ত নেই",
    }[need]
    prompt = "কোন পরিকল্পনায় এই কাজের সব দাবি মেটে, অথচ অকারণে কোনো বাড়তি শর্ত চাপে না?"
    sizes = {"edge": f"{edge}{unit} {column}", "reach": f"{grouped(reach)}{unit} {column}"}
    return Question(scene, prescribe(prompt, CONDITIONS, need, symptom, **sizes))
