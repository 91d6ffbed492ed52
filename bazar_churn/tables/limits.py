"""What is too big to read, and the messages that several steps share."""

MAX_BYTES = 250_000_000
MAX_ROWS = 2_000_000
MAX_COLUMNS = 5_000
MAX_CELLS = 50_000_000
HEAD = 60  # The header is looked for in this many rows.

SAVE_AS = "Excel বা Google Sheets-এ খুলে xlsx অথবা CSV UTF-8 হিসেবে save করুন।"
WRONG_KIND = f"ফাইলটি CSV, TSV বা xlsx নয়, অথবা নষ্ট, অথবা password দেওয়া। {SAVE_AS}"
NO_DATA = "ফাইলে ডেটার কোনো সারি নেই। কলামের নামের নিচে অন্তত একটি সারি চাই।"


def check_size(n_bytes: int = 0, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if n_bytes > MAX_BYTES or rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise ValueError(
            f"ফাইলটি খুব বড়। সীমা: {MAX_BYTES // 10**6} MB (xlsx হলে খোলার পরের আকার), "
            f"{MAX_ROWS:,} সারি, {MAX_COLUMNS:,} কলাম, {MAX_CELLS:,} ঘর। একটি অংশ আলাদা ফাইলে নিন।"
        )


def two_rows(top: int) -> ValueError:
    return ValueError(
        f"সারি {top} ও সারি {top + 1}: header (কলামের নাম) দুই সারিতে লেখা বলে মনে হচ্ছে। প্রতিটি "
        f"কলামের পুরো নাম এক সারিতে লিখুন। শুধু নিচের সারির নাম চাইলে দিন header_row={top + 1}; "
        f"সেটি ডেটার সারি হলে header_row={top}।"
    )


def second_table(row: int, fix: str = "") -> ValueError:
    return ValueError(
        f"সারি {row}: এখানে দ্বিতীয় একটি header (কলামের নামের সারি) আছে বলে মনে হচ্ছে, অর্থাৎ ফাইলে "
        "একাধিক টেবিল। প্রতিটি টেবিল আলাদা ফাইলে রাখুন, অথবা কলামের নাম ও ক্রম মিলিয়ে দিন। "
        f"ওপরের অংশ বাদ দিতে চাইলে দিন header_row={row}।{fix}"
    )
