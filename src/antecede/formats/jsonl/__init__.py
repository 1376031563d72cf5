"""Our own records: one a line in `jsonl`, and a list of them in `json`."""

from antecede.formats.jsonl.reader import from_record
from antecede.formats.jsonl.writer import to_record, write, write_list

__all__ = ["from_record", "to_record", "write", "write_list"]
