"""Uploads and starts a program with nxt-python: nxt_upload.py PORT FILE."""

# mypy: disable-error-code=import-untyped

import signal
import sys
from contextlib import suppress
from pathlib import Path

import nxt.error
from nxt.backend.devfile import DevFileSock

BLOCK_BYTES = 61
GIVE_UP_SECONDS = 30


def upload(port: str, file: Path) -> None:
    program = file.read_bytes()
    with DevFileSock(port).connect() as brick:
        assert brick.get_firmware_version() == ((1, 124), (1, 28))
        with suppress(nxt.error.NoActiveProgramError):
            brick.stop_program()
        with suppress(nxt.error.FileNotFoundError):
            brick.file_delete(file.name)
        handle = brick.file_open_write(file.name, len(program))
        for start in range(0, len(program), BLOCK_BYTES):
            block = program[start : start + BLOCK_BYTES]
            assert brick.file_write(handle, block) == (handle, len(block))
        brick.file_close(handle)
        brick.start_program(file.name)


if __name__ == "__main__":
    # nxt-python would wait for a reply for ever.
    signal.alarm(GIVE_UP_SECONDS)
    upload(sys.argv[1], Path(sys.argv[2]))
