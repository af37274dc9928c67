"""The hall's logo, and the tags by which the page names the hall to browsers and to previews of its links."""

import logging
from html import escape

from aiohttp import web

from components.runtime.config.logo import SVG, Logo, read_logo
from components.runtime.config.own import PRODUCT
from components.runtime.config.settings import Settings
from components.runtime.languages import Language
from tablehall import Text, UsageError
from tablehall.wire.text import translate

log = logging.getLogger(__name__)

ROUTE = "/static/logo"
OWN_ICON = "/static/icon.svg"
_DESCRIPTION = Text("Chess and poker with anyone on the XMPP network.")
# Opened by itself, an SVG is a document. This lets it run nothing and fetch nothing, and gives it no origin.
_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"


class Branding:
    def __init__(self, settings: Settings) -> None:
        """Raises a `UsageError` if the logo is faulty. One that turns faulty later leaves the last good one."""
        self._settings = settings
        self._logo = self._read_logo()
        settings.on_change(self._read_again)

    def _read_logo(self) -> Logo | None:
        return read_logo(file) if (file := self._settings.hall.logo) else None

    def _read_again(self) -> None:
        try:
            self._logo = self._read_logo()
        except UsageError as fault:
            log.error("%s Until then the page keeps the logo that it had.", fault)

    @property
    def logo_path(self) -> str | None:
        """Where the club's logo is served. It changes with the picture, since browsers keep an icon for long."""
        return f"{ROUTE}?v={self._logo.digest}" if self._logo else None

    async def get_logo(self, request: web.Request) -> web.Response:
        if (logo := self._logo) is None:
            raise web.HTTPNotFound
        kept = "max-age=31536000, immutable" if request.query.get("v") == logo.digest else "no-cache"
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": kept}
        return web.Response(body=logo.data, content_type=logo.media_type, headers=headers)

    def head(self, language: Language) -> str:
        """The title, the icon and the Open Graph tags, as HTML."""
        hall = self._settings.hall
        unnamed = Text("{product} at {domain}", product=PRODUCT, domain=self._settings.domain)
        title = hall.name or translate(unnamed, language)
        description = " ".join(hall.welcome.split()) or translate(_DESCRIPTION, language)
        preview = {"type": "website", "title": title, "site_name": hall.title, "description": description}
        tags = [
            f"<title>{escape(title)}</title>",
            f'<link rel="icon" href="{self.logo_path or OWN_ICON}">',
            f'<meta name="description" content="{escape(description)}">',
        ]
        if self._logo and self._logo.media_type != SVG:  # Previews and home screens take no SVG.
            preview["image"] = f"{self._settings.web.base}{self.logo_path}"
            tags.append(f'<link rel="apple-touch-icon" href="{self.logo_path}">')
        tags += (f'<meta property="og:{name}" content="{escape(text)}">' for name, text in preview.items())
        return "\n".join(tags)
