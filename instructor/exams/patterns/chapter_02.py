"""Chapter 2: the data and its preparation."""

from math import exp, sqrt
from statistics import median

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
    of,
    pattern,
    require,
)

# What is foreseen, the columns of numbers, and the columns of names with how many each may have.
SURVEYS = [
    ("কোন জমিতে ধানের ফলন কম হবে", ["জমির আয়তন", "ইউরিয়ার পরিমাণ", "সেচের খরচ", "চারার বয়স"], [("ধানের জাত", 4, 9), ("মাটির ধরন", 3, 5)], "মৌজার নম্বর"),
    ("কোন বাড়ির পানির বিল বাকি পড়বে", ["মাসিক বিল", "বাড়ির আয়তন", "সংযোগের বয়স", "পানির ব্যবহার"], [("বিল দেওয়ার উপায়", 3, 5), ("বাড়ির ধরন", 3, 6)], "ওয়ার্ডের নম্বর"),
]  # fmt: skip


@pattern(
    Kind.TABLE,
    marks=4,
    section="এক: logistic, kNN আর MLP-র জন্য",
    reveals=["02.telling_blanks", "02.fault_in_a_preparation"],
)
def columns_after_preparation(dice: Dice) -> Question:
    task, numbers, names, numbered = dice.pick(SURVEYS)
    numbers = dice.sample(numbers, dice.integer(3, 4))
    blanks = {name: dice.integer(12, 90) * dice.chance(0.5) for name in numbers}
    counts = {name: dice.integer(low, high) for name, low, high in names}
    counts[numbered] = dice.integer(7, 18)
    flags, hot = sum(map(bool, blanks.values())), sum(counts.values())
    require(0 < flags < len(numbers))
    rows = [[name, "সংখ্যা", dice.integer(25, 140), blanks[name]] for name in numbers]
    rows += [[name, "সংখ্যা" if name == numbered else "লেখা", n, 0] for name, n in counts.items()]
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} logistic দিয়ে বলতে চান, {of(dice.pick(TOWNS))} {task}। তাঁর "
        f"training-এর টেবিলের feature-গুলো নিচে দেওয়া হলো। {numbered} শুধু এলাকা চেনার জন্য; নম্বর "
        "কাছাকাছি হলেই এলাকা দুটি এক রকম হয় না।",
        Table(["কলাম", "ঘরে যা লেখা", "কত রকম মান", "ফাঁকা ঘর"], dice.shuffled(rows)),
    ]
    total = len(numbers) + flags + hot
    require(all(total not in row for row in rows))
    count = Number(
        "প্রতিটি কলামকে তার মানানসই প্রস্তুতি দিলে logistic মোট কয়টি কলাম পাবে? indicator বসবে শুধু "
        "সেখানে, যেখানে ফাঁকা ঘর আছে, আর one-hot-এর কোনো কলাম ফেলে দেওয়া হবে না।",
        value=total,
        unit="টি",
        steps=[
            Step(1, f"মাপের কলাম {len(numbers)}টি, আর সেগুলোর {flags}টিতে indicator লাগে।"),
            Step(1, f"{numbered}ও category, তাই one-hot-এ আসে {' + '.join(map(str, counts.values()))} = {hot}টি।"),
            Step(1, f"সব মিলিয়ে {len(numbers)} + {flags} + {hot} = {total}টি।"),
        ],
        slips=[
            Slip(total - counts[numbered] + 1, f"{numbered}কে সাধারণ সংখ্যার কলাম ধরা।"),
            Slip(total - flags, "indicator গোনা হয়নি।"),
        ],
    )  # fmt: skip
    forest = Written(
        "একই টেবিল forest-কে দিলে scaling লাগে না কেন?",
        sample="গাছ শুধু জিজ্ঞেস করে, মানটি একটি সীমার চেয়ে বড় কি না। একক বদলালে সীমাটিও বদলায়, "
        "তাই সারিগুলো আগের মতোই ভাগ হয়।",
        steps=[
            Step(
                1, "বলেছেন যে একক বদলালেও গাছের প্রশ্নে সারিগুলো একইভাবে ভাগ হয়, কিংবা গাছ শুধু মানের ক্রম দেখে।"
            )
        ],
    )
    return Question(scene, [count, forest])


MEASURES = [
    ("একটি হাঁসের খামারের", "ডিম পাড়া কমে যাবে কি না", "হাঁসের বয়স (সপ্তাহ)"),
    ("একটি রিকশার গ্যারেজের", "কোন ব্যাটারি এ মাসে বসে যাবে", "ব্যাটারির বয়স (সপ্তাহ)"),
    ("একটি দরজির দোকানের", "কোন অর্ডারের জামা বানাতে দেরি হবে", "হাতে থাকা অর্ডার"),
]


@pattern(
    Kind.HAND, marks=3, section="প্রস্তুতিও শেখে, তাই তার জায়গা pipeline-এ", reveals=["02.telling_blanks"]
)
def fill_and_scale(dice: Dice) -> Question:
    owner, task, column = dice.pick(MEASURES)
    known = [*dice.sample(range(22, 50), 4), dice.integer(60, 90)]
    fresh = dice.sample(range(50, 80), 2)
    middle = median(known)
    filled = [*known, middle]
    require(sum(filled) % 6 == 0)
    mean = sum(filled) // 6
    # Whoever takes the median of all rows fills the training blank with it too, and moves the mean.
    pooled = median(known + fresh)
    pooled_mean = (sum(known) + pooled) / 6
    require(pooled != pooled_mean)  # or two slips would both give zero
    sd = float(fixed(sqrt(sum((value - mean) ** 2 for value in filled) / 6), 1))
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} {owner} জন্য kNN দিয়ে বলতে চান, {task}। তাঁর pipeline ফাঁকা ঘরে median "
        "বসায়, তারপর scaling করে। একটি fold-এ একটি কলামের মান নিচে দেওয়া হলো। ফাঁকা ঘর ভরার পরে "
        f"training-এর মানগুলোর sd {fixed(sd, 1)}।",
        Table(
            ["ভাগ", column],
            [
                ["training", ", ".join(map(str, dice.shuffled([*known, "NaN"])))],
                ["পরীক্ষা", ", ".join(map(str, dice.shuffled([*fresh, "NaN"])))],
            ],
        ),
    ]
    scaled = (middle - mean) / sd
    value = Number(
        "পরীক্ষার যে সারিতে ঘরটি ফাঁকা, প্রস্তুতির পরে kNN সেখানে কোন সংখ্যা পাবে?",
        value=scaled,
        places=2,
        steps=[
            Step(1, f"median শেখা হয় শুধু training থেকে, তাই ফাঁকা ঘরে বসে {middle}।"),
            Step(1, f"ভরার পরে training-এর ছয়টি মানের গড় {sum(filled)} ÷ 6 = {mean}।"),
            Step(1, f"scaling-এর পরে ({middle} − {mean}) ÷ {fixed(sd, 1)} ≈ {fixed(scaled, 2)}।"),
        ],
        slips=[
            Slip((pooled - pooled_mean) / sd, "median-এ পরীক্ষার সারিও ধরা হয়েছে।"),
            Slip((middle - sum(known) / 5) / sd, "গড় নেওয়া হয়েছে ফাঁকা ঘর ভরার আগে।"),
            Slip((median(fresh) - mean) / sd, "median নেওয়া হয়েছে শুধু পরীক্ষার সারি থেকে।"),
            Slip(0, "ফাঁকা ঘরে median-এর বদলে গড় বসানো হয়েছে।"),
        ],
    )
    return Question(scene, [value])


VILLAGES = ["চরপাড়া", "নয়াহাট", "শিমুলতলী", "কাশীপুর", "বেলতলা", "রসুলপুর"]


def _village_rate(way: str, row: int, used: list[int], everyone: list[int]) -> Number:
    """`used` are the village's targets that this way counts, and `everyone` all villages'."""
    rate = sum(used) / len(used)
    return Number(
        f"হারগুলো {way} কষলে {row} নম্বর সারিতে গ্রামের জায়গায় কত বসবে?",
        value=rate,
        places=2,
        steps=[
            Step(
                1,
                f"এই পথে গ্রামটির {len(used)}টি সারি গোনা হয়, তাই হার {sum(used)} ÷ {len(used)} ≈ {fixed(rate, 2)}।",
            )
        ],
        slips=[Slip(sum(everyone) / len(everyone), "দুই গ্রামের সারি একসঙ্গে গোনা হয়েছে।")],
    )


@pattern(Kind.HAND, marks=4, section="প্রস্তুতিও শেখে, তাই তার জায়গা pipeline-এ")
def target_encoding(dice: Dice) -> Question:
    home, other = dice.sample(VILLAGES, 2)
    taught, tested = dice.integers(dice.integer(3, 5), 0, 1), dice.integers(2, 0, 1)
    rows = [(home, "training", late) for late in taught]
    rows += [(other, "training", late) for late in dice.integers(7 - len(taught), 0, 1)]
    rows = [*dice.shuffled(rows), *dice.shuffled([(other, "পরীক্ষা", dice.integer(0, 1)), *((home, "পরীক্ষা", late) for late in tested)])]  # fmt: skip
    asked = next(n for n, row in enumerate(rows, 1) if row[:2] == (home, "পরীক্ষা"))
    targets = [late for *_, late in rows]
    whole, inside = sum(taught + tested) / (len(taught) + 2), sum(taught) / len(taught)
    # The leak must show: it pulls the asked row's feature towards that row's own answer.
    own = targets[asked - 1]
    require(0 < inside < 1 and abs(inside - own) - abs(whole - own) > 0.05)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি সমিতিতে কার কিস্তি বাকি পড়বে, তা বলতে {dice.pick(PEOPLE)} "
        "গ্রামের নামের জায়গায় বসাতে চান সেই গ্রামে কিস্তি বাকি পড়ার হার, অর্থাৎ target-এর সাধারণ গড়। "
        "কিস্তি বাকি পড়লে target 1, নইলে 0। পুরো টেবিলটি নিচে আছে। cross-validation-এর একটি fold-এ "
        "কোন সারি কোন ভাগে পড়েছে, তা-ও সেখানে লেখা।",
        Table(["", "গ্রাম", "ভাগ", "target"], [[f"সারি {n}", *row] for n, row in enumerate(rows, 1)]),
    ]
    rates = [
        _village_rate("fold কাটার আগে পুরো টেবিল থেকে", asked, taught + tested, targets),
        _village_rate("pipeline-এর ভেতরে", asked, taught, targets[:7]),
    ]
    why = Written(
        "দুটি পথের কোনটিতে cross-validation-এর স্কোর বিশ্বাস করা যায় না, আর কেন?",
        sample=f"পুরো টেবিল থেকে কষলে পরীক্ষার সারির নিজের উত্তরই তার feature-এ ঢুকে পড়ে, তাই সেই পথের স্কোর "
        f"ফাঁপানো। যেমন, {asked} নম্বর সারির feature {fixed(inside, 2)} না হয়ে {fixed(whole, 2)} হয়েছে, "
        f"অর্থাৎ তার নিজের target-এর ({own}) দিকে সরেছে।",
        steps=[
            Step(0.5, "পুরো টেবিল থেকে কষার পথটি চিনেছেন।"),
            Step(1.5, "বলেছেন যে পরীক্ষার সারির target feature-এ ঢুকে পড়ে। সংখ্যা না লিখলেও চলবে।"),
        ],
    )
    return Question(scene, [*rates, why])


SHAPES = {
    "slope": ("একমুখী ঢাল, যা দুই জাতেই এক রকম", "তাহলে দুই সারিতেই হার শুরু থেকে শেষ পর্যন্ত একটানা বাড়ত বা কমত।"),
    "step": ("একটি সিঁড়ি, যা দুই জাতেই এক রকম", "তাহলে দুই সারিতেই হার এক জায়গায় লাফ দিত, আর বাকিটা সমতল থাকত।"),
    "bowl": ("একটি গামলা, যা দুই জাতেই এক রকম", "তাহলে দুই সারিতেই দুই প্রান্ত উঁচু আর মাঝখানটা নিচু হতো।"),
    "interaction": ("জাতের সঙ্গে {feature}র interaction", "তাহলে {feature}র প্রভাব দুই জাতে দুই রকম হতো।"),
}  # fmt: skip
# What the table shows; whether one weight a column can follow it; and what that weight does.
SHAPE_REASONS = {
    "slope": ("দুই জাতেই হার একটানা বাড়ছে, কোথাও থেমে থাকছে না", "পারবে", "একটি ওজনে ঠিক এমন একমুখী ঢালই আঁকা যায়"),
    "step": ("দুই জাতেই হার একটি সীমায় এসে লাফ দিয়েছে, আর তার আগে-পরে প্রায় সমতল", "ঠিকমতো পারবে না", "একটি ওজনে মসৃণ ঢাল আঁকা গেলেও এমন লাফ আঁকা যায় না"),
    "bowl": ("দুই জাতেই হার দুই প্রান্তে বেশি, আর মাঝখানে কম", "পারবে না", "একটি ওজনে ঝুঁকি হয় শুধু বাড়ে, নয় শুধু কমে"),
    "interaction": ("এক জাতে হার দ্রুত বাড়ছে, অথচ অন্য জাতে প্রায় নড়ছেই না", "পারবে না", "দুই জাতের বেলায় কলামটির একই ওজন খাটে বলে একটিতে খাড়া ঢাল, অন্যটিতে সমতল রেখা আঁকা যায় না"),
}  # fmt: skip
NOISE = 2  # percentage points
RATES = [
    ("একটি হ্যাচারির চালানে পোনা মারা যাওয়ার", "পানির তাপমাত্রা (ডিগ্রি)", "তাপমাত্রা", range(20, 35, 3), ["রুই", "কাতলা"]),
    ("একটি হিমাগারে আলুর বস্তায় পচন ধরার", "রাখার সময়ের আর্দ্রতা (%)", "আর্দ্রতা", range(75, 96, 5), ["ডায়মন্ড", "কার্ডিনাল"]),
]  # fmt: skip


def _rates(shape: str, dice: Dice) -> list[list[int]]:
    """Percentages for two groups, from log-odds of the given shape."""
    rise, edge = dice.integer(46, 56) / 100, dice.integer(2, 3)
    curve = {
        "step": [3.5 * rise * (index >= edge) for index in range(5)],
        "bowl": [rise * (index - 2) ** 2 * 0.9 for index in range(5)],
    }.get(shape, [rise * index for index in range(5)])
    curves = dice.shuffled([curve, [0.0] * 5 if shape == "interaction" else curve])
    start = dice.integer(-220, -180) / 100
    return [
        [int(100 / (1 + exp(-start - height))) + dice.integer(0, NOISE) for height in heights]
        for heights in curves
    ]


@pattern(Kind.TABLE, marks=3, section="পর্দার পেছনের নিয়ম")
def shape_of_a_risk(dice: Dice) -> Question:
    shape, (event, column, feature, levels, groups) = dice.case(SHAPES), dice.pick(RATES)
    rows = [
        [name, *(f"{rate}%" for rate in rates)]
        for name, rates in zip(groups, _rates(shape, dice), strict=True)
    ]
    seen, verdict, reason = SHAPE_REASONS[shape]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {event} শতকরা হার নিচে দুটি জাতের জন্য আলাদা করে দেওয়া হলো। প্রতিটি হার "
        f"কষা হয়েছে হাজারখানেক সারি থেকে, তাই {NOISE} শতাংশ পয়েন্ট পর্যন্ত তফাতকে noise ধরুন।",
        Table([column, *levels], rows),
    ]
    which = Choice(
        "টেবিলে ঝুঁকির কোন চেহারাটি দেখা যাচ্ছে?",
        marks=1,
        options=[Option(s, *(text.format(feature=feature) for text in SHAPES[s])) for s in SHAPES],
        answer=shape,
        working=f"{seen}।",
    )
    why = Written(
        f"বাড়তি কোনো কলাম না বানিয়ে শুধু {feature} আর জাতের নাম দিলে logistic কি চেহারাটি ধরতে পারবে? কারণসহ লিখুন।",
        sample=f"{verdict}, কারণ logistic কলামটিকে একটিমাত্র ওজন দেয়, আর {reason}।",
        steps=[
            Step(0.5, f"রায় দিয়েছেন যে {verdict}।"),
            Step(0.5, "বলেছেন যে logistic কলামটিকে একটিমাত্র ওজন দেয়, কিংবা শুধু এক রকম ঢাল আঁকে।"),
            Step(1, f"কথাটি এই টেবিলের চেহারার সঙ্গে মিলিয়ে বুঝিয়েছেন যে {reason}।"),
        ],
    )
    return Question(scene, [which, why])


FORMS = [
    ("একটি মোটরসাইকেলের শোরুম", "কিস্তি বন্ধ করেছেন", ["মাসিক আয়", "চাকরির বয়স", "বাড়িভাড়া", "জামিনদারের আয়"]),
    ("একটি বিমা কোম্পানি", "প্রিমিয়াম বন্ধ করেছেন", ["মাসিক আয়", "পরিবারের সদস্যসংখ্যা", "জমির পরিমাণ", "সঞ্চয়ের পরিমাণ"]),
]  # fmt: skip
LEFT_BLANK, WIPED = "আবেদনের দিন লেখা হয়নি", "হিসাব বন্ধের পরে মোছা হয়"


def _rate_among_blanks(
    column: str, stopped: str, blank: tuple[int, int], gone: int, everyone: int
) -> Number:
    these, those = blank
    rate = 100 * these / (these + those)
    return Number(
        f"যাঁদের «{column}» ঘরটি ফাঁকা, তাঁদের কত শতাংশ {stopped}?",
        value=rate,
        places=1,
        unit="%",
        steps=[
            Step(
                1,
                f"ঘরটি ফাঁকা মোট {these + those} জনের, আর তাঁদের {these} জন, অর্থাৎ {fixed(rate, 1)}%, {stopped}।",
            )
        ],
        slips=[
            Slip(100 * these / gone, "বন্ধ করা দলের কত ভাগের ঘর ফাঁকা, তা কষা হয়েছে।"),
            Slip(100 * gone / everyone, "সব গ্রাহকের মধ্যে বন্ধ করার হার কষা হয়েছে।"),
        ],
    )


@pattern(Kind.ADVICE, marks=5, section="পর্দার পেছনের নিয়ম")
def telling_blanks(dice: Dice) -> Question:
    business, stopped, columns = dice.pick(FORMS)
    signal, leak, common, rare = dice.shuffled(columns)
    gone, stayed = dice.integer(200, 300, 100), dice.integer(600, 900, 100)
    often, seldom = dice.integer(30, 45), dice.integer(4, 12)
    # The percentage left blank among those who stopped, and among the others.
    shares = {
        signal: (dice.integer(24, 36), dice.integer(6, 11)),
        leak: (dice.integer(50, 80), dice.integer(1, 4)),
        common: (often, often + dice.integer(-1, 1)),
        rare: (seldom, seldom),
    }
    blank = {name: (a * gone // 100, b * stayed // 100) for name, (a, b) in shares.items()}
    # Counts alone must not point at the signal: the two groups differ in size.
    require(blank[signal][0] < min(blank[signal][1], blank[common][0]))
    rows = [[name, *blank[name], WIPED if name == leak else LEFT_BLANK] for name in columns]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {business} আবেদনের দিনেই জানতে চায়, কে মাঝপথে টাকা দেওয়া বন্ধ করবেন। "
        f"পুরোনো গ্রাহকদের {gone} জন {stopped}, আর {stayed} জন চালিয়ে গেছেন। চারটি কলামে কোন দলের "
        "কজনের ঘর ফাঁকা, তা নিচে দেওয়া হলো।",
        Table(["কলাম", "বন্ধ করা দলে ফাঁকা", "চালিয়ে যাওয়া দলে ফাঁকা", "ফাঁকা হওয়ার প্রধান কারণ"], rows),
    ]
    rate = _rate_among_blanks(leak, stopped, blank[leak], gone, gone + stayed)
    reasons = {
        name: f"দুই দলে ফাঁকার হার {a}% আর {b}%, তাই এতে সংকেত নেই।" for name, (a, b) in shares.items()
    } | {leak: "ঘরটি ফাঁকা হয় ঘটনার পরে, তাই এটি leakage।"}
    which = Choice(
        "কোন কলামের ফাঁকা থাকাটা এমন সংকেত, যা কাজের দিনেও পাওয়া যাবে?",
        marks=2,
        options=[Option(name, name, "" if name == signal else reasons[name]) for name in columns],
        answer=signal,
        working=f"ঘরটি ফাঁকা বন্ধ করা দলের {shares[signal][0]}% আর অন্য দলের {shares[signal][1]}% "
        "গ্রাহকের, আর তা আবেদনের দিনেই জানা যায়।",
    )
    how = Written(
        "সংকেতটি না হারিয়ে আপনার বাছা কলামটি logistic-কে দিতে হলে ফাঁকা ঘরগুলো নিয়ে কী করবেন?",
        sample="ফাঁকা ঘরে training-এর median বসাব, আর ঘরটি যে ফাঁকা ছিল, তা একটি indicator কলামে লিখে রাখব।",
        steps=[
            Step(1, "ফাঁকা ঘরে median বা অন্য কোনো মান বসিয়েছেন।"),
            Step(1, "কোন ঘর ফাঁকা ছিল, তা আলাদা কলামে (indicator) রেখেছেন।"),
        ],
    )
    return Question(scene, [rate, which, how])


PREPARATION_LINES = {
    "fill": Suspect(
        'fill = SimpleImputer(strategy="median", add_indicator=True)',
        'fill = SimpleImputer(strategy="median")',
        "ফাঁকা ঘরে median বসার পরে আর জানা যায় না কোনটি ফাঁকা ছিল, তাই সেই সংকেত হারায়",
        "`add_indicator=True` দিতে হবে",
    ),
    "scale": Suspect(
        "for_numbers = make_pipeline(fill, StandardScaler())",
        "for_numbers = make_pipeline(fill)",
        "scaling নেই বলে টাকার কলামটির বড় সংখ্যা বাকি কলামগুলোকে ছাপিয়ে যায়, আর {family} ভোগে",
        "`fill`-এর পরে `StandardScaler()` জুড়তে হবে",
    ),
    "names": Suspect(
        'for_names = OneHotEncoder(handle_unknown="ignore")',
        'for_names = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)',
        "নামগুলো বর্ণানুক্রমের নম্বর পায়, আর {family} সেই অর্থহীন ক্রমকেই পরিমাণ বলে ধরে",
        "`OneHotEncoder` নিতে হবে",
    ),
    "inside": Suspect(
        "model, inputs = make_pipeline(prepare, {estimator}), X",
        "model, inputs = {estimator}, prepare.fit_transform(X)",
        "প্রস্তুতি শেখে পুরো টেবিল থেকে, তাই পরীক্ষার সারির তথ্যও median আর scaling-এ ঢোকে",
        "`prepare`-কে মডেলের সঙ্গে এক pipeline-এ রাখতে হবে",
    ),
}
ESTIMATORS = {"kNN": "KNeighborsClassifier(25)", "MLP": "MLPClassifier()"}
TABLES = [
    ("কোন ভাড়াটে বাসা ছাড়বেন", "মাসিক ভাড়া (টাকা) আর কামরার সংখ্যা", "মহল্লার নাম"),
    ("কোন দোকানি বাকির টাকা দেরিতে দেবেন", "মাসিক বিক্রি (টাকা) আর দোকানের বয়স (বছর)", "হাটের নাম"),
]


@pattern(Kind.CODE, marks=3, section="কোন ধাপ বাদ দিলে কত ক্ষতি", reveals=["02.telling_blanks"])
def fault_in_a_preparation(dice: Dice) -> Question:
    fault, family = dice.case(PREPARATION_LINES), dice.pick(ESTIMATORS)
    task, numbers, names = dice.pick(TABLES)
    lineup = Lineup(PREPARATION_LINES, fault, family=family, estimator=ESTIMATORS[family])
    line = lineup.lines
    steps = [line["fill"], line["scale"]]
    steps.insert(dice.integer(0, 2), line["names"])
    code = Code(
        [
            *steps,
            "prepare = make_column_transformer((for_numbers, numbers), (for_names, names))",
            line["inside"],
            'print(cross_val_score(model, inputs, y, scoring="roc_auc").mean())',
        ]
    )
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} {family} দিয়ে বলতে চান, {task}। `numbers`-এ আছে {numbers}, আর "
        f"`names`-এ {dice.integer(6, 12)}টি {names}। টাকার কলামটি অনেকেরই ফাঁকা, আর তাঁদের ঝুঁকি অন্যদের "
        "চেয়ে বেশি। কোডটি error ছাড়াই চলে, তবু একটি লাইন প্রস্তুতির নিয়ম ভেঙেছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))
