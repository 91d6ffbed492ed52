"""Text to cells."""

import datetime as dt

import pandas as pd
import pytest

from tests.tables.samples import CSV, PLAIN, ROWS


@pytest.mark.parametrize(
    "content",
    [
        CSV,
        CSV.rstrip(),
        CSV.replace("\n", "\r"),
        CSV.replace("\n", "\r\n"),
        CSV.replace("\n", ",\n"),
        CSV.replace("\n", "\n\n"),
        CSV.replace(",", ", "),
        CSV.replace(",", " ; "),
        CSV.replace(",", "|"),
        CSV.replace(",", "\t"),
        CSV.replace(",", ";").replace(".", ","),
        "sep=;\n" + CSV.replace(",", ";"),
        "Sales, 2024\n\n" + CSV.replace(",", ";"),
        "Sales; by city\n" + CSV,
        "Sales,,\n,,\n" + CSV,
        "Exported,2024-01-05\nBy,Rina\n\n" + CSV,
        "Who,Numbers,Numbers\n" + CSV,
        "city,age,rate\n,-,-\n" + ROWS,
        CSV + ",,\n  \n",
        CSV + "মোট,104,6.75\n",
        CSV + ",104,6.75\n",
        CSV + ",১০৪,\n",
        CSV + "Grand Total:,104,\n\nSource: our shop\n",
        CSV + "\nPrinted on Monday\n",
        "```csv\n" + CSV + "```\n",
    ],
)
def test_layouts_give_the_same_table(read, content):
    pd.testing.assert_frame_equal(read(content), pd.DataFrame(PLAIN))


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("নাম\nরহিম মিয়া\nকরিম\n", {"নাম": ["রহিম মিয়া", "করিম"]}),
        ('pay\n"1,20,000"\n500\n', {"pay": [120000, 500]}),
        ("id,tags\n1,a;b;c\n2,a;b;d\n", {"id": [1, 2], "tags": ["a;b;c", "a;b;d"]}),
        ("a;b\nx;১,২০,০০০\ny;২,৩০,০০০", {"a": ["x", "y"], "b": [120000, 230000]}),
        ('a,b\n"x\ny",1\n5" nail,2\n', {"a": ["x y", '5" nail'], "b": [1, 2]}),
        ("a,a,a_2\nx,1,2\n", {"a": ["x"], "a_3": [1], "a_2": [2]}),
        (",a\nx,y\n\nz,w\n", {"column_1": ["x", "z"], "a": ["y", "w"]}),
        ("city,2023,2024\nx,1,2\n", {"city": ["x"], "2023": [1], "2024": [2]}),
        ("a,n\nTotal,1\nShell,2\nTotal,4\n", {"a": ["Total", "Shell", "Total"], "n": [1, 2, 4]}),
        ("a,b\nx,1.234\ny,5.678\n", {"a": ["x", "y"], "b": [1.234, 5.678]}),
        ('a,b\nx,"1,234"\n', {"a": ["x"], "b": [1234]}),
        ("a;b\n1,5;1.200\n", {"a": [1.5], "b": [1200]}),
        ('a,b\n"1,5",1.200\n', {"a": [1.5], "b": [1200]}),
        ("a\tb\n0.5\t1.200\n", {"a": [0.5], "b": [1.2]}),
        ("a,b\nTRUE,NA\nfalse,EU\n", {"a": [True, False], "b": ["NA", "EU"]}),
    ],
)
def test_awkward_but_clear_files(read, content, expected):
    assert read(content).to_dict("list") == expected


@pytest.mark.parametrize("code", ["007", "+14155550123", "8801711000001", "12345678901234567891"])
@pytest.mark.parametrize("rows_before", [1, 300_000])
def test_codes_keep_every_digit_however_late(read, code, rows_before):
    column = read("n,code\n" + "1,25\n" * rows_before + f"2,{code}\n")["code"]
    assert column.iloc[[0, -1]].tolist() == ["25", code]


def test_a_column_that_fills_late(read):
    table = read("a,b,c\n" + "1,x,\n" * 100 + "2,,\n" * 300_000 + "3,y,৫\n")
    assert table.count().tolist() == [300_101, 101, 1]
    assert table.iloc[-1].tolist() == [3, "y", 5]


@pytest.mark.parametrize(
    ("content", "message", "option", "expected"),
    [
        ("a;b\nx;7\ny;1.200\n", "সারি 3.*1.200.*decimal=", {"decimal": ","}, [7, 1200]),
        ("a\tb\nx\t1,200\n", "সারি 2.*1,200.*decimal=", {"decimal": ","}, [1.2]),
        ("a;b\n" + "x;7\n" * 99 + "y;1.200", "সারি 101", {"decimal": "."}, [7] * 99 + [1.2]),
        ("a,b\nx,01/02/2024\n", "সারি 2.*dayfirst=", {"dayfirst": True}, [dt.datetime(2024, 2, 1)]),
        ("a,b\nx,1\ny,2\nz,many\n", "সারি 4.*many.*text=", {"text": ["b"]}, ["1", "2", "many"]),
        ("b\n1,5\n2,5\n", "সারি 2.*separator=", {"separator": ";"}, [1.5, 2.5]),
    ],
)
def test_the_option_that_a_message_names_works(read, content, message, option, expected):
    with pytest.raises(ValueError, match=message):
        read(content)
    assert read(content, **option)["b"].tolist() == expected


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('sep=,\nTitle\n\na,b\n"x\ny",1\n\nz,2\nw,oops\n', "সারি 7, কলাম 'b': 'oops'"),
        ("a,b\nx,1\ny,1,200\n", "সারি 3.*200"),
        ("a,b\n" + "x,1\n" * 100 + "y,1,200\n", "সারি 102.*200"),
        ("a,b\n" + "x,1\n" * 100 + "y,1,20,000\n", "সারি 102.*20"),
        ('a,b\nx,1\n"y,2\nz,3\n', 'সারি 3: একটি "'),
        ('a,b\n"x,1\ny,2\n"z",3\n', 'সারি 2: একটি "'),
        ("???,b\n???? ???,1\n", "CSV UTF-8"),
        ("", "কোনো সারি নেই"),
        ("a,b\n", "কোনো সারি নেই"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "xlsx নয়"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "xlsx নয়"),
        (b"PK\x03\x04" + bytes(range(256)), "xlsx নয়"),
        ("<html>\n<table>\n", "xlsx নয়"),
        ('[\n{"a": 1},\n{"a": 2}]', "xlsx নয়"),
    ],
    ids=range(14),
)
def test_broken_files_name_the_cause(read, content, message):
    with pytest.raises(ValueError, match=message):
        read(content)
