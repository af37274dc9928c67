"""A list of strings reaches a statement unchanged, on both databases."""

from sqlalchemy import select

from components.runtime.db.database import connected
from components.runtime.db.string_list import string_list


def test_any_strings_and_any_number_of_them_come_back_as_they_were_given(database_url):
    odd = ["", "NULL", "1", " a, b ", '{"x"}', "\\", "'); %s ?", "\n", "zoë ♞ 🂡"]
    query = select(string_list("words").c.value)
    with connected(database_url) as engine, engine.connect() as connection:
        for words in [], odd, [*map(str, range(1200))]:
            assert sorted(connection.scalars(query, {"words": words})) == sorted(words)
