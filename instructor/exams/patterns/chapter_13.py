"""Chapter 13: what to ask of a model after it is chosen."""

from functools import cache
from math import comb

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
    plain,
    require,
    signed,
)


@pattern(Kind.HAND, marks=4, section="মডেল কী শিখল")
def importance_by_hand(dice: Dice) -> Question:
    lost, cut = dice.case([2, 4, 6]), dice.integer(20, 30, 5)
    km = dice.shuffled(dice.sample(range(5, cut - 1), 5) + dice.sample(range(cut + 2, 50), 5))
    surprises, mixed = dice.sample(range(10), dice.integer(1, 2)), dice.shuffled(km)
    soured = [int((distance > cut) != (row in surprises)) for row, distance in enumerate(km)]
    before, after = (
        sum((distance > cut) == answer for distance, answer in zip(column, soured, strict=True))
        for column in (km, mixed)
    )
    require(before - after == lost and after >= 3)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি দুগ্ধ সমবায়ের মডেল এক প্রশ্নের একটি গাছ: পথ {cut} কিলোমিটারের বেশি হলে "
        "সেটি বলে দুধ নষ্ট হবে (1), নইলে বলে হবে না (0)। দশটি অদেখা চালানের তথ্য নিচে আছে। শেষ সারিতে দূরত্বের "
        "মানগুলোই একবার এলোমেলো করে বসানো হয়েছে।",
        Table(
            ["চালান", *range(1, 11)],
            [["দূরত্ব", *km], ["নষ্ট হয়েছে", *soured], ["এলোমেলো দূরত্ব", *mixed]],
        ),
    ]
    importance = Number(
        "metric হিসেবে accuracy নিলে এই একবারের হিসাবে দূরত্বের permutation importance কত?",
        value=10 * lost,
        unit="শতাংশ পয়েন্ট",
        steps=[
            Step(1, f"আসল দূরত্বে মডেল দশটির {before}টিতে ঠিক, আর এলোমেলো দূরত্বে {after}টিতে।"),
            Step(1, f"accuracy পড়ে {10 * before} − {10 * after} = {10 * lost} শতাংশ পয়েন্ট।"),
        ],
        slips=[Slip(100 - 10 * after, "আগের accuracy 100% ধরে নেওয়া।")],
    )
    unused = Written(
        "টেবিলে দিনের তাপমাত্রার কলামও ছিল। এই মডেলে তার importance কত আসবে? তা দেখে কি বলা যায়, দুধ নষ্ট "
        "হওয়ায় তাপমাত্রার হাত আছে কি নেই?",
        sample="শূন্য আসবে, কারণ গাছটি তাপমাত্রা দেখেই না। কিন্তু importance শুধু এই মডেলের হিসাবের বিবরণ, তাই "
        "বাস্তবে তাপমাত্রার প্রভাব আছে কি নেই, তা এ থেকে বলা যায় না।",
        steps=[
            Step(1, "মডেল কলামটি দেখে না বলে importance শূন্য।"),
            Step(1, "মাপটি মডেলের বিবরণ, বাস্তবের কারণের প্রমাণ নয়।"),
        ],
    )
    return Question(scene, [importance, unused])


def _exact_lower_end(found: int, total: int) -> float:
    """Of a share's 95% Clopper-Pearson interval, which the lesson gets from SciPy."""
    low, high = 0.0, 1.0
    for _ in range(24):
        p = (low + high) / 2
        tail = sum(comb(total, k) * p**k * (1 - p) ** (total - k) for k in range(found, total + 1))
        low, high = (p, high) if tail < 0.025 else (low, p)
    return 100 * low


@cache
def _interval(found: int, total: int) -> tuple[str, str]:
    return fixed(_exact_lower_end(found, total)), fixed(
        100 - _exact_lower_end(total - found, total)
    )


@pattern(Kind.TABLE, marks=5, section="মডেল কাদের বেলায় ভুল করে")
def who_is_missed(dice: Dice) -> Question:
    failed, tiny, *others = areas = dice.shuffled(["চর", "হাওর", "উপকূল", "চা-বাগান"])
    counts = {
        failed: (dice.integer(42, 50), dice.integer(85, 95, 5)),
        tiny: dice.pick([(2, 5), (3, 7)]),
        others[0]: (dice.integer(12, 14), dice.integer(19, 20)),
        others[1]: (dice.integer(46, 50), dice.integer(58, 62, 2)),
    }
    city = (dice.integer(156, 164), 200)
    groups = {"শহর": city} | {area: counts[area] for area in dice.shuffled(areas)}
    ends = {area: _interval(*pair) for area, pair in groups.items()}
    found, total = (sum(column) for column in zip(*groups.values(), strict=True))
    scene: list[Block] = [
        "কোন শিশু অপুষ্টিতে পড়বে, একটি মডেল তার তালিকা বানায়। অদেখা সারিতে যে শিশুরা সত্যিই অপুষ্টিতে পড়েছে, "
        f"{dice.pick(PEOPLE)} তাদের এলাকা ধরে গুনলেন। শেষ দুই কলাম recall-এর 95% interval-এর দুই প্রান্ত, শতাংশে।",
        Table(
            ["এলাকা", "অপুষ্টিতে পড়েছে", "তাদের মধ্যে তালিকায়", "recall (%)", "low", "high"],
            [[area, n, k, fixed(100 * k / n), *ends[area]] for area, (k, n) in groups.items()],
        ),
    ]
    overall = Number(
        "সব এলাকা মিলিয়ে recall কত?",
        value=100 * found / total,
        tolerance=1,
        unit="শতাংশ",
        steps=[Step(1, f"মোট {total} জনের {found} জন তালিকায় আছে, অর্থাৎ প্রায় {fixed(100 * found / total)}%।")],
        slips=[Slip(sum(20 * k / n for k, n in groups.values()), "দলের আকার না দেখে পাঁচটি হারের গড় নেওয়া।")],
    )  # fmt: skip
    worst = Choice(
        "কোন এলাকায় recall শহরের চেয়ে কম হওয়ার প্রমাণ সবচেয়ে জোরালো?",
        marks=2,
        options=[
            Option(area, area, f"এর interval {ends[area][1]} পর্যন্ত যায়, তাই তফাতটা noise-ও হতে পারে।")
            for area in areas
        ],
        answer=failed,
        working=f"এর interval শেষ হয় {ends[failed][1]} শতাংশে, আর শহরেরটি শুরুই হয় {ends['শহর'][0]} শতাংশে।",
    )
    small = Written(
        "যে এলাকার শিশু টেবিলে সবচেয়ে কম, সেটি নিয়ে সুপারিশে কী লিখবেন, আর কেন?",
        sample=f"লিখব যে সেখানে recall {ends[tiny][0]} থেকে {ends[tiny][1]} শতাংশের যেকোনোটি হতে পারে, কারণ শিশু মাত্র "
        f"{counts[tiny][1]} জন। মডেল সেখানে ভালো না খারাপ, তা এখনো অজানা, তাই আরও ডেটা নিয়ে আবার মাপতে হবে।",
        steps=[
            Step(1, "দল ছোট বলে interval চওড়া, তাই ভালো বা খারাপ কোনো রায়ই দেওয়া যায় না।"),
            Step(1, "অনিশ্চয়তাটা না লুকিয়ে জানাতে, আর আরও ডেটা নিতে বলেছেন।"),
        ],
    )
    return Question(scene, [overall, worst, small])


@pattern(Kind.HAND, marks=5, section="সব বাড়ির threshold এক নয়")
def rank_by_the_product(dice: Dice) -> Question:
    percents, losses = dice.sample(range(10, 75, 5), 5), dice.sample(range(20, 220, 20), 5)
    expected = [percent * loss // 100 for percent, loss in zip(percents, losses, strict=True)]
    by_product, by_chance, by_loss = (
        sorted(range(5), key=values.__getitem__, reverse=True)
        for values in (expected, percents, losses)
    )
    first, best, naive = by_product[0], by_product[:2], by_chance[:2]
    require(first not in (*naive, by_loss[0]) and len(set(expected)) == 5)
    saved, saved_naively = (sum(expected[pond] for pond in ponds) for ponds in (best, naive))
    scene: list[Block] = [
        "সাতক্ষীরার একটি খামারের পাঁচটি চিংড়ির ঘেরের মধ্যে আজ মাত্র দুটিতে ওষুধ দেওয়া যাবে। ধরে নিন, ওষুধ দিলে "
        "সেই ঘেরে আর মড়ক লাগে না, আর খরচ সব ঘেরে সমান। মড়কের সম্ভাবনা বলেছে একটি মডেল।",
        Table(
            ["ঘের", *"PQRST"],
            [["মড়কের সম্ভাবনা (%)", *percents], ["মড়ক লাগলে ক্ষতি (হাজার টাকা)", *losses]],
        ),
    ]
    urgent = Choice(
        "মডেলের সম্ভাবনা ঠিক হলে সবার আগে কোন ঘেরে ওষুধ দেওয়া উচিত?",
        marks=1,
        options=[
            Option(name, f"ঘের {name}", f"এখানে প্রত্যাশিত ক্ষতি {loss} হাজার টাকা।")
            for name, loss in zip("PQRST", expected, strict=True)
        ],
        answer="PQRST"[first],
        working=f"সম্ভাবনা আর ক্ষতির গুণফল এখানেই সবচেয়ে বড়, {expected[first]} হাজার টাকা।",
        in_order=True,
    )
    gain = Number(
        "সবচেয়ে বেশি সম্ভাবনার দুটি ঘেরের বদলে সবচেয়ে লাভের দুটি বাছলে গড়ে কত বেশি ক্ষতি ঠেকানো যায়?",
        value=saved - saved_naively,
        unit="হাজার টাকা",
        steps=[
            Step(1, f"গুণফলের ক্রমে ওঠে {listed('PQRST'[pond] for pond in best)}, যাতে বাঁচে {saved} হাজার।"),
            Step(1, f"সম্ভাবনার ক্রমে ওঠে {listed('PQRST'[pond] for pond in naive)}, যাতে বাঁচে {saved_naively} হাজার; তফাত {saved - saved_naively} হাজার।"),
        ],
    )  # fmt: skip
    why = Written(
        "মডেলটির AUC ভালো জানলেই কি এই হিসাবে ভরসা করা যায়? কেন, আর এর বাইরে কী দেখবেন?",
        sample="যায় না, কারণ AUC দেখে শুধু সম্ভাবনার ক্রম, অথচ ক্ষতি দিয়ে গুণ করলে সংখ্যাগুলোও ঠিক হওয়া চাই। তাই "
        "অদেখা সারিতে calibration দেখতে হবে, অর্থাৎ বলা সম্ভাবনা আসল হারের সঙ্গে মেলে কি না।",
        steps=[
            Step(1, "AUC শুধু ক্রম দেখে, কিন্তু গুণফলে সম্ভাবনার মানটাই লাগে।"),
            Step(1, "calibration দেখতে বলেছেন, নামে বা বর্ণনায়।"),
        ],
    )
    return Question(scene, [urgent, gain, why])


@pattern(Kind.HAND, marks=4, section="একটি পূর্বাভাস কতটা নিশ্চিত")
def conformal_by_hand(dice: Dice) -> Question:
    count, percent = dice.pick([(8, 75), (10, 70), (10, 80), (11, 80), (12, 75)])
    place = -(-percent * (count + 1) // 100)
    sizes, own = dice.sample(range(2, 31), count), dice.integers(count, -9, 9)
    held = [size * dice.pick([-1, 1]) for size in sizes]
    width, forecast = sorted(sizes)[place - 1], dice.integer(150, 260, 10)
    scene: list[Block] = [
        f"একটি forest বলে, একটি গরুর ওজন কত কেজি। {dice.pick(PEOPLE)} প্রতিটি পূর্বাভাসের দুপাশে split conformal "
        f"পদ্ধতিতে {percent}% coverage-এর interval দিতে চান। সে জন্য তিনি {count}টি গরুর সারি সরিয়ে রেখেছিলেন। "
        f"সেগুলোতে আর training-এর {count}টি সারিতে মডেল কত কেজি ভুল করেছে, তা নিচে আছে।",
        Table(["ভুল", *range(1, count + 1)], [["training", *map(signed, own)], ["সরিয়ে রাখা", *map(signed, held)]]),
    ]  # fmt: skip
    lowest = Number(
        f"নতুন একটি গরুর পূর্বাভাস {forecast} কেজি। তার interval-এর নিচের প্রান্ত কত? কততম ভুলটি লাগবে, সেই হিসাবে "
        "ভগ্নাংশ এলে ওপরের পূর্ণসংখ্যাটি নিন।",
        value=forecast - width,
        unit="কেজি",
        steps=[
            Step(1, f"সরিয়ে রাখা সারির ভুল চিহ্ন বাদ দিয়ে সাজালে পাই {listed(sorted(sizes))}।"),
            Step(1, f"নতুনটি ধরে ভুল {count + 1}টি, যার {percent}% হলো {plain(percent * (count + 1) / 100)}; তাই লাগবে ছোট থেকে {place} নম্বর ভুলটি।"),
            Step(1, f"সেটি {width} কেজি, তাই নিচের প্রান্ত {forecast} − {width} = {forecast - width}।"),
        ],
        slips=[
            Slip(forecast - sorted(map(abs, own))[place - 1], "training-এর ভুল নেওয়া।"),
            Slip(forecast - sorted(held)[place - 1], "চিহ্নসহ ভুল সাজানো।"),
            Slip(forecast - sorted(sizes)[place - 2], "নতুন সারিটিকে না গোনা।"),
        ],
    )  # fmt: skip
    promise = Written(
        "টেবিলের সব গরু দেশি জাতের। অনেক বড় বিদেশি জাতের গরুতেও কি এই coverage আশা করা যায়? কেন?",
        sample="যায় না, কারণ নিশ্চয়তাটি খাটে শুধু ততক্ষণ, যতক্ষণ নতুন সারি সরিয়ে রাখা সারিগুলোর মতো থাকে।",
        steps=[Step(1, "নতুন সারি সরিয়ে রাখা সারির মতো না হলে নিশ্চয়তা থাকে না।")],
    )
    return Question(scene, [lowest, promise])


HANDOVER_LINES = {
    "importance": Suspect(
        "found = permutation_importance(forest, X_{held}, y_{held}, random_state=0)",
        "found = permutation_importance(forest, X_{seen}, y_{seen}, random_state=0)",
        "importance মাপা হচ্ছে শেখা সারিতে, যেখানে মুখস্থ করা অকেজো কলামকেও কাজের দেখায়",
        "সরিয়ে রাখা `X_{held}, y_{held}` দিতে হবে",
    ),
    "dependence": Suspect(
        "as_if = X_{held}.assign(floor={floor})",
        'as_if = X_{held}[X_{held}["floor"] == {floor}]',
        "নেওয়া হচ্ছে শুধু ওই তলার ফ্ল্যাটগুলো, যেগুলো অন্য কলামেও বাকিদের থেকে আলাদা হতে পারে, তাই গড়টি partial dependence নয়",
        "বাকি কলাম ঠিক রেখে সব সারিতেই `floor`-এ {floor} বসাতে হবে",
    ),
    "errors": Suspect(
        "errors = np.sort(abs(y_{held} - forest.predict(X_{held})))",
        "errors = np.sort(abs(y_{seen} - forest.predict(X_{seen})))",
        "শেখা সারিতে forest-এর ভুল ছোট দেখায়, তাই interval বেশি সরু হয় আর coverage {percent}%-এর অনেক নিচে থাকে",
        "ভুল মাপতে হবে সরিয়ে রাখা `X_{held}, y_{held}`-এ",
    ),
    "width": Suspect(
        "half_width = errors[math.ceil({percent} * (len(errors) + 1) / 100) - 1]",
        "half_width = {percent} * errors[len(errors) - 1] / 100",
        "নেওয়া হচ্ছে সবচেয়ে বড় ভুলটির {percent}%, যার ভেতরে কত ভাগ সারি পড়বে তার ঠিক নেই; একটি খাপছাড়া ভুলেই interval বিরাট হয়ে যায়",
        "সাজানো ভুলগুলো থেকে সেটি নিতে হবে, যার ক্রমিক নম্বর (ভুলের সংখ্যা + 1)-এর {percent}%",
    ),
}


@pattern(Kind.CODE, marks=3, section="মডেল কী শিখল", reveals=["13.conformal_by_hand"])
def fault_before_handing_over(dice: Dice) -> Question:
    fault, (seen, held) = dice.case(HANDOVER_LINES), dice.shuffled("ab")
    floor, percent = dice.integer(3, 6), dice.pick([80, 90])
    lineup = Lineup(HANDOVER_LINES, fault, seen=seen, held=held, floor=floor, percent=percent)
    line = lineup.lines
    jobs = [
        f"{line['importance']}\nprint(found.importances_mean)",
        f"{line['dependence']}\nprint(forest.predict(as_if).mean())",
        f"{line['errors']}\n{line['width']}",
    ]
    code = Code(
        [
            "X_a, X_b, y_a, y_b = train_test_split(X, y, test_size=0.5, random_state=0)",
            f"forest = RandomForestRegressor(random_state=0).fit(X_{seen}, y_{seen})",
            *dice.shuffled(jobs),
        ]
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} কয়েক হাজার ফ্ল্যাটের টেবিলে {dice.pick(PEOPLE)} ভাড়ার মডেল বানিয়েছেন। নিচের কোডে "
        "তিনি তিনটি জিনিস চান: নতুন ফ্ল্যাটের পূর্বাভাসে কোন কলাম কতটা কাজে লাগে, তলার (`floor`) মান "
        f"{floor} হলে partial dependence কত, আর {percent}% coverage পেতে পূর্বাভাসের দুপাশে কত টাকা ধরতে হবে। "
        "কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


# The explanation; its mark on the table; what to do.
CHANGES = {
    "visible": ("কোনো কলামের মান এমন এককে এসেছে যে সংখ্যাগুলো বহু গুণ বড়", "বহু সারিতে অচেনা মান এসেছে আর বলা ঝুঁকি সরেছে, অথচ আসল হার আগের মতো", "ফাইল পাওয়ার দিনই ধরা যেত, অচেনা মানের হার দেখে। প্রতিকার হলো ফাইলের একক শুধরে নেওয়া; মডেলে হাত দিতে হবে না"),
    "hidden": ("কোনো কলামের একক বদলে সংখ্যা ছোট হয়েছে, তবে চেনা পরিসরেই", "অচেনা মান বাড়েনি, আসল হারও আগের মতো, কিন্তু বলা ঝুঁকি সরে গেছে", "ফাইল পাওয়ার দিনই সন্দেহ করা যেত, বলা ঝুঁকির গড় দেখে। প্রতিকার হলো কলামটি খুঁজে তার একক শুধরে নেওয়া; মডেলে হাত দিতে হবে না"),
    "relation": ("গ্রাহকদের তথ্য আগের মতোই, কিন্তু ফলের সঙ্গে তার সম্পর্ক বদলেছে", "অচেনা মান আর বলা ঝুঁকি আগের মতো, কিন্তু আসল হার সরে গেছে", "ফাইল পাওয়ার দিন ধরা যেত না, কারণ বদলটা দেখা যায় শুধু আসল ফলে। গরমিল টিকে থাকলে নতুন সারিতে refit করতে হবে"),
    "crowd": ("এবার সত্যিই বেশি ঝুঁকির গ্রাহক এসেছেন, আর মডেল তা ঠিক ধরেছে", "অচেনা মান বাড়েনি, আর বলা ঝুঁকি ও আসল হার একসঙ্গে বেড়েছে", "বলা ঝুঁকির গড় বেড়েছে, তা ফাইল পাওয়ার দিনই দেখা যেত। আসল ফল তার সঙ্গে মিলেছে, তাই ফাইল বা মডেল কোনোটিই বদলাতে হবে না, শুধু নজর রাখতে হবে"),
}  # fmt: skip
MONTHS = ["ফেব্রুয়ারি", "মার্চ", "এপ্রিল", "মে", "জুন", "জুলাই", "আগস্ট", "সেপ্টেম্বর"]


@pattern(Kind.ADVICE, marks=4, section="পরের মাসে কী বদলাবে")
def what_changed_this_month(dice: Dice) -> Question:
    change, usual, jump = dice.case(CHANGES), dice.integer(20, 28), dice.integer(9, 14)
    start = dice.integer(0, len(MONTHS) - 4)
    figures = [[dice.integer(0, 2), *dice.integers(2, usual - 1, usual + 1)] for _ in range(4)]
    shifts = {
        "visible": (dice.integer(70, 92), jump, 0),
        "hidden": (0, -jump, 0),
        "relation": (0, 0, jump),
        "crowd": (0, jump, jump),
    }
    figures[3] = [value + shift for value, shift in zip(figures[3], shifts[change], strict=True)]
    _, mark, remedy = CHANGES[change]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি সোলার কোম্পানির মডেল প্রতি মাসের শুরুতে কয়েক হাজার গ্রাহকের ফাইল দেখে বলে, "
        "কার কিস্তি বাকি পড়বে। আসল ফল জানা যায় মাস শেষে। অচেনা মান বলতে বোঝাচ্ছি training-এর পরিসরের বাইরের "
        "সংখ্যা বা নতুন category। টেবিলের সব সংখ্যা শতাংশে।",
        Table(
            ["মাস", "অচেনা মানের সারি", "গড়ে বলা ঝুঁকি", "সত্যিই বাকি পড়েছে"],
            [[month, *row] for month, row in zip(MONTHS[start:], figures, strict=False)],
        ),
    ]
    cause = Choice(
        "শেষ মাসের সংখ্যাগুলোর সঙ্গে কোন ব্যাখ্যাটি সবচেয়ে ভালো মেলে?",
        marks=2,
        options=[
            Option(claim, text, f"সে ক্ষেত্রে দেখা যেত, {seen}।")
            for claim, (text, seen, _) in CHANGES.items()
        ],
        answer=change,
        working=f"শেষ মাসে {mark}।",
    )
    action = Written(
        "বদলটা কি ফাইল পাওয়ার দিনই টের পাওয়া যেত? আর এখন ফাইল বা মডেল নিয়ে কী করা উচিত?",
        sample=f"{remedy}।",
        steps=[
            Step(1, "কোন কলামটি নড়েছে, আর তা কবে জানা যায়, ঠিক বলেছেন।"),
            Step(1, "করণীয়টি বদলের কারণের সঙ্গে মেলে।"),
        ],
    )
    return Question(scene, [cause, action])
