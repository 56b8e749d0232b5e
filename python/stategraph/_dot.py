"""Run as a script, this stands in for Graphviz's `dot`, with the Graphviz in pygraphviz's wheel.

In a process of its own, Graphviz can be stopped, and cannot take the interpreter down with it.
"""

import shlex
import sys


def main(format_flag: str, *flags: str) -> None:
    import pygraphviz

    graph = pygraphviz.AGraph(string=sys.stdin.buffer.read().decode())
    picture = graph.draw(format=format_flag.removeprefix("-T"), prog="dot", args=shlex.join(flags))
    sys.stdout.buffer.write(picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
