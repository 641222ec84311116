"""Who may call."""

import hmac

from touchline.errors import UnauthenticatedError


def check_token(token: str, authorization: str) -> None:
    """With a token configured, the `authorization` header must hold it."""
    scheme, _, presented = authorization.partition(" ")
    if token and not (
        scheme.lower() == "bearer" and hmac.compare_digest(presented.encode(), token.encode())
    ):
        raise UnauthenticatedError(
            "The server needs its token, which is missing or wrong; set TOUCHLINE_TOKEN, or send "
            "the header `authorization: Bearer TOKEN`."
        )
