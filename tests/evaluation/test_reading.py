import io

import openpyxl
import pytest

from numeric.evaluation import command, table

CLEAN = """patient,site,truth,reader,score
P1,Zürich,1,1,0.57
P1,Zürich,1,0,0.25
P2,Porto,1,1,0.75
P3,Porto,0,0,0.5
P4,Zürich,0,1,0.125
P5,Porto,0,0,0.625
"""
HEADER, *ROWS = CLEAN.splitlines()
OPTIONS = "--truth truth --model reader --model score --threshold 0.57 --patient patient --by site"


def relabelled(no, yes):
    rows = [row.split(",") for row in ROWS]
    return "\n".join([HEADER, *(",".join([*r[:2], *([no, yes][int(x)] for x in r[2:4]), r[4]]) for r in rows)])


def workbook(*sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["A cover sheet"])
    for title in sheets:
        sheet = book.create_sheet(title)
        for cells in (["Predictions"], [], HEADER.split(",")):
            sheet.append(cells)
        for patient, site, truth, reader, score in (row.split(",") for row in ROWS):
            sheet.append([patient, site, truth == "1", int(reader), float(score)])
    book.save(saved)
    return saved.getvalue()


SAVED = {
    "a mark and CRLF": ("\ufeff" + CLEAN.replace("\n", "\r\n"), ""),
    "CR": (CLEAN.replace("\n", "\r"), ""),
    "tabs": (CLEAN.replace(",", "\t"), ""),
    "decimal commas": ("sep=;\n" + CLEAN.replace(",", ";").replace(".", ","), ""),
    "quoted": ("\n".join('"' + line.replace(",", '";"') + '"' for line in CLEAN.splitlines()), ""),
    "title and empty rows": ("Study 1,,,,\n,,,,\n" + CLEAN.replace("\n", ",,\n\n") + ",,,,\n", ""),
    "spacing and case": (CLEAN.replace(",", " , ").replace("truth", "Truth").replace("P5 , Porto", "P5,porto"), ""),
    "percent": (CLEAN.replace("0.57", "57%").replace("0.125", "12.5 %"), ""),
    "accents apart": (CLEAN.replace("P4,Zü", "P4,Zu\u0308"), ""),
    "wide letters and a full stop": (CLEAN.replace("P5,Porto", "P5,Ｐｏｒｔｏ").replace("P3,Porto", "P3,Porto."), ""),
    "a note on two lines": (CLEAN.replace("score", "score,note").replace("0.25", '0.25,"see\nabove"'), ""),
    "TRUE and FALSE": (relabelled("FALSE", "TRUE"), ""),
    "floats": (relabelled("0.0", "1.0"), ""),
    "signs": (relabelled("-1", "+1"), ""),
    "plus and minus": (relabelled("-", "+"), ""),
    "words": (relabelled("benign", "Malignant"), "--positive malignant"),
    "zero is ill": (relabelled("1", "0"), "--positive 0"),
    "one and two": (relabelled("1", "2"), "--positive 2"),
    "Windows": (CLEAN.encode("cp1252"), "--encoding cp1252"),
    "Unicode text": (CLEAN.replace(",", "\t").encode("utf-16"), "--encoding utf-16"),
    "rows in another order": ("\n".join([HEADER, *reversed(ROWS)]), ""),
}


@pytest.mark.parametrize("form", SAVED)
def test_saved_files_read_as_clean_ones(evaluate, form):
    content, options = SAVED[form]
    clean = evaluate(CLEAN, OPTIONS)
    assert clean["confusion"]["score"] == {"tp": 2, "fn": 1, "fp": 1, "tn": 2}
    assert evaluate(content, f"{OPTIONS} {options}") == clean


def test_other_labels_are_unclear_when_the_usual_ones_are_reversed(run):
    content = "truth,reader\nno,1\nyes,0"
    status, _, errors = run(content, "--truth truth --model reader --independent-rows --positive no")
    assert status == 2
    assert ":2: column 'reader' has '1', which could mean either class" in errors


def test_workbooks(evaluate, run):
    clean = evaluate(CLEAN, OPTIONS)
    assert evaluate(workbook("Test"), OPTIONS, "data.xlsx") == clean
    assert "--sheet" in run(workbook("Test", "Train"), OPTIONS, "data.xlsx")[2]
    assert "did you mean 'Test'" in run(None, f"{OPTIONS} --sheet Tset", "data.xlsx")[2]
    assert evaluate(None, f"{OPTIONS} --sheet Test", "data.xlsx") == clean
    assert "not a readable xlsx file" in run(CLEAN, OPTIONS, "data.xlsx")[2]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("0.75", ""), ":4: column 'score' has an empty cell"),
        ("\n\n" + CLEAN.replace("P3", "NA"), ":7: column 'patient' has 'NA'"),
        (CLEAN.replace(",0.75", ""), ":4: column 'score' has an empty cell"),
        (CLEAN.replace("0.75", "inf"), ":4: column 'score' has 'inf'"),
        (CLEAN.replace("0.75", "0,75"), ":4: this row has 6 cells"),
        (CLEAN.replace("0.75", '"0,75"'), ":4: column 'score' has '0,75'"),
        (HEADER + '\nP1,A,1,1,"1,250"\nP2,A,0,0,900', "thousands separator"),
        (CLEAN.replace("P2,", 'P2,"'), ":4: a quote is not closed"),
        (CLEAN.replace("truth", "trurh"), ":1: there is no column 'truth'; did you mean 'trurh'?"),
        (CLEAN.replace("score", "score,score"), "2 columns are named 'score'"),
        (CLEAN.replace("Porto,1", "Porto,-1"), ":4: column 'truth' has '-1', which is a third class"),
        (CLEAN.replace("Porto,1", "Porto,-"), ":4: column 'truth' has '-'"),
        (CLEAN.replace("Porto,1,1", "Porto,1,maybe"), ":4: column 'reader' has 'maybe'"),
        (CLEAN + "Total,all,3,3,2.8", ":8: column 'truth' has '3'"),
        (relabelled("benign", "malignant"), "--positive"),
        (relabelled("1", "2"), "--positive"),
        (CLEAN.replace("P2", "p1"), ":4: column 'patient' has 'p1'"),
        (CLEAN.replace("P2", "7").replace("P3", "7.0"), ":5: column 'patient' has '7.0'"),
        (CLEAN.replace("P2", "1.23457E+11"), "a spreadsheet has rounded"),
        (CLEAN.encode("cp1252"), ":2: this is not utf-8 text"),
        (HEADER, "no rows"),
        ("", "empty"),
        (None, "No such file"),
    ],
)
def test_faults_are_named(run, content, message):
    status, output, errors = run(content, OPTIONS)
    assert (status, output) == (2, "")
    assert message in errors


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--model reader", "--independent-rows"),
        ("--model reader --patient patient --independent-rows", "either"),
        ("--model score --patient patient", "--threshold"),
        ("--model score --patient patient --threshold nan", "not a number"),
        ("--model score --patient patient --threshold reader=1", "not one of score"),
        ("--model score --patient patient --threshold 1 --threshold 2", "twice"),
        ("--model reader --model reader --patient patient", "twice"),
        ("--model reader --independent-rows --aggregate max", "needs --patient"),
        ("--model reader --patient patient --margin 5", "between 0 and 1"),
        ("--model reader --patient patient --margin 0.1", "second --model"),
        ("--model reader --patient patient --alpha 0.95", "--alpha"),
        ("--model reader --patient patient --alpha 0.001", "--resamples 10000"),
        ("--model reader --patient patient --positive ill", "--positive 'ill'"),
        ("--model reader --patient patient --encoding klingon", "not a known text encoding"),
    ],
)
def test_bad_calls(run, options, message):
    status, _, errors = run(CLEAN, f"--truth truth {options}")
    assert status == 2
    assert message in errors


@pytest.mark.parametrize("limit", ["MAX_ROWS", "MAX_BYTES"])
def test_limits(run, monkeypatch, limit):
    monkeypatch.setattr(table, limit, 5)
    assert "the limit" in run(CLEAN, OPTIONS)[2]


def test_without_the_extra(run, monkeypatch):
    monkeypatch.setattr(command, "find_spec", lambda package: None)
    assert "extra `evaluate`" in run(CLEAN, OPTIONS)[2]
