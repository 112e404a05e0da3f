#!/usr/bin/env python3
"""Writes one short drive in each kind of bag, with the rosbags package: make_bags.py [FOLDER].

The bags are committed, so the tests check the readers against a writer that shares no code with them.
container_test.cpp holds the same numbers.
"""

import contextlib
import math
import shutil
import sqlite3
import struct
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from rosbags import rosbag1, rosbag2
from rosbags.rosbag2 import CompressionFormat, CompressionMode, StoragePlugin
from rosbags.typesys import Stores, get_types_from_msg, get_typestore

START_NS = 1_700_000_000 * 10**9
MILLISECOND = 10**6
SPEED, TURN_RATE = 1.0, 0.5  # m/s and rad/s, on a circle from the origin
SCANS, BEAMS = 4, 8

Record = tuple[str, int, Any]  # The topic, when it was received in ms, and the message.


class Drive:
    """The messages of one version of ROS."""

    def __init__(self, *, ros1: bool) -> None:
        self.ros1 = ros1
        self.store = get_typestore(Stores.ROS1_NOETIC if ros1 else Stores.ROS2_HUMBLE)
        if ros1:
            definition = "geometry_msgs/TransformStamped[] transforms"
            self.store.register(get_types_from_msg(definition, "tf2_msgs/msg/TFMessage"))

    def make(self, name: str, *fields: object) -> Any:
        message_type: Callable[..., Any] = self.store.types[name.replace("/", "/msg/")]
        return message_type(*fields)

    def header(self, ms: int, frame: str) -> Any:
        stamp = self.make("builtin_interfaces/Time", *divmod(START_NS + ms * MILLISECOND, 10**9))
        return self.make("std_msgs/Header", *([0] if self.ros1 else []), stamp, frame)

    def scan(self, index: int) -> Any:
        ranges = np.array([2 + index + beam / 8 for beam in range(BEAMS)], dtype=np.float32)
        ranges[-2:] = math.nan, math.inf
        header = self.header(50 + 100 * index, "laser")
        return self.make("sensor_msgs/LaserScan", header, -1, 0.75, 0.25, 0.01, 0.1, 0.1, 20, ranges, ranges)

    def cloud(self) -> Any:
        """In the Velodyne driver's layout: one point in the band, one above it and one lost."""
        layout = [("x", 0, 7), ("y", 4, 7), ("z", 8, 7), ("ring", 12, 4), ("time", 14, 7)]
        fields = [self.make("sensor_msgs/PointField", *field, 1) for field in layout]
        points = [(3, 0, 0, 0, -0.05), (2, 0, -1, 1, -0.04), (math.nan, 0, 0, 2, -0.03)]
        data = np.frombuffer(b"".join(struct.pack("<fffHf", *point) for point in points), dtype=np.uint8)
        header = self.header(150, "laser")
        return self.make("sensor_msgs/PointCloud2", header, 1, 3, fields, False, 18, 54, data, False)

    def odometry(self, ms: int) -> Any:
        heading, radius = TURN_RATE * ms / 1000, SPEED / TURN_RATE
        x, y = radius * math.sin(heading), radius * (1 - math.cos(heading))
        turn = self.make("geometry_msgs/Quaternion", 0, 0, math.sin(heading / 2), math.cos(heading / 2))
        pose = self.make("geometry_msgs/Pose", self.make("geometry_msgs/Point", x, y, 0), turn)
        zero = self.make("geometry_msgs/Vector3", 0, 0, 0)
        twist = self.make("geometry_msgs/Twist", zero, zero)
        return self.make(
            "nav_msgs/Odometry",
            self.header(ms, "odom"),
            "base_link",
            self.make("geometry_msgs/PoseWithCovariance", pose, np.zeros(36)),
            self.make("geometry_msgs/TwistWithCovariance", twist, np.zeros(36)),
        )

    def mount(self) -> Any:
        """The lidar hangs upside down."""
        place = self.make("geometry_msgs/Vector3", 0.25, 0, 0.5)
        pose = self.make("geometry_msgs/Transform", place, self.make("geometry_msgs/Quaternion", 1, 0, 0, 0))
        stamped = self.make("geometry_msgs/TransformStamped", self.header(0, "base_link"), "laser", pose)
        return self.make("tf2_msgs/TFMessage", [stamped])

    def records(self) -> Iterator[Record]:
        yield "/tf_static", 0, self.mount()
        yield "/chatter", 0, self.make("std_msgs/String", "no concern of a mapper")
        yield "/odom", 1, self.odometry(0)
        for index in range(SCANS):
            yield "/scan", 100 * index + 90, self.scan(index)
            yield "/odom", 100 * index + 101, self.odometry(100 * index + 100)
        yield "/points", 450, self.cloud()

    def write(self, writer: Any) -> None:
        serialize = self.store.serialize_ros1 if self.ros1 else self.store.serialize_cdr
        connections = {}
        with writer:
            for topic, ms, message in self.records():
                kind = message.__msgtype__
                if topic not in connections:
                    connections[topic] = writer.add_connection(topic, kind, typestore=self.store)
                writer.write(connections[topic], START_NS + ms * MILLISECOND, serialize(message, kind))


def write_ros1(path: Path, compression: rosbag1.Writer.CompressionFormat | None) -> None:
    writer = rosbag1.Writer(path)
    if compression:
        writer.set_compression(compression)
    writer.chunk_threshold = 4000  # Several chunks.
    Drive(ros1=True).write(writer)


def write_ros2(path: Path, storage: StoragePlugin, compression: CompressionMode) -> None:
    writer = rosbag2.Writer(path, version=9, storage_plugin=storage)
    writer.set_compression(compression, CompressionFormat.ZSTD)
    Drive(ros1=False).write(writer)
    for database in path.glob("*.db3"):
        # Small pages keep the file small, and make its messages overflow them as real ones do.
        with contextlib.closing(sqlite3.connect(database)) as connection:
            connection.executescript("PRAGMA page_size = 512; VACUUM")


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "bags"
    folder.mkdir(exist_ok=True)
    ros1 = rosbag1.Writer.CompressionFormat
    for name, compression in {"plain": None, "bz2": ros1.BZ2, "lz4": ros1.LZ4}.items():
        (folder / f"{name}.bag").unlink(missing_ok=True)
        write_ros1(folder / f"{name}.bag", compression)
    for name, storage, mode in (
        ("sqlite", StoragePlugin.SQLITE3, CompressionMode.NONE),
        ("sqlite_zstd_file", StoragePlugin.SQLITE3, CompressionMode.FILE),
        ("mcap_zstd_chunks", StoragePlugin.MCAP, CompressionMode.STORAGE),
        ("mcap_zstd_file", StoragePlugin.MCAP, CompressionMode.FILE),
        ("mcap_zstd_messages", StoragePlugin.MCAP, CompressionMode.MESSAGE),
    ):
        shutil.rmtree(folder / name, ignore_errors=True)
        write_ros2(folder / name, storage, mode)


if __name__ == "__main__":
    main()
