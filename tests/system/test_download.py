"""Which certificates a download trusts."""

import ssl

import httpx
import pytest

from gridwright import InputError
from gridwright.system.download import downloaded


def test_a_python_without_certificates_still_trusts_the_usual_authorities(monkeypatch):
    contexts, asked_for_the_system = [], []

    def stream(*_, verify, **__):
        contexts.append(verify)
        raise httpx.ConnectError("no network")

    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(
        ssl.SSLContext, "load_default_certs", lambda own, *_: asked_for_the_system.append(own)
    )
    monkeypatch.setattr(httpx, "stream", stream)
    with pytest.raises(InputError, match="no network"), downloaded("https://localhost/", 1, len):
        pass
    (context,) = contexts
    assert context.get_ca_certs() and context in asked_for_the_system
    assert context.verify_mode == ssl.CERT_REQUIRED and context.check_hostname
