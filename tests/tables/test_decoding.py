"""Bytes to text."""

import pytest

from tests.tables.samples import CSV, PLAIN


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-32"])
def test_unicode_encodings(read, encoding):
    assert read(CSV, encoding).to_dict("list") == PLAIN


@pytest.mark.parametrize("rows_before", [0, 60_000])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_anywhere_in_the_file(read, encoding, rows_before):
    table = read("a,b\n" + "x,1\n" * rows_before + "naïve,2\n", encoding)
    assert table["a"].iloc[-1] == "naïve"


@pytest.mark.parametrize("cell", ["£5 – São Paulo", "“naïve”", "25°C", "€"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_symbols(read, encoding, cell):
    assert read(f"item,n\n{cell},1\nrice,2\n", encoding)["item"][0] == cell


@pytest.mark.parametrize("stray", [b"\xe9", b"\x92", b"\xff\xfe"])
@pytest.mark.parametrize("place", [0.01, 0.5, 1])
@pytest.mark.parametrize(("bengali", "english"), [(200, 0), (1, 3), (1, 20_000)])
def test_bengali_with_a_stray_byte_is_refused(read, stray, place, bengali, english):
    data = ("a,b\n" + "x,1\n" * (english // 3) + "কলম,2\n" * bengali + "y,3\n" * english).encode()
    at = max(1, int(len(data) * place))
    with pytest.raises(ValueError, match="encoding মিশ্র বা নষ্ট"):
        read(data[:at] + stray + data[at:])


@pytest.mark.parametrize("cut", [1, 2])
def test_a_file_cut_in_mid_letter_is_refused(read, cut):
    with pytest.raises(ValueError, match="encoding মিশ্র বা নষ্ট"):
        read(("n,a\n" + "1,x\n" * 5000 + "2,কলম").encode()[:-cut])


def test_bengali_that_was_garbled_before_saving_is_refused(read):
    with pytest.raises(ValueError, match="বাংলা লেখা নষ্ট"):
        read("a,b\nকলম,1\n".encode().decode("cp1252"))


@pytest.mark.parametrize("cell", ["café", "Cox’s", "€5", "°C"])
def test_utf8_joined_to_windows_1252_is_refused(read, cell):
    with pytest.raises(ValueError, match="encoding মিশ্র বা নষ্ট"):
        read(f"a,b\n{cell},1\n".encode() + f"{cell},2\n".encode("cp1252"))


def test_rows_overwritten_with_zeros_are_refused(read):
    with pytest.raises(ValueError, match=r"সারি 3.*NUL"):
        read(b"a,b\n1,2\n" + bytes(8) + b"7,8\n")
    assert len(read(b"a,b\n1,2\n" + bytes(8))) == 1


def test_utf16_without_its_mark_needs_its_encoding(read):
    with pytest.raises(ValueError, match='encoding="utf-16-le"'):
        read(CSV, "utf-16-le")
    assert read(CSV, "utf-16-le", encoding="utf-16-le").to_dict("list") == PLAIN


@pytest.mark.parametrize("n_rows", [1, 3, 500])
def test_a_table_of_little_but_taka_signs_is_not_taken_for_noise(read, n_rows):
    assert read("a,b\n" + "৳5,৳7\n" * n_rows)["b"].tolist() == [7] * n_rows


def test_a_stated_encoding_names_the_row_that_breaks_it(read):
    with pytest.raises(ValueError, match=r"সারি 5.*মিশ্র"):
        read(CSV.encode() + b"caf\xe9,1,2\n", encoding="utf-8")


def test_an_end_of_file_mark_is_ignored(read):
    assert read(CSV + "\x1a").to_dict("list") == PLAIN


@pytest.mark.parametrize(
    ("city", "encoding"), [("\u041c\u043e\u0441\u043a\u0432\u0430", "cp1251"), ("Αθήνα", "cp1253")]
)
def test_another_alphabet_needs_its_encoding(read, city, encoding):
    content = f"city,n\n{city},1\nFeni,2\n"
    with pytest.raises(ValueError, match="encoding="):
        read(content, encoding)
    assert read(content, encoding, encoding=encoding)["city"][0] == city
