"""The small table that most tests write in some other way."""

PLAIN = {"city": ["ঢাকা", "Feni", "Bhola"], "age": [31, 45, 28], "rate": [1.5, 2.25, 3.0]}
ROWS = "ঢাকা,31,1.5\nFeni,45,2.25\nBhola,28,3\n"
CSV = "city,age,rate\n" + ROWS
