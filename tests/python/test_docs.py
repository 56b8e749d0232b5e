"""The tour and the snippets in the docs run, and a real kernel can be interrupted."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from jupyter_client.manager import run_kernel
from nbclient import NotebookClient

ROOT = Path(__file__).parents[2]


def test_the_tour_runs_and_shows_its_pictures(tmp_path):
    notebook = nbformat.read(ROOT / "scripts/tour.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = [output.get("data", {}) for output in outputs]
    assert sum("image/svg+xml" in data for data in shown) == 2
    assert sum("image/png" in data for data in shown) == 3
    assert sum("<iframe" in data.get("text/html", "") for data in shown) == 1


@pytest.mark.parametrize("page", ["README.md", "docs/notebooks.md"])
def test_the_snippets_run(page, tmp_path):
    snippets = re.findall(
        r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )
    assert snippets
    subprocess.run([sys.executable, "-c", "\n".join(snippets)], cwd=tmp_path, check=True)


def test_a_kernel_shows_progress_and_lives_through_an_interrupt():
    lines = []

    def interrupt_on_progress(message):
        if message["msg_type"] == "display_data":
            kernel.parent.interrupt_kernel()
        if message["msg_type"].endswith("display_data"):
            lines.append(message["content"]["data"]["text/plain"])

    with run_kernel() as kernel:
        kernel.execute_interactive(
            "import stategraph as sg; grid = sg.Puzzle('grid-walk', side=19).explore()"
        )
        stopped = kernel.execute_interactive(
            "grid.solutions().count()",
            output_hook=interrupt_on_progress,
            timeout=60,
            stop_on_error=False,
        )
        after = kernel.execute_interactive("assert len(grid.solve()) == 36", timeout=60)
    assert (stopped["content"]["ename"], after["content"]["status"]) == ("KeyboardInterrupt", "ok")
    assert re.match(r"\d+ s: ", lines[0]) and lines[-1] == ""
