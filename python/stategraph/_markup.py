"""The HTML and the plain text in which objects show themselves. Every cell stays text."""

import html
from collections.abc import Iterable, Sequence
from decimal import Decimal

LONGEST_CELL = 80
GAP = "…"


def cell(value: object) -> str:
    # Python refuses to print an int of over 4,300 digits, but not a Decimal.
    text = "" if value is None else str(Decimal(value) if type(value) is int else value)
    if len(text) <= LONGEST_CELL:
        return text
    return (
        text[: LONGEST_CELL // 2] + GAP + (f" ({len(text):,} digits)" if type(value) is int else "")
    )


def html_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, values: Sequence[object]) -> str:
        def one(value: object) -> str:
            side = "right" if type(value) in (int, float) else "left"
            style = f"text-align:{side};white-space:pre-wrap"
            return f'<{tag} style="{style}">{html.escape(cell(value))}</{tag}>'

        return f"<tr>{''.join(map(one, values))}</tr>"

    head = f"<thead>{line('th', headings)}</thead>" if headings else ""
    body = "".join(line("td", row) for row in rows)
    # These classes keep MathJax from reading the text between two dollar signs as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{html.escape(caption)}</p>'
        f"<table>{head}<tbody>{body}</tbody></table></div>"
    )


def text_table(caption: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[" ".join(cell(value).splitlines()) for value in row] for row in [headings, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    padded = ("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)
    return "\n".join([caption, *padded])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
