"""Keeps each open buffer's diagnostics current, and answers requests for code actions."""

import asyncio
import os

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from flake8_agentcap import __version__
from flake8_agentcap.cli import baseline
from flake8_agentcap.cli.documents import Document, source_name
from flake8_agentcap.cli.errors import CommandError, describe
from flake8_agentcap.cli.lsp.buffers import FIX_ALL, Buffer
from flake8_agentcap.cli.lsp.workspace import Workspace
from flake8_agentcap.settings import SettingsError

_TYPING_PAUSE_SECONDS = 0.25
_SUFFIXES = {
    **{"python": ".py", "javascript": ".js", "javascriptreact": ".jsx"},
    **{"typescript": ".ts", "typescriptreact": ".tsx", "vue": ".vue", "svelte": ".svelte"},
}


class _Session:
    def __init__(self, server: LanguageServer, workspace: Workspace, baseline_name: str | None) -> None:
        self.is_shut_down = False
        self._server, self._workspace, self._baseline_name = server, workspace, baseline_name
        self._open: set[str] = set()
        self._timers: dict[str, asyncio.TimerHandle] = {}
        self._last_error = ""
        self._latest: tuple[str, Buffer] | None = None

    def schedule(self, uri: str, delay: float = 0) -> None:
        self._forget(uri)
        self._open.add(uri)
        self._timers[uri] = asyncio.get_running_loop().call_later(delay, self._publish, uri)

    def refresh_all(self) -> None:
        """A saved file may be imported by any other."""
        for uri in sorted(self._open):
            self.schedule(uri)

    def close(self, uri: str) -> None:
        self._forget(uri)
        self._open.discard(uri)
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, []))

    def actions(self, request: types.CodeActionParams) -> list[types.CodeAction]:
        uri = request.text_document.uri
        buffer = self._buffer(uri) if uri in self._open else None  # A request can cross with the closing of its file.
        if buffer is None:
            return []
        only = request.context.only or ()
        actions = list(buffer.quick_fixes(request.range)) if not only or types.CodeActionKind.QuickFix in only else []
        if any(f"{FIX_ALL}.".startswith(f"{getattr(kind, 'value', kind)}.") for kind in only) or (actions and not only):
            actions += buffer.fix_all()
        return actions

    def _forget(self, uri: str) -> None:
        self._latest = None
        if (timer := self._timers.pop(uri, None)) is not None:
            timer.cancel()

    def _publish(self, uri: str) -> None:
        buffer = self._buffer(uri)
        version = self._server.workspace.get_text_document(uri).version
        diagnostics = buffer.diagnostics() if buffer else []
        self._server.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, diagnostics, version))

    def _buffer(self, uri: str) -> Buffer | None:
        if self._latest is not None and self._latest[0] == uri:
            return self._latest[1]
        try:
            document = self._document(uri)
            if document is None or self._workspace.leaves_out(document.path):
                return None
            accepted = None if self._baseline_name is None else baseline.read(self._baseline_name)
            with self._workspace.checking(document) as checker:
                self._latest = uri, Buffer(uri, document, checker, accepted, self._server.workspace.position_codec)
        except Exception as error:
            is_expected = isinstance(error, SettingsError | CommandError)
            self._show(str(error) if is_expected else f"internal error: {describe(error)}")
            return None
        self._last_error = ""
        return self._latest[1]

    def _document(self, uri: str) -> Document | None:
        opened = self._server.workspace.get_text_document(uri)
        if uri.startswith("untitled:"):
            path = os.path.join(self._server.workspace.root_path or os.getcwd(), "untitled")
        elif not (path := to_fs_path(uri) or ""):
            return None
        path = os.path.abspath(path)
        suffix = _SUFFIXES.get(opened.language_id or "")
        name = source_name(path) or (suffix and path + suffix)
        return Document(path, opened.source, name=name) if name else None

    def _show(self, error: str) -> None:
        if error != self._last_error:
            self._last_error = error
            self._server.window_show_message(types.ShowMessageParams(types.MessageType.Error, f"agentcap: {error}"))


def run(workspace: Workspace, baseline_name: str | None) -> int:
    server = LanguageServer("agentcap", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
    session = _Session(server, workspace, baseline_name)

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def opened(params: types.DidOpenTextDocumentParams) -> None:
        session.schedule(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def changed(params: types.DidChangeTextDocumentParams) -> None:
        session.schedule(params.text_document.uri, _TYPING_PAUSE_SECONDS)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def saved(_params: types.DidSaveTextDocumentParams) -> None:
        session.refresh_all()

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def closed(params: types.DidCloseTextDocumentParams) -> None:
        session.close(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix, FIX_ALL]))
    def code_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        return session.actions(params)

    @server.feature(types.SHUTDOWN)
    def shut_down(_params: None) -> None:
        session.is_shut_down = True

    server.start_io()
    return 0 if session.is_shut_down else 1
