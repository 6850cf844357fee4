from deepagents.backends import LocalShellBackend


def local_backend(root):
    return LocalShellBackend(root_dir=root)
