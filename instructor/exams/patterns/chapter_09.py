"""Chapter 9: auditing code that someone else wrote."""

from typing import NamedTuple

from instructor.exams.patterns import (
    PEOPLE,
    TOWNS,
    Block,
    Choice,
    Code,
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
    listed,
    of,
    pattern,
    require,
)

# What the recipe asks; what the code does instead; the harm; the cure.
DEMANDS = {
    "metric": ("প্রশ্ন: তুলনা হবে কাজের উপযোগী metric দিয়ে", "`scoring` লেখা নেই বলে তুলনা হচ্ছে accuracy দিয়ে", "বিরল class-এ dummy-ও চমৎকার স্কোর পায়, আর কোন মডেল ঝুঁকির ক্রম ভালো জানে, তা বোঝা যায় না", '`cross_val_score`-এ `scoring="roc_auc"` দিতে হবে'),
    "baseline": ("baseline: তুলনায় সরল মাপকাঠিও থাকবে", "dummy বা linear মডেল নেই", "বিজয়ী আদৌ কিছু শিখেছে কি না, বা সরল মডেলেই কাজ চলত কি না, জানা যায় না", "`models`-এ dummy আর logistic যোগ করতে হবে"),
    "pipeline": ("প্রার্থী: প্রস্তুতি শেখা হবে fold-এর ভেতরে", "কলাম বাছা হয়েছে fold কাটার আগে, প্রতিটি fold-এর পরীক্ষার সারির উত্তরও দেখে", "cross-validation-এর স্কোর ফাঁপানো", "`SelectKBest`-কে `steps`-এ রাখতে হবে"),
    "folds": ("তুলনা: সব মডেল পাবে হুবহু একই fold", "`random_state` নেই বলে `cv` প্রতি ডাকে নতুন করে সারি মেশায়", "মডেলগুলোর ব্যবধানে fold-এর তফাতও মিশে যায়", "`StratifiedKFold`-এ `random_state` দিতে হবে"),
    "report": ("যাচাই: জানানো স্কোর আসবে তালাবন্ধ test থেকে", "যে স্কোর দেখে মডেল বাছা হলো, সেটিই জানানো হচ্ছে", "জানানো সংখ্যাটি ফাঁপানো হতে পারে", "শেষ মডেলটিকে `X_test, y_test`-এ একবার মেপে সেই স্কোর জানাতে হবে"),
}  # fmt: skip


def _assistants_code(unmet: str, keep: int, seed: int) -> Code:
    """Its comments are the same whichever demand is unmet."""

    def unless(demand: str, sound: str, faulty: str = "") -> str:
        return faulty if demand == unmet else sound

    select = f"SelectKBest(k={keep})"
    inside = f"steps = [StandardScaler(), {select}]"
    outside = (
        f"keep = {select}.fit(X, y)\n"
        "X, X_test, steps = keep.transform(X), keep.transform(X_test), [StandardScaler()]"
    )
    tested = "roc_auc_score(y_test, final.predict_proba(X_test)[:, 1])"
    lines = [
        "# Leakage-free, reproducible comparison",
        "X, X_test, y, y_test = train_test_split(X0, y0, stratify=y0, random_state=0)",
        unless("pipeline", inside, outside),
        f"models = dict({unless('baseline', 'dummy=dummy, logistic=logistic, ')}forest=forest, gbm=gbm)",
        f"cv = StratifiedKFold(5, shuffle=True{unless('folds', f', random_state={seed}')})",
        "scores = dict()",
        "for name, model in models.items():",
        "    pipe = make_pipeline(*steps, model)",
        "    scores[name] = cross_val_score(pipe, X, y, cv=cv" + unless("metric", ', scoring="roc_auc")', ")"),
        "# Unbiased final estimate",
        "best = by_rule(scores)",
        "final = make_pipeline(*steps, models[best]).fit(X, y)",
        f"print({unless('report', tested, 'scores[best].mean()')})",
    ]  # fmt: skip
    return Code(lines)


@pattern(Kind.CODE, marks=4, section="দেখতে নিখুঁত একটি কোড")
def unmet_demand(dice: Dice) -> Question:
    unmet = dice.case(DEMANDS)
    _, lapse, harm, cure = DEMANDS[unmet]
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি কারখানায় একশতে {dice.integer(4, 8)}টি ব্যাটারি পরে বিকল হয়। "
        f"প্রতিটি ব্যাটারির {dice.integer(600, 900, 100)}টি মাপ টেবিলে আছে। ব্যাটারিগুলোকে ঝুঁকির ক্রমে সাজাতে {dice.pick(PEOPLE)} "
        "একটি AI assistant-এর কাছ থেকে নিচের কোডটি পেলেন। সারিগুলো স্বাধীন, মডেলগুলো আগেই বানানো, আর "
        "`by_rule` বাছাইয়ের নিয়মটি ঠিকভাবে খাটায়। কোডটি error ছাড়াই চলে।",
        _assistants_code(unmet, keep=dice.integer(10, 30, 10), seed=dice.integer(1, 9)),
    ]
    which = Choice(
        "রেসিপির কোন দাবিটি এই কোডে মানা হয়নি?",
        marks=2,
        options=[Option(demand, words[0]) for demand, words in DEMANDS.items()],
        answer=unmet,
        working="বাকি চারটি দাবির প্রতিটির জন্য কোডে লাইন খুঁজে পাওয়া যায়।",
        in_order=True,
    )
    why = Written(
        "এতে কী ক্ষতি হয়, আর কোডটি কীভাবে সারাবেন?",
        sample=f"{lapse}, তাই {harm}। সারাতে হলে {cure}।",
        steps=[
            Step(1, f"বলেছেন যে {harm}। এই ভুলেরই অন্য কোনো আসল ক্ষতি বললেও চলবে।"),
            Step(1, f"কোডে বা কথায় বলেছেন যে {cure}। সারানোর অন্য কোনো ঠিক উপায়ও চলবে।"),
        ],
    )
    return Question(scene, [which, why])


# The suspicion; its sign in the table; what to do next.
SUSPICIONS = {
    "outside": ("কোনো ধাপ fold-এর বাইরে বসে target দেখছে", "এলোমেলো target-এও স্কোর বারবার 50-এর অনেক ওপরে", "`y` হাতে পায় এমন ধাপটি খুঁজে pipeline-এর ভেতরে নিতে হবে"),
    "unseeded": ("কোনো একটি ধাপে লটারির seed বাঁধা নেই", "একই কোড দুবার চালিয়ে স্কোর দুই রকম", "যে ধাপে seed নেই (যেমন splitter), সেখানে `random_state` দিতে হবে"),
    "future": ("কোনো একটি কলামে উত্তরটাই লেখা আছে", "স্কোর অবিশ্বাস্য রকম উঁচু, অথচ shuffle test উতরে গেছে", "প্রতিটি কলাম পূর্বাভাসের দিন হাতে থাকবে কি না, তা দেখতে হবে"),
    "sound": ("এই মাপগুলোয় কোনো ভুলের লক্ষণ নেই", "স্কোর বিশ্বাসযোগ্য আর দুবারই এক, এলোমেলো target-এও তা 50-এর দুপাশে পড়ে", "কলামগুলো পূর্বাভাসের দিন হাতে থাকবে কি না, আর সারি ঠিক নিয়মে ভাগ হয়েছে কি না, তা নিজে দেখতে হবে"),
}  # fmt: skip


def _scores_of_a_script(dice: Dice, flaw: str) -> list[str]:
    """Two runs on the real target, then three on shuffled ones."""
    first = dice.integer(*{"future": (975, 994), "outside": (770, 830)}.get(flaw, (710, 790)))
    second = first + (flaw == "unseeded") * dice.pick([-1, 1]) * dice.integer(9, 24)
    if flaw == "outside":
        shuffled = dice.integers(3, 660, 750)
    else:
        shuffled = dice.shuffled(
            [dice.integer(*span) for span in [(455, 495), (470, 530), (505, 550)]]
        )
    return [fixed(score / 10, 1) for score in [first, second, *shuffled]]


@pattern(Kind.TABLE, marks=4, section="উত্তর জানা আছে, এমন প্রশ্ন করুন")
def checks_with_known_answers(dice: Dice) -> Question:
    flaw = dice.case(SUSPICIONS)
    flaws = dice.shuffled([flaw, *dice.sample([other for other in SUSPICIONS if other != flaw], 2)])
    letters = dict(zip(flaws, "PQR", strict=True))
    scores = {own: _scores_of_a_script(dice, own) for own in flaws}
    (first, second, *shuffled), (_, sign, remedy) = scores[flaw], SUSPICIONS[flaw]
    scene: list[Block] = [
        f"কোন রোগী এক মাসের মধ্যে আবার ভর্তি হবেন, তা বলার তিনটি কোড {dice.pick(PEOPLE)} যাচাই করছেন। এমন "
        "কাজে AUC সাধারণত একশতে 70 থেকে 80-র আশপাশে থাকে। প্রতিটি কোড তিনি কিছু না বদলে দুবার চালালেন, "
        "তারপর target এলোমেলো করে (shuffle) গোড়া থেকে চালালেন আরও তিনবার। প্রতিবারের AUC নিচে আছে।",
        Table(
            ["কোড", "প্রথমবার", "দ্বিতীয়বার", "shuffle 1", "shuffle 2", "shuffle 3"],
            [[letter, *scores[own]] for own, letter in letters.items()],
        ),
    ]
    suspicion = Choice(
        f"কোড {letters[flaw]} নিয়ে কোন কথাটি টেবিলের সঙ্গে সবচেয়ে ভালো মেলে?",
        marks=2,
        options=[
            Option(claim, text, f"সে ক্ষেত্রে দেখা যেত, {seen}।")
            for claim, (text, seen, _) in SUSPICIONS.items()
        ],
        answer=flaw,
        working=f"এই কোডে {sign}।",
    )
    why = Written(
        "কোন সংখ্যাগুলো দেখে তা বুঝলেন, আর এই কোড যাচাইয়ে আপনার পরের কাজ কী?",
        sample=f"আসল target-এ এসেছে {first} আর {second}, এলোমেলো target-এ {listed(shuffled)}; অর্থাৎ "
        f"{sign}। এবার {remedy}।",
        steps=[Step(1, f"দেখিয়েছেন যে {sign}।"), Step(1, f"বলেছেন যে {remedy}।")],
    )
    return Question(scene, [suspicion, why])


@pattern(Kind.HAND, marks=5, section="সব সারি দেখে কলাম বাছা")
def lucky_columns(dice: Dice) -> Question:
    held, plants = dice.case([3, 4, 5]), dice.integer(10, 13)
    columns, ways = dice.integer(4000, 40_000, 1000), 2**plants
    require(
        2 <= columns / ways <= 30
        and min(abs(columns / ways - n) for n in (held, plants, plants - held)) > 0.2
    )
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} {plants}টি ধানের চারার জিন বিশ্লেষণ করে {grouped(columns)}টি কলাম পেয়েছেন। চারা "
        "লোনা পানিতে বাঁচলে target হয় 1, নইলে 0। ধরুন, সব কলামই আসলে অকেজো: প্রতিটি ঘরে 0 না 1 বসবে, "
        f"তা যেন আলাদা আলাদা টসে ঠিক হয়েছে। তাঁর কোড আগে এমন একটি কলাম বাছে, যা {plants}টি চারাতেই "
        f"target-এর সঙ্গে হুবহু মেলে, তারপর {held}টি চারাকে পরীক্ষার জন্য সরিয়ে রাখে। বাছা কলামটির মানই পূর্বাভাস।"
    ]
    matches = Number(
        f"গড়ে কয়টি কলাম নিছক কাকতালীয়ভাবে {plants}টি চারাতেই target-এর সঙ্গে মিলবে?",
        value=columns / ways,
        places=1,
        steps=[
            Step(1, f"একটি কলামের প্রতিটি ঘর মেলার সম্ভাবনা অর্ধেক, তাই সব ঘর মেলে {ways} বারে একবার।"),
            Step(1, f"{grouped(columns)} ÷ {ways} ≈ {fixed(columns / ways, 1)}।"),
        ],
    )
    honest = Number(
        f"কলামটি যদি শুধু training-এর {plants - held}টি চারা দেখে বাছা হতো, তবে পরীক্ষার সব কটি চারায় সেটির "
        "মিলে যাওয়ার সম্ভাবনা কত হতো?",
        value=100 / 2**held,
        places=1,
        unit="শতাংশ",
        steps=[Step(1, f"পরীক্ষার {held}টি ঘর তখন নতুন টস, তাই সব কটি মেলে {2**held} বারে একবার, অর্থাৎ প্রায় {fixed(100 / 2**held, 1)}%।")],
        slips=[Slip(50, "শুধু একটি চারায় মেলার সম্ভাবনা লেখা।")],
    )  # fmt: skip
    why = Written(
        "তাঁর কোড পরীক্ষায় কত accuracy দেখাবে, আর নতুন চারায় গড়ে কত পাওয়া যাবে? তফাতটা কেন হয়?",
        sample="পরীক্ষায় দেখাবে 100%, অথচ নতুন চারায় মিলবে গড়ে 50%। কলাম বাছার সময় পরীক্ষার চারাগুলোর উত্তরও "
        "দেখা হয়েছে, তাই কাকতালীয় মিলটা সেখানেও খাটে, কিন্তু নতুন চারায় খাটে না।",
        steps=[
            Step(1, "পরীক্ষায় 100% আর নতুন চারায় 50% বলেছেন; প্রতিটিতে অর্ধেক নম্বর।"),
            Step(1, "পরীক্ষার সারির উত্তর দেখে কলাম বাছা হয়েছে, এই leakage চিনেছেন।"),
        ],
    )
    return Question(scene, [matches, honest, why])


class Move(NamedTuple):
    """The advice; the sign that calls for it; the rest of the evidence; what the gap is worth."""

    advice: str
    sign: str
    aside: str
    verdict: str


FIRST_MOVES = {
    "listen": Move("warning চালু করে কোডটি আবার চালান", "কোডে সব warning বন্ধ করে রাখা হয়েছে", "scaling আছে বটে, কিন্তু কোনো বার্তা না আসা এখানে কিছুই প্রমাণ করে না", "ব্যবধানটা এখনই বিশ্বাস করা যায় না, কারণ logistic শেখা শেষ করেছে কি না, জানা নেই"),
    "scale": Move("logistic-এর আগে scaling বসিয়ে আবার মাপুন", "pipeline-এ scaling নেই, আর warning বলছে ওজন খোঁজা শেষ হয়নি", "কলামগুলোর মাপ এত বেখাপ্পা হলে এই solver এগোতে পারে না", "ব্যবধানটা এখনই বিশ্বাস করা যায় না, কারণ logistic শেখা শেষ করতে পারেনি"),
    "go on": Move("দেখা যাচ্ছে logistic শেখা শেষ করেছে, তাই তুলনা চালিয়ে যান", "scaling আছে, আর warning চালু রেখেও কোনোটি আসেনি", "সম্পর্কটাই তাহলে সম্ভবত সরলরৈখিক নয়", "ব্যবধানটা বিশ্বাস করা যায়, কারণ logistic শেখা শেষ করেও পিছিয়ে আছে"),
}  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="চেপে যাওয়া warning")
def lame_baseline(dice: Dice) -> Question:
    move = dice.case(FIRST_MOVES)
    _, sign, aside, verdict = FIRST_MOVES[move]
    action = "ignore" if move == "listen" else "always"
    scaler = "" if move == "scale" else ", StandardScaler()"
    output = [
        f"logistic {fixed(dice.integer(55, 61) / 100, 2)}",
        f"gbm {fixed(dice.integer(74, 81) / 100, 2)}",
    ]
    warning = [
        "ConvergenceWarning: The max_iter was reached which means the coef_ did not converge"
    ]
    scene: list[Block] = [
        f"একটি AI assistant-এর কোড চালিয়ে {dice.pick(PEOPLE)} ধরে নিয়েছেন যে তাঁর টেবিলে linear মডেল চলে না। "
        "টেবিলের একটি কলামে জমির দাম লাখের ঘরে, আরেকটিতে সুদের হার একের নিচে। fold আর `gbm` ঠিক আছে, আর দুই "
        "মডেলের ব্যবধান fold-এর noise-এর চেয়ে অনেক বড়। নিচে কোডটি, আর তার পরে পর্দায় আসা সব রকম বার্তা ও ফল আছে।",
        Code(
            [
                f'warnings.simplefilter("{action}")',
                'saga = LogisticRegression(solver="saga", random_state=0)',
                f"logistic = make_pipeline(SimpleImputer(){scaler}, saga)",
                "print_mean_auc(logistic=logistic, gbm=gbm)",
            ]
        ),
        Code(warning * (move == "scale") + output, numbered=False),
    ]
    switch = Option(
        "t-test",
        "ব্যবধানটা কোডের ভুলে হলো কি না, তা t-test দিয়ে দেখুন",
        "t-test বলে ব্যবধানটা noise কি না, তার কারণ বলে না।",
    )
    advice = Choice(
        "তাঁকে সবার আগে কী করতে বলবেন?",
        marks=1,
        options=[switch]
        + [
            Option(claim, each.advice, f"এটি খাটে যখন {each.sign}।")
            for claim, each in FIRST_MOVES.items()
        ],
        answer=move,
        working=f"এখানে {sign}।",
    )
    why = Written(
        "কোড আর তার ফলে কী কী দেখে এই পরামর্শ দিলেন? দুই মডেলের স্কোরের ব্যবধানটা কি এখনই বিশ্বাস করা "
        "যায়? কেন?",
        sample=f"{sign}। {aside}। {verdict}।",
        steps=[Step(1, f"লক্ষ করেছেন যে {sign}।"), Step(1, f"বলেছেন যে {verdict}।")],
    )
    return Question(scene, [advice, why])


# An expression, and what its output holds. No three of a kind share a telltale word.
HARMLESS = {
    "table.dtypes": "শুধু কলামের নাম আর ধরন",
    "list(table.columns)": "শুধু কলামের নাম",
    'table.drop(columns="name").shape': "শুধু সারি আর কলামের সংখ্যা",
    'table.select_dtypes("number").count()': "শুধু সংখ্যার কলামগুলোর কয়টি ঘর ভরা, সেই হিসাব",
    'table["phone"].isna().sum()': "শুধু কয়টি ঘর ফাঁকা, সেই সংখ্যা",
}
LEAKY = {
    "table.sample(2)": "দুজনের আস্ত সারি",
    "table.describe()": "`min` আর `max`, যেগুলো কারও না কারও আসল মান",
    'table.drop(columns="name").head(3)': "তিনজনের ফোন নম্বরসহ বাকি সব তথ্য",
    'table.select_dtypes("number").max()': "প্রতিটি কলামের সবচেয়ে বড় মান, যা কারও আসল মান",
    'table["phone"].describe()': "`top`, অর্থাৎ একজনের আস্ত ফোন নম্বর",
}


@pattern(Kind.ADVICE, marks=3, section="assistant-কে কী দেবেন, কী দেবেন না")
def what_to_send(dice: Dice) -> Question:
    odd, rest = dice.case([(HARMLESS, LEAKY), (LEAKY, HARMLESS)])
    answer, holds = dice.pick(odd), HARMLESS | LEAKY
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি ফার্মেসির ক্রেতাদের তথ্য আছে `table` নামের DataFrame-এ। তার কলাম "
        "চারটি: `name`, `phone` (লেখা হিসেবে), `age` আর `monthly_bill`। তুলনার কোড লেখাতে "
        f"{dice.pick(PEOPLE)} বাইরের একটি AI assistant-কে টেবিলের বর্ণনা পাঠাতে চান।"
    ]
    which = Choice(
        "নিচের চারটির মধ্যে শুধু একটির ফলে কোনো ক্রেতার কোনো মান **থাকে না**। সেটি কোনটি?"
        if odd is HARMLESS
        else "নিচের চারটির মধ্যে একটির ফলে ক্রেতার আসল মান **ফাঁস হয়ে যায়**। সেটি কোনটি?",
        marks=1,
        options=[
            Option(code, f"`{code}`", f"এর ফলে থাকে {holds[code]}।")
            for code in [answer, *dice.sample(rest, 3)]
        ],
        answer=answer,
        working=f"এর ফলে থাকে {holds[answer]}।",
    )
    reply = Written(
        "assistant পরে লিখল, নাম আর ফোন নম্বর মুছে কয়েকটি সারি পাঠালেই চলবে। তাতে রাজি হবেন কি না, কারণসহ লিখুন। কোড পরখ করতে নমুনা সারি সত্যিই লাগলে তা কোথায় পাবেন?",
        sample="সারি পাঠানো যাবে না, কারণ বয়স আর বিলের মতো মান মিলিয়েও মানুষটিকে চেনা যেতে পারে, আর পাঠানো "
        "লেখা কোথায় জমা থাকবে, তা আমাদের হাতে নেই। কলামের নাম আর ধরন থেকে assistant-কেই নমুনা সারি বানিয়ে নিতে বলব।",
        steps=[
            Step(
                1,
                "রাজি হননি, আর যেকোনো একটি কারণ দিয়েছেন: বাকি মান মিলিয়ে ক্রেতাকে চেনা যায়, বা পাঠানো তথ্য আর নিজের হাতে থাকে না।",
            ),
            Step(1, "সারি বানিয়ে নিতে বলেছেন, নিজে বা assistant-কে দিয়ে।"),
        ],
    )
    return Question(scene, [which, reply])
