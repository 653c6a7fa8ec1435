"""`python -m benchmarks.fuzz READER MINUTES [SEED]` damages good files under a cap on memory, and
keeps what fails in a folder."""

import sys
import tempfile
import time
import traceback
from pathlib import Path

from agents.pilots import register_pilots
from tests.fuzz import READERS, is_accepted

MEMORY, SLOW = 4_000_000_000, 10  # bytes of address space, and s for one file


def main() -> None:
    import resource

    register_pilots()
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    reader, folder = sys.argv[1], Path(tempfile.mkdtemp())
    files, faults, accepted = READERS[reader](), set(), 0
    first = seed = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    for suffix, content, read in files:  # which also compiles what they need
        (folder / f"good{suffix}").write_bytes(content)
        read(folder / f"good{suffix}")
    end = time.monotonic() + 60 * float(sys.argv[2])
    while (began := time.monotonic()) < end:
        try:
            accepted += is_accepted(files, seed, folder)
            assert time.monotonic() - began < SLOW, "too slow"
        except Exception as error:
            own = [
                f
                for f in traceback.extract_tb(error.__traceback__)
                if "-packages" not in f.filename
            ]
            if (place := f"{own[-1].filename}:{own[-1].lineno}") not in faults:
                faults.add(place)
                newest = max(folder.glob("damaged*"), key=lambda path: path.stat().st_mtime_ns)
                print(
                    f"{newest.rename(newest.with_stem(str(seed)))}: {place}: {error!r:.200}",
                    flush=True,
                )
        seed += 1
    print(f"{reader}: {seed - first} files, {accepted} accepted, {len(faults)} kinds of failure")


if __name__ == "__main__":
    main()
