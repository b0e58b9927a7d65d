"""Seeds made from names, so that results do not depend on cores, shards or the order of jobs."""

from hashlib import blake2b


def seed_from(*names: object) -> int:
    return int.from_bytes(blake2b("\0".join(map(str, names)).encode(), digest_size=4).digest()) >> 1
