"""Titles, missing headers and headers on two rows."""

import pytest

from tests.tables.samples import CSV, PLAIN, ROWS


def test_a_file_without_a_header(read):
    with pytest.raises(ValueError, match="header_row=0"):
        read(ROWS)
    assert read(ROWS, header_row=0)["column_2"].tolist() == PLAIN["age"]
    assert read("a,b,c\n" + CSV, header_row=2).to_dict("list") == PLAIN


FIGURES = "".join(f"B{i},{100 + i},{120 + i},{60 + i},{70 + i}\n" for i in range(6))


@pytest.mark.parametrize(
    "content",
    [
        "2,?,38.5,66\n1,0,37.0,50\n1,1,37.1,51\n",
        "2,,38.5,66\n1,0,37.0,50\n1,1,37.1,51\n",
        "Feni,?,?\nBhola,1,2\nSylhet,3,4\n",
        "Rahim,Feni,\nKarim,Bhola,2\nSalma,Sylhet,4\n",
        "Rahim,Feni\nKarim,Bhola\nSalma,Feni\n",
        "yes,red\nno,blue\nyes,blue\nno,red\nyes,red\n",
        "Rahim,2024-01-05\nKarim,2024-02-06\nSalma,2024-03-07\n",
        "রহিম,১৫/০১/২০২৪\nকরিম,১৬/০২/২০২৪\n",
        "C01,Feni\nC02,Bhola\nC03,Sylhet\n",
        "Feni,2020\nBhola,2021\nSylhet,2019\n",
        "Feni,2000\nBhola,1500\nSylhet,2600\n",
        "1,2,3\n7,5,6\n4,4,9\n",
        "2,unknown,38.5,66\n1,0,37.0,50\n1,1,37.1,51\n",
    ],
)
def test_a_missing_header_is_named(read_either, content):
    with pytest.raises(ValueError, match=r"সারি 1.*header_row=0"):
        read_either(content)
    assert len(read_either(content, header_row=0, text=["column_2"])) == content.count("\n")


@pytest.mark.parametrize(
    "names",
    ["shop,2021,2022,2023,2024", "0,1,2,3,4", "shop,2024-01-01,2024-02-01,2024-03-01,2024-04-01"],
)
def test_numbers_and_dates_can_be_names(read_either, names):
    table = read_either(f"{names}\n{FIGURES}")
    assert (list(table), len(table)) == (names.split(","), 6)


YEARS = ["Branch", "Sales 2023", "Sales 2024", "Cost 2023", "Cost 2024"]


@pytest.mark.parametrize("title", ["", "Yearly figures\n", "Yearly figures\n\n"])
@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Branch,Sales,,Cost,\n,2023,2024,2023,2024", YEARS),
        (",Sales,,Cost,\nBranch,2023,2024,2023,2024", YEARS),
        ("Branch,Sales,Sales,Cost,Cost\nBranch,2023,2024,2023,2024", YEARS),
        ("Branch,In,,Out,\n,a,b,a,b", ["Branch", "In a", "In b", "Out a", "Out b"]),
        (",In,,Out,\nBranch,a,b,a,b", ["Branch", "In a", "In b", "Out a", "Out b"]),
        ("Branch,In,,Out,\n,a,b,c,d", ["Branch", "In a", "In b", "Out c", "Out d"]),
        ("Branch,a,b,c,d\n,kg,kg,cm,Tk", ["Branch", "a kg", "b kg", "c cm", "d Tk"]),
        ("Branch,a,b,c,d\n,(kg),,,", ["Branch", "a (kg)", "b", "c", "d"]),
    ],
)
def test_a_header_on_two_rows_is_joined(read_either, title, header, names):
    table = read_either(f"{title}{header}\n{FIGURES}")
    assert (list(table), len(table)) == (names, 6)
    assert table.attrs["skipped_rows"] == [1] * bool(title)


def test_a_header_on_two_rows_over_words(read_either):
    table = read_either("Name,Address,\n,City,Zone\nRina,Feni,east\nMita,Bhola,south\n")
    assert (list(table), len(table)) == (["Name", "Address City", "Address Zone"], 2)


@pytest.mark.parametrize(
    "header",
    ["Branch,a,b,c,d\nশাখা,ক,খ,গ,ঘ", "Branch,a,b,c,d\n,kg,-,-,", "Branch,In,,Out,\n,1,2,1,2"],
)
def test_a_doubtful_second_row_is_named(read_either, header):
    with pytest.raises(ValueError, match=r"সারি 1 ও সারি 2.*দুই সারিতে.*header_row=2"):
        read_either(f"{header}\n{FIGURES}")


@pytest.mark.parametrize("first", [",2000,1950", "Feni,,", ",,7", "?,?,3"])
def test_a_sparse_first_row_is_data(read_either, first):
    table = read_either(f"city,a,b\n{first}\nBhola,1500,2500\nSylhet,2600,1200\n")
    assert (list(table), len(table)) == (["city", "a", "b"], 3)
