import gzip
import os

import pytest

from blockproof.cassettes.outputs import check_outputs
from blockproof.reference.errors import SetupError
from tests.cassettes.test_formats import FILES

KEPT = [
    *FILES.values(),
    gzip.compress(FILES["go-vcr"]),
    b'\xef\xbb\xbf{\r\n "version": 1,\r\n "failing": []}',
    b'{"model": "m", "messages": []}',
]


@pytest.mark.parametrize("data", KEPT, ids=range(len(KEPT)))  # gzip writes the time
@pytest.mark.parametrize("appended", [[], ["--out"]])
def test_data_is_kept_whatever_its_name(tmp_path, data, appended):
    (tmp_path / "report.txt").write_bytes(data)
    with pytest.raises(SetupError, match="left as it is"):
        check_outputs({"--out": tmp_path / "report.txt"}, appended=appended)


@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_kept_behind_a_link(tmp_path, link):
    (tmp_path / "in").write_text("")
    link(tmp_path / "in", tmp_path / "out")
    with pytest.raises(SetupError, match="an input"):
        check_outputs({"--json": tmp_path / "out"}, [tmp_path / "in"])


def test_two_outputs_cannot_share_a_file(tmp_path):
    with pytest.raises(SetupError, match="also the file of --json"):
        check_outputs({"--json": tmp_path / "r", "--html": tmp_path / "." / "r"})


@pytest.mark.parametrize(
    "text", ["", '{\n "version": 1,\n "results": []}', "<?xml version='1.0'?><testsuites/>", "# Hi"]
)
def test_an_earlier_report_is_replaced(tmp_path, text):
    (tmp_path / "r").write_text(text)
    check_outputs({"--json": tmp_path / "r", "--html": tmp_path / "new" / "r", "--junit": None})
    assert (tmp_path / "new").is_dir()
