"""Logos in each format."""

from io import BytesIO

from PIL import Image

SVG = b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle cx="4" cy="4" r="4" fill="teal"/></svg>'


def raster(kind, size=(64, 64)):
    Image.new("RGB", size, "teal").save(picture := BytesIO(), kind)
    return picture.getvalue()
