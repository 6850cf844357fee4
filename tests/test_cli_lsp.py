import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from support import COMMAND, PY_CALL, PY_IMPORT, PY_SAFE, PY_UNCAPPED, TS_IMPORT, TS_UNCAPPED

from flake8_agentcap.cli.main import main

in_loop = pytest.mark.asyncio(loop_scope="module")


@pytest_lsp.fixture(config=pytest_lsp.ClientServerConfig(server_command=[*COMMAND, "--lsp"]), scope="module")
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities()))
    yield
    await lsp_client.shutdown_session()


async def published(client, uri):
    async with asyncio.timeout(60):
        while uri not in client.diagnostics:
            await asyncio.sleep(0.01)
    return list(client.diagnostics.pop(uri))


async def opened(client, uri, text, language="typescript"):
    client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, language, 1, text)))
    return await published(client, uri)


async def actions(client, uri, span, only=None):
    request = types.CodeActionParams(types.TextDocumentIdentifier(uri), span, types.CodeActionContext([], only))
    return await client.text_document_code_action_async(request)


def applied(text, edits):
    """As an editor applies them, counting in UTF-16."""
    lines = [line.encode("utf-16-le") for line in re.findall(r"[^\n]*\n|[^\n]+", text)]
    data = b"".join(lines)
    for edit in reversed(edits):
        start, end = (sum(map(len, lines[: at.line])) + 2 * at.character for at in (edit.range.start, edit.range.end))
        data = data[:start] + edit.new_text.encode("utf-16-le") + data[end:]
    return data.decode("utf-16-le")


@in_loop
async def test_an_unsaved_buffer_gets_diagnostics_and_a_fix_in_utf16_columns(client, tmp_path):
    uri = (tmp_path / "é 1.ts").as_uri()
    text = f'{TS_IMPORT}// \f\r\nf("😀é", query({{ prompt: "😀" }}));\r\n'
    (diagnostic,) = await opened(client, uri, text)
    assert (diagnostic.code, diagnostic.range) == ("AGC001", types.Range(types.Position(2, 9), types.Position(2, 14)))
    quick_fix = (await actions(client, uri, diagnostic.range))[0]
    assert applied(text, quick_fix.edit.changes[uri]) == text.replace('" })', '", options: { maxTurns: 50 } })')


@in_loop
async def test_diagnostics_follow_typing_and_closing(client, tmp_path):
    uri = (tmp_path / "a.py").as_uri()
    assert await opened(client, uri, PY_SAFE, "python") == []
    change = types.TextDocumentContentChangeWholeDocument(PY_UNCAPPED)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(types.VersionedTextDocumentIdentifier(2, uri), [change])
    )
    assert [diagnostic.code for diagnostic in await published(client, uri)] == ["AGC002"]
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    assert await published(client, uri) == []


@in_loop
async def test_fix_all_works_in_a_buffer_with_no_file(client):
    uri, text = "untitled:Untitled-1", f"{PY_UNCAPPED}{PY_CALL}  # noqa\n{PY_CALL}"
    first, _ = await opened(client, uri, text, "python")
    (action,) = await actions(client, uri, first.range, only=["source.fixAll"])
    assert applied(text, action.edit.changes[uri]) == f"{PY_SAFE}{PY_CALL}  # noqa\n{PY_CALL.replace('None', '10')}"


@in_loop
async def test_saving_one_file_rechecks_the_others(client, tmp_path):
    (tmp_path / "limits.py").write_text("TURNS = 5\n")
    uri = (tmp_path / "a.py").as_uri()
    text = f"{PY_IMPORT}from limits import TURNS\n{PY_CALL.replace('None', 'TURNS')}\n"
    assert await opened(client, uri, text, "python") == []
    (tmp_path / "limits.py").write_text("TURNS = None\n")
    saved = types.TextDocumentIdentifier((tmp_path / "limits.py").as_uri())
    client.text_document_did_save(types.DidSaveTextDocumentParams(saved))
    (diagnostic,) = await published(client, uri)
    assert saved.uri in [step.location.uri for step in diagnostic.related_information]


@in_loop
async def test_settings_apply_and_bad_ones_are_shown(client, tmp_path):
    (tmp_path / "agentcap.toml").write_text('exclude = ["old.ts"]')
    assert await opened(client, (tmp_path / "old.ts").as_uri(), TS_UNCAPPED) == []
    assert await opened(client, (tmp_path / "notes.md").as_uri(), TS_UNCAPPED, "markdown") == []
    (tmp_path / "agentcap.toml").write_text("stirct = true")
    assert await opened(client, (tmp_path / "new.ts").as_uri(), TS_UNCAPPED) == []
    assert "did you mean 'strict'?" in client.messages[-1].message


@in_loop
async def test_a_code_action_on_a_closed_file_finds_nothing(client, tmp_path):
    uri = (tmp_path / "gone.ts").as_uri()
    (diagnostic,) = await opened(client, uri, TS_UNCAPPED)
    client.text_document_did_close(types.DidCloseTextDocumentParams(types.TextDocumentIdentifier(uri)))
    shown = len(client.messages)
    assert not await actions(client, uri, diagnostic.range)
    assert len(client.messages) == shown


@in_loop
async def test_a_baseline_extend_and_the_ignore_comment_apply(project):
    high = PY_CALL.replace("None", "60")
    settings = {"agentcap.toml": 'extend = "company.toml"', "company.toml": "max-turns = 50"}
    project.write({"a.py": PY_UNCAPPED, **settings})
    project.run("--write-baseline", "base.json")
    config = pytest_lsp.ClientServerConfig(server_command=[*COMMAND, "--lsp", "--baseline", "base.json"])
    own = await config.start()
    await own.initialize_session(types.InitializeParams(capabilities=types.ClientCapabilities()))
    uri, kept = (project.root / "a.py").as_uri(), f"{PY_UNCAPPED}# agentcap: ignore[AGC004] why\n{high}\n"
    try:
        (diagnostic,) = await opened(own, uri, f"{kept}{high}\n", "python")
        (action,) = await actions(own, uri, diagnostic.range, only=["source.fixAll"])
    finally:
        await own.shutdown_session()
        await own.stop()
    assert (diagnostic.code, diagnostic.range.start.line) == ("AGC004", 4)
    assert applied(f"{kept}{high}\n", action.edit.changes[uri]).startswith(kept)


def test_without_the_extra_the_error_says_how_to_install_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pygls", None)
    assert main(["--lsp"]) == 2
    assert "[lsp]" in capsys.readouterr().err
