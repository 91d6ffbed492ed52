"""Tables pasted together."""

import pytest


def sales(n, header="branch,month,sales"):
    return header + "\n" + "".join(f"Bogura,{i + 1},{500 + i}\n" for i in range(n))


def people(n, header="name,city,job"):
    cities, jobs = ["Feni", "Bhola", "Sylhet"], ["cook", "nurse"]
    rows = (
        f"{['Rina', 'Mita', 'Joy', 'Apu'][i % 4]} {chr(65 + i) * n},{cities[i % 3]},{jobs[i % 2]}\n"
        for i in range(n)
    )
    return header + "\n" + "".join(rows)


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize("sizes", [(4, 20), (20, 1), (1, 3), (2, 3, 2)])
@pytest.mark.parametrize("block", [sales, people])
def test_blocks_with_one_header_read_whole(read_either, block, sizes, gap):
    content = gap.join(map(block, sizes))
    table, lines = read_either(content), content.splitlines()
    assert table.iloc[:, 1].astype(str).tolist() == [
        line.split(",")[1] for line in lines if line not in ("", lines[0])
    ]
    assert (
        table.attrs["skipped_rows"]
        == [n for n, line in enumerate(lines, 1) if line == lines[0]][1:]
    )


def test_each_block_may_have_a_title_and_a_total(read_either):
    table = read_either(f"January\n{sales(2)}Total,,1001\n\nFebruary\n{sales(3)}Total,,1503\n")
    assert table["sales"].tolist() == [500, 501, 500, 501, 502]
    assert table.attrs["skipped_rows"] == [1, 5, 7, 8, 12]


def test_a_header_on_two_rows_may_repeat(read_either):
    table = read_either("shop,Sales,\n,2023,2024\nx,1,2\ny,3,4\n" * 2)
    assert table["Sales 2024"].tolist() == [2, 4, 2, 4]


@pytest.mark.parametrize("gap", ["", "\n"])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        (sales(4), sales(20, "shop,week,cost")),
        (sales(1), sales(20, "shop,week,cost")),
        (sales(70), sales(2, "branch,sales,month")),
        (sales(4), "item,price\n" + "rice,5\n" * 9),
        ("item,price\nrice,5\noil,7\n", sales(20)),
        (sales(70), "a,b,c,d\n" + "x,1,2,3\n" * 3),
        (sales(70), "a,b,c,d,e,f\n" + "x,1,2,3,4,5\n" * 3),
        (sales(5), people(9)),
        (people(9), sales(5)),
        (people(3), people(9, "name,district,job")),
        (people(9), people(9, "নাম,শহর,পেশা")),
        ("shop,2021,2022\nx,5,6\ny,7,8\n", "shop,2023,2024\nx,1,2\n"),
    ],
    ids=range(12),
)
def test_another_header_is_named(read_either, first, second, gap):
    row = (first + gap).count("\n") + 1
    with pytest.raises(ValueError, match=f"সারি {row}:.*দ্বিতীয় একটি header.*header_row={row}"):
        read_either(first + gap + second)


def test_new_words_after_a_gap_are_asked_about(read_either):
    content = "name,city\nRina,Feni\nMita,Bhola\n\nitem,colour\npen,red\ncap,blue\n"
    with pytest.raises(ValueError, match=r"সারি 5.*header_row=5.*header_row=1"):
        read_either(content)
    assert read_either(content, header_row=5)["item"].tolist() == ["pen", "cap"]
    assert len(read_either(content, header_row=1)) == 5


@pytest.mark.parametrize("rows", ["-,-\n", "?,N/A\n"])
def test_a_row_of_marks_is_listed(read_either, rows):
    table = read_either(f"a,b\n1,2\n{rows}3,4\n")
    assert (table["a"].tolist(), table.attrs["skipped_rows"]) == ([1, 3], [3])


@pytest.mark.parametrize("cells", [["EU", "NA", "AS"], ["+", "-", "+"]])
def test_marks_that_are_categories_stay(read_either, cells):
    assert read_either("\n".join(["a", *cells, ""]))["a"].tolist() == cells
