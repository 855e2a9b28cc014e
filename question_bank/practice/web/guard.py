"""Keep other web sites from reading or changing the progress through the student's browser."""

from flask import Response, abort, request

HOSTS = ("127.0.0.1", "localhost")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def refuse_strangers() -> None:
    """Another site's name in Host means DNS rebinding, and in Origin a forged request."""
    host = request.headers.get("Host", "").lower()
    name, _, port = host.partition(":")
    own_host = name in HOSTS and (not port or port.isdecimal())
    own_origin = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    followed_link = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    own_site = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not (own_host and own_origin and (own_site or followed_link)):
        refusal = "This page answers only at the address that `tenfold practice` printed.\n"
        abort(Response(refusal, 403, mimetype="text/plain"))


def restrict(response: Response) -> Response:
    response.headers.setdefault("Content-Security-Policy", POLICY)
    response.headers.setdefault("Cache-Control", "no-store")
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
