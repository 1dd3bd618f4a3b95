"""Uses the Windows download as a person would, under Wine. The script `check` sets the scene."""

import json
import math
import os
import re
import shutil
import signal
import socket
import struct
import subprocess
import sys
import tempfile
import time
import unittest
import wave
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["MOTES_WINDOWS"])
WINDOWS = ["wine", str(PROGRAM)]
# Like Explorer, `start` gives a console program a new console.
DOUBLE_CLICK = ["wine", "start", "/wait", "/unix", str(PROGRAM)]
LINUX = [os.environ["MOTES_LINUX"]]
HELPERS = Path(os.environ["MOTES_HELPERS"])
PREFIX = Path(os.environ["WINEPREFIX"])
SMALL = ["lar/coral", "--set", "count=300"]
UNICODE = "Ünï 粒子 🐟"
PATIENCE_SECONDS = 90
# Two seconds of 80 Hz, which is bass.
TONE = [0.5 * math.sin(2 * math.pi * 80 * i / 48_000) for i in range(96_000)]

Result = subprocess.CompletedProcess[bytes]


def run(*command: str, **variables: str) -> Result:
    return subprocess.run(command, env=os.environ | variables, stdin=subprocess.DEVNULL,
                          capture_output=True, check=False, timeout=PATIENCE_SECONDS)


def output_of(*command: str, **variables: str) -> bytes:
    result = run(*command, **variables)
    assert result.returncode == 0, f"{command} gave {result.returncode}: {result.stderr!r}"
    return result.stdout


def hash_of(program: list[str], *arguments: str) -> Any:
    return json.loads(output_of(*program, "run", *arguments))["hash"]


def wait_until(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not holds():
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.2)


def user_folder(name: str) -> Path:
    users = PREFIX / "drive_c/users"
    return next(user for user in users.iterdir() if user.name != "Public") / name


def png_size(picture: bytes) -> tuple[int, ...]:
    return struct.unpack(">II", picture[16:24])


def write_tone(name: str) -> None:
    samples = [round(32_767 * level) for level in TONE]
    with wave.open(name, "wb") as sound:
        sound.setparams((1, 2, 48_000, 0, "NONE", ""))
        sound.writeframes(struct.pack(f"<{len(samples)}h", *samples))


def xdotool(script: str) -> None:
    output_of("xdotool", *script.split())


def visible_windows() -> dict[str, str]:
    """The ids of the windows that have a title, by that title."""
    found = run("xdotool", "search", "--onlyvisible", "--name", ".").stdout.decode().split()
    return {run("xdotool", "getwindowname", id).stdout.decode().strip(): id for id in found}


def focus_motes() -> str:
    wait_until(lambda: "Motes" in visible_windows())
    window = visible_windows()["Motes"]
    xdotool(f"windowfocus --sync {window} mousemove --window {window} 200 130 sleep 1")
    return window


def screenshot() -> Path:
    """Input is handled in order, so all before the screenshot is done too."""
    folder = user_folder("Pictures/Motes")
    shutil.rmtree(folder, ignore_errors=True)
    xdotool("key F12")
    wait_until(lambda: list(folder.glob("*.png")))
    return next(folder.glob("*.png"))


@contextmanager
def started(*command: str) -> Iterator["subprocess.Popen[bytes]"]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def window(*arguments: str) -> Iterator["subprocess.Popen[bytes]"]:
    with started(*WINDOWS, *arguments, "--size", "700x420") as process:
        focus_motes()
        yield process


def closed(process: "subprocess.Popen[bytes]") -> Any:
    """Closes the window, and returns the summary that it prints."""
    xdotool("key alt+F4")
    summary = process.communicate(timeout=PATIENCE_SECONDS)[0]
    assert process.returncode == 0
    return json.loads(summary)


def setUpModule() -> None:
    # With the server kept running, each start of Motes is quick.
    PREFIX.mkdir()
    for command in (["wineserver", "--persistent"], ["wineboot", "--init"]):
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)


def tearDownModule() -> None:
    subprocess.run(["wineserver", "--kill"], check=False)
    subprocess.run(["wineserver", "--wait"], check=False)


class InEmptyFolder(unittest.TestCase):
    def setUp(self) -> None:
        os.chdir(tempfile.mkdtemp(prefix=UNICODE, dir=PREFIX / "drive_c"))

    def assert_fails(self, result: Result, status: int, words: str) -> None:
        self.assertIn(words, result.stderr.decode())
        self.assertEqual((result.returncode, result.stdout), (status, b""))


class Download(unittest.TestCase):
    def test_needs_only_libraries_that_windows_has(self) -> None:
        headers = output_of("x86_64-w64-mingw32-objdump", "-p", str(PROGRAM)).decode()
        needed = {name.lower() for name in re.findall(r"DLL Name: (\S+)\.(?i:dll)", headers)}
        self.assertIn("kernel32", needed)
        self.assertLessEqual(needed, {
            "advapi32", "gdi32", "imm32", "kernel32", "msvcrt", "ole32", "oleaut32", "opengl32",
            "setupapi", "shell32", "user32", "version", "winmm", "ws2_32"})
        self.assertIn("NvOptimusEnablement", headers)
        self.assertIn("AmdPowerXpressRequestHighPerformance", headers)
        self.assertRegex(headers, r"SizeOfStackReserve\s+0*800000\n")

    def test_has_an_icon_a_manifest_and_the_version(self) -> None:
        resources = output_of("llvm-readobj-19", "--coff-resources", str(PROGRAM)).decode()
        for kind in ("GROUP_ICON", "MANIFEST", "VERSIONINFO"):
            self.assertIn(f"Type: {kind}", resources)
        self.assertEqual(output_of(*WINDOWS, "--version"), output_of(*LINUX, "--version"))

    def test_has_every_license_that_a_notice_points_to(self) -> None:
        folder = PROGRAM.parent / "licenses"
        self.assertIn(b"Sam Lantinga", (folder / "libsdl2.txt").read_bytes())
        for notice in folder.glob("*.txt"):
            for name in re.findall(r"common-licenses/([\w.-]*\w)", notice.read_text("utf-8")):
                self.assertTrue((folder / f"{name}.txt").exists(), f"{notice.name}: {name}")


class Physics(InEmptyFolder):
    def test_pinned_hashes(self) -> None:
        subprocess.run([sys.executable, ROOT / "tests/release/check_program.py", *WINDOWS],
                       check=True)

    def test_presets_without_a_pinned_hash_step_as_on_linux(self) -> None:
        pinned = json.loads((ROOT / "tests/fixtures/release-0.1.0/preset-hashes.json").read_bytes())
        names = re.findall(r"(?m)^\s*(\w+/[\w-]+)", output_of(*WINDOWS, "list").decode())
        self.assertGreater(len(names), len(pinned))
        for name in sorted(set(names) - pinned.keys()):
            with self.subTest(name):
                scene = [name, "--steps", "3", "--backend", "cpu"]
                self.assertEqual(hash_of(WINDOWS, *scene), hash_of(LINUX, *scene))

    def test_uses_the_instruction_sets_and_cores_that_linux_does(self) -> None:
        def facts(program: list[str]) -> dict[str, str]:
            lines = output_of(*program, "info").decode().splitlines()
            return {line[:18].strip(): line[19:] for line in lines}

        windows, linux = facts(WINDOWS), facts(LINUX)
        self.assertEqual(windows["threads"], linux["threads"])
        self.assertEqual(windows["instruction sets"], linux["instruction sets"])
        self.assertTrue(windows["gpu backend"].startswith("available"))
        self.assertIn(windows["renderer"].split()[0], windows["gpu"])
        scene = ["lar/coral", "--steps", "30"]
        expected = hash_of(LINUX, *scene)
        for name in windows["instruction sets"].split(", "):
            self.assertEqual(hash_of(WINDOWS, *scene, "--simd", name, "--threads", "5"), expected)

    def test_gpu_gives_the_hash_that_the_same_driver_gives_on_linux(self) -> None:
        scene = [*SMALL, "--steps", "10", "--backend", "gpu"]
        self.assertEqual(hash_of(WINDOWS, *scene), hash_of(LINUX, *scene))

    def test_tracks_hear_a_sound_file_as_on_linux(self) -> None:
        write_tone(f"{UNICODE}.wav")
        scene = [*SMALL, "--steps", "40", "--track", "attraction=1+bass"]
        heard = hash_of(WINDOWS, *scene, "--audio", f"{UNICODE}.wav")
        self.assertEqual(heard, hash_of(LINUX, *scene, "--audio", f"{UNICODE}.wav"))
        self.assertNotEqual(heard, hash_of(LINUX, *scene))


class Files(InEmptyFolder):
    def test_cross_both_ways_under_unicode_names(self) -> None:
        later = hash_of(LINUX, *SMALL, "--steps", "30")
        for writer, reader in ((WINDOWS, LINUX), (LINUX, WINDOWS), (WINDOWS, LINUX)):
            # The last round replaces files that exist.
            hash_of(writer, *SMALL, "--steps", "10", "--size", "64x48",
                    "--save", f"{UNICODE}.motes", "--png", f"{UNICODE}.png")
            for ending in ("motes", "png"):
                self.assertEqual(hash_of(reader, f"{UNICODE}.{ending}", "--steps", "20"), later)
        self.assertCountEqual(os.listdir(), [f"{UNICODE}.motes", f"{UNICODE}.png"])

    def test_data_files_have_the_bytes_that_linux_writes(self) -> None:
        for folder, program in (("windows", WINDOWS), ("linux", LINUX)):
            os.mkdir(folder)
            hash_of(program, *SMALL, "--steps", "4", "--csv", f"{folder}/end.csv",
                    "--save", f"{folder}/end.json", "--trajectory", f"{folder}/{UNICODE}.npz")
            output_of(*program, "sweep", *SMALL, "--vary", "attraction=1,2", "--steps", "4",
                      "--no-pictures", "--out", f"{folder}/{UNICODE}")
        for name in ("end.csv", "end.json", f"{UNICODE}/summary.csv"):
            self.assertEqual(Path("windows", name).read_bytes(), Path("linux", name).read_bytes())
        with zipfile.ZipFile(f"windows/{UNICODE}.npz") as ours, \
                zipfile.ZipFile(f"linux/{UNICODE}.npz") as theirs:
            self.assertEqual({name: ours.read(name) for name in ours.namelist()},
                             {name: theirs.read(name) for name in theirs.namelist()})

    def test_long_paths_and_network_shares(self) -> None:
        deep = Path(*["a folder with a name of some length"] * 9)
        deep.mkdir(parents=True)
        written = hash_of(WINDOWS, *SMALL, "--steps", "2", "--save", f"{deep}/a.motes")
        self.assertEqual(hash_of(WINDOWS, f"{deep}/a.motes", "--steps", "0"), written)

        share = PREFIX / "dosdevices/unc/server/share"  # Wine's stand-in for one.
        share.mkdir(parents=True)
        with window(*SMALL, "--paused", "--output-dir", r"\\server\share\art") as process:
            xdotool("key F12")
            wait_until(lambda: list(share.glob("art/*.png")))
            closed(process)

    def test_names_that_windows_forbids_are_refused(self) -> None:
        for name, words in (("what?.json", "cannot have"), ("ab:c.json", "cannot have"),
                            ("con.json", "for a device"), ("end.", "end in a period")):
            self.assert_fails(run(*WINDOWS, "run", *SMALL, "--steps", "1", "--csv", name), 2, words)
        hash_of(WINDOWS, *SMALL, "--steps", "1", "--csv", "NUL")
        self.assertEqual(os.listdir(), [])


class Terminal(InEmptyFolder):
    def test_errors_and_exit_status(self) -> None:
        self.assert_fails(run(*WINDOWS, "run", f"{UNICODE}.json", "--steps", "1"), 2, UNICODE)
        self.assertEqual(output_of(*WINDOWS, "list"), output_of(*LINUX, "list"))

    def test_command_prompt_waits_pipes_and_sees_the_status(self) -> None:
        shutil.copy(PROGRAM, "motes.exe")
        Path("try.bat").write_text(
            "@echo off\nmotes list | find \"lar/coral\" > found.txt\n"
            "motes check missing.json 2> errors.txt\necho status %errorlevel%\nexit /b 0\n",
            newline="\r\n")
        self.assertEqual(output_of("wine", "cmd", "/c", "try.bat").strip(), b"status 2")
        self.assertIn(b"lar/coral", Path("found.txt").read_bytes())
        self.assertIn(b"missing.json", Path("errors.txt").read_bytes())

    def test_a_picture_goes_through_a_pipe_unchanged(self) -> None:
        scene = [*WINDOWS, "run", *SMALL, "--steps", "2", "--size", "64x48", "--png"]
        output_of(*scene, "a.png")
        self.assertIn(Path("a.png").read_bytes(), output_of(*scene, "/dev/stdout"))

    def test_ctrl_c_stops_a_run_and_keeps_its_outputs(self) -> None:
        with started(*WINDOWS, "run", *SMALL, "--steps", "100000000", "--threads", "1",
                     "--metrics", "m.csv", "--save", "end.motes") as process:
            wait_until(lambda: any(file.stat().st_size > 0 for file in Path().iterdir()))
            process.send_signal(signal.SIGINT)  # Wine makes it a Ctrl+C.
            summary = json.loads(process.communicate(timeout=PATIENCE_SECONDS)[0])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(hash_of(LINUX, "end.motes", "--steps", "0"), summary["hash"])


class Ffmpeg(InEmptyFolder):
    VIDEO = [*WINDOWS, "run", *SMALL, "--steps", "3", "--size", "640x480", "--video", "a.mp4"]

    def assert_encoded(self) -> None:
        arguments, frames = Path("a.mp4").read_bytes().split(b"\n\n", 1)
        self.assertIn("\n-video_size\n640x480\n", arguments.decode())
        self.assertEqual(len(frames), 3 * 640 * 480 * 4)
        self.assertEqual(os.listdir(), ["a.mp4"])

    def test_beside_the_program(self) -> None:
        beside = shutil.copy(HELPERS / "ffmpeg.exe", PROGRAM.parent)
        self.addCleanup(os.remove, beside)
        output_of(*self.VIDEO[:-1], str(Path("a.mp4").absolute()))
        self.assert_encoded()
        self.assertIn(UNICODE.encode(), Path("a.mp4").read_bytes()[:2000])
        self.assertIn("ffmpeg failed: Unknown encoder",
                      run(*self.VIDEO, FAKE_FFMPEG_FAILS="1").stderr.decode())
        self.assert_encoded()

    def test_on_the_path(self) -> None:
        folder = PREFIX / "drive_c/Video tools"
        folder.mkdir()
        shutil.copy(HELPERS / "ffmpeg.exe", folder)
        output_of(*self.VIDEO, WINEPATH=r"C:\Video tools")
        self.assert_encoded()

    def test_says_how_to_get_one_and_takes_none_from_the_working_folder(self) -> None:
        shutil.copy(HELPERS / "ffmpeg.exe", ".")
        self.assert_fails(run(*self.VIDEO), 1, "winget install ffmpeg")


class Window(InEmptyFolder):
    def test_ends_with_the_hash_of_a_run_without_one_on_either_backend(self) -> None:
        for backend in ("cpu", "gpu"):
            scene = [*SMALL, "--steps", "20", "--backend", backend]
            summary = json.loads(output_of(*WINDOWS, *scene, "--size", "700x420"))
            self.assertEqual(summary["hash"], hash_of(LINUX, *scene))

    def test_keys_mouse_and_the_usual_folders(self) -> None:
        with window(*SMALL, "--paused") as process:
            xdotool("key period sleep 0.3 key period sleep 0.3")
            self.assertEqual(hash_of(LINUX, str(screenshot()), "--steps", "0"),
                             hash_of(LINUX, *SMALL, "--steps", "2"))
            xdotool("key 3 sleep 0.3 mousedown 1 sleep 0.5 mouseup 1 sleep 0.5")  # Adds particles.
            xdotool("key ctrl+s sleep 1 type mine")
            xdotool("key Return sleep 1")
            wait_until(user_folder("AppData/Roaming/motes/presets/mine.json").exists)
            self.assertGreater(closed(process)["count"], 300)
        self.assertTrue(user_folder("AppData/Roaming/motes/settings.json").exists())
        self.assertTrue(user_folder("AppData/Local/motes/last.motes").exists())

    def test_osc_sets_a_parameter_and_ctrl_c_closes(self) -> None:
        with socket.socket(type=socket.SOCK_DGRAM) as unused:
            unused.bind(("127.0.0.1", 0))
            port = str(unused.getsockname()[1])
        with window(*SMALL, "--paused", "--osc", port, "--save", "end.json") as process:
            output_of("oscsend", "127.0.0.1", port, "/motes/set/repulsion", "f", "7.5")
            time.sleep(1)
            screenshot()
            process.send_signal(signal.SIGINT)
            self.assertEqual(process.wait(PATIENCE_SECONDS), 0)
        self.assertEqual(json.loads(Path("end.json").read_bytes())["params"]["repulsion"], 7.5)

    def test_plays_sound_and_hears_the_microphone(self) -> None:
        # Wine's sound devices are ALSA's, which here are two files of stereo floats.
        played, heard = Path.home() / "played.raw", Path.home() / "heard.raw"
        Path.home().joinpath(".asoundrc").write_text(
            f'pcm.!default {{ type file; slave.pcm null; file "{played}"; infile "{heard}" }}\n')
        heard.write_bytes(b"".join(struct.pack("<ff", level, level) for level in TONE) * 100)
        write_tone("tone.wav")
        scene = [*SMALL, "--steps", "120", "--size", "400x300", "--track", "attraction=1+bass"]
        output_of(*WINDOWS, *scene, "--audio", "tone.wav")
        loudest = max(sample for sample, in struct.iter_unpack("<f", played.read_bytes()))
        self.assertAlmostEqual(loudest, max(TONE), delta=0.05)
        listening = json.loads(output_of(*WINDOWS, *scene, "--microphone"))
        self.assertNotEqual(listening["hash"], hash_of(LINUX, *scene))

    def test_has_all_the_pixels_of_a_scaled_display(self) -> None:
        def set_dots_per_inch(dots: int) -> None:
            output_of("wine", "reg", "add", r"HKCU\Control Panel\Desktop", "/v", "LogPixels",
                      "/t", "REG_DWORD", "/d", str(dots), "/f")

        def picture_size() -> tuple[int, ...]:
            with window(*SMALL, "--paused") as process:
                size = png_size(screenshot().read_bytes())
                closed(process)
            return size

        plain = picture_size()
        set_dots_per_inch(192)
        self.addCleanup(set_dots_per_inch, 96)
        for before, after in zip(plain, picture_size()):
            self.assertAlmostEqual(after, 2 * before, delta=4)

    def test_a_double_click_leaves_no_console(self) -> None:
        with started(*DOUBLE_CLICK, *SMALL, "--paused") as process:
            focus_motes()
            wait_until(lambda: list(visible_windows()) == ["Motes"])
            focus_motes()
            screenshot()
            xdotool("key alt+F4")
            self.assertEqual(process.wait(PATIENCE_SECONDS), 0)

    def test_an_error_after_a_double_click_stays_until_it_is_read(self) -> None:
        with started(*DOUBLE_CLICK, "missing.json") as process:
            focus_motes()
            self.assertIsNone(process.poll())
            xdotool("key Return")
            self.assertEqual(process.wait(PATIENCE_SECONDS), 2)

    def test_works_when_it_is_given_no_console_at_all(self) -> None:
        def without_console(arguments: str) -> list[str]:
            return ["wine", str(HELPERS / "without_console.exe"), f'"Z:{PROGRAM}" {arguments}']

        output_of(*without_console("run lar/coral --steps 1"))
        output_of(*without_console("lar/coral --set count=300 --steps 2 --size 400x300"))
        with started(*without_console("missing.json")) as process:
            focus_motes()
            xdotool("key Return")
            self.assertEqual(process.wait(PATIENCE_SECONDS), 2)


if __name__ == "__main__":
    unittest.main()
