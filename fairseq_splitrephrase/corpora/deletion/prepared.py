"""A prepared folder of documents: JSON Lines for each subset, and where the labels came from."""

import json
import random
from collections import defaultdict
from dataclasses import asdict, replace
from pathlib import Path

from ...errors import InputError
from ...text.deletion.roles import ROLES
from ...text.files import parse_json_lines, read_lines, read_manifest, write_manifest
from ...text.staging import staged_folder
from ..records import SPLITS
from .records import Document

FORMAT_VERSION = 1
MANIFEST = "documents.json"
CACHE = "cache"
MAX_SENTENCES = 10_000  # the models compare each sentence with every other
_OUR_FILES = (*(f"{split}.jsonl" for split in SPLITS), "fold[0-9]*.jsonl", f"{CACHE}/*.safetensors")


def with_validation(documents: list[Document], size: int, seed: int) -> list[Document]:
    """`size` articles of the validation split, or else of training, validate. Its others train."""
    pool = "valid" if any(each.split == "valid" for each in documents) else "train"
    places = _shuffled([each for each in documents if each.split == pool], seed)
    return [
        replace(each, split="valid" if places[_text(each)] < size else "train")
        if each.split == pool
        else each
        for each in documents
    ]


def in_folds(documents: list[Document], folds: int, seed: int) -> list[Document]:
    """Deals all but the test articles into fold0, fold1, ..."""
    places = _shuffled([each for each in documents if each.split != "test"], seed)
    if len(places) < folds:
        raise InputError(f"there are only {len(places)} articles for {folds} folds")
    return [
        each if each.split == "test" else replace(each, split=f"fold{places[_text(each)] % folds}")
        for each in documents
    ]


def _text(document: Document) -> str:
    return " ".join(document.sentences)


def _shuffled(documents: list[Document], seed: int) -> dict[str, int]:
    """A random place for each text, so that two versions of one article are never parted."""
    texts = sorted(set(map(_text, documents)))
    random.Random(seed).shuffle(texts)
    return {text: place for place, text in enumerate(texts)}


def write_documents(documents: list[Document], out: Path, labels: str) -> dict[str, list[Document]]:
    if not documents:
        raise InputError("the input holds nothing to prepare")
    subsets = defaultdict(list)
    for document in documents:
        if len(document.sentences) > MAX_SENTENCES:
            raise InputError(
                f"{document.name} has over {MAX_SENTENCES:,} sentences; give it in parts"
            )
        subsets[document.split].append(document)
    with staged_folder(out, MANIFEST, _OUR_FILES) as folder:
        for name, subset in subsets.items():
            rows = (json.dumps(asdict(document)) + "\n" for document in subset)
            (folder / f"{name}.jsonl").write_text("".join(rows), "utf-8")
        write_manifest(folder / MANIFEST, FORMAT_VERSION, {"labels": labels})
    return dict(sorted(subsets.items()))


def origin_of_labels(folder: Path) -> str:
    if not (folder / MANIFEST).is_file():
        raise InputError(f"{folder} is not a folder of documents from `split-rephrase prepare`")
    return str(read_manifest(folder / MANIFEST, FORMAT_VERSION).get("labels"))


def subset_files(folders: list[Path], subsets: str) -> list[Path]:
    """The files of some subsets, such as `fold0,fold1`. Each must be in at least one folder."""
    for folder in folders:
        origin_of_labels(folder)
    files = []
    for name in subsets.split(","):
        found = [path for folder in folders if (path := folder / f"{name}.jsonl").is_file()]
        if not found:
            known = sorted({path.stem for folder in folders for path in folder.glob("*.jsonl")})
            raise InputError(
                f"{':'.join(map(str, folders))} has no subset {name}, only {', '.join(known)}; "
                "`prepare` makes others with --valid-size or --folds"
            )
        files += found
    return files


def read_documents(path: Path, labels: str) -> list[Document]:
    """Every document must have the labels `deleted`, or `roles`."""
    documents = []
    for number, fields in parse_json_lines(read_lines(path), str(path)):
        try:
            document = Document(**fields)
            is_whole = 0 < len(document.sentences) == len(getattr(document, labels))
        except TypeError:
            is_whole = False
        if not is_whole or not all(role in ROLES for role in document.roles):
            raise InputError(f"{path}, line {number}: expected a document with `{labels}` labels")
        documents.append(document)
    if not documents:
        raise InputError(f"{path} is empty")
    return documents
