"""Real parsers as oracles for `--oracle-quoted`:  judge.py json|toml|python|sql"""

import ast
import json
import re
import sqlite3
import sys
import tomllib
import warnings


def parse_sql(text: str) -> None:
    """SQLite's verdict on the syntax alone: a table that is missing is no error."""
    database = sqlite3.connect(":memory:")
    statement = ""
    for piece in re.split("(?<=;)", text) + [None]:
        statement += piece or ""
        if piece is None or sqlite3.complete_statement(statement):
            try:
                database.execute(statement)
            except sqlite3.Error as error:
                if re.search("syntax error|unrecognized token|incomplete input", str(error)):
                    raise ValueError from error
            statement = ""


def accepts(language: str, text: str) -> bool:
    try:
        if language == "json":
            json.loads(text, parse_constant=int)
        elif language == "toml":
            tomllib.loads(text)
        elif language == "python":
            ast.parse(text, mode="eval")
        else:
            parse_sql(text)
    except (ValueError, SyntaxError):
        return False
    return True


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for line in sys.stdin:
        print(int(accepts(sys.argv[1], json.loads(line))), flush=True)
