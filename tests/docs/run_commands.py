"""run_commands.py MOTES: runs the manual's shell commands, and checks its links.

It needs a desktop. `motes` is `shortened_motes.py`, which takes only a few steps.
"""

import os
import re
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# These build or install Motes. CI, the test `install` and the packages' checks are what runs them.
BUILD_PAGES = {"development.md", "installing.md", "library.md"}
BUILD_LINE = re.compile(r"^scripts/(motes|test) *(#.*)?$", re.MULTILINE)

# The files that the pages expect the reader to have.
READERS_FILES = """
echo 'vel = 0.1 * random_direction()' > first.rule
ffmpeg -v error -f lavfi -i sine=frequency=110:duration=1 song.ogg
ffmpeg -v error -f lavfi -i 'color=white:64x64,drawbox=16:16:32:32:black:fill' -frames:v 1 logo.png
ffmpeg -v error -f lavfi -i 'color=white:400x300,drawbox=0:0:400:300:black:4' \\
  -vf drawbox=4:100:20:80:green:fill -frames:v 1 office.png
echo 'POLYGON ((0 0, 8 0, 8 6, 0 6, 0 0))' > office.wkt
echo 'POLYGON ((0 0, 8000 0, 8000 6000, 0 6000, 0 0))' > office-mm.wkt
motes run lar --set count=50 --steps 6 --save clip.motes
mkdir gig && cp first.rule gig
"""


def run(script: str, folder: Path, environment: dict[str, str]) -> bool:
    result = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, env=environment,
                            stdin=subprocess.DEVNULL, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(f"This failed with status {result.returncode}:\n{script}\n{result.stderr}")
    return result.returncode == 0


def has_its_scripts(page: Path) -> bool:
    named = re.findall(r"(?<![\w/.])(?:scripts|bench)/[a-z+-]+(?![\w/.+-])", page.read_text())
    missing = [name for name in named if not os.access(ROOT / name, os.X_OK)]
    if missing:
        print(f"{page.name} names scripts that do not exist: {missing}")
    return not missing


def has_its_links(page: Path) -> bool:
    text = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    broken = []
    for name, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            broken.append(f"{name}#{anchor}")
    if broken:
        print(f"{page.name} has links that lead nowhere: {broken}")
    return not broken


def anchors_of(page: Path) -> list[str]:
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def main() -> int:
    pages = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    results = [check(page) for page in pages for check in (has_its_scripts, has_its_links)]
    blocks_run = 0
    # The pages' OSC messages go to this socket, so that no other program gets them.
    with tempfile.TemporaryDirectory() as scratch, socket.socket(type=socket.SOCK_DGRAM) as osc:
        osc.bind(("127.0.0.1", 0))
        home = Path(scratch)
        (home / "bin").mkdir()
        (home / "bin/motes").symlink_to(Path(__file__).with_name("shortened_motes.py").resolve())
        (home / "examples").symlink_to(ROOT / "examples")
        environment = {key: value for key, value in os.environ.items() if "XDG_" not in key}
        # The system's Python is the one that has the packages for the examples.
        environment.update(HOME=scratch, PATH=f"{home / 'bin'}:/usr/bin:{os.environ['PATH']}",
                           MOTES=sys.argv[1], SDL_AUDIODRIVER="dummy")
        results.append(run(READERS_FILES, home, environment))
        for page in pages:
            if page.name in BUILD_PAGES:
                continue
            for block in re.findall(r"^```sh\n(.*?)^```", page.read_text(), re.M | re.S):
                script = BUILD_LINE.sub("", block).replace("scripts/motes ", "motes ")
                script = script.replace("localhost 9000", f"127.0.0.1 {osc.getsockname()[1]}")
                results.append(run(script, home, environment))
                blocks_run += 1
    print(f"Ran {blocks_run} blocks of commands from {len(pages)} pages.")
    return 0 if blocks_run > 0 and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
