import os
import shutil

from langchain_core.tools import tool


@tool
def remove(folder: str, recursive: bool):  # expect: AGC103
    if not recursive:
        if len(os.listdir(folder)) > 0:
            return "not empty"
    shutil.rmtree(folder)
