import docker
from deepagents.backends import LocalShellBackend


class Logged(LocalShellBackend):
    def execute(self, command, **options):
        print(command)
        return super().execute(command, **options)


class Contained(LocalShellBackend):
    def execute(self, command, **options):
        return docker.from_env().containers.run("python", command)


def local_backend(root):
    return LocalShellBackend(root_dir=root)  # expect: AGC104
