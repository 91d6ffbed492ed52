"""The lecturer's decks: a script orders the slides, and the lesson's notebook fills them."""
