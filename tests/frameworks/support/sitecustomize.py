"""Keep a Python program on loopback. Python imports this module at start-up, because its folder is on PYTHONPATH."""

import ipaddress
import sys


def _is_local(host):
    if isinstance(host, bytes):
        host = host.decode()
    try:
        return host in (None, "", "localhost") or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def _refuse_other_hosts(event, arguments):
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if not _is_local(host):
        raise PermissionError(f"the proof suite allows loopback only, not {host!r}")


sys.addaudithook(_refuse_other_hosts)
