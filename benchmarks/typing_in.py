"""Prints the wall and CPU seconds that the language server's check of a file takes after an edit."""

import gc
import os
import sys
import time

from benchmarks.edits import edited
from flake8_agentcap.cli.checker import Checker
from flake8_agentcap.cli.documents import Document
from flake8_agentcap.cli.lsp.workspace import Workspace
from flake8_agentcap.cli.main import COLLECTION_THRESHOLDS

if __name__ == "__main__":
    gc.set_threshold(*COLLECTION_THRESHOLDS)
    workspace, saved = Workspace(Checker({})), Document.read(os.path.abspath(sys.argv[1]))
    for document in (saved, saved.with_text(edited(saved.path, saved.text, "typed"))):
        wall, cpu = time.perf_counter(), time.process_time()
        with workspace.checking(document) as checker:
            checker.check_document(document)
    print(time.perf_counter() - wall, time.process_time() - cpu)
