"""Chapter 13: what to ask of a model after it is chosen."""

from functools import cache
from math import comb
from typing import NamedTuple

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
    require(before - after == lost and after >= 3 and 10 * lost != cut)
    changed = sum((old > cut) != (new > cut) for old, new in zip(km, mixed, strict=True))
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
        slips=[
            Slip(100 - 10 * after, "আগের accuracy 100% ধরে নেওয়া।"),
            Slip(10 * after, "পতনের বদলে এলোমেলো করার পরের accuracy-টিই লেখা।"),
            Slip(10 * changed, "আসল ফল না দেখে শুধু কয়টি পূর্বাভাস বদলাল, তা গোনা।"),
        ],
    )
    unused = Written(
        "সমবায়ের ডেটায় দিনের তাপমাত্রার কলামও ছিল। এই মডেলে তার importance কত আসবে? তা দেখে কি বলা যায়, "
        "দুধ নষ্ট হওয়ার পেছনে তাপমাত্রার হাত আছে কি না? দুটি উত্তরেরই কারণ লিখুন।",
        sample="শূন্য আসবে, কারণ গাছটি তাপমাত্রা দেখেই না। কিন্তু importance শুধু এই মডেলের হিসাবের বিবরণ, তাই "
        "বাস্তবে তাপমাত্রার প্রভাব আছে কি নেই, তা এ থেকে বলা যায় না।",
        steps=[
            Step(1, "শূন্য বলেছেন, কারণ মডেল কলামটি দেখে না।"),
            Step(1, "বলা যায় না বলেছেন, কারণ মাপটি শুধু এই মডেলের বিবরণ।"),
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
    many = dice.integer(60, 130, 10)
    counts = {
        failed: (dice.integer(42, 50), dice.integer(85, 95, 5)),
        # So few that their interval holds the city's recall.
        tiny: dice.pick([(2, 5), (1, 3)]),
        others[0]: (dice.integer(12, 14), dice.integer(19, 20)),
        others[1]: (many * dice.integer(77, 84) // 100, many),
    }
    city = (dice.integer(156, 164), 200)
    groups = {"শহর": city} | {area: counts[area] for area in dice.shuffled(areas)}
    ends = {area: _interval(*pair) for area, pair in groups.items()}
    found, total = (sum(column) for column in zip(*groups.values(), strict=True))
    require(all(abs(k / n - found / total) > 0.01 for k, n in groups.values()))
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
        places=1,
        unit="শতাংশ",
        steps=[Step(1, f"মোট {total} জনের {found} জন তালিকায় আছে, অর্থাৎ প্রায় {fixed(100 * found / total, 1)}%।")],
        slips=[Slip(sum(20 * k / n for k, n in groups.values()), "দলের আকার না দেখে পাঁচটি হারের গড় নেওয়া।")],
    )  # fmt: skip
    worst = Choice(
        "কোন এলাকায় recall শহরের চেয়ে কম হওয়ার প্রমাণ সবচেয়ে জোরালো?",
        marks=2,
        options=[
            Option(
                area, area, f"এর interval {ends[area][1]} পর্যন্ত যায়, তাই শহরের interval থেকে আলাদা নয়।"
            )
            for area in areas
        ],
        answer=failed,
        working=f"এর interval শেষ হয় {ends[failed][1]} শতাংশে, আর শহরেরটি শুরুই হয় {ends['শহর'][0]} শতাংশে।",
    )
    small = Written(
        "টেবিলে যে এলাকার recall সবচেয়ে কম, সেখানে মডেল কেমন, তা নিয়ে সুপারিশে কী লিখবেন, আর কেন? সেখানে এরপর কী করতে বলবেন?",
        sample=f"লিখব যে {tiny} এলাকায় recall {ends[tiny][0]} থেকে {ends[tiny][1]} শতাংশের মধ্যে যেকোনো সংখ্যা হতে পারে, কারণ সেখানে মাপা গেছে মাত্র "
        f"{counts[tiny][1]}টি শিশুকে। মডেল সেখানে ভালো না খারাপ, তা এখনো অজানা, তাই আরও ডেটা নিয়ে আবার মাপতে হবে।",
        steps=[
            Step(1, "বলেছেন যে দল ছোট (বা interval চওড়া) বলে ভালো বা খারাপ কোনো রায়ই দেওয়া যায় না।"),
            Step(1, "ওই এলাকার আরও ডেটা নিয়ে আবার মাপতে বলেছেন।"),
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
    first, second, *_ = by_product
    require(first not in (*by_chance[:2], by_loss[0]) and len(set(expected)) == 5)

    def saved(order: list[int]) -> int:
        return sum(expected[pond] for pond in order[:2])

    require(saved(by_product) not in percents + losses)
    scene: list[Block] = [
        "সাতক্ষীরার একটি খামারের পাঁচটি চিংড়ির ঘেরের মধ্যে আজ মাত্র দুটিতে ওষুধ দেওয়া যাবে। ধরে নিন, ওষুধ দিলে "
        "সেই ঘেরে আর মড়ক লাগে না, আর খরচ সব ঘেরে সমান। মড়কের সম্ভাবনা বলেছে একটি মডেল।",
        Table(
            ["ঘের", *"PQRST"],
            [["মড়কের সম্ভাবনা (%)", *percents], ["মড়ক লাগলে ক্ষতি (হাজার টাকা)", *losses]],
        ),
    ]
    urgent = Choice(
        "মডেলের কথা মেনে নিলে সবার আগে কোন ঘেরে ওষুধ দেওয়া উচিত?",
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
        "ওষুধ দেওয়ার ঘের দুটি সবচেয়ে ভালোভাবে বাছলে গড়ে মোট কত ক্ষতি ঠেকানো যায়?",
        value=saved(by_product),
        unit="হাজার টাকা",
        steps=[
            Step(1, f"সম্ভাবনা আর ক্ষতির গুণফল পাঁচ ঘেরে যথাক্রমে {listed(expected)} হাজার টাকা।"),
            Step(1, f"সবচেয়ে বড় দুটি {'PQRST'[first]} আর {'PQRST'[second]}-এর, তাই ঠেকানো যায় {expected[first]} + {expected[second]} = {saved(by_product)} হাজার টাকা।"),
        ],
        slips=[
            Slip(saved(by_chance), "শুধু সম্ভাবনা দেখে ঘের বাছা।"),
            Slip(saved(by_loss), "শুধু ক্ষতির অঙ্ক দেখে ঘের বাছা।"),
            Slip(losses[first] + losses[second], "ক্ষতিকে সম্ভাবনা দিয়ে গুণ না করা।"),
        ],
    )  # fmt: skip
    why = Written(
        "মডেলটির AUC ভালো। এই হিসাবে ভরসা করতে শুধু সেটুকু যথেষ্ট নয় কেন, আর এর বাইরে কী যাচাই করবেন?",
        sample="AUC দেখে শুধু সম্ভাবনার ক্রম, অথচ ক্ষতি দিয়ে গুণ করলে সংখ্যাগুলোও ঠিক হওয়া চাই। তাই "
        "অদেখা সারিতে calibration দেখতে হবে, অর্থাৎ বলা সম্ভাবনা আসল হারের সঙ্গে মেলে কি না।",
        steps=[
            Step(1, "বলেছেন যে AUC শুধু ক্রম দেখে, কিন্তু এই হিসাবে সম্ভাবনার মানটাই লাগে।"),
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
        Table(["ক্রমিক", *range(1, count + 1)], [["training", *map(signed, own)], ["সরিয়ে রাখা", *map(signed, held)]]),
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
        sample="যায় না, কারণ নিশ্চয়তাটি খাটে শুধু সরিয়ে রাখা সারিগুলোর মতো সারিতে, অথচ সেখানে এত বড় গরু একটিও ছিল না।",
        steps=[Step(1, "আশা করা যায় না বলেছেন, কারণ নতুন গরুগুলো সরিয়ে রাখা গরুর মতো নয়।")],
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
        "নেওয়া হচ্ছে সবচেয়ে বড় ভুলটির {percent}%, যার ভেতরে কত ভাগ সারি পড়বে তার ঠিক নেই, তাই coverage {percent}% হওয়ার নিশ্চয়তা থাকে না",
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


class Change(NamedTuple):
    """The explanation; its mark on the table; whether the first day shows it; what to do."""

    explanation: str
    mark: str
    first_day: str
    remedy: str


CHANGES = {
    "visible": Change("কোনো কলামের মান এমন এককে এসেছে যে সংখ্যাগুলো বহু গুণ বড়", "বহু সারিতে অচেনা মান এসেছে আর বলা ঝুঁকি সরেছে, অথচ আসল হার আগের মতো", "ফাইল পাওয়ার দিনই টের পাওয়া যেত, অচেনা মানের হার ({strange}%) বা বলা ঝুঁকির গড় ({said}%) দেখে", "মডেলে হাত না দিয়ে ফাইলের একক শুধরে নিতে হবে"),
    "hidden": Change("কোনো কলামের একক বদলে সংখ্যা ছোট হয়েছে, তবে চেনা পরিসরেই", "অচেনা মান বাড়েনি, আসল হারও আগের মতো, কিন্তু বলা ঝুঁকি সরে গেছে", "ফাইল পাওয়ার দিনই টের পাওয়া যেত, কারণ বলা ঝুঁকির গড় নেমে {said}% হয়েছে", "মডেলে হাত না দিয়ে কলামটি খুঁজে তার একক শুধরে নিতে হবে"),
    "relation": Change("গ্রাহকদের তথ্য আগের মতোই, কিন্তু ফলের সঙ্গে তার সম্পর্ক বদলেছে", "অচেনা মান আর বলা ঝুঁকি আগের মতো, কিন্তু আসল হার সরে গেছে", "ফাইল পাওয়ার দিন টের পাওয়া যেত না, কারণ নড়েছে শুধু আসল হার ({happened}%), যা জানা যায় মাস শেষে", "গরমিল টিকে থাকলে নতুন সারিতে refit করতে হবে"),
    "crowd": Change("এবার সত্যিই বেশি ঝুঁকির গ্রাহক এসেছেন, আর মডেল তা ঠিক ধরেছে", "অচেনা মান বাড়েনি, আর বলা ঝুঁকি ও আসল হার একসঙ্গে বেড়েছে", "ফাইল পাওয়ার দিনই টের পাওয়া যেত, কারণ বলা ঝুঁকির গড় বেড়ে {said}% হয়েছে", "ফাইল বা মডেল কোনোটিই বদলাতে হবে না"),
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
    (strange, said, happened), (_, mark, first_day, remedy) = figures[3], CHANGES[change]
    first_day = first_day.format(strange=strange, said=said, happened=happened)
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
            Option(claim, each.explanation, f"সে ক্ষেত্রে দেখা যেত, {each.mark}।")
            for claim, each in CHANGES.items()
        ],
        answer=change,
        working=f"শেষ মাসে {mark}।",
    )
    matched = "আসল হার পূর্বাভাসের সঙ্গে মিলেছে, তাই " * (change == "crowd")
    action = Written(
        "বদলটা ফাইল পাওয়ার দিনই টের পাওয়া যেত কি না, টেবিলের কলাম দেখিয়ে বলুন। এখন ফাইল বা মডেল নিয়ে কিছু "
        "করার থাকলে তা কী?",
        sample=f"{first_day}। {matched}{remedy}।",
        steps=[
            Step(1, f"বলেছেন যে {first_day}; সংখ্যা না লিখলেও চলবে।"),
            Step(1, f"বলেছেন যে {remedy}।"),
        ],
    )
    return Question(scene, [cause, action])
