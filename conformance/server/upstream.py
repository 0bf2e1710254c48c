"""Reaching a real server the way that clients do: through the proxy that the environment names."""

import urllib.request
from typing import Any
from urllib.parse import unquote, urlsplit

import urllib3

from blockproof.reference.errors import SetupError


def pool_for(url: str, **settings: Any) -> urllib3.PoolManager:
    """Honours `http_proxy`, `https_proxy`, `all_proxy` and `no_proxy`, in either case."""
    target, proxies = urlsplit(url), urllib.request.getproxies()
    address = proxies.get(target.scheme) or proxies.get("all")
    if not address or urllib.request.proxy_bypass(target.netloc):
        return urllib3.PoolManager(**settings)
    try:
        proxy = urllib3.util.parse_url(address if "://" in address else f"http://{address}")
        login = urllib3.make_headers(proxy_basic_auth=unquote(proxy.auth)) if proxy.auth else None
        return urllib3.ProxyManager(proxy._replace(auth=None).url, proxy_headers=login, **settings)
    except ValueError:  # its text may hold the proxy's password
        name = target.scheme if target.scheme in proxies else "all"
        raise SetupError(f"{name}_proxy is not the URL of an HTTP or HTTPS proxy") from None
