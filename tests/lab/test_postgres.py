"""The databases that tests are given."""

from sqlalchemy import inspect, text

from components.runtime.db.database import connect


def test_a_test_gets_an_empty_database_that_it_can_write_to(database_url):
    engine = connect(database_url)
    assert inspect(engine).get_table_names() == []
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE scores (points INTEGER)"))
    assert inspect(engine).get_table_names() == ["scores"]
    engine.dispose()
