"""The unit is the key whose rows share their features; any other category is a feature."""

import numpy as np
import pandas as pd
import pytest

from tests.choice.samples import choose, days, doubts, found, noise, orders, text_of

KEYS = {
    "phone": lambda who: [f"017{n * 7919:08d}" for n in who],
    "name": lambda who: [f"গ্রাহক {n}" for n in who],
    "serial": lambda who: who + 500,
    "account": lambda who: who * 104_729 % 999_983,
    "category": lambda who: pd.Categorical(who),
}


def kept_together(rows, who):
    return pd.Series(rows.unit).groupby(who).nunique().max() == 1


def districts(rng, count=64, rows=1500):
    district = rng.integers(count, size=rows)
    y = rng.logistic(size=rows) < 2 * rng.normal(size=count)[district]
    return pd.DataFrame({"x": rng.normal(size=rows), "y": y}), district


@pytest.mark.parametrize("written", KEYS)
@pytest.mark.parametrize(("customers", "each", "jitter"), [(150, 5, 0), (300, 2, 0), (30, 25, 0.2)])
def test_the_unit_is_found_whatever_it_is_called(written, customers, each, jitter):
    table, who = orders(customers, each, jitter)
    rows, findings = doubts(table.assign(ref=KEYS[written](who)))
    assert kept_together(rows, who) and rows.n_units == customers
    together, shuffled = findings["repeated_identifier"].scores
    assert together < 0.7 < shuffled


def test_a_key_that_happens_to_repeat_once_is_not_the_unit():
    table, who = orders()
    decision = choose(table.assign(order_id=np.arange(750).clip(1) + 9000, customer_id=who))
    key = found(decision)["repeated_identifier"]
    assert (decision.verdict, key.columns) == ("nothing_beats_dummy", ["customer_id"])
    assert not set(who[decision.train_rows]) & set(who[decision.test_rows])
    assert all(f"{score:.2f}" in text_of(decision) for score in key.scores)
    assert "নতুনদের জন্য" in key.question and "customer_id" not in decision.columns


def test_customers_are_found_with_no_key_at_all():
    table, who = orders()
    assert kept_together(doubts(table)[0], who)


def test_a_key_that_shares_only_its_answer_is_the_unit(rng):
    table, who = orders()
    table = noise(750).assign(y=table["y"], ref=KEYS["phone"](who))
    assert kept_together(doubts(table)[0], who)


def test_lines_of_orders_of_customers_stay_with_the_customer(rng):
    table, who = orders(100, 4)
    order = np.repeat(np.arange(400), 3)
    table = table.iloc[order].assign(price=rng.normal(size=1200))
    table = table.assign(order=[f"O{n}" for n in order], buyer=KEYS["name"](who[order]))
    rows, _ = doubts(table)
    assert kept_together(rows, who[order]) and not {"order", "buyer"} & set(rows.X)


def test_a_few_returning_customers_are_kept_together(rng):
    table, who = orders(700, 1)
    again = table.head(50).assign(basket=rng.normal(size=50))
    who = np.append(who, who[:50])
    assert kept_together(doubts(pd.concat([table, again]).assign(ref=KEYS["phone"](who)))[0], who)


@pytest.mark.parametrize("count", [64, 300])
@pytest.mark.parametrize("written", ["name", "serial"])
def test_a_category_with_many_values_is_a_feature_whatever_it_is_called(
    linear_only, rng, written, count
):
    table, district = districts(rng, count, 2000)
    decision = choose(table.assign(district_id=KEYS[written](district)))
    assert "district_id" in decision.columns and decision.test_score > 0.72
    assert "repeated_identifier" not in found(decision)
    assert decision.importance.index[0] == "district_id"


def test_a_category_s_own_code_and_its_parent_do_not_make_it_a_unit(rng):
    table, district = districts(rng, 200)
    table = table.assign(
        name=KEYS["name"](district), code=district, division=[f"V{n % 8}" for n in district]
    )
    rows, findings = doubts(table)
    assert rows.n_units == len(rows) and "name" in rows.X
    unknown, known = findings["known_values"].scores
    assert unknown < 0.65 < known


@pytest.mark.parametrize("options", [{"group": False}, {"keep": ["ref"], "group": False}])
def test_the_owner_can_say_that_there_is_no_unit(options):
    table, who = orders()
    rows, findings = doubts(table.assign(ref=KEYS["phone"](who)), **options)
    assert rows.n_units == len(rows) and "repeated_identifier" not in findings


def test_a_named_group_replaces_the_search_and_its_other_names_are_left_out():
    table, who = orders()
    rows, findings = doubts(table.assign(ref=who, name=KEYS["name"](who)), group="ref")
    assert findings["group"].count == 150 and findings["identifier"].columns == ["name"]
    assert "repeated_identifier" not in findings and kept_together(rows, who)


def test_with_a_named_time_known_customers_come_again(rng):
    table, who = orders()
    table = table.assign(
        ref=KEYS["phone"](who), day=days(750), y=table["y"] + rng.normal(0, 0.3, 750)
    )
    rows, findings = doubts(table, time="day")
    assert rows.n_units == len(rows) and findings["known_values"].columns == ["ref"]


def test_a_copy_joins_two_groups_and_a_blank_group_joins_none():
    table = pd.concat([noise(20), noise(20).head(1)]).assign(
        shop=[*"aaaaabbbbbccccc", *[None] * 5, "b"]
    )
    units = doubts(table, group="shop")[0].unit
    assert sorted(pd.Series(units).value_counts()) == [1, 1, 1, 1, 1, 5, 11]


@pytest.mark.parametrize("written", ["name", "serial"])
def test_subjects_that_are_a_little_alike_in_everything_are_units(rng, written):
    who = np.repeat(np.arange(40), 20)
    table = pd.DataFrame(rng.normal(size=(40, 8))[who] + rng.normal(0, 0.8, (800, 8)))
    table = table.assign(
        ref=KEYS[written](who), y=rng.normal(size=40)[who] + rng.normal(0, 0.5, 800)
    )
    assert kept_together(doubts(table)[0], who)


def test_a_sample_measured_twice_stays_together(rng):
    once = noise(400)
    again = once.assign(**{f"x{k}": once[f"x{k}"] + rng.normal(0, 0.01, 400) for k in range(5)})
    decision = choose(pd.concat([once, again]))
    assert decision.family == "dummy" and found(decision)["near_copies"].count > 390


def test_a_unit_s_own_number_is_not_taken_for_a_code(linear_only, rng):
    product, x = rng.integers(100, size=1500), rng.normal(size=1500)
    y = x + rng.normal(size=100)[product]
    table = pd.DataFrame(
        {"ref": product, "price": rng.integers(10, 500, 100)[product], "x": x, "y": y}
    )
    assert list(choose(table, group="ref").model[:-1].get_feature_names_out()) == ["price", "x"]
