"""Inside lesson 1: the linear model."""

from math import exp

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

# A business, what its model foresees, what a target of 1 means, and a column that raises the risk
# and one that lowers it.
RISKS = [
    ("একটি সমবায় সমিতি", "কোন সদস্যের কিস্তি বাকি পড়বে", "কিস্তি বাকি পড়েছে", "আগে কবার দেরি", "কত বছরের সদস্য"),
    ("একটি ইন্টারনেট কোম্পানি", "কোন গ্রাহক সংযোগ ছেড়ে দেবেন", "সংযোগ ছেড়ে দিয়েছেন", "কবার লাইন কেটেছে", "কত বছরের গ্রাহক"),
    ("একটি কোচিং সেন্টার", "কে মাঝপথে কোর্স ছেড়ে দেবেন", "কোর্স ছেড়ে দিয়েছেন", "কদিন অনুপস্থিত", "কটি পরীক্ষায় পাস"),
]  # fmt: skip


def _opening(dice: Dice, business: str, task: str) -> str:
    return f"{of(dice.pick(TOWNS))} {business} logistic দিয়ে আগাম বলতে চায়, {task}।"


@pattern(Kind.TABLE, marks=4, section="কোন ওজন ভালো")
def whose_loss_is_largest(dice: Dice) -> Question:
    business, task, event, raises, lowers = dice.pick(RISKS)
    start, up, down = dice.integer(-4, -1), dice.integer(1, 2), dice.integer(-2, -1)
    names = dice.sample(PEOPLE, 5)
    # On the fence, right and surest of all, wrong and sure, wrong and unsure, and right.
    backing = [0, dice.integer(4, 5), -dice.integer(2, 3), -1, dice.integer(1, 3)]
    happened = dice.integers(5, 0, 1)
    # The largest loss then belongs to neither the highest risk nor the lowest.
    require(happened[1] != happened[2] != happened[3])
    totals = [lead if y else -lead for lead, y in zip(backing, happened, strict=True)]
    rows = []
    for name, total, y in zip(names, totals, happened, strict=True):
        ways = [(a, b) for a in range(8) for b in range(1, 6) if start + up * a + down * b == total]
        require(ways)
        rows.append([name, *dice.pick(ways), y])
    rows = dice.shuffled(rows)
    scene: list[Block] = [
        f"{_opening(dice, business, task)} মডেলের intercept {start}, «{raises}» কলামের ওজন "
        f"{signed(up)}, আর «{lowers}» কলামের ওজন {down}। পাঁচজনের বেলায় শেষ পর্যন্ত কী হলো, তা "
        f"টেবিলের শেষ কলামে আছে; সেখানে 1 মানে «{event}»।",
        Table(["নাম", raises, lowers, "target"], rows),
    ]
    options = [Option(str(row[0]), str(row[0])) for row in rows]
    sums = listed(f"{of(name)} {signed(totals[names.index(name)])}" for _, name, _ in options)
    fence = Choice(
        "মডেল কাকে ঠিক 50% ঝুঁকি দিয়েছিল?",
        marks=2,
        options=options,
        answer=names[0],
        working=f"যোগফল {sums}। যোগফল শূন্য হলেই sigmoid ঠিক অর্ধেক দেয়।",
        in_order=True,
    )
    worst = Choice(
        "কার বেলায় মডেলের log loss সবচেয়ে বেশি?",
        marks=2,
        options=options,
        answer=names[2],
        working=f"মডেল উল্টো দিকে ঝুঁকেছিল {names[2]} আর {of(names[3])} বেলায়। এঁদের মধ্যে "
        f"{of(names[2])} যোগফল ({signed(totals[2])}) শূন্য থেকে বেশি দূরে, তাই যা সত্যিই ঘটেছে, "
        "তাকে মডেল সবচেয়ে কম সম্ভাবনা দিয়েছিল তাঁর বেলাতেই।",
        in_order=True,
    )
    return Question(scene, [fence, worst])


def _new_intercept(start: float, rate: float, miss: float, pull: float) -> Number:
    return Number(
        "ওই পা ফেলার পরে intercept কত হবে?",
        value=start + rate * miss,
        places=3,
        steps=[
            Step(1, f"intercept-এর বেলায় টান শুধু ভুলটুকু, যার গড় {plain(miss)}।"),
            Step(
                1,
                f"নতুন intercept {plain(start)} + {plain(rate)} × ({plain(miss)}) = {plain(start + rate * miss)}।",
            ),
        ],
        slips=[
            Slip(start + rate * pull, "ওজনের টানটিই intercept-এ বসানো হয়েছে।"),
            Slip(start + rate * 4 * miss, "গড় ভুলের বদলে মোট ভুল নেওয়া হয়েছে।"),
        ],
    )


@pattern(Kind.HAND, marks=5, section="ঢাল বেয়ে নামা")
def one_step_downhill(dice: Dice) -> Question:
    business, task, event, column, _ = dice.pick(RISKS)
    weight, start = dice.integer(3, 8) / 10, dice.integer(-25, -10, 5) / 10
    rate = dice.pick([0.2, 0.4])
    xs, ys = (
        sorted(dice.sample(range(7), 4)),
        dice.pick([(0, 0, 1, 1), (0, 1, 0, 1), (0, 1, 1, 1), (0, 0, 0, 1)]),
    )
    tenths = [int(fixed(10 / (1 + exp(-start - weight * x)))) for x in xs]
    misses = [10 * y - p for y, p in zip(ys, tenths, strict=True)]
    pulls = [miss * x for miss, x in zip(misses, xs, strict=True)]
    pull, miss = sum(pulls) / 40, sum(misses) / 40
    require(min(tenths) > 0 and max(tenths) < 10 and 0.1 <= abs(pull) <= 0.9 and miss)
    rows = zip(dice.sample(PEOPLE, 4), xs, (fixed(p / 10, 1) for p in tenths), ys, strict=True)
    scene: list[Block] = [
        f"{_opening(dice, business, task)} মডেলটি নিচের চারজনের একটিমাত্র কলাম দেখে gradient "
        f"descent-এ শিখছে, কোনো জরিমানা ছাড়া। এই মুহূর্তে ওজন {plain(weight)}, intercept "
        f"{plain(start)}, আর learning rate {plain(rate)}। এখনকার সম্ভাবনাগুলো টেবিলে যেমন আছে, "
        f"তেমনই ধরুন; target 1 মানে «{event}»।",
        Table(["নাম", column, "মডেলের বলা সম্ভাবনা", "target"], rows),
    ]
    new_weight = Number(
        "এখান থেকে এক পা ফেললে ওজন কত হবে?",
        value=weight + rate * pull,
        places=3,
        steps=[
            Step(
                1,
                f"target থেকে সম্ভাবনা বিয়োগ করলে ভুলগুলো হয় {listed(signed(m / 10, 1) for m in misses)}।",
            ),
            Step(
                1,
                f"ভুলকে কলামের মান দিয়ে গুণ করলে টানগুলো হয় {listed(signed(p / 10, 1) for p in pulls)}, যাদের গড় {plain(pull)}।",
            ),
            Step(
                1,
                f"নতুন ওজন {plain(weight)} + {plain(rate)} × ({plain(pull)}) = {plain(weight + rate * pull)}।",
            ),
        ],
        slips=[
            Slip(weight - rate * pull, "টানটি যোগ না করে বিয়োগ করা হয়েছে।"),
            Slip(weight + rate * 4 * pull, "গড় টানের বদলে মোট টান নেওয়া হয়েছে।"),
            Slip(weight + rate * miss, "ভুলকে কলামের মান দিয়ে গুণ করা হয়নি।"),
        ],
    )
    new_start = _new_intercept(start, rate, miss, pull)
    return Question(scene, [new_weight, new_start])


DESCENT = """
    def learn(X, y, steps, rate, penalty):
        weights, intercept = np.zeros(X.shape[1]), 0
        for _ in range(steps):
            {chance}
            {miss}
            {pull}
            {move}
            intercept += rate * miss.mean()
        return weights, intercept
"""
DESCENT_LINES = {
    "chance": Variants(
        ["chance = sigmoid(intercept + X @ weights)", "chance = sigmoid(X @ weights + intercept)"],
        {
            "chance = sigmoid(X @ weights)": "যোগফলে intercept নেই, তাই সেটি যতই বদলাক, সম্ভাবনা তাতে নড়ে না, আর মডেল শুরুর নম্বরটি শিখতে পারে না",
            "chance = intercept + sigmoid(X @ weights)": "intercept যোগ হচ্ছে sigmoid-এর পরে, তাই ফলটি শূন্য থেকে একের বাইরে চলে যেতে পারে",
        },
    ),
    "miss": Variants(
        ["miss = y - chance", "miss = -(chance - y)"],
        {
            "miss = chance - y": "ভুলের চিহ্ন উল্টে গেছে, তাই ওজন ঢাল বেয়ে না নেমে ওপরে ওঠে, আর loss বাড়ে",
            "miss = np.abs(y - chance)": "ভুলের চিহ্ন হারিয়ে গেছে, তাই target যা-ই হোক, সারিগুলো ওজনকে একই দিকে টানে",
        },
    ),
    "pull": Variants(
        ["pull = miss @ X - penalty * weights", "pull = -penalty * weights + miss @ X"],
        {
            "pull = miss @ X + penalty * weights": "জরিমানা ওজনকে শূন্যের দিকে না টেনে আরও দূরে ঠেলে, তাই ওজন ছোট না হয়ে বরং বড় হয়",
            "pull = miss.sum() - penalty * weights": "ভুলকে কলামের মান দিয়ে গুণ করা হয়নি, তাই সব কলাম একই টান আর একই ওজন পায়",
        },
    ),
    "move": Variants(
        ["weights += rate * pull / len(y)", "weights = weights + rate * pull / len(y)"],
        {
            "weights = rate * pull / len(y)": "প্রতি পায়ে আগের ওজন মুছে যায়, তাই পা-গুলো জমে তলার দিকে এগোতে পারে না",
            "weights += pull / (rate * len(y))": "learning rate দিয়ে গুণের বদলে ভাগ হচ্ছে, তাই সেটি যত ছোট দেওয়া হয়, পা তত বড় পড়ে",
        },
    ),
}  # fmt: skip


@pattern(Kind.CODE, marks=3, section="বড় ওজনে জরিমানা", reveals=["inside_1.one_step_downhill"])
def fault_in_gradient_descent(dice: Dice) -> Question:
    plan = (
        f"{dice.pick(PEOPLE)} জরিমানাসহ logistic শেখানোর জন্য নিজেই gradient descent লিখেছেন। "
        "এখানে `y`-এর মান 0 বা 1, `rate` হলো learning rate, আর `@` মানে গুণ করে যোগ। "
        "`sigmoid` ঠিকভাবেই লেখা আছে।"
    )
    return find_the_fault(dice, plan, DESCENT, DESCENT_LINES)


PENALTY_REMEDIES = {
    "stricter": Remedy(
        "টেবিলের চেয়েও ছোট `C` দিয়ে দেখা",
        "এটি লাগে যখন অদেখা সারির loss চেনা সারির চেয়ে অনেক বেশি।",
        "মডেল মুখস্থ করছে (overfit), আর `C` কমালে জরিমানা কড়া হয় বলে কাকতালীয় মিল বড় ওজন পায় না",
        fact="অদেখা সারির loss চেনা সারির চেয়ে অনেক বেশি, কিংবা `C` কমালে তা কমছে",
        idea="মডেল মুখস্থ করছে, তাই জরিমানা আরও কড়া হওয়া দরকার",
    ),
    "looser": Remedy(
        "টেবিলের চেয়েও বড় `C` দিয়ে দেখা",
        "এটি লাগে যখন দুই loss কাছাকাছি, আর `C` বাড়ালে দুটিই কমছে।",
        "কড়া জরিমানায় কাজের ওজনগুলোও শূন্যের কাছে আটকে আছে, আর `C` বাড়ালে জরিমানা কমে",
        fact="`C` বাড়ালে অদেখা সারির loss এখনো কমছে",
        idea="জরিমানা বেশি কড়া বলে মডেল যথেষ্ট শিখতে পারছে না",
    ),
    "columns": Remedy(
        "আরও ভালো কলাম খোঁজা বা বানানো",
        "এর পালা আসে `C` বদলে আর লাভ না হলে; এখানে তাতে এখনো লাভ হচ্ছে।",
        "মডেল মুখস্থও করছে না, জরিমানাতেও আটকে নেই, কাজেই এই কলামগুলোর গুণ-যোগে এর বেশি পাওয়ার নেই",
        fact="`C` বদলালেও অদেখা সারির loss নড়ছে না",
        idea="বাধাটা জরিমানায় নয়; এই কলামগুলো থেকে মডেলটির আর কিছু পাওয়ার নেই",
    ),
    "steps": Remedy(
        "ঢাল বেয়ে আরও অনেক পা নামতে দেওয়া",
        "loss কমা বন্ধ হয়েছে, অর্থাৎ মডেল তলায় পৌঁছে গেছে; আরও পা ফেললেও ওজন নড়বে না।",
    ),
}


def _losses_by_penalty(dice: Dice, need: str) -> tuple[list[str], list[int], list[int]]:
    """Three rising values of C, and the loss in hundredths on seen and on unseen rows."""
    if need == "stricter":
        seen = [dice.integer(24, 32), dice.integer(13, 19), dice.integer(3, 9)]
        unseen = [dice.integer(70, 82), dice.integer(100, 130), dice.integer(160, 220)]
        return dice.pick([["1", "10", "100"], ["2", "10", "50"]]), seen, unseen
    top = dice.integer(63, 66)
    if need == "looser":
        seen = [top, top - dice.integer(3, 4), top - dice.integer(9, 12)]
        values = dice.pick([["0.0001", "0.001", "0.005"], ["0.0002", "0.001", "0.004"]])
        return values, seen, [loss + dice.integer(0, 1) for loss in seen]
    values = dice.pick([["1", "10", "100"], ["0.1", "1", "10"]])
    return values, [top - 2] * 3, [top - dice.integer(0, 1)] * 3


@pattern(Kind.ADVICE, marks=3, section="বড় ওজনে জরিমানা")
def which_way_to_turn_c(dice: Dice) -> Question:
    need = dice.case(["stricter", "looser", "columns"])
    business, task, *_ = dice.pick(RISKS)
    values, seen, unseen = _losses_by_penalty(dice, need)
    rows = [
        [c, fixed(a / 100, 2), fixed(b / 100, 2)]
        for c, a, b in zip(values, seen, unseen, strict=True)
    ]
    scene: list[Block] = [
        f"{_opening(dice, business, task)} কলামগুলো এক মাপে এনে তিনটি `C` দিয়ে মডেল শেখানো হয়েছে, "
        "আর প্রতিবারই gradient descent চলেছে loss কমা বন্ধ হওয়া পর্যন্ত। কিন্তু কোনো ফলই কাজে লাগানোর মতো ভালো হয়নি।",
        Table(["`C`", "চেনা সারির log loss", "অদেখা সারির log loss"], dice.shuffled(rows)),
    ]
    symptom = {
        "stricter": f"সবচেয়ে ছোট `C`-তেও অদেখা সারির loss ({rows[0][2]}) চেনা সারির ({rows[0][1]}) চেয়ে অনেক বেশি, আর `C` বাড়ালে ফারাকটা বাড়ে",
        "looser": f"তিনটি `C`-তেই দুই loss কাছাকাছি, আর `C` বাড়ানোয় অদেখা সারির loss {rows[0][2]} থেকে {rows[2][2]} পর্যন্ত নেমেছে",
        "columns": f"দুই loss কাছাকাছি, আর `C` একশ গুণ করেও অদেখা সারির loss {rows[0][2]} থেকে নড়েনি",
    }[need]
    return Question(
        scene, prescribe("টেবিলটি দেখে প্রথমে কোন কাজটি করতে বলবেন?", PENALTY_REMEDIES, need, symptom)
    )


# A business, what may go wrong, the rate's label, the column, and its first value and step.
SWEET_SPOTS = [
    ("একটি হ্যাচারি", "কোন চৌবাচ্চায় পোনা মারা যাবে", "চৌবাচ্চায় পোনা মরেছে", "পানির তাপমাত্রা (ডিগ্রি)", 20, 2),
    ("একটি বীজের কোম্পানি", "কোন বীজতলায় চারা গজাবে না", "বীজতলায় চারা গজায়নি", "মাটির আর্দ্রতা (%)", 20, 10),
    ("একটি চালকল", "কোন চালানের চাল বেশি ভাঙবে", "চালানের চাল বেশি ভেঙেছে", "ধানের আর্দ্রতা (%)", 10, 1),
]  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="linear মডেল যা শিখতে পারে না")
def column_for_a_valley(dice: Dice) -> Question:
    safest, shape = dice.case([2, 3, 4]), dice.integer(7, 10)
    business, task, fate, column, first, step = dice.pick(SWEET_SPOTS)
    xs, floor = [first + step * place for place in range(7)], dice.integer(4, 9)
    rates = [floor + abs(place - safest) * shape + dice.integer(-1, 1) for place in range(7)]
    scene: list[Block] = [
        f"{_opening(dice, business, task)} মডেলের একমাত্র কলাম `x` হলো {column}। `x`-এর কোন মানে "
        f"কত শতাংশ {fate}, তা নিচে আছে; প্রতিটি হার এসেছে সমানসংখ্যক সারি থেকে। মডেলের বলা ঝুঁকি এই "
        "হারগুলোর সঙ্গে মেলেনি।",
        Table(["`x`", *xs], [["হার (%)", *rates]]),
    ]
    one_way = "`x` বাড়লে এটি শুধু একদিকেই যায়, তাই ঝুঁকিও একদিকেই যাবে।"
    columns = {
        f"abs(x - {x})": f"এটি সবচেয়ে কম হয় `x` {x} হলে, অথচ হার সেখানে সবচেয়ে কম নয়।"
        for x in xs[2:5]
    }
    columns |= dict.fromkeys([f"x - {xs[3]}", "x * x"], one_way)
    made = Choice(
        "`x`-এর বদলে কোন কলামটি দিলে logistic হারগুলো সবচেয়ে ভালো মেলাবে?",
        marks=1,
        options=[Option(formula, f"`{formula}`", why) for formula, why in columns.items()],
        answer=f"abs(x - {xs[safest]})",
        working=f"হার সবচেয়ে কম যখন `x` {xs[safest]}, আর সেখান থেকে দুদিকেই দূরত্বের সঙ্গে বাড়ে।",
    )
    why = Written(
        "একজন বললেন, কলাম না বদলে দশ গুণ সারি দিলেই মডেল নিয়মটা শিখে নেবে। কথাটা কি ঠিক? `x` বাড়লে টেবিলের হার কীভাবে বদলায়, আর মডেলের ঝুঁকি কীভাবে বদলাতে পারে, তা মিলিয়ে লিখুন।",
        sample=f"ঠিক নয়। হার {rates[0]}% থেকে {rates[safest]}%-এ নেমে আবার {rates[-1]}%-এ উঠেছে। কিন্তু "
        "একটি কলামের ওজন একটিই, তাই সারি যতই হোক, `x` বাড়লে মডেলের ঝুঁকি হয় শুধু বাড়বে, নয়তো শুধু কমবে।",
        steps=[
            Step(1, "বলেছেন যে হার আগে কমে, পরে বাড়ে।"),
            Step(1, "কথাটা ঠিক নয় বলেছেন, কারণ মডেলের ঝুঁকি শুধু একদিকেই যেতে পারে।"),
        ],
    )
    return Question(scene, [made, why])
