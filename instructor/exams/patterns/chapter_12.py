"""Chapter 12: other libraries, additive models and ensembles."""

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
    require,
    signed,
)

DISTRICTS = ["ফেনী", "ভোলা", "যশোর", "পাবনা", "বগুড়া"]


@pattern(Kind.HAND, marks=4, section="একই boosting, তিন রকম গাছ")
def rate_from_earlier_rows(dice: Dice) -> Question:
    own, *others = dice.sample(DISTRICTS, 3)
    districts = dice.shuffled([own] * 6 + others * 2)
    returned = dice.integers(10, 0, 1)
    places = [row for row, district in enumerate(districts) if district == own]
    count = dice.integer(2, 4)
    row, answers = places[count], [returned[place] for place in places]
    require(3 <= sum(returned) <= 6)

    def rate(known: list[int]) -> float:
        return (sum(known) + 0.5) / (len(known) + 1)

    # The key must tell counting the row's own answer from counting the whole district.
    require(rate(answers[: count + 1]) != rate(answers))
    scene: list[Block] = [
        "নিচের দশটি পার্সেলের কোনোটি ফেরত এসেছে (1), কোনোটি আসেনি (0)। CatBoost সারিগুলো এলোমেলো করে এই ক্রমে "
        "সাজিয়েছে। এবার সেটি প্রতিটি সারিতে জেলার নামের জায়গায় ফেরতের একটি হার বসাবে। হারটি আসে ওই জেলারই কিছু "
        "সারি থেকে, যেগুলো CatBoost নিজের নিয়মে নেয়। এমন সারির সংখ্যা n, আর তার মধ্যে ফেরতের সংখ্যা k হলে "
        "ধরুন হারটি হয়:",
        "(k + 0.5) ÷ (n + 1)",
        Table(["সারি", *range(1, 11)], [["জেলা", *districts], ["ফেরত", *returned]]),
    ]
    earlier = answers[:count]
    value = Number(
        f"{row + 1} নম্বর সারিতে জেলার জায়গায় কত বসবে?",
        value=rate(earlier),
        places=2,
        steps=[
            Step(1, f"গোনা হবে শুধু এই সারির আগে থাকা {of(own)} সারিগুলো, অর্থাৎ {listed(p + 1 for p in places[:count])} নম্বর।"),
            Step(1, f"({sum(earlier)} + 0.5) ÷ ({count} + 1) ≈ {fixed(rate(earlier), 2)}।"),
        ],
        slips=[
            Slip(rate(answers[: count + 1]), "সারির নিজের উত্তরও গোনা।"),
            Slip(rate(answers), "জেলাটির সব সারি গোনা।"),
            Slip(rate(earlier + answers[count + 1 :]), "পরের সারিগুলোও গোনা।"),
            Slip(rate(returned[:row]), "অন্য জেলার সারিও গোনা।"),
            Slip(sum(earlier) / count, "সূত্রের 0.5 আর 1 বাদ দেওয়া।"),
        ],
    )  # fmt: skip
    why = Written(
        "জেলার সব সারি থেকে একটিই হার বের করে বসালে কী ক্ষতি হতো? ক্ষতিটা বেশি হতো কোন জেলায়: যার সারি অনেক, নাকি যার অল্প? কেন?",
        sample="তখন সারির নিজের উত্তরই তার কলামে ঢুকে পড়ত, তাই মডেল কলামটিকে প্রাপ্যের চেয়ে বেশি বিশ্বাস করত, অথচ "
        "নতুন সারিতে সেই সুবিধা থাকত না। যে জেলার সারি কম, সেখানে হারের বড় অংশই নিজের উত্তর, তাই ক্ষতিও বেশি।",
        steps=[
            Step(1, "বলেছেন যে সারির নিজের উত্তর কলামে ফাঁস হয়।"),
            Step(1, "অল্প সারির জেলা বলেছেন, কারণ সেখানে হারের বড় অংশই নিজের উত্তর।"),
        ],
    )
    return Question(scene, [value, why])


@pattern(Kind.HAND, marks=4, section="যে মডেল এঁকে দেখানো যায়")
def additive_by_hand(dice: Dice) -> Question:
    base, heat, crowd = dice.integer(-35, -22), dice.integer(6, 18), dice.integer(3, 12)
    require(abs(heat - crowd) >= 2)  # or the answer could be copied from another row
    cool, hot = dice.integer(24, 27), dice.integer(33, 37)
    sparse, dense = dice.integer(6, 8), dice.integer(12, 15)
    sheds = [(cool, sparse, base), (hot, sparse, base + heat), (cool, dense, base + crowd)]
    sheds.append((hot, dense, base + heat + crowd))
    hidden = dice.integer(0, 3)
    # The hidden shed's opposite differs from it in both columns, each neighbour in one.
    start, step_from, step_to = (sheds[hidden ^ flip] for flip in (1, 3, 2))
    change, value = (step_to[2] - step_from[2]) / 10, sheds[hidden][2] / 10
    rows = [[*shed[:2], "?" if shed is sheds[hidden] else fixed(shed[2] / 10, 1)] for shed in sheds]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি পোলট্রি খামারের শেডে মড়ক লাগবে কি না, তা বলতে {dice.pick(PEOPLE)} "
        "spline-সহ logistic শিখিয়েছেন, যা একটি additive মডেল। চারটি শেডে মডেলের log-odds নিচে আছে; বাকি সব "
        "কলামে শেডগুলো হুবহু এক।",
        Table(["তাপমাত্রা (ডিগ্রি)", "প্রতি বর্গমিটারে মুরগি", "log-odds"], dice.shuffled(rows)),
    ]
    missing = Number(
        "প্রশ্নবোধক চিহ্নের জায়গায় মডেল কত বলবে?",
        value=value,
        places=1,
        tolerance=0,
        steps=[
            Step(1, f"মুরগি {step_to[1]}টি রেখে তাপমাত্রা {step_from[0]} থেকে {step_to[0]} করলে log-odds বদলায় {signed(change, 1)}।"),
            Step(1, f"additive মডেলে মুরগি {start[1]}টি হলেও বদলটা একই, তাই {fixed(start[2] / 10, 1)} থেকে হয় {fixed(value, 1)}।"),
        ],
    )  # fmt: skip
    more_knots = Written(
        "খামারি বলছেন, গরমে ঝুঁকি বাড়ে শুধু ঠাসাঠাসি শেডে, খোলামেলা শেডে নয়। knot বাড়িয়েও মডেলটিকে এই নিয়ম "
        "শেখানো যায় না কেন? এঁকে দেখানোর সুবিধা না হারিয়ে নিয়মটি কীভাবে ধরা যায়?",
        sample="knot শুধু একেকটি কলামের নিজের রেখাকে বাঁকায়, অথচ এটি দুই কলামের interaction, যা "
        "রেখার যোগফলে আসে না। EBM নেওয়া যায়, কারণ সেটি কলামের এমন জোড়াও যোগ করে।",
        steps=[
            Step(1, "নামে বা বর্ণনায় বলেছেন যে নিয়মটি interaction, যা আলাদা আলাদা রেখার যোগফলে আসে না।"),
            Step(1, "EBM নিতে, বা দুই কলাম মিলিয়ে নতুন কলাম বানাতে বলেছেন।"),
        ],
    )
    return Question(scene, [missing, more_knots])


def _mean_size(errors: list[int]) -> float:
    return sum(map(abs, errors)) / len(errors)


@pattern(Kind.TABLE, marks=4, section="একটি না বেছে গড় নিলে")
def partner_for_an_average(dice: Dice) -> Question:
    signs, slight = dice.shuffled([1, 1, -1, -1, dice.pick([1, -1])]), dice.integer(0, 4)
    own = [sign * (2 if n == slight else dice.integer(6, 14, 2)) for n, sign in enumerate(signs)]
    twin, unlike, wild = letters = dice.shuffled("PQR")
    turns = dice.shuffled([-1, -1, -1, 1, 1])
    errors = {
        # Even the twin errs the other way once, so that averaging two MAEs is never right.
        twin: [-e if n == slight else e + dice.pick([-2, 0, 2]) for n, e in enumerate(own)],
        unlike: [turn * e + dice.pick([-2, 0, 2]) for turn, e in zip(turns, own, strict=True)],
        wild: [dice.pick([-1, 1]) * dice.integer(22, 40, 2) for _ in own],
    }
    blends = {n: [(a + b) // 2 for a, b in zip(own, errors[n], strict=True)] for n in letters}
    mae = {name: _mean_size(blend) for name, blend in blends.items()}
    require(
        _mean_size(errors[twin]) < _mean_size(errors[unlike])
        and mae[unlike] + 2 < mae[twin] < mae[wild]
        and mae[unlike] + 1 < _mean_size(own)
        and all(errors[unlike])
    )
    scene: list[Block] = [
        f"বাস কত মিনিটে পৌঁছাবে, তা বলতে {dice.pick(PEOPLE)} একটি GBM চালান। এবার তিনি সঙ্গে আরেকটি মডেল (P, Q "
        "বা R) রেখে দুটির পূর্বাভাসের গড় নিতে চান। পাঁচটি অদেখা যাত্রায় কোন মডেল কত মিনিট ভুল করেছে, তা নিচে আছে। "
        "আসল সময়ের চেয়ে বেশি বললে চিহ্ন +, আর কম বললে −।",
        Table(
            ["মডেল", *(f"যাত্রা {n}" for n in range(1, 6))],
            [["GBM", *map(signed, own)], *([name, *map(signed, errors[name])] for name in "PQR")],
        ),
    ]
    asked = dice.pick(letters)
    require(mae[asked] not in [abs(error) for error in own + errors[asked]])
    require(_mean_size(own) != _mean_size(errors[asked]))  # or three slips give one number
    blend = Number(
        f"GBM আর {asked}-এর পূর্বাভাসের গড় নিলে MAE কত হয়? MAE হলো চিহ্ন বাদ দিয়ে ভুলগুলোর গড়।",
        value=mae[asked],
        places=1,
        unit="মিনিট",
        steps=[
            Step(1, f"গড় পূর্বাভাসের ভুল দুই ভুলের গড়: {listed(map(signed, blends[asked]))}।"),
            Step(1, f"চিহ্ন বাদ দিয়ে এদের গড় {fixed(mae[asked], 1)}।"),
        ],
        slips=[
            Slip(_mean_size(own + errors[asked]), "দুই মডেলের MAE-র গড় নেওয়া, যাতে ভুল কাটাকাটি হয় না।"),
            Slip(_mean_size(own), "শুধু GBM-এর MAE বের করা।"),
            Slip(_mean_size(errors[asked]), f"শুধু {asked}-এর MAE বের করা।"),
            Slip(abs(sum(blends[asked])) / 5, "পাঁচ যাত্রার ভুল চিহ্নসহ যোগ করা।"),
        ],
    )
    flaws = {twin: f"{twin}-এর বড় ভুলগুলো GBM-এর মতো একই দিকে", wild: f"{wild}-এর ভুল অনেক বড়"}
    partner = Choice(
        "এই পাঁচ যাত্রায় কোনটির MAE সবচেয়ে কম?",
        marks=2,
        options=[
            Option("alone", "GBM একা", f"এর MAE {fixed(_mean_size(own), 1)}।"),
            *(Option(n, f"GBM আর {n}-এর গড়", f"{flaws.get(n, '')}, তাই গড়ের MAE {fixed(mae[n], 1)}।" if n in flaws else "") for n in "PQR"),
        ],
        answer=unlike,
        working=f"{unlike} একা GBM-এর কাছাকাছি, অথচ তিনটি যাত্রায় ভুল করে উল্টো দিকে, তাই গড়ে ভুল কাটাকাটি হয়ে "
        f"MAE দাঁড়ায় {fixed(mae[unlike], 1)}।",
    )  # fmt: skip
    return Question(scene, [blend, partner])


# How far each library's default may fall short of its tuned score, in tenths of a point.
SHORTFALLS = {"hist GBM": (18, 30), "LightGBM": (18, 30), "XGBoost": (32, 48), "CatBoost": (2, 7)}


@pattern(Kind.TABLE, marks=4, section="একই boosting, তিন রকম গাছ")
def library_or_setting(dice: Dice) -> Question:
    own, level = dice.pick(list(SHORTFALLS)[:3]), dice.integer(760, 860)
    gaps = {name: 0 if name == own else dice.integer(-3, 3) for name in SHORTFALLS}
    short = {name: dice.integer(*span) for name, span in SHORTFALLS.items()}
    reach = {name: dice.integer(4, 9) for name in SHORTFALLS if name != own}
    hope, hopeful = max((gaps[name] + reach[name], name) for name in reach)
    require(2 * hope < short[own])
    require(max(gaps.values()) != gaps["CatBoost"] + reach["CatBoost"])  # two slips, two numbers
    rows = []
    for name, gap in gaps.items():
        ends = (
            [signed((gap + side * reach[name]) / 10, 1) for side in (-1, 1)]
            if name in reach
            else ["–"] * 2
        )
        rows.append(
            [name, fixed((level + gap - short[name]) / 10, 1), fixed((level + gap) / 10, 1), *ends]
        )
    scene: list[Block] = [
        f"{of(dice.pick(PEOPLE))} দল default সেটিংয়ে {own} চালায়। একটি ব্লগ পড়ে তাঁরা CatBoost-এ যেতে চান, যদিও "
        "তাতে অনেক কোড বদলাতে হবে। একই fold-এ মাপা AUC নিচে একশর হিসাবে আছে। শেষ দুই কলাম হলো, সমান tuning-এর "
        f"পরে একটি লাইব্রেরি {own}-এর চেয়ে কতটা এগিয়ে, তার corrected interval-এর দুই প্রান্ত।",
        Table(["লাইব্রেরি", "default-এ", "tuning-এর পরে", "low", "high"], rows),
    ]
    by_tuning = Number(
        "লাইব্রেরি না বদলে শুধু tuning করলে দলটির AUC কত পয়েন্ট বাড়ে?",
        value=short[own] / 10,
        places=1,
        tolerance=0,
        steps=[Step(1, f"{fixed(level / 10, 1)} − {fixed((level - short[own]) / 10, 1)} = {fixed(short[own] / 10, 1)}।")],
        slips=[Slip((short[own] + gaps["CatBoost"] - short["CatBoost"]) / 10, "default-এর CatBoost-এর সঙ্গে ব্যবধান নেওয়া।")],
    )  # fmt: skip
    by_switching = Number(
        "interval-গুলো অনুযায়ী, tuning-এর পরে বাকি তিনটির কোনোটিতে গেলে AUC বড়জোর আরও কত পয়েন্ট বাড়ার আশা করা যায়?",
        value=hope / 10,
        places=1,
        tolerance=0,
        steps=[Step(1, f"সবচেয়ে উঁচু প্রান্তটি {hopeful}-এর, {fixed(hope / 10, 1)}।")],
        slips=[
            Slip(max(gaps.values()) / 10, "interval না দেখে শুধু গড়ের ব্যবধান নেওয়া।"),
            Slip((gaps["CatBoost"] + reach["CatBoost"]) / 10, "শুধু CatBoost-এর সারিটি দেখা।"),
        ],
    )
    advice = Written(
        "default-এর কলামে CatBoost এত এগিয়ে কেন, আর দলটিকে কী করতে বলবেন?",
        sample="ওই কলামে লাইব্রেরির সঙ্গে সেটিংও বদলেছে, আর এই টেবিলে CatBoost-এর default বেশি মানিয়েছে। সমান "
        f"tuning-এর পরে সব interval সরু আর শূন্যের দুপাশে, তাই কোড না বদলে {own}-কেই tuning করতে বলব।",
        steps=[
            Step(1, "বলেছেন যে ব্যবধানটা default সেটিংয়ের, লাইব্রেরির নয়।"),
            Step(1, f"লাইব্রেরি না বদলে {own}-কেই tuning করতে বলেছেন।"),
        ],
    )
    return Question(scene, [by_tuning, by_switching, advice])


BOOSTER_LINES = {
    "hist GBM": Suspect(
        "gbm = HistGradientBoostingClassifier(max_iter={rounds}, max_leaf_nodes={leaves}, **same)",
        "gbm = HistGradientBoostingClassifier(max_iter={rounds}, max_leaf_nodes={depth}, **same)",
        "পাতার সংখ্যার জায়গায় গভীরতা বসেছে, তাই এর গাছ বাকিগুলোর চেয়ে ছোট, আর ব্যবধানটা লাইব্রেরির না সেটিংয়ের, বোঝা যাবে না",
        "`max_leaf_nodes={leaves}` দিতে হবে",
    ),
    "LightGBM": Suspect(
        "lgb = LGBMClassifier(n_estimators={rounds}, num_leaves={leaves}, **same)",
        "lgb = LGBMClassifier(n_estimators={rounds}, max_depth={leaves}, **same)",
        "{leaves} স্তরের সীমায় পাতা {leaves}টিতে আটকায় না, তাই এর গাছ বাকিগুলোর চেয়ে বড়, আর ব্যবধানটা লাইব্রেরির না সেটিংয়ের, বোঝা যাবে না",
        "`num_leaves={leaves}` দিতে হবে",
    ),
    "XGBoost": Suspect(
        "xgb = XGBClassifier(n_estimators={rounds}, max_depth={depth}, **same)",
        "xgb = XGBClassifier(n_estimators={rounds}, max_depth={leaves}, **same)",
        "গভীরতা {leaves} মানে {most}টি পর্যন্ত পাতা, তাই এর গাছ বাকিগুলোর চেয়ে অনেক বড়, আর ব্যবধানটা লাইব্রেরির না সেটিংয়ের, বোঝা যাবে না",
        "`max_depth={depth}` দিতে হবে",
    ),
    "CatBoost": Suspect(
        "cat = CatBoostClassifier(iterations={rounds}, depth={depth}, **same)",
        "cat = CatBoostClassifier(iterations={rounds}, depth={half}, **same)",
        "প্রতি স্তরে পাতা দ্বিগুণ হয়, তাই গভীরতা {half} মানে {leaves}টির জায়গায় {wide}টি পর্যন্ত পাতা, আর ব্যবধানটা লাইব্রেরির না সেটিংয়ের, বোঝা যাবে না",
        "`depth={depth}` দিতে হবে",
    ),
}


@pattern(Kind.CODE, marks=3, section="একই boosting, তিন রকম গাছ")
def fault_among_boosters(dice: Dice) -> Question:
    fault, depth = dice.case(BOOSTER_LINES), dice.integer(3, 4)
    leaves, rounds = 2**depth, dice.integer(150, 300, 50)
    lineup = Lineup(
        BOOSTER_LINES,
        fault,
        rounds=rounds,
        depth=depth,
        leaves=leaves,
        half=leaves // 2,
        wide=2 ** (leaves // 2),
        most=grouped(2**leaves),
    )
    code = Code(
        [
            f"same = dict(learning_rate={dice.pick(['0.05', '0.1'])}, random_state=0)",
            *dice.shuffled(lineup.lines.values()),
            "for model in [gbm, lgb, xgb, cat]:",
            '    print(cross_val_score(model, X, y, cv=folds, scoring="roc_auc").mean())',
        ]
    )
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} দেখতে চান, সেটিং সমান রাখলে boosting-এর চারটি লাইব্রেরিতে তফাত থাকে কি না। তাই "
        f"প্রতিটি পাবে একই learning rate, {rounds} দফা, আর এমন গাছ, যার পাতা {leaves}টি পর্যন্ত হতে পারে। "
        "`max_iter`, `n_estimators` আর `iterations` তিনটিরই মানে দফা। কয়েক হাজার সারির টেবিলটি আর `folds` ঠিক "
        "আছে। কোডটি error ছাড়াই চলে, তবু একটি লাইনে ভুল আছে।",
        code,
    ]
    return Question(scene, lineup.parts(code))


# The verdict, and the interval that it needs.
VERDICTS = {
    "pays": ("এগিয়ে থাকা স্পষ্ট, আর interval-এর নিচের প্রান্ত ধরলেও খরচ উঠে আসবে", "পুরো interval খরচ তোলার সীমার ওপরে"),
    "small": ("এগিয়ে থাকা স্পষ্ট, তবে interval-এর ওপরের প্রান্ত ধরলেও খরচ উঠে আসবে না", "পুরো interval শূন্যের ওপরে, কিন্তু খরচ তোলার সীমার নিচে"),
    "nothing": ("এগিয়ে থাকা স্পষ্ট নয়, আর interval-এর ওপরের প্রান্ত ধরলেও খরচ উঠে আসবে না", "interval-এ শূন্য আছে, আর পুরোটাই খরচ তোলার সীমার নিচে"),
    "open": ("এগিয়ে থাকা স্পষ্ট নয়, তবে interval-এর ওপরের প্রান্ত ধরলে খরচ উঠে আসবে", "interval-এ শূন্যও আছে, খরচ তোলার সীমাও আছে"),
}  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="সারকথা")
def worth_the_switch(dice: Dice) -> Question:
    verdict = dice.case(VERDICTS)
    needed, worth = dice.integer(4, 16, 2), dice.integer(50_000, 200_000, 50_000)
    low, high = dice.integer(-8, 9), dice.integer(3, 15)
    require(4 <= high - low <= 18 and (high - low) % 2 == 0 and low + high > 0)
    require(min(abs(low), abs(low - needed), abs(high - needed)) >= 2)
    fits = {
        "pays": low > needed,
        "small": low > 0 and high < needed,
        "nothing": low < 0 and high < needed,
        "open": low < 0 and high > needed,
    }
    require(fits[verdict])
    cost, ends = worth * needed // 10, f"{signed(low / 10, 1)} থেকে {signed(high / 10, 1)}"
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি পাইকারি প্রতিষ্ঠানে tuning করা একটি GBM চলছে। {dice.pick(PEOPLE)} একই fold-এ "
        f"{dice.pick(['AutoML দিয়ে বানানো একটি ensemble', 'একটি pretrained মডেল', 'চার মডেলের একটি stacking'])} "
        f"মেপে দেখলেন, একশর হিসাবে তার AUC গড়ে {fixed((low + high) / 20, 1)} বেশি, আর ব্যবধানের corrected "
        f"interval {ends}। নতুনটি চালু রাখতে বছরে বাড়তি {grouped(cost)} টাকা লাগবে। হিসাব বিভাগের অনুমান, AUC-র প্রতি "
        f"পয়েন্টে বছরে লাভ বাড়ে {grouped(worth)} টাকা।"
    ]
    limit = Number(
        "শুধু বাড়তি খরচটুকু তুলতেই AUC কত পয়েন্ট বাড়া দরকার?",
        value=needed / 10,
        places=1,
        tolerance=0,
        steps=[Step(1, f"{grouped(cost)} ÷ {grouped(worth)} = {fixed(needed / 10, 1)}।")],
        slips=[
            Slip(worth / cost, "ভাগটা উল্টো করা।"),
            Slip((low + high) / 20, "মাপা ব্যবধানটিই লেখা।"),
        ],
    )
    reading = Choice(
        "interval-টি দেখে নতুন মডেল নিয়ে মালিককে কোন কথাটি বলবেন?",
        marks=2,
        options=[
            Option(claim, text, f"এটি বলা চলে যখন {due}।") for claim, (text, due) in VERDICTS.items()
        ],
        answer=verdict,
        working=f"interval {ends}, আর খরচ তোলার সীমা {fixed(needed / 10, 1)}; অর্থাৎ {VERDICTS[verdict][1]}।",
    )
    return Question(scene, [limit, reading])
