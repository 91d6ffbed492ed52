"""Chapter 5: the budget for tuning."""

from itertools import accumulate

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
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

# A business, and what its model foresees.
BUSINESSES = [
    ("একটি হিমাগারের", "কোন চালানের আলু পচবে"),
    ("একটি পোশাক কারখানার", "কোন লট মান যাচাইয়ে আটকাবে"),
    ("একটি বাস কোম্পানির", "কোন টিকিট শেষ মুহূর্তে বাতিল হবে"),
    ("একটি দুধের সমবায়ের", "কোন চালানের দুধ টকে যাবে"),
]


def _opening(dice: Dice) -> str:
    business, task = dice.pick(BUSINESSES)
    return f"{of(dice.pick(TOWNS))} {business} জন্য {dice.pick(PEOPLE)} আগাম বলতে চান, {task}।"


def _tenths(value: int) -> str:
    return fixed(value / 10, 1)


BUDGETS = [10, 20, 40, 80, 160, 320]


def _gains(dice: Dice, margin: int, busy_doublings: int) -> list[int]:
    """What each doubling adds: more than the margin for a while, and then less."""
    large = [margin + dice.integer(2, 7) for _ in range(busy_doublings)]
    small = [dice.integer(0, margin - 2) for _ in range(len(BUDGETS) - 1 - busy_doublings)]
    return sorted(large + small, reverse=True)


@pattern(Kind.TABLE, marks=4, section="চার পরিবার, সমান বাজেট")
def when_to_stop_searching(dice: Dice) -> Question:
    last, margin = dice.case(range(4)), dice.integer(4, 7)
    slow, quick = dice.shuffled(["hist GBM", "MLP"])
    gains = {
        "logistic": [dice.integer(0, 1), 0, 0, 0, 0],
        slow: _gains(dice, margin, last),
        quick: _gains(dice, margin, dice.integer(0, max(0, last - 1))),
    }
    start = dice.integer(720, 800)
    starts = {
        "logistic": start - dice.integer(15, 30),
        slow: start,
        quick: start + dice.integer(-5, 45),
    }
    best = {
        name: list(accumulate(gains[name], initial=starts[name]))
        for name in ("logistic", "hist GBM", "MLP")
    }
    largest = [max(column) for column in zip(*gains.values(), strict=True)]
    require(largest[last] > 0 and largest[-1] > 0)
    # Whoever watches only the leading family stops too soon.
    require(not last or best[quick][-1] > best[slow][-1])
    climber = max(gains, key=lambda name: gains[name][-1])
    scene: list[Block] = [
        f"{_opening(dice)} তিনি তিনটি পরিবারের random search সারা রাত চালিয়ে রেখেছিলেন। কোন বাজেটে "
        f"সেরা CV স্কোর (একশর হিসাবে AUC) গড়ে কত হয়, তা নিচে আছে। বাছাইয়ের নিয়মের ছাড় সব বাজেটেই {_tenths(margin)} ধরুন।",
        Table(["বাজেট", *BUDGETS], [[name, *map(_tenths, scores)] for name, scores in best.items()]),
    ]
    doublings = listed(
        f"{BUDGETS[i]} থেকে {BUDGETS[i + 1]} করলে {_tenths(largest[i])}" for i in range(last + 1)
    )
    stop = Choice(
        "বিশটি করে candidate দিয়ে শুরু করে বাজেট দ্বিগুণ করার নিয়মটি মানলে তিনি কোন বাজেটে থামতেন?",
        marks=2,
        options=[Option(budget, f"{budget}টি candidate") for budget in BUDGETS[1:]],
        answer=BUDGETS[last + 1],
        working=f"প্রতিবার দ্বিগুণ করায় তিন পরিবারের মধ্যে সবচেয়ে বড় লাভটি দেখুন: বাজেট {doublings}। কোনো পরিবারের লাভই ছাড়ের চেয়ে বেশি না হলে থামতে হয়, আর তা প্রথম ঘটে {BUDGETS[last + 1]}টিতে।",
        in_order=True,
    )
    record = Written(
        f"তিনি বললেন, «{climber} পরিবারের সেরা স্কোর একবারও কমেনি, শেষ ধাপেও {_tenths(largest[-1])} বেড়েছে; কাজেই "
        "নতুন সারিতেও মডেলটি ভালো হয়েই চলেছে।» স্কোর না কমা আর শেষের এই বৃদ্ধি, কোনোটিতেই কেন কথাটি প্রমাণ হয় না?",
        sample="এ পর্যন্ত পাওয়া সেরা স্কোর কমতেই পারে না, কারণ নতুন candidate খারাপ হলে পুরোনো বিজয়ীই থেকে যায়। "
        f"আর শেষের লাভটুকু ছাড়ের ({_tenths(margin)}) চেয়ে কম; একই fold-এ অনেক candidate মাপলে শুধু noise-এই এমন রেকর্ড হতে পারে।",
        steps=[
            Step(1, "বলেছেন যে এ পর্যন্ত পাওয়া সেরা স্কোরের কমার উপায়ই নেই।"),
            Step(
                1, "বলেছেন যে এত ছোট লাভ noise বা selection bias থেকেও আসে, কিংবা লাভটি ছাড়ের চেয়ে কম।"
            ),
        ],
    )
    return Question(scene, [stop, record])


@pattern(Kind.HAND, marks=4, section="কোন স্কোর জানাব")
def nested_cv_by_hand(dice: Dice) -> Question:
    level, names = dice.integer(66, 78), "PQRS"
    inner = [dice.sample(range(level - 4, level + 6), 4) for _ in range(3)]
    outer = [dice.integers(4, level - 5, level + 5) for _ in range(3)]
    winners = [row.index(max(row)) for row in inner]
    honest = [row[winner] for row, winner in zip(outer, winners, strict=True)]
    claimed = [max(row) for row in inner]
    nested, swelling = sum(honest) / 3, (sum(claimed) - sum(honest)) / 3
    require(len(set(winners)) > 1 and 1.5 < swelling < 6 and sum(claimed) != sum(map(max, outer)))
    require(sum(honest) % 3)  # or a cell of the table could pass for the mean
    rows = [
        [f"fold {fold + 1}", where, *scores[fold]]
        for fold in range(3)
        for where, scores in [("বাকি সারিগুলোর CV-তে", inner), ("সরিয়ে রাখা fold-এ", outer)]
    ]
    scene: list[Block] = [
        f"{_opening(dice)} সারি মাত্র {dice.integer(240, 420, 30)}টি বলে তিনি test রাখেননি, বরং চারটি "
        "candidate-এর (P, Q, R, S) search-টিকে nested CV দিয়ে মাপবেন। তিনটি fold পালা করে সরিয়ে রেখে "
        "তিনি প্রতিটি candidate-এর দুটি স্কোর টুকে রেখেছেন, একশর হিসাবে AUC।",
        Table(["সরিয়ে রাখা হয়েছে", "মাপা হয়েছে", *names], rows),
    ]
    score = Number(
        "nested CV-র স্কোর কত?",
        value=nested,
        places=1,
        steps=[
            Step(
                1,
                f"বিজয়ী ঠিক হয় শুধু বাকি সারিগুলোর CV দেখে, তাই তিন পালার বিজয়ী {listed(names[w] for w in winners)}।",
            ),
            Step(1, f"সরিয়ে রাখা fold-এ এই বিজয়ীরা পেয়েছে {listed(honest)}।"),
            Step(1, f"এদের গড় {sum(honest)} ÷ 3 ≈ {fixed(nested, 1)}।"),
        ],
        slips=[
            Slip(sum(claimed) / 3, "যে স্কোর দেখে বাছা হলো, সেগুলোরই গড়।"),
            Slip(sum(map(max, outer)) / 3, "সরিয়ে রাখা fold দেখেই বিজয়ী বাছা হয়েছে।"),
            Slip(
                sum(map(sum, outer)) / 12, "বিজয়ী না বেছে সরিয়ে রাখা fold-এর সব স্কোরের গড় নেওয়া হয়েছে।"
            ),
            Slip(
                max(map(sum, zip(*outer, strict=True))) / 3,
                "সরিয়ে রাখা fold-গুলোয় গড়ে সেরা candidate-টি নেওয়া হয়েছে।",
            ),
        ],
    )
    gap = Number(
        "তার বদলে তিনটি search-এর `best_score_`-এর গড় জানালে সংখ্যাটি কত বেশি হতো?",
        value=swelling,
        places=1,
        steps=[
            Step(
                1,
                f"`best_score_` তিনটি হলো {listed(claimed)}, যাদের যোগফল {sum(claimed)}। তাই দুই গড়ের তফাত ({sum(claimed)} − {sum(honest)}) ÷ 3 ≈ {fixed(swelling, 1)}।",
            )
        ],
    )
    return Question(scene, [score, gap])


@pattern(Kind.HAND, marks=3, section="ভালো সেটিং খুঁজব কীভাবে")
def what_a_search_sees(dice: Dice) -> Question:
    each, knobs = dice.case([(2, 5), (2, 6), (3, 4), (4, 3), (5, 3), (6, 3)])
    budget, lowest = each**knobs, dice.integer(-4, -3)
    decades = dice.pick(count for count in range(3, 6) if budget % count == 0)
    below = dice.integer(1, decades - 1)
    require(budget * below / decades not in (10, 100))  # the range's own figures
    low, mark, high = (plain(10.0**power) for power in (lowest, lowest + below, lowest + decades))
    scene: list[Block] = [
        f"{_opening(dice)} তাঁর মডেলে hyperparameter (নব) আছে {knobs}টি, আর বাজেট {budget}টি candidate। তিনি "
        f"জানেন না যে এই টেবিলে কাজের নব শুধু `alpha`, আর তার ভালো মানগুলো সবই {mark}-এর নিচে।"
    ]
    grid = Number(
        "সব নবের সমানসংখ্যক মান নিয়ে পুরো বাজেটে grid search করলে `alpha`-র কয়টি আলাদা মান দেখা হবে?",
        value=each,
        unit="টি",
        steps=[
            Step(1, f"{' × '.join([str(each)] * knobs)} = {budget}, তাই প্রতিটি নবের মান {each}টি।")
        ],
        slips=[Slip(budget / knobs, "বাজেটকে নবের সংখ্যা দিয়ে ভাগ করা হয়েছে, অথচ grid-এ মানগুলো গুণ হয়।")],
    )
    evenly = budget * (10**below - 1) / (10**decades - 1)
    lottery = Number(
        f"তার বদলে random search-এ `alpha` তোলা হলো `loguniform({low}, {high})` থেকে। গড়ে কয়টি candidate-এর `alpha` {mark}-এর নিচে পড়বে?",
        value=budget * below / decades,
        unit="টি",
        steps=[
            Step(
                1, f"{low} থেকে {high} পর্যন্ত দশ গুণের পরিসর আছে {decades}টি, আর প্রতিটি সমান সুযোগ পায়।"
            ),
            Step(
                1,
                f"তার {below}টি {mark}-এর নিচে, তাই গড়ে পড়বে {budget} × {below} ÷ {decades} = {budget * below // decades}টি।",
            ),
        ],
        slips=[
            Slip(evenly, "পুরো পরিসরে সব মানের সুযোগ সমান ধরা হয়েছে।"),
            Slip(budget * (decades - below) / decades, "সীমার ওপরের candidate গোনা হয়েছে।"),
        ],
    )
    return Question(scene, [grid, lottery])


SEARCH = """
    X_{kept}, X_{locked}, y_{kept}, y_{locked} = train_test_split(X, y, test_size=0.2)
    tried = []
    for number in range(20):
        {draw}
        {score}
        tried.append((score, rate))
    {best}
    {final}
    {report}
"""
SEARCH_LINES = {
    "draw": Variants(
        ["rate = loguniform(0.01, 1).rvs(random_state=number)"],
        {"rate = loguniform(0.01, 1).rvs(random_state=20)": "seed প্রতিবার একই বলে একই learning rate বিশবার ওঠে, তাই বাজেট খরচ হলেও দেখা হয় একটিমাত্র candidate"},
    ),
    "score": Variants(
        ["score = cv_auc(booster(rate), X_{kept}, y_{kept})"],
        {
            "score = cv_auc(booster(rate), X, y)": "তালাবন্ধ সারিগুলোও বিজয়ী বাছায় অংশ নেয়, তাই শেষের স্কোরে selection bias ঢুকে পড়ে",
            "score = auc(booster(rate).fit(X_{kept}, y_{kept}), X_{locked}, y_{locked})": "বিজয়ী বাছা হচ্ছে তালাবন্ধ সারির স্কোর দেখেই, তাই শেষে জানানো স্কোরটি বিশটির মধ্যে সেরাটি, অর্থাৎ ফাঁপানো। বাছার কথা ছিল বাকি সারিগুলোয় cross-validation করে",
            "score = auc(booster(rate).fit(X_{kept}, y_{kept}), X_{kept}, y_{kept})": "প্রতিটি candidate মাপা হচ্ছে তার শেখা সারিতেই, তাই যেটি সবচেয়ে বেশি মুখস্থ করে, সেটিই জেতে। মাপার কথা ছিল ওই সারিগুলোয় cross-validation করে",
        },
    ),
    "best": Variants(
        ["best_score, best_rate = max(tried)", "best_score, best_rate = sorted(tried)[-1]"],
        {
            "best_score, best_rate = min(tried)": "AUC বেশি হলে ভালো, অথচ রাখা হচ্ছে সবচেয়ে কম AUC-র candidate",
            "best_score, best_rate = tried[-1]": "সেরাটির বদলে শেষ candidate-টি রাখা হচ্ছে, তাই বাকি উনিশটি মেপে কোনো লাভ হয় না",
        },
    ),
    "final": Variants(
        ["final = booster(best_rate).fit(X_{kept}, y_{kept})"],
        {
            "final = booster(rate).fit(X_{kept}, y_{kept})": "বিজয়ীর বদলে শেষবার তোলা learning rate বসছে, তাই search-এর ফল কাজেই লাগে না",
            "final = booster(best_rate).fit(X, y)": "মডেলটি তালাবন্ধ সারিতেও শেখে, তাই শেষের স্কোর আর অদেখা সারির মাপ থাকে না",
        },
    ),
    "report": Variants(
        ["print(auc(final, X_{locked}, y_{locked}))"],
        {
            "print(best_score)": "যে স্কোর দেখে বিজয়ী বাছা হলো, সেটিই জানানো হচ্ছে, অথচ তাতে selection bias আছে। জানানোর কথা ছিল তালাবন্ধ সারির AUC",
            "print(cv_auc(booster(best_rate), X_{kept}, y_{kept}))": "বিজয়ীকে আবার সেই সারিতেই মাপা হচ্ছে, যা দেখে তাকে বাছা হয়েছিল, তাই স্কোরে selection bias থেকে যায়। জানানোর কথা ছিল তালাবন্ধ সারির AUC",
        },
    ),
}  # fmt: skip
SEARCH_NOTES = {
    "cv_auc": "`cv_auc(model, rows, labels)` ওই সারিগুলোয় বাঁধা fold-এ cross-validation করে গড় AUC দেয়।",
    "auc": "`auc(model, rows, labels)` শেখানো একটি মডেলকে ওই সারিগুলোয় মাপে।",
}


@pattern(Kind.CODE, marks=3, section="কোন স্কোর জানাব")
def fault_in_a_search(dice: Dice) -> Question:
    kept, locked = dice.pick([("a", "b"), ("b", "a")])
    plan = (
        f"{dice.pick(PEOPLE)} পাঁচ ভাগের এক ভাগ সারি তালাবন্ধ রেখে বিশটি candidate-এর random search "
        "চালাবেন, আর শেষে বিজয়ীর সৎ স্কোর জানাবেন। `rvs` লটারিতে একটি learning rate তোলে, আর "
        "`booster(rate)` তা দিয়ে নতুন একটি মডেল বানায়।"
    )
    return find_the_fault(dice, plan, SEARCH, SEARCH_LINES, SEARCH_NOTES, kept=kept, locked=locked)


# Both remedies that reopen the choice come after the test has been opened.
SPENT_TEST = "সরিয়ে রাখা সারির স্কোর একবার দেখা হয়ে গেছে, তাই নতুন বাছাইয়ে সেটি কাজে লাগানো চলবে না"
REVIEWS = {
    "budget": Remedy(
        "দুই পরিবার সমান সুযোগ পায়নি, তাই তুলনাটা আবার করতে হবে",
        "দুটি পরিবারই একই fold-এ {budget}টি করে candidate পেয়েছে।",
        f"tuning-এর লাভ পরিবারভেদে আলাদা, তাই ব্যবধানটা পরিবারের গুণে না বাড়তি সুযোগে, তা বলা যায় না; তালাবন্ধ test এই অসমতা সারায় না। {SPENT_TEST}",
        fact="দুই পরিবারের বাজেট সমান নয়",
        idea="ব্যবধানটা পরিবারের গুণে না হয়ে বাড়তি tuning থেকেও আসতে পারে",
    ),
    "score": Remedy(
        "বাছাই থাকুক, তবে জানানো স্কোরটি বদলাতে হবে",
        "স্কোরটি এসেছে এমন সারি থেকে, যা বাছাইয়ের সময় দেখা হয়নি।",
        "যে সারি দেখে বিজয়ী বাছা হয়, সেখানকার স্কোরে selection bias থাকে; জানাতে হবে তালাবন্ধ test-এর স্কোর",
        fact="জানানো স্কোরটি এসেছে search-এর সারিগুলো থেকেই",
        idea="বাছাইয়ে লাগা সারির স্কোর ফাঁপানো হয় (selection bias)",
    ),
    "double": Remedy(
        "দুটি পরিবারেরই বাজেট দ্বিগুণ করে দেখতে হবে",
        "{doubling}।",
        f"আরও খুঁজলে পিছিয়ে থাকা পরিবারটি এগিয়েও যেতে পারে, আর তুলনা সমান রাখতে বাজেট বাড়াতে হয় সব পরিবারের। {SPENT_TEST}",
        fact="একটি পরিবারের শেষ দ্বিগুণের লাভ ছাড়ের চেয়ে বেশি",
        idea="আরও খুঁজলে স্কোর আরও বাড়তে পারে, তাই থামার সময় হয়নি",
    ),
    "sound": Remedy(
        "পদ্ধতি ঠিক আছে, প্রতিবেদনটি এভাবেই পাঠানো যায়",
        "গোলমাল আছে: {symptom}।",
        "তাই তুলনাটা সমান, আরও খুঁজে লাভের আশা কম, আর জানানো স্কোরে selection bias নেই",
        fact="বাজেট সমান, শেষ লাভ ছাড়ের চেয়ে কম, আর স্কোরটি অদেখা সারির (যেকোনো দুটি বললেই হবে)",
        idea="তুলনাটা সমান, আরও খুঁজে লাভের আশা কম, কিংবা স্কোরটি ফাঁপানো নয়",
    ),
}


@pattern(Kind.ADVICE, marks=3, section="সারকথা")
def review_a_tuning_report(dice: Dice) -> Question:
    need = dice.case(REVIEWS)
    winner, loser = dice.shuffled(["hist GBM", "MLP"])
    budget, margin, top = dice.pick([20, 40, 80]), dice.integer(5, 8), dice.integer(760, 840)
    behind, gains = margin + dice.integer(3, 7), dice.integers(2, 0, margin - 3)
    if need == "double":
        # It is the loser that still climbs, so that more search could change the verdict.
        gains[1] = behind + dice.integer(1, 4)
    rows: list[list[object]] = [
        [winner, budget, _tenths(top), _tenths(gains[0])],
        [
            loser,
            1 if need == "budget" else budget,
            _tenths(top - behind),
            "–" if need == "budget" else _tenths(gains[1]),
        ],
    ]
    told = _tenths(top if need == "score" else top + dice.pick([-12, -9, -6, -3, 2, 4]))
    source = (
        dice.pick(["search-এর `best_score_` থেকে", "search-এর সারিগুলোতেই বিজয়ীকে আরেকবার CV করে"])
        if need == "score"
        else dice.pick(["বাছাইয়ের পরে একবার খোলা test থেকে", "এমন সারি থেকে, যা search আর বাছাইয়ে লাগেনি"])
    )
    # A lead of 1.4 to 2.4 errors settles the pick, but a sound report may not call it proof.
    scene: list[Block] = [
        f"{_opening(dice)} তিনি কিছু সারি তালাবন্ধ রেখে বাকিগুলোয় একই fold-এ দুটি পরিবারের "
        f"candidate মেপেছেন। সব স্কোর একশর হিসাবে AUC, আর ছাড় {_tenths(margin)}।",
        Table(
            ["পরিবার", "candidate", "সেরা CV স্কোর", "শেষবার বাজেট দ্বিগুণ করার লাভ"], dice.shuffled(rows)
        ),
        f"প্রতিবেদনে টেবিলটি দিয়ে তিনি লিখেছেন, বাছাইয়ের নিয়মে {winner} নেওয়া হয়েছে, আর নতুন সারিতে তার AUC হবে {told}-এর মতো। সংখ্যাটি তিনি পেয়েছেন {source}।",
    ]
    symptom = {
        "budget": f"{winner} পেয়েছে {budget}টি candidate, অথচ {loser} মাত্র একটি",
        "score": f"জানানো সংখ্যাটি এসেছে {source}",
        "double": f"শেষবার বাজেট দ্বিগুণ করে {loser} এগিয়েছে {_tenths(gains[1])}, যা ছাড়ের চেয়ে বেশি",
        "sound": "দুই পরিবারের বাজেট সমান, শেষ দ্বিগুণের লাভ দুটিই ছাড়ের চেয়ে কম, আর স্কোরটি এসেছে বাছাইয়ে না লাগা সারি থেকে",
    }[need]
    doubling = (
        f"দুটিরই বাজেট দ্বিগুণ করলে হবে {2 * budget} আর 2, অর্থাৎ তুলনাটা অসমানই থাকবে"
        if need == "budget"
        else f"শেষ দ্বিগুণের লাভ ({listed(map(_tenths, gains))}) দুটিই ছাড়ের চেয়ে কম, তাই বাজেট বাড়ানোর কারণ নেই"
    )
    prompt = "প্রতিবেদনটি দেখে আপনি কী বলবেন?"
    return Question(
        scene, prescribe(prompt, REVIEWS, need, symptom, budget=budget, doubling=doubling)
    )
