"""Inside lesson 5: nearest neighbours and the neural network."""

from instructor.exams.patterns import (
    PEOPLE,
    TOWNS,
    Block,
    Dice,
    Kind,
    Number,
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
    plain,
    require,
)
from instructor.exams.patterns.diagnosis import Remedy, Variants, find_the_fault, prescribe

FLATS = "PQRSTU"


def _two_nearest(distances: list[int]) -> list[int]:
    order = sorted(range(len(distances)), key=distances.__getitem__)
    require(distances[order[1]] + 20 <= distances[order[2]])
    return order[:2]


@pattern(Kind.HAND, marks=5, section="কে কার প্রতিবেশী")
def neighbours_before_and_after_scaling(dice: Dice) -> Question:
    factor, town = dice.pick([75, 100, 150]), dice.pick(["ঢাকা", "চট্টগ্রাম", "সিলেট"])
    largest = 700 + 8 * factor
    areas = sorted([700, largest, *dice.sample(range(750, largest, 50), 4)])
    kms = dice.shuffled([1, 9, *dice.sample(range(2, 9), 4)])
    rents = [8 + area // 80 - km + dice.integer(0, 2) for area, km in zip(areas, kms, strict=True)]
    area, km = dice.integer(820, largest - 100, 20), dice.pick([1, 2, 3, 7, 8, 9])
    apart = [(abs(a - area), abs(k - km)) for a, k in zip(areas, kms, strict=True)]
    raw, scaled = [a + k for a, k in apart], [a + factor * k for a, k in apart]
    near_raw, near_scaled = _two_nearest(raw), _two_nearest(scaled)
    before, after = (sum(rents[flat] for flat in near) / 2 for near in (near_raw, near_scaled))
    require(abs(before - after) >= 2)
    # Neither the nearest flat alone nor the distance from the centre alone may give an answer.
    require(before != rents[near_raw[0]] and after != rents[near_scaled[0]])
    require(max(apart[flat][1] for flat in near_scaled) > sorted(k for _, k in apart)[1])
    everyone = Slip(sum(rents) / len(rents), "প্রতিবেশী না বেছে ছয়টিরই গড় নেওয়া হয়েছে।")
    scene: list[Block] = [
        f"{dice.pick(PEOPLE)} {of(town)} ছয়টি ফ্ল্যাটের হিসাব থেকে kNN দিয়ে ভাড়া আন্দাজ "
        "করবেন। তিনি k নিয়েছেন 2, আর দূরত্ব মাপেন দুই কলামের ফারাক যোগ করে, ছোট-বড় যেদিকেই হোক। "
        f"নতুন ফ্ল্যাটটি {area} বর্গফুটের, আর সেটি শহরের কেন্দ্র থেকে {km} কিলোমিটার দূরে।",
        Table(
            ["ফ্ল্যাট", *FLATS],
            [["আয়তন (বর্গফুট)", *areas], ["কেন্দ্র থেকে (কিমি)", *kms], ["ভাড়া (হাজার টাকা)", *rents]],
        ),
    ]

    def averaged(near: list[int], rent: float) -> Step:
        names, values = listed(FLATS[flat] for flat in near), listed(rents[flat] for flat in near)
        return Step(1, f"সবচেয়ে কাছে {names}, যাদের ভাড়া {values}, তাই পূর্বাভাস {plain(rent)}।")

    unscaled = Number(
        "কলাম দুটি যেমন আছে তেমন রাখলে পূর্বাভাস কত?",
        value=before,
        places=1,
        unit="হাজার টাকা",
        steps=[Step(1, f"টেবিলের ক্রমে দূরত্বগুলো {listed(raw)}।"), averaged(near_raw, before)],
        slips=[everyone],
    )
    rescaled = Number(
        "এবার একটি কলামের ফারাককে এমন সংখ্যা দিয়ে গুণ করুন, যাতে টেবিলে দুই কলামের বিস্তার (সবচেয়ে বড় মান − সবচেয়ে ছোট মান) সমান হয়। এখন পূর্বাভাস কত?",
        value=after,
        places=1,
        unit="হাজার টাকা",
        steps=[
            Step(
                1,
                f"আয়তনের বিস্তার {8 * factor} আর কিলোমিটারের 8, তাই কিলোমিটারের ফারাককে {factor} দিয়ে গুণ করতে হবে (আয়তনের ফারাককে {factor} দিয়ে ভাগ করলেও চলে)।",
            ),
            Step(1, f"এখন দূরত্বগুলো {listed(scaled)}।"),
            averaged(near_scaled, after),
        ],
        slips=[Slip(before, "প্রতিবেশী বদলায়নি; সম্ভবত আয়তনকেই আরও বড় করা হয়েছে।"), everyone],
    )
    return Question(scene, [unscaled, rescaled])


def _neurons(dice: Dice) -> tuple[tuple[int, int, int], list[tuple[int, int, int]]]:
    """The temperatures at which the line bends, and the neurons that bend it."""
    cold, warm, hot = dice.integer(15, 19), dice.integer(23, 26), dice.integer(30, 32)
    heating, cooling = dice.integer(2, 5), dice.integer(6, 12)
    # Each neuron's weight for the temperature, its fixed number, and its weight in the forecast.
    neurons = dice.shuffled(
        [(-1, cold, heating), (1, -warm, cooling), (1, -hot, dice.pick([-4, -3, -2, 2, 3, 4]))]
    )
    return (cold, warm, hot), neurons


def _in_a_heatwave(far: int, rise: int, slopes: list[int]) -> Number:
    return Number(
        f"তাপপ্রবাহে তাপমাত্রা {far} থেকে {far + rise} ডিগ্রিতে উঠলে পূর্বাভাস কত বাড়বে?",
        value=rise * sum(slopes),
        unit="ইউনিট",
        steps=[
            Step(
                1,
                f"সেখানে দুটি neuron চালু, যাদের শেষ ধাপের ওজন {listed(slopes)}। তাই প্রতি ডিগ্রিতে বাড়ে {sum(slopes)}, আর {rise} ডিগ্রিতে {rise * sum(slopes)}।",
            )
        ],
        slips=[
            Slip(0, "MLP গাছের মতো থেমে যায় না; শেষ টুকরোটি টেনে নিয়ে চলে।"),
            Slip(rise * max(slopes), "চালু দুটি neuron-এর একটিকে ধরা হয়নি।"),
        ],
    )


@pattern(
    Kind.TABLE,
    marks=4,
    section="একটি neuron, একটি ভাঁজ",
    reveals=[
        "inside_2.read_a_drawn_tree",
        "inside_3.a_tree_from_a_bag",
        "inside_4.what_ails_the_booster",
        "06.three_models_at_the_edge",
        "08.condition_before_score",
    ],
)
def read_a_small_network(dice: Dice) -> Question:
    building = dice.pick(["ছাত্রাবাসে", "ক্লিনিকে", "আবাসিক হোটেলে"])
    (cold, warm, hot), neurons = _neurons(dice)
    base, x, far = (
        dice.integer(80, 160, 10),
        dice.pick([*range(10, cold - 1), *range(warm + 2, hot), *range(hot + 1, 36)]),
        dice.integer(37, 38),
    )
    sums = [weight * x + shift for weight, shift, _ in neurons]
    outputs, weights = [max(0, total) for total in sums], [weight for *_, weight in neurons]
    guess = base + sum(output * weight for output, weight in zip(outputs, weights, strict=True))
    slopes, rise = [last for weight, _, last in neurons if weight > 0], dice.integer(2, 3)
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি {building} দিনে কত ইউনিট বিদ্যুৎ লাগবে, একটি MLP তা বলে শুধু "
        "তাপমাত্রা দেখে। শেখার টেবিলে তাপমাত্রা ছিল 10 থেকে 35 ডিগ্রি। মডেলে ReLU-সহ তিনটি neuron-এর "
        f"একটি layer আছে, কোনো scaling নেই, আর শেষ ধাপে যোগ হওয়া বাঁধা সংখ্যাটি {base}।",
        Table(
            ["neuron", "তাপমাত্রার ওজন", "বাঁধা সংখ্যা", "শেষ ধাপে neuron-টির ওজন"],
            [[name, *neuron] for name, neuron in zip("ABC", neurons, strict=True)],
        ),
    ]
    terms = " + ".join(
        f"({weight}) × {output}" if weight < 0 else f"{weight} × {output}"
        for weight, output in zip(weights, outputs, strict=True)
    )
    forward = Number(
        f"তাপমাত্রা {x} ডিগ্রি হলে পূর্বাভাস কত?",
        value=guess,
        unit="ইউনিট",
        steps=[
            Step(1, f"গুণ আর যোগের ফল {listed(sums)}, যা ReLU-র পরে হয় {listed(outputs)}।"),
            Step(1, f"পূর্বাভাস {base} + {terms} = {guess}।"),
        ],
        slips=[
            Slip(
                base + sum(total * weight for total, weight in zip(sums, weights, strict=True)),
                "ঋণাত্মক ফলকে শূন্য করা হয়নি।",
            )
        ],
    )
    beyond = _in_a_heatwave(far, rise, slopes)
    neighbours = Written(
        f"মডেলটি একই ডেটায় শেখা kNN হলে, তাপমাত্রা {far} থেকে {far + rise} ডিগ্রি হওয়ায় পূর্বাভাস কতটা বদলাত, আর কেন?",
        sample="একটুও বদলাত না, কারণ দুটি তাপমাত্রাই 35 ডিগ্রির ওপরে, তাই দুবারই প্রতিবেশী হতো শেখার টেবিলের সবচেয়ে গরম সেই একই দিনগুলো।",
        steps=[Step(1, "বলেছেন যে প্রতিবেশী একই থাকে বলে পূর্বাভাস বদলায় না।")],
    )
    return Question(scene, [forward, beyond, neighbours])


NEIGHBOURS = """
    def knn(X, y, row, k):
        centre, spread = X.mean(axis=0), X.std(axis=0)
        X = (X - centre) / spread
        {scale}
        {distance}
        {nearest}
        {answer}
"""
NEIGHBOURS_LINES = {
    "scale": Variants(
        ["row = (row - centre) / spread", "row = row / spread - centre / spread"],
        {
            "row = row - centre": "নতুন সারিটিকে sd দিয়ে ভাগ করা হয়নি, তাই সেটি আর টেবিলের সারিগুলো এক মাপে নেই, ফলে ভুল প্রতিবেশী ওঠে",
            "row = (row - row.mean()) / row.std()": "নতুন সারিটি মাপা হচ্ছে তার নিজের নানা কলামের গড় আর sd দিয়ে, তাই সেটি আর টেবিলের সারিগুলো এক মাপে নেই",
        },
    ),
    "distance": Variants(
        ["distance = np.abs(X - row).sum(axis=1)", "distance = np.abs(row - X).sum(axis=1)"],
        {
            "distance = (X - row).sum(axis=1)": "ফারাকের চিহ্ন রয়ে গেছে, তাই যে সারির মানগুলো সবচেয়ে ছোট, নতুন সারি যা-ই হোক, সেটিই সবচেয়ে কাছের হয়",
            "distance = np.abs((X - row).sum(axis=1))": "চিহ্ন মোছার আগেই যোগ হচ্ছে, তাই এক কলামের বেশি আর অন্য কলামের কম কাটাকাটি হয়ে দূরের সারিকেও কাছের দেখায়",
        },
    ),
    "nearest": Variants(
        ["nearest = np.argsort(distance)[:k]", "nearest = np.argsort(-distance)[-k:]"],
        {
            "nearest = np.argsort(distance)[-k:]": "সাজানো তালিকার শেষ থেকে নেওয়ায় সবচেয়ে দূরের সারিগুলোই প্রতিবেশী হয়",
            "nearest = np.argsort(distance)[k:]": "সবচেয়ে কাছের সারিগুলোই বাদ পড়ে, আর প্রতিবেশী ধরা হয় বাকি সবগুলোকে",
        },
    ),
    "answer": Variants(
        ["return y[nearest].mean()", "return y[nearest].sum() / k"],
        {
            "return distance[nearest].mean()": "প্রতিবেশীদের target-এর বদলে তাদের দূরত্বের গড় ফেরত যায়, যা কোনো পূর্বাভাসই নয়",
            "return y[nearest].sum() / len(y)": "প্রতিবেশীর সংখ্যার বদলে সব সারির সংখ্যা দিয়ে ভাগ হয়, তাই পূর্বাভাস শূন্যের দিকে চেপে যায়",
        },
    ),
}  # fmt: skip


@pattern(
    Kind.CODE,
    marks=3,
    section="কে কার প্রতিবেশী",
    reveals=["inside_5.neighbours_before_and_after_scaling"],
)
def fault_in_knn(dice: Dice) -> Question:
    plan = (
        f"{dice.pick(PEOPLE)} কলামগুলো এক মাপে এনে নতুন সারি `row`-এর জন্য kNN-এর পূর্বাভাস চান, যেখানে "
        "দূরত্ব মানে সব কলামের ফারাকের যোগফল, ছোট-বড় যেদিকেই হোক। শেখার সারিগুলো আছে `X`-এ আর "
        "তাদের target `y`-তে, দুটিই NumPy-র array। `axis=0` হিসাব করে প্রতিটি কলামের "
        "জন্য, `axis=1` প্রতিটি সারির জন্য, আর `np.argsort` সারির নম্বরগুলো দেয় ছোট মান থেকে বড় মানের ক্রমে।"
    )
    return find_the_fault(dice, plan, NEIGHBOURS, NEIGHBOURS_LINES)


NEIGHBOUR_REMEDIES = {
    "scale": Remedy(
        "কলামগুলো এক মাপে আনা",
        "pipeline-এর `StandardScaler` কাজটা আগেই করছে।",
        "দূরত্বের প্রায় পুরোটাই ঠিক করছে বড় সংখ্যার কলামটি, তাই বাকি কাজের কলামগুলো প্রতিবেশী বাছায় কোনো ছাপ ফেলে না",
        fact="কলামগুলোর মাপ খুব আলাদা, অথচ scaling নেই",
        idea="বড় সংখ্যার কলামটি প্রায় একাই দূরত্ব ঠিক করছে",
    ),
    "drop": Remedy(
        "অকেজো কলাম বাদ দেওয়া",
        "এই মডেলের প্রতিটি কলামই কাজের।",
        "kNN সব কলামের ফারাক সমান গুরুত্বে যোগ করে, তাই প্রতিবেশী ঠিক হচ্ছে অকেজো কলামের কাকতালীয় মিলে; scaling তা ঠেকায় না",
        fact="রসিদের নম্বরের অঙ্কগুলোও মডেলে গেছে",
        idea="অকেজো কলামও দূরত্বে যোগ হয়, তাই ভুল প্রতিবেশী বাছা হয়",
    ),
    "more": Remedy(
        "প্রতিবেশীর সংখ্যা বাড়ানো",
        "এতে বড় লাভ হয় যখন k এত ছোট যে মডেল মুখস্থ করছে।",
        "পূর্বাভাস একেকটি সারির খামখেয়ালের পিছু নিচ্ছে (overfit), যা কয়েকটি সারির গড় নিলে কাটাকাটি হবে",
        fact="k খুব ছোট, কিংবা অদেখা সারিতে ভুল চেনা সারির চেয়ে অনেক বেশি",
        idea="মডেল মুখস্থ করছে, অর্থাৎ একেকটি সারির খামখেয়ালের পিছু নিচ্ছে",
    ),
    "fewer": Remedy(
        "প্রতিবেশীর সংখ্যা কমানো",
        "এতে বড় লাভ হয় যখন টেবিলের বড় একটা অংশই প্রতিবেশী হয়ে পড়ে।",
        "দূরের সারিও প্রতিবেশী হয়ে পড়ছে, তাই সবার পূর্বাভাস প্রায় একই গড়",
        fact="টেবিলের বেশির ভাগ সারিই প্রতিবেশী",
        idea="এত সারির গড়ে সবার পূর্বাভাস প্রায় এক হয়ে যায়",
    ),
}
# What is priced, a column of large numbers with its range, and two of small numbers.
PRICED = [
    ("পুরোনো মোটরসাইকেলের", "কত কিলোমিটার চলেছে", (2000, 90000), "বয়স (1 থেকে 12 বছর)", "ইঞ্জিনের অবস্থা (1 থেকে 5)"),
    ("পুরোনো অটোরিকশার", "কত কিলোমিটার চলেছে", (5000, 120000), "বয়স (1 থেকে 8 বছর)", "ব্যাটারির অবস্থা (1 থেকে 5)"),
]  # fmt: skip


@pattern(Kind.ADVICE, marks=3, section="অকেজো কলামের বিপদ")
def what_ails_the_neighbours(dice: Dice) -> Question:
    need = dice.case(NEIGHBOUR_REMEDIES)
    things, large, (low, high), *small = dice.pick(PRICED)
    rows, unseen = dice.integer(400, 900, 100), dice.integer(150, 220)
    k = {"more": 2, "fewer": rows * 3 // 4}.get(need, dice.integer(10, 15))
    seen = {"more": unseen * 58 // 100, "fewer": unseen - dice.integer(1, 4)}.get(
        need, unseen - dice.integer(10, 16)
    )
    digits = dice.integer(10, 14)
    serial = (
        f"রসিদের {digits} অঙ্কের এলোমেলো নম্বরটির প্রতিটি অঙ্কও একেকটি কলাম হয়ে মডেলে গেছে"
        if need == "drop"
        else f"রসিদের {digits} অঙ্কের এলোমেলো নম্বরটিও খাতায় আছে, তবে মডেলে যায়নি"
    )
    steps = (
        "KNeighborsRegressor"
        if need == "scale"
        else "make_pipeline(StandardScaler(), KNeighborsRegressor"
    )
    scene: list[Block] = [
        f"{of(dice.pick(TOWNS))} একটি দোকান {rows}টি বিক্রির হিসাব থেকে {things} দাম আন্দাজ করে। দাম "
        f"অনেকটাই নির্ভর করে তিনটি কলামের প্রতিটির ওপর: {large} ({grouped(low)} থেকে {grouped(high)}), "
        f"{listed(small)}। {serial}।",
        f"মডেলটি হলো `{steps}(n_neighbors={k}){')' * (need != 'scale')}`, আর এর বাইরে কলামগুলোর কোনো প্রস্তুতি নেই। এর গড় ভুল চেনা সারিতে "
        f"{fixed(seen / 10, 1)} আর অদেখা সারিতে {fixed(unseen / 10, 1)} হাজার টাকা।",
    ]
    symptom = {
        "scale": f"কিলোমিটারের কলামটি যায় {grouped(high)} পর্যন্ত, আর বাকি দুটির মান খুব ছোট, অথচ কোনো scaling নেই",
        "drop": f"তিনটি কাজের কলামের পাশে এমন {digits}টি কলাম আছে, যার সঙ্গে দামের সম্পর্ক নেই",
        "more": f"k মাত্র {k}, আর চেনা সারিতে ভুল {fixed(seen / 10, 1)} হলেও অদেখা সারিতে তা {fixed(unseen / 10, 1)}",
        "fewer": f"{rows}টি সারির {k}টিই প্রতিবেশী, আর চেনা সারিতেও ভুল অদেখা সারির প্রায় সমান",
    }[need]
    return Question(
        scene,
        prescribe("কোন কাজে অদেখা সারির ভুল সবচেয়ে বেশি কমার কথা?", NEIGHBOUR_REMEDIES, need, symptom),
    )
