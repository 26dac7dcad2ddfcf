import json
import os
import subprocess
import sys
import tracemalloc
from pathlib import Path
from threading import Thread
from zipfile import ZipFile

import pytest

import spacy_lowres
from spacy_lowres.cli import main

PLAIN, MARKED = "Kia ora, e te whanau.\r\n", "Kia ora, e te whānau.\r\n"
COMMAND = [sys.executable, "-m", "spacy_lowres", "restore", "mi"]


@pytest.fixture
def restore(bundled, tmp_path, monkeypatch, capfdbinary):
    """Runs the command in a folder that holds a.txt, and gives its exit status, output and messages."""
    bundled("mi")
    monkeypatch.setattr(spacy_lowres, "load", bundled)
    monkeypatch.chdir(tmp_path)
    write("a.txt", PLAIN)

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["spacy-lowres", "restore", "mi", *arguments.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        sys.stdout.flush()
        return stop.value.code or 0, *(stream.decode() for stream in capfdbinary.readouterr())

    return run


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def files(folder="."):
    return {file.relative_to(folder).as_posix(): file.read_bytes().decode() for file in Path(folder).rglob("*.*")}


def write_docx(name):
    with ZipFile(name, "w") as archive:
        archive.writestr("word/document.xml", "<body><p><t>te wha</t><t>nau</t></p></body>")


def test_files_go_to_standard_output_in_one_encoding(restore):
    write("b.txt", PLAIN.encode("utf-16"))
    assert restore("a.txt") == (0, MARKED, "")
    assert restore("a.txt b.txt") == (0, MARKED * 2, "")


def test_output_is_a_file_or_a_folder(restore):
    assert restore("a.txt -o b.txt") == restore("a.txt -o new/") == restore(f"a.txt -o {os.devnull}") == (0, "", "")
    assert files() == {"a.txt": PLAIN, "b.txt": MARKED, "new/a.txt": MARKED}


@pytest.mark.parametrize("output", ["a.txt", ".", "link.txt"])
def test_an_input_is_not_overwritten_unasked(restore, output):
    Path("link.txt").symlink_to("a.txt")
    status, _, message = restore(f"a.txt -o {output}")
    assert (status, files()["a.txt"]) == (2, PLAIN)
    assert "--in-place" in message


def test_in_place_keeps_permissions_and_leaves_correct_files_untouched(restore):
    Path("a.txt").chmod(0o600)
    assert restore("a.txt --in-place")[0] == 0
    first = Path("a.txt").stat()
    assert (files(), first.st_mode & 0o777) == ({"a.txt": MARKED}, 0o600)
    restore("a.txt --in-place")
    assert Path("a.txt").stat().st_ino == first.st_ino


def test_a_late_failure_leaves_the_old_output(restore):
    write("bad.txt", MARKED.encode() * 40_000 + b"\xff")
    status, _, message = restore("bad.txt -o a.txt")
    assert (status, Path("a.txt").read_bytes()) == (2, PLAIN.encode())
    assert "not valid utf-8 at line 40001" in message
    assert {file.name for file in Path().iterdir()} == {"a.txt", "bad.txt"}


def test_a_folder_is_done_despite_its_bad_files(restore, caplog):
    for name in ["a.pdf", "b.docx", "c.txt", "deep/d.MD", "logo.png", "~$b.docx", ".git/e.txt", "out/old.txt"]:
        write(f"in/{name}", PLAIN)
    status, _, messages = restore("in -o in/out")
    assert (status, files("in/out")) == (2, {"c.txt": MARKED, "deep/d.MD": MARKED, "old.txt": PLAIN})
    *_, unsupported, damaged = messages.splitlines()
    assert "not copied to in/out (1 of them)" in caplog.text
    assert "a.pdf: .pdf files are not supported" in unsupported
    assert "b.docx: this file is damaged" in damaged


@pytest.mark.parametrize("folder", ["f/drafts", "drafts"])
def test_an_output_folder_loses_no_unrelated_file(restore, folder):
    write("f/x.txt", PLAIN)
    assert restore(f"f -o {folder}") == (0, "", "")
    write("f/x.txt", f"{PLAIN} Ka kite.")
    assert restore(f"f -o {folder}") == (0, "", "")
    write(f"{folder}/x.txt", "My only copy")
    status, _, message = restore(f"f -o {folder}")
    assert (status, files(folder)) == (2, {"x.txt": "My only copy"})
    assert "may hold edits, or come from another file" in message


@pytest.mark.parametrize("options", ["", "--no-preserve", "--glossary names.txt"])
@pytest.mark.parametrize("edited", [f"{MARKED} Ka kite.", MARKED.replace("ā", "a", 1)])
def test_proofread_output_is_not_written_over(restore, edited, options):
    write("names.txt", "Hēmi")
    write("f/x.txt", PLAIN)
    write("f/y.txt", PLAIN)
    assert restore("f -o out") == restore("f -o out") == (0, "", "")
    write("out/x.txt", edited)
    write("f/x.txt", PLAIN)
    Path("out/y.txt").unlink()
    status, _, message = restore(f"f -o out {options}")
    assert (status, files("out")) == (2, {"x.txt": edited, "y.txt": MARKED})
    assert "may hold edits" in message


def test_an_edit_outlives_a_run_that_agrees_with_it(restore):
    write("f/x.txt", "Ko Hemi tenei.")
    write("names.txt", "Hēmi")
    restore("f -o out")
    write("out/x.txt", "Ko Hēmi tēnei.")
    assert (restore("f -o out --glossary names.txt")[0], restore("f -o out")[0]) == (0, 2)
    assert files("out") == {"x.txt": "Ko Hēmi tēnei."}


def test_output_is_not_replaced_by_that_of_a_like_file_with_the_same_name(restore):
    write("f/x.txt", f"{PLAIN} 2023")
    write("g/x.txt", f"{PLAIN} 2024")
    assert (restore("f -o out")[0], restore("g -o out")[0]) == (0, 2)
    assert files("out") == {"x.txt": f"{MARKED} 2023"}


def test_choices_are_replaced_only_by_a_run_with_the_same_review(restore):
    write("f/x.txt", "te whanau")
    restore("f -o out")
    review = restore("f --review --json")[1]
    for choice in ("whanāu", "whanau"):
        write("review.json", review.replace("whānau", choice))
        assert (restore("f -o out --choices review.json")[0], restore("f -o out")[0]) == (0, 2)
        assert files("out") == {"x.txt": f"te {choice}"}


def test_unedited_output_follows_its_input_into_another_encoding(restore):
    for text, encoding in (("Kia ora, café", "cp1252"), ("te whanau", "utf-16")):
        write("f/x.txt", text.encode(encoding))
        assert restore("f -o out")[0] == 0
    assert Path("out/x.txt").read_text("utf-16") == "te whānau"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_unedited_output_follows_new_options(restore, encoding):
    write("f/x.txt", "Ko Heemi tenei, te tama a Hone.".encode(encoding))
    command = f"f -o out --encoding {encoding}"
    assert restore(command) == restore(f"{command} --double-vowels") == (0, "", "")
    assert Path("out/x.txt").read_text(encoding) == "Ko Hēmi tēnei, te tama a Hone."


@pytest.mark.parametrize("text", ["£5 for the whanau", "item,price\nwhanau tour,£20", "A naïve whanau"])
def test_a_lone_western_sign_is_not_taken_for_another_code_page(restore, text):
    Path("p.txt").write_bytes(text.encode("cp1252"))
    restore("p.txt --in-place")
    assert Path("p.txt").read_text("utf-8-sig") == text.replace("whanau", "whānau")


def test_a_folder_s_programs_and_links_that_lead_out_are_passed_over(restore):
    left = dict.fromkeys(["requirements-dev.txt", "CMakeLists.txt", "node_modules/m/README.md"], PLAIN)
    for name in [*left, "b.txt"]:
        write(f"in/{name}", PLAIN)
    Path("in/link.txt").symlink_to("../a.txt")
    assert restore("in --in-place") == (0, "", "")
    assert files("in") == {**left, "b.txt": MARKED, "link.txt": PLAIN}


def test_changes_are_tracked_only_in_those_of_a_folder_s_files_that_can_hold_them(restore):
    assert "Found no documents" in restore(". --in-place --track-changes")[2]


def test_a_file_is_not_saved_under_the_name_of_another_kind(restore):
    write_docx("a.docx")
    before = Path("a.docx").read_bytes()
    for arguments in ("a.docx -o a.pdf", "a.docx -o a.txt", "a.txt -o a.docx"):
        status, _, message = restore(arguments)
        assert (status, "does not convert" in message) == (2, True)
    assert (Path("a.docx").read_bytes(), Path("a.txt").read_bytes()) == (before, PLAIN.encode())
    assert restore("a.txt -o a.md") == (0, "", "")


def test_in_place_keeps_hard_links(restore):
    os.link("a.txt", "b.txt")
    restore("a.txt --in-place")
    assert files() == {"a.txt": MARKED, "b.txt": MARKED}


@pytest.mark.parametrize("is_mkdocs", [False, True])
def test_links_follow_a_heading_in_another_file(restore, is_mkdocs):
    links = "[a](../README.md#te-whānau) [b](/#te-whānau) [c](../#te-whānau) [d](README.md#te-whanau)"
    write("site/README.md", "# Te whanau")
    write("site/deep/page.md", links.replace("ā", "a"))
    if is_mkdocs:
        write("mkdocs.yml", "")
    assert restore("site --in-place") == (0, "", "")
    assert files("site") == {
        "README.md": "# Te whānau",
        "deep/page.md": links.replace("ā", "a") if is_mkdocs else links,
    }


def test_a_page_follows_a_markdown_heading_unless_that_has_a_page_of_its_own(restore):
    for name in ("a.md", "b.md", "b.html"):
        write(f"site/{name}", "# Te whanau")
    write("site/c.html", links := '<a href="a.html#te-whanau">é</a><a href="b.html#te-whanau">')
    restore("site --in-place")
    assert files("site")["c.html"] == links.replace("whanau", "whānau", 1)


def test_a_review_has_lines_that_editors_can_jump_to(restore):
    status, output, _ = restore("a.txt --review")
    assert (status, files()) == (0, {"a.txt": PLAIN})
    assert output.startswith("a.txt:1:15: whanau -> whānau, ")
    assert output.endswith(" | Kia ora, e te [whānau].\n")
    assert restore("a.txt --review --check")[0] == 1


def test_an_edited_review_gives_its_choices(restore):
    write("b.md", "te whanau me te whanau")
    findings = [word for word in json.loads(restore(". --review --json")[1]) if word["original"] == "whanau"]
    assert [(word["file"], word["column"]) for word in findings] == [("a.txt", 15), ("b.md", 4), ("b.md", 17)]
    findings[1]["restored"] = "whanau"
    write("review.json", json.dumps(findings))
    assert restore("b.md --choices review.json") == (0, "te whanau me te whānau", "")


def test_diff_and_check_write_nothing(restore):
    write("b.md", MARKED)
    assert restore(". --diff") == (0, f"--- a.txt\n+++ a.txt\n@@ -1 +1 @@\n-{PLAIN}+{MARKED}", "")
    assert restore(". --check") == (1, "", "a.txt: would change.\n")
    assert restore("b.md --check") == (0, "", "")
    assert files() == {"a.txt": PLAIN, "b.md": MARKED}


def test_a_word_file_is_compared_by_paragraph(restore):
    write_docx("a.docx")
    assert restore("a.docx --diff")[1].endswith("-te whanau\n+te whānau\n")
    assert restore("a.docx -o b.docx") == restore("b.docx --check") == (0, "", "")


def test_a_change_of_encoding_is_told(restore):
    write("a.txt", "te whänau".encode("cp1252"))
    status, output, message = restore("a.txt")
    assert (status, output) == (0, "\ufeffte whānau")
    assert "guessed to be cp1252" in message
    assert "written as UTF-8 with a byte-order mark" in message


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("te reo Maaori", "", "te reo Maaori"),
        ("te reo Maaori", "--double-vowels", "te reo Māori"),
        ("tē whānau", "--no-preserve", "te whānau"),
        ("a;b\nte whanau;te whanau", "--type csv --column B --encoding utf-8", "a;b\nte whanau;te whānau"),
    ],
)
def test_options(restore, text, options, expected):
    write("a.txt", text)
    assert restore(f"a.txt {options}") == (0, expected, "")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("missing.txt", "missing.txt: No such file"),
        (".", "A folder needs"),
        ("a.txt -o b.txt --check", "Choose one"),
        ("a.txt other/a.txt -o out", "would both be written"),
        ("a.txt --encoding utf-9", "not a text encoding"),
        ("a.txt --track-changes", "tracked in docx and odt"),
        ("a.txt b.txt -o all.txt", "need a folder"),
        ("missing.txt -o new/deep/x.txt", "No such file"),
        ("a.txt -o loop", "symbolic links"),
        ("--in-place", "cannot be changed in place"),
        ("a.docx --type text", "Office file"),
        ("stray.txt", "not valid utf-8 at line 2"),
        ("a.txt --json", "--json is for --review"),
        ("a.txt --choices a.txt", "not valid JSON"),
        ("a.txt --column b", "columns were named"),
    ],
)
def test_a_mistake_gets_one_line(restore, arguments, cause):
    write_docx("a.docx")
    write("stray.txt", "“Kia ora”\n".encode() + b"\xe9 te whanau")
    Path("loop").symlink_to("loop")
    status, output, message = restore(arguments)
    assert not Path("new").exists()
    assert (status, output, message.count("\n")) == (2, "", 1)
    assert cause in message


def test_memory_is_flat_on_one_huge_line(restore):
    def peak(copies):
        write("a.txt", ("te whanau" + " " * 1000) * copies)
        tracemalloc.start()
        try:
            assert restore("a.txt -o b.txt")[0] == 0
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) * 1.5 > peak(8000)
    assert files()["b.txt"].count("whānau") == 8000


def test_standard_input_is_answered_before_it_ends():
    with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        writer = Thread(target=process.stdin.write, args=[PLAIN.encode() * 20_000])
        writer.start()
        assert process.stdout.readline().decode() == MARKED
        Thread(target=lambda: (writer.join(), process.stdin.close())).start()
        assert process.stdout.read().decode() == MARKED * 19_999
    assert process.returncode == 0


def test_output_is_not_appended_to_its_input(tmp_path):
    write(tmp_path / "a.txt", PLAIN)
    with (tmp_path / "a.txt").open("ab") as output:
        assert subprocess.run([*COMMAND, tmp_path / "a.txt"], stdout=output, stderr=subprocess.PIPE).returncode == 2
    assert files(tmp_path) == {"a.txt": PLAIN}


def test_a_glossary_file_wins_and_is_never_overwritten(restore):
    write("names.dic", "#LID 5129\r\nwhanau\r\nKīa Ora\r\n".encode("utf-16"))
    assert restore("a.txt --glossary names.dic")[:2] == (0, "Kīa ora, e te whanau.\r\n")
    assert restore("a.txt --glossary names.dic -o names.dic")[0] == 2
    status, _, message = restore("a.txt --glossary none.txt")
    assert status == 2 and "none.txt" in message
