"""Chapter 11: a table of one's own."""

import json
from typing import NamedTuple

from instructor.exams.numerals import prose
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
    grouped,
    listed,
    of,
    pattern,
    plain,
    require,
)

CALL_LINES = {
    "columns": Suspect(
        "skip = {late}",
        "skip = {listed}",
        "`{missed}` ভরা হয় ঋণ দেওয়ার পরে, তাই এটি leakage: স্কোর ফাঁপানো আসবে, অথচ আবেদনের দিন কলামটি থাকবে না",
        "`{missed}`-কেও `skip`-এ রাখতে হবে",
    ),
    "split": Suspect(
        'decision = choose_model(table, "default", drop=skip, group="village")',
        'decision = choose_model(table, "default", drop=skip + ["village"])',
        "কলামটি সরালেও একই গ্রামের সারি ভাগের দুই দিকে পড়ে, তাই স্কোরটি নতুন গ্রামের মাপ নয় আর ফাঁপানো হতে পারে",
        '`group="village"` দিতে হবে',
    ),
    "report": Suspect(
        "print(decision.test_score, decision.test_interval)",
        'print(roc_auc_score(table["default"], decision.predict(table)["probability_yes"]))',
        "গোটা টেবিলের সারিতে মাপা হচ্ছে, অথচ মডেল শিখেছেও এই টেবিলেই, তাই স্কোরটি নিরপেক্ষ নয় আর ফাঁপানো হতে পারে",
        "প্রতিবেদনে থাকা তালাবন্ধ test-এর স্কোর আর তার interval জানাতে হবে",
    ),
    "visit": Suspect(
        'visit = forecast["probability_yes"] > {threshold}',
        'visit = forecast["prediction"] == "yes"',
        "`prediction` শুধু বলে কোন class-এর সম্ভাবনা বেশি, তাই threshold হয়ে যায় 0.5, আর ঝুঁকির অনেক আবেদন খোঁজ নেওয়ার তালিকায় ওঠে না",
        "সম্ভাবনার কলামটিকে {threshold}-এর সঙ্গে মেলাতে হবে",
    ),
}
# A column, and what it holds. The student must see which are known on the day of applying.
EARLY_COLUMNS = {
    "income": "আবেদনের ফর্মে লেখা মাসিক আয়",
    "old_fines": "আগের ঋণগুলোতে দেওয়া মোট জরিমানা",
    "old_delays": "আগের ঋণগুলোতে কয়টি কিস্তি দেরিতে এসেছিল",
}
LATE_COLUMNS = {
    "letters": "এই ঋণের জন্য কয়টি তাগাদার চিঠি গেছে",
    "meetings": "এই ঋণের মেয়াদে কয়টি সাপ্তাহিক সভায় এসেছেন",
    "savings": "এই ঋণের মেয়াদ শেষে জমা সঞ্চয়",
}


@pattern(Kind.CODE, marks=3, section="এবার আপনার ফাইল", reveals=["11.answer_a_report"])
def fault_in_a_call(dice: Dice) -> Question:
    fault, percent = dice.case(CALL_LINES), dice.integer(15, 30, 5)
    # The printed list is as long when it misses a column as when it does not.
    length = dice.integer(1, 2)
    late = dice.sample(LATE_COLUMNS, length + (fault == "columns"))
    columns = dice.shuffled([*late, *dice.sample(EARLY_COLUMNS, 4 - len(late))])
    lineup = Lineup(
        CALL_LINES,
        fault,
        late=json.dumps(late),
        listed=json.dumps(late[:length]),
        missed=late[-1],
        threshold=plain(percent / 100),
    )
    line, meaning = lineup.lines, EARLY_COLUMNS | LATE_COLUMNS
    forecast = 'forecast = decision.predict("applications.xlsx")'
    code = Code(
        [
            'table = read_table("loans.xlsx")',
            line["columns"],
            line["split"],
            *dice.shuffled([line["report"], f"{forecast}\n{line['visit']}"]),
        ]
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি ক্ষুদ্রঋণ সংস্থা আবেদনের দিনই জানতে চায়, ঋণটি খেলাপি হবে কি না "
        f"(`default`: `yes` বা `no`)। টেবিলে {dice.integer(40, 80, 10)}টি গ্রামের (`village`) একই মৌসুমের ঋণ আছে, আর মডেল চলবে নতুন "
        f"গ্রামে। খেলাপির সম্ভাবনা {percent}% ছাড়ালে মাঠকর্মী বাড়িতে গিয়ে খোঁজ নেবেন। বাকি কলামগুলো নিচে আছে।",
        Table(["কলাম", "যা লেখা থাকে"], [[f"`{name}`", meaning[name]] for name in columns]),
        "কোডের কাজ হলো মডেল বাছা, তার নিরপেক্ষ স্কোর জানানো, আর নতুন আবেদন থেকে খোঁজ নেওয়ার তালিকা বানানো। "
        "নাম আর argument-এর বানান সব ঠিক আছে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


def _promise(dice: Dice, role: str) -> list[int]:
    """The test's AUC, the ends of its interval, and next month's AUC."""
    scores, reaches, falls = {
        "leaky": ((80, 88), (2, 3), (7, 9)),
        "small test": ((76, 84), (11, 13), (8, 10)),
        "strong": ((85, 91), (2, 3), (-1, 1)),
        "unlucky test": ((68, 75), (5, 7), (-4, -2)),
    }[role]
    score, reach, fall = (dice.integer(*span) for span in (scores, reaches, falls))
    return [score, score - reach, score + reach - (reach > 10), score - fall]


@pattern(Kind.TABLE, marks=4, section="যে ধাপটি শুধু আপনিই পারেন")
def broken_promise(dice: Dice) -> Question:
    roles = ["leaky", "small test", "strong", "unlucky test"]
    towns = dice.sample(TOWNS, 4)
    figures = {town: _promise(dice, role) for town, role in zip(towns, roles, strict=True)}
    (score, low, _, later), small, strong, _ = figures.values()
    # Neither the largest fall, the highest promise nor the lowest result points to the leak.
    require(small[0] - small[3] > score - later and strong[0] > score and small[3] < later)
    scene: list[Block] = [
        "একটি চক্ষু হাসপাতালের চার শাখা নিজের নিজের টেবিল আর কলাম দিয়ে মডেল বানিয়েছে, যা বলে কোন রোগী "
        "অপারেশনের দিন আসবেন না। প্রতিটি শাখা তালাবন্ধ test খুলেছে একবারই। পরের কয়েক মাসে মডেলগুলো সত্যিই "
        "কাজে চলেছে, হাজার হাজার রোগীর ওপর, আর রোগীদের ধরন বদলায়নি। AUC একশর হিসাবে লেখা।",
        Table(
            ["শাখা", "test-এ", "interval-এর নিচের প্রান্ত", "ওপরের প্রান্ত", "কাজে নেমে"],
            dice.shuffled([town, *row] for town, row in figures.items()),
        ),
    ]
    which = Choice(
        "কোন শাখার কলামগুলো সবার আগে খতিয়ে দেখা দরকার?",
        marks=2,
        options=[
            Option(
                town, town, f"কাজের স্কোর {row[3]}, যা interval-এর ({row[1]} থেকে {row[2]}) ভেতরেই।"
            )
            for town, row in figures.items()
        ],
        answer=towns[0],
        working=f"কাজের স্কোর {later}, অথচ interval নেমেছিল মাত্র {low} পর্যন্ত, তাই এই পতন test-এর noise "
        "দিয়ে বোঝানো যায় না।",
    )
    why = Written(
        "সেখানে কেমন কলাম খুঁজবেন, আর তালাবন্ধ test গোলমালটা ধরতে পারেনি কেন?",
        sample="এমন কলাম খুঁজব, যা পুরোনো টেবিলে ভরা হয়েছে ঘটনার পরে, তাই পূর্বাভাসের দিন হাতে থাকে না। test-এর "
        "সারিগুলোও সেই টেবিলের, কাজেই একই leakage সেখানেও ছিল।",
        steps=[
            Step(1, "পূর্বাভাসের দিন জানা থাকে না, এমন কলামের কথা বলেছেন।"),
            Step(1, "বলেছেন যে test-এর সারিতেও একই leakage ছিল।"),
        ],
    )
    return Question(scene, [which, why])


@pattern(Kind.HAND, marks=5, section="পূর্বাভাস মানে কারণ নয়")
def forecast_is_not_cause(dice: Dice) -> Question:
    lift, most = dice.case([1, 2, 3, 4, 5]), dice.pick([700, 800, 900])
    big, small = dice.integer(60, 75, 5), dice.integer(25, 40, 5)
    # Size of farm, whether it uses the app, how many such farms, and the per cent that did well.
    groups = [
        ("বড়", "হ্যাঁ", most, big + lift),
        ("বড়", "না", 1000 - most, big),
        ("ছোট", "হ্যাঁ", 1000 - most, small + lift),
        ("ছোট", "না", most, small),
    ]
    good = [farms * percent // 100 for _, _, farms, percent in groups]
    users, others = good[0] + good[2], good[1] + good[3]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} মাছচাষিদের টেবিলে শেখা একটি মডেল বলছে, যে খামারে পরামর্শের অ্যাপ চলে, "
        "তার লাভ করার সম্ভাবনা বেশি। অ্যাপ নেবেন কি না, তা চাষিরা নিজেরাই ঠিক করেছেন।",
        Table(
            ["খামারের মাপ", "অ্যাপ আছে", "খামার", "লাভ করেছে"],
            [[*group[:3], count] for group, count in zip(groups, good, strict=True)],
        ),
    ]
    overall = Number(
        "বড়-ছোট মিলিয়ে, অ্যাপ আছে এমন খামারে লাভ করার হার বাকি খামারের চেয়ে কত বেশি?",
        value=(users - others) / 10,
        places=1,
        unit="শতাংশ পয়েন্ট",
        steps=[
            Step(1, f"অ্যাপ আছে এমন 1000 খামারের {users}টি লাভ করেছে, আর বাকি 1000 খামারের {others}টি।"),
            Step(1, f"{plain(users / 10)} − {plain(others / 10)} = {plain((users - others) / 10)}।"),
        ],
    )  # fmt: skip
    size, rate = dice.pick([("বড়", big), ("ছোট", small)])
    within = Number(
        f"শুধু {size} খামারগুলোর মধ্যে এই তফাত কত?",
        value=lift,
        unit="শতাংশ পয়েন্ট",
        steps=[Step(1, f"হার দুটি {rate + lift}% আর {rate}%, তাই তফাত {lift}।")],
    )
    advice = Written(
        f"{dice.pick(PEOPLE)} বলছেন, বাকি খামারগুলোকে অ্যাপ দিলেই দুই দলের হার সমান হয়ে যাবে। এই টেবিল থেকে "
        "তা বলা যায় কি না, কারণসহ লিখুন। অ্যাপের আসল প্রভাব কীভাবে মাপবেন?",
        sample="বলা যায় না, কারণ অ্যাপ বেশি নিয়েছে বড় খামারগুলো, যেগুলো এমনিতেই বেশি লাভ করে; একই মাপের খামারে "
        f"তফাত {plain((users - others) / 10)} নয়, মাত্র {lift} পয়েন্ট। সেটুকুও অন্য কোনো তফাতের ফল হতে পারে, তাই "
        "লটারি করে এক দলকে অ্যাপ দিয়ে দুই দলের হার মেলাতে হবে।",
        steps=[
            Step(
                1,
                "বলেছেন যে দুই দল অন্য দিক থেকেও (যেমন খামারের মাপে) আলাদা, তাই তফাতটা অ্যাপের প্রভাবের প্রমাণ নয়।",
            ),
            Step(1, "লটারি করে দল ভাগ করার পরীক্ষার কথা বলেছেন।"),
        ],
    )
    return Question(scene, [overall, within, advice])


@pattern(Kind.HAND, marks=4, section="অগোছালো স্প্রেডশিট")
def amounts_as_written(dice: Dice) -> Question:
    small, large = dice.sample(range(200, 1000, 50), 3), dice.sample(range(1200, 6000, 100), 3)
    require(sum(small) % 3 == 0 and sum(small + large) % 6 == 0)
    require(sum(small) // 3 not in small and sum(small + large) // 6 not in large)
    written = [*map(str, small), grouped(large[0]), f"৳{prose(grouped(large[1]))}"]
    written += [f"{prose(large[2])} টাকা", "?"]
    scene: list[Block] = [
        f"কোন খদ্দের বকেয়া শোধ করবেন না, তা বলতে {of(dice.pick(TOWNS))} একটি মুদি দোকানের স্প্রেডশিট দিয়ে "
        f"{dice.pick(PEOPLE)} মডেল শেখাবেন। সাতজনের বকেয়া সেখানে নিচের মতো লেখা; `?` মানে পরিমাণটি জানা নেই। "
        "কলামটিকে সংখ্যা বানাতে তিনি যে function চালালেন, সেটি কোনো ঘরে ইংরেজি অঙ্ক ছাড়া আর কিছু (এমনকি কমাও) "
        "পেলে ঘরটি চুপচাপ ফাঁকা করে দেয়। তারপর তিনি প্রতিটি ফাঁকা ঘরে বসালেন ভরা ঘরগুলোর গড়।",
        Table(
            ["খদ্দের", *range(1, 8)], [["বকেয়া", *(f"`{cell}`" for cell in dice.shuffled(written))]]
        ),
    ]
    filled = Number(
        "ফাঁকা ঘরগুলোতে কত বসল?",
        value=sum(small) / 3,
        unit="টাকা",
        steps=[Step(1, f"টিকেছে শুধু {listed(small)}, যাদের গড় {sum(small) // 3}।")],
    )
    right = Number(
        "সব ঘর ঠিকভাবে পড়া হলে একই নিয়মে `?`-এর ঘরে কত বসত?",
        value=sum(small + large) / 6,
        unit="টাকা",
        steps=[Step(1, f"জানা ছয়টি বকেয়ার যোগফল {sum(small + large)}, তাই গড় {sum(small + large) // 6}।")],
        slips=[Slip(sum(small + large) / 7, "`?`-কে শূন্য ধরা।")],
    )  # fmt: skip
    harm = Written(
        "কোনো error আসেনি, তবু এতে মডেলের কী ক্ষতি হলো? শেখানোর আগে এমন ভুল কীভাবে ধরবেন?",
        sample=f"সবচেয়ে বড় তিনটি বকেয়াই মুছে গিয়ে {sum(small) // 3} হয়ে গেছে, তাই মডেল বড় বকেয়ার খদ্দেরকে ছোট "
        "বকেয়ার খদ্দের থেকে আলাদা করতে পারবে না। ফাইল পড়ার পর কয়েকটি সারি মূল ফাইলের সঙ্গে চোখে মেলালে বা "
        "ফাঁকা ঘর গুনলেই এটি ধরা পড়ে।",
        steps=[
            Step(1, "লক্ষ করেছেন যে বড় বকেয়াগুলোর তথ্য হারিয়ে গেছে।"),
            Step(1, "ভুলটি ধরার একটি উপায় বলেছেন, যেমন মূল ফাইলের সঙ্গে মেলানো বা ফাঁকা ঘর গোনা।"),
        ],
    )
    return Question(scene, [filled, right, harm])


class Response(NamedTuple):
    """The advice; the facts that call for it; what they mean; what the model would do in use."""

    advice: str
    due: str
    meaning: str
    outlook: str


RESPONSES = {
    "use": Response("interval-সহ স্কোর জানিয়ে মডেলটি কাজে লাগান", "মডেল dummy-কে হারিয়েছে, জরুরি কলামটি পূর্বাভাসের দিন জানা থাকে, আর ভাগটাও কাজের দিনের মতো", "test-এর স্কোরটি তাই সৎ মাপ", "কাজের দিন AUC {low} থেকে {high}-এর মধ্যে, অর্থাৎ test-এর কাছাকাছি থাকার কথা"),
    "drop": Response("একটি কলাম `drop`-এ দিয়ে গোড়া থেকে চালান", "মডেল এমন কলামে ভর করেছে, যা ভরা হয় ল্যাবের ফল আসার পরে", "এই leakage test-এর সারিতেও আছে, অথচ কাজের দিন কলামটি থাকবে না", "কাজে নেমে AUC {auc}-এর চেয়ে কম হওয়ার কথা"),
    "group": Response("গ্রামের কলামটি `group`-এ দিয়ে আবার চালান", "মডেল চলবে নতুন গ্রামে, অথচ এলোমেলো ভাগে পরীক্ষা হয়েছে চেনা গ্রামের নলকূপে", "একই গ্রামের নলকূপে মিল থাকলে সেই পরীক্ষা সহজ হয়ে যায়", "নতুন গ্রামে AUC {auc}-এর চেয়ে কম হতে পারে"),
    "columns": Response("মডেলটি চালু না করে আগে নতুন কলাম খুঁজুন", "কয়েক হাজার সারিতেও কোনো মডেল dummy-কে হারাতে পারেনি", "ঘাটতিটা তাই সম্ভবত মডেলে নয়, তথ্যে", "এই কলামগুলো দিয়ে কাজের দিনও dummy-র চেয়ে ভালো কিছু আশা করা যায় না"),
}  # fmt: skip
KNOWN_ON_THE_DAY = ["ল্যাট্রিন থেকে দূরত্ব, যা নমুনা তোলার আগেই মাপা হয়", "নলকূপের গভীরতা, যা প্রথম দেখাতেই জেনে নেওয়া হয়"]  # fmt: skip
KNOWN_LATER = ["ক্লোরিন দেওয়া হয়েছে কি না, যা ল্যাবের ফল দেখে ঠিক হয়", "কর্মী পরে আরও কতবার গেছেন, যা ল্যাবের ফল দেখে ঠিক হয়"]  # fmt: skip


@pattern(Kind.ADVICE, marks=4, section="একই কাজ, এক লাইনে", reveals=["11.broken_promise"])
def answer_a_report(dice: Dice) -> Question:
    need, score = dice.case(RESPONSES), dice.integer(76, 85)
    _, due, meaning, outlook = RESPONSES[need]
    outlook = outlook.format(auc=score, low=score - 3, high=score + 3)
    new_villages = need == "group" or dice.chance(0.5)
    facts = [
        ["রায়", "কোনো মডেল dummy-কে হারায়নি" if need == "columns" else "মডেল dummy-কে হারিয়েছে"],
        ["ভাগ", "গ্রাম ধরে" if new_villages and need != "group" else "সারি এলোমেলো করে"],
    ]
    if need != "columns":
        facts += [
            ["test-এ AUC (একশতে)", f"{score}; interval {score - 3} থেকে {score + 3}"],
            ["সবচেয়ে জরুরি কলাম", dice.pick(KNOWN_LATER if need == "drop" else KNOWN_ON_THE_DAY)],
        ]
    use = "এমন সব গ্রামে, যেগুলো টেবিলে নেই" if new_villages else "এই গ্রামগুলোরই বাকি নলকূপে"
    scene: list[Block] = [
        "কোন নলকূপের পানিতে জীবাণু আছে, একটি সংস্থা তা ল্যাবে পরীক্ষার আগেই আন্দাজ করতে চায়। সে জন্য তারা "
        f"{dice.integer(60, 90, 10)}টি গ্রামের {dice.integer(4, 6)} হাজার নলকূপের টেবিলে `choose_model` "
        f"চালিয়েছে। মডেলটি চলবে {use}। নিচে যা বলা নেই, তাতে কোনো "
        "গোলমাল নেই বলে ধরে নিন।",
        Table(["বিষয়", "যা জানা গেল"], facts),
    ]
    seeds = Option("seed", "কয়েকটি seed চালিয়ে test-এ সেরা ফলটি নিন", "তাতে test আর তালাবন্ধ থাকে না।")
    advice = Choice(
        "সংস্থাটিকে কী পরামর্শ দেবেন?",
        marks=2,
        options=[seeds]
        + [Option(key, each.advice, f"এটি খাটে যখন {each.due}।") for key, each in RESPONSES.items()],
        answer=need,
        working=f"এখানে {due}।",
    )
    why = Written(
        "কোন কোন তথ্য দেখে এই পরামর্শ দিলেন? কিছু না বদলে এখনই কাজে নামলে কেমন ফল আশা করা যায়?",
        sample=f"{due}। {meaning}। {outlook}।",
        steps=[
            Step(1, f"লক্ষ করেছেন যে {due}{'; তিনটির যেকোনো দুটি লিখলেই চলবে' * (need == 'use')}।"),
            Step(1, f"বলেছেন যে {outlook}{'; সংখ্যা না লিখলেও চলবে' * (need != 'columns')}।"),
        ],
    )
    return Question(scene, [advice, why])
