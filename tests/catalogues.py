"""Catalogues of a few lines, which stand in for the hall's own."""

RULES = {"fr": "nplurals=2; plural=(n > 1);", "pl": "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);"}
NAMES = {"de": "Deutsch", "fr": "Français"}


def po(code, entries=""):
    header = f"Language: {code}", f"Language-Team: {NAMES.get(code, code)}", "Content-Type: text/plain; charset=utf-8"
    rule = f"Plural-Forms: {RULES.get(code, 'nplurals=2; plural=(n != 1);')}"
    return 'msgid ""\nmsgstr ""\n' + "".join(f'"{line}\\n"\n' for line in (*header, rule)) + f"\n{entries}"


def entry(english, translation):
    return f'msgid "{english}"\nmsgstr "{translation}"\n\n'
