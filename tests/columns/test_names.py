"""Names as people type them."""

import pandas as pd
import pytest

from bazar_churn.columns.names import find_name, require_columns, suggest

COMPOSED, TYPED = "বিদা\u09af\u09bc", "বিদা\u09df"


@pytest.mark.parametrize(
    ("name", "there"), [(TYPED, COMPOSED), (COMPOSED, TYPED), (" a  b", "a b")]
)
def test_a_name_is_found_in_any_form(name, there):
    assert find_name(name, ["other", there]) == there


def test_an_exact_name_wins_and_a_doubtful_one_is_not_found():
    assert find_name("a ", ["a", "a "]) == "a "
    assert find_name(" a", ["a", "a "]) is None


def test_only_a_near_name_is_offered():
    names = ["churned", "district"]
    assert suggest("Churn", names) == "'churned' বোঝাতে চেয়েছেন?"
    assert suggest("price", names) == "আছে: 'churned', 'district'।"


def test_a_renamed_column_is_offered_for_an_absent_one():
    with pytest.raises(ValueError, match=r"নেই: income।.*'Income' বোঝাতে"):
        require_columns(["age", "income"], pd.DataFrame(columns=["age", "Income"]))
