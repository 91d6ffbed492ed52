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

    scene: list[Block] = [
        "পার্সেল ফেরত আসবে (1) কি না (0), তার টেবিলে CatBoost-এর ঢঙে জেলার নামকে সংখ্যা বানাতে হবে। সারিগুলো "
        "এলোমেলো করার পর নিচের ক্রমে আছে। একটি সারির জন্য CatBoost একই জেলার যে সারিগুলো গোনে, "
        "সেগুলো সংখ্যায় n হলে আর তার মধ্যে ফেরত k হলে, জেলার জায়গায় বসবে:",
        "(k + 0.5) ÷ (n + 1)",
        Table(["সারি", *range(1, 11)], [["জেলা", *districts], ["ফেরত", *returned]]),
    ]
    earlier = answers[:count]
    value = Number(
        f"{row + 1} নম্বর সারিতে জেলার জায়গায় কত বসবে?",
        value=rate(earlier),
        places=2,
        steps=[
            Step(1, f"গোনা হবে শুধু {of(own)} আগের সারিগুলো, অর্থাৎ {listed(p + 1 for p in places[:count])} নম্বর।"),
            Step(1, f"({sum(earlier)} + 0.5) ÷ ({count} + 1) ≈ {fixed(rate(earlier), 2)}।"),
        ],
        slips=[
            Slip(rate(answers[: count + 1]), "সারির নিজের উত্তরও গোনা।"),
            Slip(rate(answers), "জেলাটির সব সারি গোনা।"),
            Slip(rate(earlier + answers[count + 1 :]), "পরের সারিগুলোও গোনা।"),
        ],
    )  # fmt: skip
    why = Written(
        "জেলার সব সারি থেকে একবারে হার বের করলে কী ক্ষতি হতো? কেমন জেলায় ক্ষতিটা সবচেয়ে বেশি?",
        sample="তখন সারির নিজের উত্তরই তার কলামে ঢুকে পড়ত, তাই মডেল কলামটিকে প্রাপ্যের চেয়ে বেশি বিশ্বাস করত, অথচ "
        "নতুন সারিতে সেই সুবিধা থাকত না। যে জেলার সারি কম, সেখানে হারের বড় অংশই নিজের উত্তর, তাই ক্ষতিও বেশি।",
        steps=[
            Step(1, "সারির নিজের উত্তর কলামে ফাঁস হয়।"),
            Step(1, "অল্প সারির জেলায় ক্ষতি সবচেয়ে বেশি।"),
        ],
    )
    return Question(scene, [value, why])


@pattern(Kind.HAND, marks=4, section="যে মডেল এঁকে দেখানো যায়")
def additive_by_hand(dice: Dice) -> Question:
    base, heat, crowd = dice.integer(-35, -22), dice.integer(6, 18), dice.integer(3, 12)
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
        "খামারি বলছেন, গরমে ঝুঁকি বাড়ে শুধু ঠাসাঠাসি শেডে, খোলামেলা শেডে নয়। knot বাড়ালে কি মডেলটি এই নিয়ম শিখবে? "
        "মডেল এঁকে দেখানোর সুবিধা রেখেই কী করা যায়?",
        sample="শিখবে না, কারণ knot শুধু একেকটি কলামের নিজের রেখাকে বাঁকায়, অথচ এটি দুই কলামের interaction, যা "
        "রেখার যোগফলে আসে না। EBM নেওয়া যায়, কারণ সেটি কলামের এমন জোড়াও যোগ করে।",
        steps=[
            Step(1, "নিয়মটি interaction, তাই knot বাড়িয়ে ধরা যায় না।"),
            Step(1, "EBM নিতে, বা দুই কলাম মিলিয়ে নতুন কলাম বানাতে বলেছেন।"),
        ],
    )
    return Question(scene, [missing, more_knots])


def _mean_size(errors: list[int]) -> float:
    return sum(map(abs, errors)) / len(errors)


@pattern(Kind.TABLE, marks=4, section="একটি না বেছে গড় নিলে")
def partner_for_an_average(dice: Dice) -> Question:
    own = [
        sign * dice.integer(4, 12, 2) for sign in dice.shuffled([1, 1, -1, -1, dice.pick([1, -1])])
    ]
    twin, unlike, wild = letters = dice.shuffled("PQR")
    turns = dice.shuffled([-1, -1, -1, 1, 1])
    errors = {
        twin: [error + dice.pick([-2, 0, 2]) for error in own],
        unlike: [
            turn * error + dice.pick([-2, 0, 2]) for turn, error in zip(turns, own, strict=True)
        ],
        wild: [dice.pick([-1, 1]) * dice.integer(22, 40, 2) for _ in own],
    }
    blends = {n: [(a + b) // 2 for a, b in zip(own, errors[n], strict=True)] for n in letters}
    mae = {name: _mean_size(blend) for name, blend in blends.items()}
    require(
        _mean_size(errors[twin]) < _mean_size(errors[unlike])
        and mae[unlike] + 2 < mae[twin] < mae[wild]
    )
    scene: list[Block] = [
        f"{of(dice.pick(PEOPLE))} GBM বলে, একটি বাস কত মিনিটে পৌঁছাবে। তিনি সেটির পূর্বাভাসের সঙ্গে আরেকটি মডেলের "
        "পূর্বাভাসের সমান ভাগে গড় নিতে চান। পাঁচটি অদেখা যাত্রায় প্রতিটি মডেলের ভুল, অর্থাৎ পূর্বাভাস থেকে আসল "
        "সময়ের বিয়োগফল নিচে আছে।",
        Table(
            ["মডেল", *(f"যাত্রা {n}" for n in range(1, 6))],
            [["GBM", *map(signed, own)], *([name, *map(signed, errors[name])] for name in "PQR")],
        ),
    ]
    asked = dice.pick(letters)
    blend = Number(
        f"GBM আর {asked}-এর গড় পূর্বাভাসের MAE, অর্থাৎ চিহ্ন বাদ দিয়ে ভুলের গড় কত?",
        value=mae[asked],
        places=1,
        unit="মিনিট",
        steps=[
            Step(1, f"গড় পূর্বাভাসের ভুল দুই ভুলের গড়: {listed(map(signed, blends[asked]))}।"),
            Step(1, f"চিহ্ন বাদ দিয়ে এদের গড় {fixed(mae[asked], 1)}।"),
        ],
    )
    flaws = {twin: "একা ভালো হলেও এটি GBM-এর মতোই ভুল করে", wild: "এর ভুল আলাদা, কিন্তু অনেক বড়"}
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
        "লাইব্রেরি না বদলে শুধু tuning করলে দলটির AUC কত বাড়ে?",
        value=short[own] / 10,
        places=1,
        tolerance=0,
        steps=[Step(1, f"{fixed(level / 10, 1)} − {fixed((level - short[own]) / 10, 1)} = {fixed(short[own] / 10, 1)}।")],
    )  # fmt: skip
    by_switching = Number(
        "interval-গুলো অনুযায়ী, tuning-এর পরে বাকি তিনটির কোনোটিতে গেলে AUC বড়জোর আরও কত বাড়ার আশা করা যায়?",
        value=hope / 10,
        places=1,
        tolerance=0,
        steps=[Step(1, f"সবচেয়ে উঁচু প্রান্তটি {hopeful}-এর, {fixed(hope / 10, 1)}।")],
        slips=[Slip(max(gaps.values()) / 10, "interval না দেখে শুধু গড়ের ব্যবধান নেওয়া।")],
    )
    advice = Written(
        "default-এর কলামে CatBoost এত এগিয়ে কেন, আর দলটিকে কী করতে বলবেন?",
        sample="ওই কলামে লাইব্রেরির সঙ্গে সেটিংও বদলেছে, আর এই টেবিলে CatBoost-এর default বেশি মানিয়েছে। সমান "
        f"tuning-এর পরে সব interval সরু আর শূন্যের দুপাশে, তাই কোড না বদলে {own}-কেই tuning করতে বলব।",
        steps=[
            Step(1, "ব্যবধানটা সেটিংয়ের, লাইব্রেরির নয়।"),
            Step(1, "সংখ্যা দেখিয়ে হাতের লাইব্রেরিটিকেই tuning করতে বলেছেন।"),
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
        "প্রতি স্তরে পাতা দ্বিগুণ হয়, তাই গভীরতা {half} মানে {leaves}টির বেশি পাতা, আর ব্যবধানটা লাইব্রেরির না সেটিংয়ের, বোঝা যাবে না",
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
    "pays": ("এগিয়ে থাকা স্পষ্ট, আর কম করে ধরলেও খরচ উঠবে", "পুরো interval খরচ ওঠার সীমার ওপরে"),
    "small": ("এগিয়ে থাকা স্পষ্ট, তবে বেশি করে ধরলেও খরচ উঠবে না", "পুরো interval শূন্যের ওপরে, কিন্তু খরচ ওঠার সীমার নিচে"),
    "nothing": ("এগিয়ে থাকা স্পষ্ট নয়, বেশি করে ধরলেও খরচ উঠবে না", "interval-এ শূন্য আছে, আর পুরোটাই খরচ ওঠার সীমার নিচে"),
    "open": ("এগিয়ে থাকা স্পষ্ট নয়, তবে খরচ উঠে যেতেও পারে", "interval-এ শূন্যও আছে, খরচ ওঠার সীমাও আছে"),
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
    )
    reading = Choice(
        "interval-টি দেখে নতুন মডেল নিয়ে মালিককে কোন কথাটি বলবেন?",
        marks=2,
        options=[
            Option(claim, text, f"এটি বলা চলে যখন {due}।") for claim, (text, due) in VERDICTS.items()
        ],
        answer=verdict,
        working=f"interval {ends}, আর খরচ ওঠার সীমা {fixed(needed / 10, 1)}; অর্থাৎ {VERDICTS[verdict][1]}।",
    )
    return Question(scene, [limit, reading])
