"""Chapter 1: begin with a baseline."""

from math import sqrt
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
    grouped,
    listed,
    of,
    pattern,
    plain,
    require,
)

# A business, whom it serves (possessive), what it fears, and the two outcomes as a table has them.
RISKS = [
    ("একটি ডিশ লাইনের ব্যবসা", "গ্রাহকের", "সংযোগ ছেড়ে দেবেন", "ছেড়েছেন", "থেকেছেন"),
    ("একটি টিকাকেন্দ্র", "নিবন্ধনকারীর", "দ্বিতীয় ডোজ নিতে আসবেন না", "আসেননি", "এসেছেন"),
    ("একটি ব্যায়ামাগার", "সদস্যের", "সদস্যপদ ছেড়ে দেবেন", "ছেড়েছেন", "থেকেছেন"),
]


@pattern(Kind.HAND, marks=4, section="প্রথম baseline: যে কিছুই দেখে না")
def auc_from_pairs(dice: Dice) -> Question:
    business, whose, fear, yes, no = dice.pick(RISKS)
    total, percent = dice.integer(400, 2000, 100), dice.integer(22, 42)
    risks = dice.sample(range(10, 86, 5), 7)
    gone, stayed = sorted(risks[:3], reverse=True), [*risks[3:], dice.pick(risks[:3])]
    wins = [sum(risk > other for other in stayed) for risk in gone]
    auc = (sum(wins) + 0.5) / 15
    require(0.55 < auc < 0.92)
    hits = sum(risk > 50 for risk in gone) + sum(risk <= 50 for risk in stayed)
    people = dice.shuffled([*((risk, yes) for risk in gone), *((risk, no) for risk in stayed)])
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {business} আগাম জানতে চায়, কে {fear}। তাদের পুরোনো খাতার {total} "
        f"জন {whose} মধ্যে {total * percent // 100} জন {yes}। সেই খাতায় শেখানো একটি মডেল অদেখা "
        "আটজনকে নিচের ঝুঁকিগুলো দিয়েছিল।",
        Table(
            ["ঝুঁকি", *(fixed(risk / 100, 2) for risk, _ in people)],
            [["আসলে", *(outcome for _, outcome in people)]],
        ),
    ]
    dummy = Number(
        "পুরোনো খাতার সারিগুলোয় dummy-র accuracy কত শতাংশ?",
        value=100 - percent,
        unit="%",
        steps=[Step(1, f"dummy সবাইকে বড় class-এ ফেলে, আর সেই class-এ আছেন {100 - percent}%।")],
        slips=[
            Slip(percent, "এটি base rate।"),
            Slip(50, "dummy-র AUC-র সঙ্গে গুলিয়ে ফেলা।"),
            Slip(62.5, "পুরোনো খাতার বদলে টেবিলের আটজনকে গোনা হয়েছে।"),
        ],
    )
    pairs = Number(
        "এই আটজনের ওপর মডেলটির AUC কত?",
        value=auc,
        places=2,
        steps=[
            Step(1, f"3 জন {yes} আর 5 জন {no}, তাই জোড়া হয় 3 × 5 = 15টি।"),
            Step(
                1,
                f"{listed(fixed(risk / 100, 2) for risk in gone)} ঝুঁকির তিনজনকে একে একে ধরলে ক্রম ঠিক আছে {' + '.join(map(str, wins))} = {sum(wins)}টি জোড়ায়।",
            ),
            Step(1, f"একটি জোড়ায় ঝুঁকি সমান, তাই AUC = {sum(wins)}.5 ÷ 15 ≈ {fixed(auc, 2)}।"),
        ],
        slips=[
            Slip(sum(wins) / 15, "সমান ঝুঁকির জোড়াকে আধা নম্বর দেওয়া হয়নি।"),
            Slip(1 - auc, "উল্টো ক্রমের জোড়াগুলো গোনা হয়েছে।"),
            Slip(hits / 8, "এটি accuracy; AUC গোনে জোড়ার ক্রম।"),
        ],
    )
    return Question(scene, [dummy, pairs])


WAITS = [
    "একটি ফেরিঘাটে ট্রাককে কত মিনিট অপেক্ষা করতে হবে",
    "একটি হাসপাতালের বহির্বিভাগে রোগীকে কত মিনিট বসতে হবে",
    "একটি আন্তঃনগর ট্রেন কত মিনিট দেরিতে পৌঁছাবে",
]


@pattern(Kind.HAND, marks=2, section="দ্বিতীয় baseline: গুণ আর যোগ")
def dummy_for_a_number(dice: Dice) -> Question:
    task = dice.pick(WAITS)
    known = dice.shuffled([*dice.sample(range(15, 75, 5), 4), dice.integer(120, 200, 5)])
    fresh = dice.sample(range(10, 100, 5), 4)
    middle, mean = median(known), sum(known) / len(known)
    errors = [abs(minutes - middle) for minutes in fresh]
    require(known[2] != middle and min(fresh) < middle < max(fresh))
    require(sum(errors) / 4 not in known + fresh)
    # Whoever tries the mean as well finds that it does worse, as the chapter says.
    require(sum(errors) < sum(abs(minutes - mean) for minutes in fresh))
    scene: list[Block] = [
        f"{task}, {dice.pick(PEOPLE)} তা আগাম বলতে চান, আর ভুল মাপবেন MAE দিয়ে। training-এর "
        f"পাঁচটি সারিতে target ছিল {listed(known)} মিনিট, আর পরীক্ষার চারটি সারিতে {listed(fresh)} মিনিট।"
    ]
    error = Number(
        "এই মাপের জন্য সবচেয়ে ভালো dummy-টি শেখালে পরীক্ষার সারিতে তার MAE কত হবে?",
        value=sum(errors) / 4,
        places=2,
        unit="মিনিট",
        tolerance=0.05,
        steps=[
            Step(1, f"dummy সব সময় বলে training-এর median, অর্থাৎ {middle}।"),
            Step(1, f"ভুল হয় {listed(errors)} মিনিট, যার গড় {plain(sum(errors) / 4)}।"),
        ],
        slips=[
            Slip(sum(abs(m - guess) for m in fresh) / 4, why)
            for guess, why in [
                (mean, "median-এর বদলে গড় নেওয়া।"),
                (known[2], "না সাজিয়েই মাঝের সংখ্যাটি নেওয়া।"),
                (median(fresh), "training-এর বদলে পরীক্ষার সারির median নেওয়া।"),
            ]
        ],
    )
    return Question(scene, [error])


MONTHS = ["জানুয়ারি", "ফেব্রুয়ারি", "মার্চ", "এপ্রিল", "মে", "জুন", "জুলাই", "আগস্ট", "সেপ্টেম্বর"]
# A business, what it foresees, and four running totals. A late total is mostly made of early
# events, so it leaks without a score that gives it away.
LEDGERS = [
    ("একটি কোচিং সেন্টার", "কোন শিক্ষার্থী ছেড়ে যাবে", ["কবার দেরিতে এসেছে", "কবার বেতন দিতে দেরি", "কবার বাড়ির কাজ আনেনি", "কবার ব্যাচ বদলেছে"]),
    ("একটি ক্ষুদ্রঋণ সংস্থা", "কোন সদস্য সমিতি ছেড়ে দেবেন", ["কবার সঞ্চয় তুলেছেন", "কবার বৈঠকে দেরি", "কবার কিস্তিতে দেরি", "কবার অভিযোগ করেছেন"]),
    ("একটি দুধের সমবায়", "কোন খামারি সমবায় ছেড়ে দেবেন", ["কবার চালান বাতিল", "কবার দাম পেতে দেরি", "কবার অগ্রিম চেয়েছেন", "কবার অভিযোগ করেছেন"]),
]  # fmt: skip


@pattern(Kind.TABLE, marks=3, section="স্কোর যখন অবিশ্বাস্য ভালো")
def column_from_the_future(dice: Dice) -> Question:
    business, task, columns = dice.pick(LEDGERS)
    leak, *sound = dice.shuffled(columns)
    month = dice.integer(3, 6)
    early, late = dice.sample(MONTHS[:month], 2), MONTHS[month + dice.integer(1, 2)]
    sound_days = [*(f"{name} মাসের শেষ দিন" for name in early), "পূর্বাভাসের এক সপ্তাহ আগের দিন"]
    until = {leak: dice.pick([f"{late} মাসের শেষ দিন", "টেবিল বানানোর দিন"])}
    until |= dict(zip(sound, sound_days, strict=True))
    aucs = sorted(dice.sample(range(56, 77, 2), 4), reverse=True)
    # Whoever blames the strongest column is wrong.
    leak_auc = aucs.pop(dice.integer(1, 3))
    alone = {leak: leak_auc} | dict(zip(sound, dice.shuffled(aucs), strict=True))
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {business} প্রতি বছর {MONTHS[month]} মাসের প্রথম দিনে জানতে চায়, "
        f"পরের তিন মাসে {task}। মডেল শেখাতে ডিসেম্বরে বসে একটি টেবিল বানানো হলো, যার target "
        "এ বছরের ওই তিন মাসের ফল। বাকি প্রতিটি কলামে "
        "আছে, যোগ দেওয়ার দিন থেকে এ বছরের একটি দিন পর্যন্ত ঘটনাটি মোট কবার ঘটেছে। কলামগুলো একটি "
        "একটি করে logistic-কে দেওয়া হলো।",
        Table(
            ["কলাম", "কোন দিন পর্যন্ত গোনা", "একা চালালে AUC"],
            [[name, until[name], fixed(alone[name] / 100, 2)] for name in dice.shuffled(columns)],
        ),
    ]
    which = Choice(
        "কোন কলামটি এই অবস্থায় মডেলে রাখা চলবে না?",
        marks=1,
        options=[Option(name, name, "এর মান পূর্বাভাসের দিনেই হাতে থাকে।") for name in columns],
        answer=leak,
        working=f"পূর্বাভাসের দিন 1 {MONTHS[month]}, অথচ এই কলামে তার পরের ঘটনাও গোনা হয়েছে। "
        "AUC শুধু সন্দেহ জাগাতে পারে; রায় হয় মানটি কবে জানা যায়, তা দিয়ে।",
    )
    why = Written(
        "কলামটি রাখলে সমস্যা কী? আর cross-validation করলেও সেটি ধরা পড়ে না কেন?",
        sample=f"{until[leak]} পর্যন্ত গোনা সংখ্যাটি 1 {MONTHS[month]} তারিখে হাতে থাকবে না, তাই এটি "
        "leakage, আর খাতার স্কোর কাজে নেমে মিলবে না। কলামটি training আর পরীক্ষার সব fold-এই একইভাবে "
        "আছে বলে cross-validation তা ধরতে পারে না।",
        steps=[
            Step(1, "বলেছেন যে মানটি পূর্বাভাসের দিনে জানা থাকে না; শুধু «leakage» লিখলে অর্ধেক।"),
            Step(1, "বলেছেন যে ফাঁস হওয়া তথ্য পরীক্ষার fold-এও আছে।"),
        ],
    )
    return Question(scene, [which, why])


NEXT_STEPS = {
    "broken": ("সংকেত আছে কি না নিশ্চিত নয়; কয়েকটি সারি নিজের চোখে দেখে pipeline পরীক্ষা করুন", "এটি লাগে স্কোর shuffle test-এর ভিড়ের ভেতরে বা গায়ে পড়লে।"),
    "leak": ("স্কোর সন্দেহজনক রকম ভালো; প্রতিটি কলাম একা চালিয়ে leakage খুঁজুন", "এটি প্রথম কাজ হয় সরল মডেলের স্কোর অবিশ্বাস্য ভালো হলে।"),
    "sound": ("স্কোর বিশ্বাসযোগ্য; কলামগুলো কবে জানা যায় দেখে বড় মডেলে এগোন", "এটি চলে স্কোর ভিড়ের অনেক বাইরে, অথচ বিশ্বাসযোগ্য হলে।"),
    "ship": ("accuracy অর্ধেকের অনেক ওপরে; মডেলটি এখনই কাজে লাগিয়ে দিন", "বড় class-এর নাম বললেই accuracy অর্ধেক ছাড়ায়, তাই এতে কিছু প্রমাণ হয় না।"),
}  # fmt: skip
READINGS = {
    "broken": "উত্তর এলোমেলো করে দিলেও AUC {high} পর্যন্ত ওঠে, তাই {auc} নিছক noise হতে পারে।",
    "leak": "AUC {auc} নিখুঁত মডেলের 1-এর প্রায় সমান, যা মানুষের ভবিষ্যৎ আচরণ বলার কাজে একটি linear মডেলের পক্ষে অবিশ্বাস্য।",
    "sound": "noise থেকে AUC ওঠে {high} পর্যন্ত। {auc} তার অনেক ওপরে, আবার অবিশ্বাস্যও নয়।",
}
GROUNDS = {
    "broken": "বলেছেন যে logistic-এর AUC উত্তর এলোমেলো করে পাওয়া সবচেয়ে বেশি AUC-র ({high}) নিচে, কিংবা dummy-র 0.5-এর এত কাছে যে তফাতটা noise হতে পারে। শুধু accuracy মেলালে নম্বর নেই।",
    "leak": "বলেছেন যে এমন কাজে logistic-এর AUC প্রায় 1 হওয়া অবিশ্বাস্য। শুধু «dummy-র চেয়ে বেশি» বললে নম্বর নেই।",
    "sound": "বলেছেন যে logistic-এর AUC উত্তর এলোমেলো করে পাওয়া সবচেয়ে বেশি AUC-কেও ({high}) ছাড়িয়েছে। শুধু 0.5 বা accuracy-র সঙ্গে তুলনায় নম্বর নেই।",
}


@pattern(Kind.ADVICE, marks=3, section="স্কোর যখন dummy-র কাছাকাছি")
def first_score(dice: Dice) -> Question:
    case, (business, whose, fear, *_) = dice.case(READINGS), dice.pick(RISKS)
    rows = dice.pick([160, 180, 200, 240, 1500, 2000, 3000])
    # The spread of a hundred shuffles, as the chapter finds it at a thousand rows.
    reach = int(60 * sqrt(1000 / rows))
    low, high = 500 - reach + dice.integer(-6, 6), 500 + reach + dice.integer(-6, 6)
    bounds = {
        "broken": (500 + reach // 5, 500 + reach // 2),
        "leak": (985, 998),
        "sound": (high + 70, high + 110),
    }
    auc, stay = dice.integer(*bounds[case]), dice.integer(70, 80)
    accuracy = (
        dice.integer(96, 98) if case == "leak" else stay + dice.integer(-1, 1) + 2 * (auc > 700)
    )
    figures = {"auc": fixed(auc / 1000, 3), "high": fixed(high / 1000, 3)}
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {business} আগাম জানতে চায়, কে {fear}। {dice.pick(PEOPLE)} {rows} "
        f"জন {whose} টেবিলে প্রথমবার cross-validation চালিয়ে নিচের ফল পেলেন।",
        Table(
            ["পরীক্ষা", "accuracy", "AUC"],
            [
                ["dummy", f"{stay}%", "0.500"],
                ["logistic", f"{accuracy}%", figures["auc"]],
                ["একশবার উত্তর এলোমেলো করে logistic: সবচেয়ে কম", "", fixed(low / 1000, 3)],
                ["একশবার উত্তর এলোমেলো করে logistic: সবচেয়ে বেশি", "", figures["high"]],
            ],
        ),
    ]
    advice = Choice(
        "তাঁকে এখন কী পরামর্শ দেবেন?",
        marks=2,
        options=[Option(claim, *words) for claim, words in NEXT_STEPS.items()],
        answer=case,
        working=READINGS[case].format(**figures),
    )
    reason = Written(
        "টেবিলের কোন সংখ্যাকে কীসের সঙ্গে মিলিয়ে এই পরামর্শ দিলেন, এক বাক্যে লিখুন।",
        sample=READINGS[case].format(**figures),
        steps=[Step(1, GROUNDS[case].format(**figures))],
    )
    return Question(scene, [advice, reason])


LISTS = ["logistic", "forest", "hist GBM", "MLP"]
CAMPAIGNS = [
    ("একটি ইন্টারনেট কোম্পানি", "সংযোগ ছেড়ে দিতেন"),
    ("একটি পত্রিকার এজেন্সি", "পত্রিকা রাখা বন্ধ করতেন"),
    ("একটি খাবার পানির কোম্পানি", "জার নেওয়া বন্ধ করতেন"),
]


def _dearer_and_better(dice: Dice, by_lottery: int) -> tuple[list[int], list[int]]:
    """What four lists find, and cost. Both rise, so that no list can be ruled out at a glance."""
    base = by_lottery * dice.integer(17, 22) // 10
    found = [base + extra for extra in [0, *sorted(dice.sample(range(3, 21), 3))]]
    return found, [dice.pick([500, 1000]), *sorted(dice.sample(range(2500, 12_001, 500), 3))]


@pattern(Kind.ADVICE, marks=5, section="একটু বেশি স্কোরের দাম কত")
def price_of_a_better_list(dice: Dice) -> Question:
    # The list that finds the most, which needs no sum to choose, is never the best buy.
    wanted, (business, fear) = dice.case(range(3)), dice.pick(CAMPAIGNS)
    customers, percent = dice.integer(4000, 12_000, 1000), dice.integer(8, 16)
    calls, worth = dice.integer(400, 1000, 100), dice.integer(300, 800, 100)
    by_lottery, by_price = calls * percent // 100, [LISTS[0], *dice.shuffled(LISTS[1:])]
    found, cost = (
        dict(zip(by_price, figures, strict=True))
        for figures in _dearer_and_better(dice, by_lottery)
    )
    net = {name: found[name] * worth - cost[name] for name in LISTS}
    best, second, *_ = sorted(LISTS, key=net.__getitem__, reverse=True)
    require(best == by_price[wanted] and net[best] - net[second] >= 500)
    require(abs(net["forest"] - net["logistic"]) not in [0, worth, *cost.values()])
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} {business} মাসে {calls} জন গ্রাহককে ফোন করতে পারে। ফোন না করলে "
        f"তাদের {grouped(customers)} গ্রাহকের মধ্যে মাসে {grouped(customers * percent / 100)} জন "
        f"{fear}। ছেড়ে যেতেন এমন একজনকে ফোনে পেলে গড়ে {worth} টাকা বাঁচে। চারটি মডেলের তালিকা অনেক "
        "মাস ধরে মাপা হয়েছে, তাই ধরে নিন নিচের ব্যবধানগুলো noise নয়।",
        Table(
            ["তালিকা", "ছেড়ে যেতেন এমন কজনকে মাসে পাওয়া যায়", "মডেল চালানোর মাসিক খরচ (টাকা)"],
            [[name, found[name], cost[name]] for name in LISTS],
        ),
    ]
    lottery = Number(
        "কোনো মডেল ছাড়া লটারি করে ফোন করলে, ছেড়ে যেতেন এমন কজনকে মাসে গড়ে পাওয়া যেত?",
        value=by_lottery,
        unit="জন",
        steps=[Step(1, f"base rate {percent}%, আর {calls} জনের {percent}% হলো {by_lottery} জন।")],
        slips=[Slip(calls / 2, "লটারিতে অর্ধেক মেলে বলে ধরে নেওয়া।")],
    )
    sums = (f"{name} {grouped(net[name])}" for name in LISTS)
    choice = Choice(
        "শুধু টাকার হিসাবে কোন তালিকা নিতে বলবেন?",
        marks=2,
        options=[Option(n, n, f"এতে থাকে {grouped(net[best] - net[n])} টাকা কম।") for n in LISTS],
        answer=best,
        working=f"বাঁচানো টাকা থেকে মডেলের খরচ বাদ দিলে থাকে: {listed(sums)} টাকা।",
    )
    gain = _gain_of_forest(found["forest"] - found["logistic"], worth, cost)
    return Question(scene, [lottery, gain, choice])


def _gain_of_forest(extra: int, worth: int, cost: dict[str, int]) -> Number:
    dearer = cost["forest"] - cost["logistic"]
    return Number(
        "logistic ছেড়ে forest নিলে, বাড়তি খরচ মেটানোর পর মাসে কত টাকা বেশি লাভ থাকে? ক্ষতি হলে ঋণাত্মক লিখুন।",
        value=extra * worth - dearer,
        unit="টাকা",
        steps=[
            Step(1, f"বাড়তি {extra} জনকে পাওয়ায় বাঁচে {extra} × {worth} = {extra * worth} টাকা।"),
            Step(1, f"খরচ বাড়ে {dearer} টাকা, তাই থাকে {extra * worth - dearer} টাকা।"),
        ],
        slips=[
            Slip(extra * worth - cost["forest"], "logistic-এর খরচ যে বেঁচে যায়, তা ধরা হয়নি।"),
            Slip(extra * worth, "বাড়তি খরচ বিয়োগ করা হয়নি।"),
        ],
    )


# What is foreseen and when, the target, two columns known on that day, and one known later.
SCRIPTS = [
    ("ঋণ দেওয়ার দিনেই বলতে চান, কে খেলাপি হবেন", "defaulted", ("income", "আবেদনে লেখা আয়"), ("old_loans", "আগে নেওয়া ঋণের সংখ্যা"), ("reminders", "এই ঋণের কিস্তির জন্য পাঠানো তাগাদা")),
    ("ভর্তির দিনেই বলতে চান, কোন রোগীকে সাত দিনের বেশি থাকতে হবে", "long_stay", ("age", "বয়স"), ("pulse", "ভর্তির সময়ের নাড়ির গতি"), ("bill", "এবারের চিকিৎসার মোট বিল")),
    ("অর্ডার নেওয়ার সময়েই বলতে চান, কোন পার্সেল ফেরত আসবে", "returned", ("price", "পণ্যের দাম"), ("km", "ঠিকানার দূরত্ব"), ("attempts", "এই পার্সেল ডেলিভারির চেষ্টার সংখ্যা")),
]  # fmt: skip
BASELINE_LINES = {
    "columns": Suspect(
        'columns = ["{first}", "{second}"]',
        'columns = ["{first}", "{late}"]',
        "`{late}` পূর্বাভাসের দিনে জানা থাকে না, তাই এটি leakage, আর স্কোর আসে ফাঁপানো",
        "কলামটি বাদ দিতে হবে",
    ),
    "rows": Suspect(
        'X, y = table[columns], table["{target}"]',
        'X, y = table[columns].sort_values("{first}"), table["{target}"]',
        "`X` সাজানো হয়েছে কিন্তু `y` হয়নি, তাই একজনের তথ্যের পাশে বসে আরেকজনের উত্তর, আর AUC নেমে যায় 0.5-এর কাছে",
        "সাজানো বাদ দিতে হবে, অথবা পুরো টেবিল আগে সাজিয়ে তারপর `X` আর `y` নিতে হবে",
    ),
    "dummy": Suspect(
        'floor = cross_val_score(DummyClassifier(), X, y, scoring="roc_auc").mean()',
        'floor = cross_val_score(DummyClassifier(), X, y, scoring="accuracy").mean()',
        "dummy-র accuracy-র সঙ্গে logistic-এর AUC মেলানো হচ্ছে, তাই ভালো মডেলকেও dummy-র চেয়ে খারাপ দেখাতে পারে",
        'dummy-কেও মাপতে হবে `scoring="roc_auc"` দিয়ে',
    ),
    "model": Suspect(
        'auc = cross_val_score(model, X, y, scoring="roc_auc").mean()',
        "auc = roc_auc_score(y, model.fit(X, y).predict_proba(X)[:, 1])",
        "মডেল যে সারিতে শিখেছে, পরীক্ষাও হচ্ছে সেখানেই, তাই মুখস্থবিদ্যা ধরা পড়ে না, আর AUC আসলের চেয়ে বেশি দেখাতে পারে",
        "`cross_val_score` দিয়ে অদেখা সারিতে মাপতে হবে",
    ),
}


@pattern(Kind.CODE, marks=3, section="সারকথা")
def fault_in_a_baseline(dice: Dice) -> Question:
    fault, (task, target, *columns) = dice.case(BASELINE_LINES), dice.pick(SCRIPTS)
    first, second = dice.shuffled(name for name, _ in columns[:2])
    lineup = Lineup(
        BASELINE_LINES, fault, target=target, first=first, second=second, late=columns[2][0]
    )
    line = lineup.lines
    lines = [line["columns"], line["rows"], *dice.shuffled([line["dummy"], line["model"]])]
    lines.insert(
        dice.integer(0, 2), "model = make_pipeline(StandardScaler(), LogisticRegression())"
    )
    code = Code([*lines, "print(auc - floor)"])
    meanings = listed(f"`{name}` ({meaning})" for name, meaning in dice.shuffled(columns))
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} {task}। তাঁর টেবিলে target হলো `{target}`, আর বাকি কলাম {meanings}; "
        "কোনো ঘর ফাঁকা নেই। তিনি দুটি কলাম নিয়ে দেখতে চান, অদেখা সারিতে logistic-এর AUC dummy-র চেয়ে কত বেশি। কোডটি "
        "error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))
