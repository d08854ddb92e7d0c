"""Small corpora, written for these tests in the layouts of the published ones."""

import io
import json
import tarfile

WIKISPLIT = {
    "train": "Oddby is small and it has a pier .\tOddby is small . <::::> It has a pier .\n"
    '" Low Tide " is a song that Ada wrote .\t" Low Tide " is a song . <::::> Ada wrote it .\n',
    "validation": "Bo paints and Cy sings .\tBo paints . <::::> Cy sings .\n"
    "Di rows and Ed swims .\tDi rows . <::::> Ed swims in cold northern lakes .\n",
    "test": "Flo hums and Gus naps .\tFlo hums . <::::> Gus naps .\n",
}

WEBSPLIT_TEXT = """COMPLEX-1
Ada Fenn , born in Oddby , is a pilot .

COMPLEX-1:MR-1
category=Person eid=Id1 size=2

COMPLEX-1:MR-1:SIMPLE-1
Ada Fenn was born in Oddby .
Ada Fenn is a pilot .

COMPLEX-1:MR-1:SIMPLE-1:SPTYPE-1-1
category=Person eid=Id7 size=1
Ada Fenn was born in Oddby .
category=Person eid=Id8 size=1
Ada Fenn is a pilot .

COMPLEX-1:MR-1:SIMPLE-2
Oddby is the birthplace of Ada Fenn .
Ada Fenn is a pilot .

COMPLEX-1:MR-2:SIMPLE-1
Ada Fenn was born in Oddby .
Ada Fenn is a pilot .

COMPLEX-2
Bo Lind -LRB- a baker -RRB- lives in Callow .

COMPLEX-2:MR-1:SIMPLE-1
Bo Lind is a baker .
Bo Lind lives in Callow .

COMPLEX-3
Bo Lind -LRB- a baker -RRB- lives in Callow .

COMPLEX-3:MR-1:SIMPLE-1
Bo Lind bakes .
Bo Lind lives in Callow .

COMPLEX-4
Cy Roe , whom WebNLG words otherwise , is a judge .

COMPLEX-4:MR-1:SIMPLE-1
Cy Roe is a judge .
"""
WEBSPLIT_IDS = {"TRAIN": [1], "VALIDATION": [4], "TEST": [2, 3]}

WEBNLG_ENTRIES = [
    (
        ["Ada_Fenn | birthPlace | Oddby", "Ada_Fenn | occupation | Pilot"],
        "Ada Fenn (a pilot) was born in Oddby.",
    ),
    (["Ada_Fenn | residence | Oddby"], "Ada Fenn's home is Oddby."),
    (
        ["Bo_Lind | occupation | Baker", "Bo_Lind | residence | Callow"],
        "Bo Lind (a baker) lives in Callow.",
    ),
    (
        ["Bo_Lind | residence | Callow", "Callow | leaderName | Di_Ash"],
        "Di Ash leads Callow, home of Bo Lind.",
    ),
    (["Cy_Roe | occupation | Judge"], "Cy Roe is a judge."),
]

RNNLG = "# A licence\n# of two lines\n" + json.dumps(
    [
        [
            "inform(name='the red inn';dogsallowed='no';area='dont_care')",
            "the red inn bans dogs",
            "",
        ],
        [
            "?compare(name=ox 1;price=5 dollars;name=ox 2;weight=3 kg)",
            "ox 1 is cheap , ox 2 light",
            "",
        ],
        ["inform_count(count=3;type=hotel)", "there are 3 hotels", ""],
    ]
)


def webnlg_xml(entries):
    body = "".join(
        "<entry><modifiedtripleset>"
        + "".join(f"<mtriple>{triple}</mtriple>" for triple in triples)
        + f"</modifiedtripleset><lex>{text}</lex></entry>"
        for triples, text in entries
    )
    return f"<?xml version='1.0' encoding='utf-8'?><benchmark><entries>{body}</entries></benchmark>"


def write_tar(path, files):
    with tarfile.open(path, "w:gz") as tar:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text.encode())
            tar.addfile(entry, io.BytesIO(text.encode()))
    return path


def write_websplit(folder):
    files = {
        "a/b/final-complexsimple-meanpreserve-intreeorder-full.txt": WEBSPLIT_TEXT,
        "a/README.txt": "Not a corpus file.",
        "a/Split-train-dev-test.benchmark-v1.0.json": json.dumps(WEBSPLIT_IDS),
    }
    return write_tar(folder / "benchmark-v1.0.tar.gz", files)


def write_webnlg(path):
    return write_tar(path, {"release_v2/xml/train/2triples/People.xml": webnlg_xml(WEBNLG_ENTRIES)})
