import os
import shutil
import signal
import subprocess
from io import BytesIO
from pathlib import Path

import pytest

from spacy_lowres import documents
from spacy_lowres.diacritics.marks import strip_marks
from spacy_lowres.pipeline.restorer import find_restorer

MACRO = """<script:module xmlns:script="http://openoffice.org/2000/script" script:name="Module1"
  script:language="StarBasic">
Sub Settle(file, command, copy)
  Dim opening(0) As New com.sun.star.beans.PropertyValue, saving(0) As New com.sun.star.beans.PropertyValue
  opening(0).Name = "Hidden" : opening(0).Value = True
  saving(0).Name = "FilterName" : saving(0).Value = "OpenDocument Text Flat XML"
  document = StarDesktop.loadComponentFromURL(file, "_blank", 0, opening())
  dispatcher = createUnoService("com.sun.star.frame.DispatchHelper")
  dispatcher.executeDispatch(document.CurrentController.Frame, command, "", 0, Array())
  document.storeToURL(copy, saving())
  document.close(True)
End Sub
Sub Main
{calls}
End Sub
</script:module>"""


@pytest.fixture(scope="session")
def restorer(bundled):
    return find_restorer(bundled("mi"))


@pytest.fixture(scope="session")
def restore(restorer):
    """Restores the bytes of a file with this name. Text stands for its UTF-8."""

    def run(content, name, double_vowels=False, choices=None, **options):
        if isinstance(content, str):
            return run(content.encode(), name, double_vowels, choices, encoding="utf-8", **options).decode()
        document = documents.load(BytesIO(content), name, documents.Options(**options))
        document.restore(target := BytesIO(), restorer.with_options(double_vowels=double_vowels), choices)
        return target.getvalue()

    return run


@pytest.fixture(scope="session")
def review(restorer):
    def run(content, name, **options):
        source = BytesIO(content.encode() if isinstance(content, str) else content)
        return list(documents.load(source, name, documents.Options(**options)).review(restorer))

    return run


@pytest.fixture(scope="session")
def libreoffice(tmp_path_factory):
    if not shutil.which("soffice"):
        pytest.skip("needs LibreOffice")
    return LibreOffice(tmp_path_factory.mktemp("profile"))


@pytest.fixture(scope="session")
def reports(libreoffice, tmp_path_factory):
    """report.fodt without its marks, as LibreOffice saves it, by kind."""
    flat = tmp_path_factory.mktemp("reports") / "report.fodt"
    flat.write_text(strip_marks(Path(__file__).with_name(flat.name).read_text("utf-8")), "utf-8")
    return {kind: libreoffice.convert(kind, flat.parent, flat)[0] for kind in ("docx", "odt")}


class LibreOffice:
    def __init__(self, profile):
        self._profile = profile

    def convert(self, kind, folder, *files):
        self._run("--convert-to", kind, "--outdir", folder, *files)
        return [folder / f"{file.stem}.{kind}" for file in files]

    def settle(self, steps):
        """For each (file, command, copy): open the file, run the command, and save a flat copy."""
        module = self._profile / "user/basic/Standard/Module1.xba"
        if not module.exists():
            self._run("--terminate_after_init")
        calls = (f'Settle("{file.as_uri()}", "{command}", "{copy.as_uri()}")' for file, command, copy in steps)
        module.write_text(MACRO.format(calls="\n".join(calls)))
        self._run("macro:///Standard.Module1.Main")

    def _run(self, *arguments):
        command = ["soffice", f"-env:UserInstallation={self._profile.as_uri()}", "--headless", *arguments]
        # The launcher starts the real program, which a timeout has to end too.
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as launcher:
            try:
                assert launcher.wait(timeout=90) == 0
            except subprocess.TimeoutExpired:
                os.killpg(launcher.pid, signal.SIGKILL)
                raise
