# SPDX-License-Identifier: GPL-3.0-or-later
"""The packets of a .duvet file, as docs/formats.md describes them, without Duvet's own code."""

import struct
import subprocess

START = b"\x89DUVET\r\n\x01\0\0\0"


def zstd(data, *options):
    command = ["zstd", "-q", "-c", *options]
    return subprocess.run(command, input=data, check=True, capture_output=True).stdout


def unpack(file):
    """The expanded packets."""
    assert file.startswith(START)
    packets, at = [], len(START)
    while at < len(file):
        (length,) = struct.unpack_from("<I", file, at)
        start, at = at + 4, at + 4 + length
        packets.append(zstd(file[start:at], "-d"))
    return packets


def pack(packets):
    frames = [zstd(packet, f"--stream-size={len(packet)}") for packet in packets]
    return START + b"".join(struct.pack("<I", len(frame)) + frame for frame in frames)


def numbers(*values):
    encoded = bytearray()
    for value in values:
        groups = [value >> shift & 0x7F for shift in range(0, max(value.bit_length(), 1), 7)]
        encoded += bytes(group | 0x80 for group in groups[:-1]) + bytes(groups[-1:])
    return bytes(encoded)
