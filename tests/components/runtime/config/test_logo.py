"""Which files are taken as a logo."""

import pytest

from components.runtime.config.logo import MOST_BYTES, read_logo
from tablehall import UsageError
from tests.components.runtime.config.logos import SVG, raster

PICTURES = {
    "png": ("image/png", raster("PNG")),
    "jpeg": ("image/jpeg", raster("JPEG")),
    "webp": ("image/webp", raster("WEBP")),
    "svg": ("image/svg+xml", SVG),
    "svg from an editor": ("image/svg+xml", b'\xef\xbb\xbf<?xml version="1.0"?>\r\n<!-- Made by hand -->\r\n' + SVG),
    "svg in UTF-16": ("image/svg+xml", SVG.decode().encode("utf-16")),
}
OTHERS = {
    "empty": b"",
    "a page": b"<html><body>" + SVG + b"</body></html>",
    "gif": raster("GIF"),
    "svg that no browser shows": b"<svg/>",
    "svg in an unknown encoding": b'<?xml version="1.0" encoding="nonsense"?>' + SVG,
    **{f"half a {kind}": PICTURES[kind][1][: len(PICTURES[kind][1]) // 2] for kind in ("png", "jpeg", "webp", "svg")},
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_is_known_by_its_bytes_and_not_its_name(tmp_path, kind):
    (file := tmp_path / "logo.txt").write_bytes(PICTURES[kind][1])
    assert (read_logo(file).media_type, read_logo(file).data) == PICTURES[kind]


@pytest.mark.parametrize("kind", OTHERS)
def test_anything_else_is_refused(tmp_path, kind):
    (file := tmp_path / "logo.png").write_bytes(OTHERS[kind])
    with pytest.raises(UsageError, match="not a whole PNG, JPEG, WebP or SVG"):
        read_logo(file)


def test_a_missing_file_a_folder_and_a_huge_picture_are_named(tmp_path):
    (huge := tmp_path / "huge.png").write_bytes(raster("PNG").ljust(MOST_BYTES + 1))
    for file, cause in ((tmp_path / "absent.png", "No such file"), (tmp_path, "directory"), (huge, "Scale it down")):
        with pytest.raises(UsageError, match=cause):
            read_logo(file)
