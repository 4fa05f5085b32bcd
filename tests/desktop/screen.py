"""An X server and an accessibility bus that belong to one test process."""
import os
import shutil
import struct
import subprocess
import sys
import zlib
from pathlib import Path

from .accessible import Bus
from .waiting import wait_for


class Screen:
    """Keeps its pixels in `folder`."""

    def __init__(self, folder, width=1500, height=900):
        self.size = width, height
        self._pixels = Path(folder) / "Xvfb_screen0"
        self._servers = []
        display = self._serve("Xvfb", "-displayfd", "1", "-screen", "0", f"{width}x{height}x24", "-fbdir", folder,
                              "-nolisten", "tcp", "-noreset", "-nocursor", "-r").stdout.readline().strip()
        address = self._serve("dbus-daemon", "--config-file", Path(__file__).with_name("bus.conf"),
                              "--print-address").stdout.readline().strip()
        self.environment = {"DISPLAY": f":{display}", "DBUS_SESSION_BUS_ADDRESS": address,
                            "AT_SPI_BUS_ADDRESS": address}
        self.bus = Bus(address)
        self.start(shutil.which("at-spi2-registryd", path=f"{sys.base_prefix}/libexec:/usr/libexec:/usr/lib"))
        wait_for(self.bus.has_registry, "the accessibility registry")

    def _serve(self, *command, **options):
        self._servers.append(subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                                              **options))
        return self._servers[-1]

    def start(self, *command, env=None):
        """Another program on this screen, which ends with it at the latest."""
        return self._serve(*command, env={**os.environ, **self.environment, **(env or {})})

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for server in reversed(self._servers):
            server.terminate()
            server.communicate()

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env={**os.environ, **self.environment},
                              capture_output=True, text=True, timeout=600).stdout

    def rows(self):
        """The picture now, as a row of RGB bytes for each line."""
        return self._rows_of(self._pixels.read_bytes())

    def _rows_of(self, dump):
        width, height = self.size
        header, = struct.unpack_from(">I", dump)
        colours, = struct.unpack_from(">I", dump, 76)
        pixels = dump[header + 12 * colours:][:4 * width * height]
        rgb = bytearray(3 * width * height)
        rgb[0::3], rgb[1::3], rgb[2::3] = pixels[2::4], pixels[1::4], pixels[0::4]
        return [bytes(rgb[3 * width * y:3 * width * (y + 1)]) for y in range(height)]

    def still_rows(self):
        """The picture, once it has stopped changing."""
        recent = []

        def is_still():
            recent[:] = [*recent[-5:], self._pixels.read_bytes()]
            return recent.count(recent[-1]) == 6
        wait_for(is_still, "the picture to come to rest")
        return self._rows_of(recent[-1])

    def photograph(self, path):
        def chunk(kind, data):
            return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        data = zlib.compress(b"".join(b"\0" + row for row in self.still_rows()))
        header = struct.pack(">IIBBBBB", *self.size, 8, 2, 0, 0, 0)
        Path(path).write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data)
                               + chunk(b"IEND", b""))
