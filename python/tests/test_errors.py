"""Bad input raises an exception that names the argument."""

import math
import pickle

import numpy as np
import pytest

import gridwright as gw

PIECE = {"name": "king", "symbol": "K"}


@pytest.mark.parametrize(
    ("job", "arguments", "argument", "words"),
    [
        (gw.farm, {"plot": "..\n.%"}, "plot", "line 2, column 2"),
        (gw.farm, {"plot": ["..", "."]}, "plot", "row 2"),
        (gw.farm, {"plot": [[0, 0], [0]]}, "plot", "row 2"),
        (gw.farm, {"plot": []}, "plot", ""),
        (gw.farm, {"plot": np.zeros((2, 2, 2))}, "plot", "dimensions"),
        (gw.farm, {"plot": np.array([[0, np.nan]])}, "plot", ""),
        (gw.farm, {"plot": np.ma.masked_equal([[0, 1]], 1)}, "plot", "masked"),
        (gw.farm, {"plot": "16x16"}, "plot", 'size="16x16"'),
        (gw.farm, {"plot": "greenhouse"}, "plot", 'place="greenhouse"'),
        (gw.farm, {"size": (0, 3)}, "size", "rows and columns"),
        (gw.farm, {"size": (10**6, 10**6)}, "size", "limit"),
        (gw.farm, {"size": (3, 3), "invert": True}, "size", "no file"),
        (gw.farm, {"place": "greenhose"}, "place", "greenhouse"),
        (gw.farm, {"plot": ".", "item": "sprinkel"}, "item", "sprinkler"),
        (gw.farm, {"plot": ".", "item": {"water": -1}}, "item", "-1"),
        (gw.farm, {"plot": ".", "item": "water", "reach": "king"}, "item", "`reach`"),
        (gw.farm, {"plot": ".", "reach": "disc:0"}, "reach", ""),
        (gw.farm, {"plot": ".", "reach": [[0]]}, "reach", ""),
        (gw.farm, {"plot": ".", "time_limit": -1}, "time_limit", "seconds"),
        (gw.farm, {"plot": ".", "time_limit": math.nan}, "time_limit", ""),
        (gw.farm, {"plot": ".", "work_limit": 0.5}, "work_limit", "whole"),
        (gw.farm, {"plot": ".", "memory_limit": 500}, "memory_limit", "1MB"),
        (gw.farm, {"plot": ".", "threads": 0}, "threads", "from 1"),
        (gw.farm, {"plot": ".", "seed": -1}, "seed", ""),
        (gw.farm, {"plot": ".", "invert": "yes"}, "invert", ""),
        (gw.farm, {"plot": ".", "layer": 2}, "layer", "terrain"),
        (gw.farm, {"plot": ".", "cell_size": 2}, "cell_size", "PNG"),
        (gw.farm, {"plot": ".", "location": "farm"}, "location", "save"),
        (gw.farm, {"plot": ".", "symbols": "w"}, "symbols", ""),
        (gw.farm, {"plot": "w%", "symbols": "w=~"}, "plot", "column 2"),
        (gw.unmatch, {"board": "AB", "invert": True}, "invert", "leave it out"),
        (gw.farm, {"plot": ".", "check": ".."}, "check", ""),
        (gw.arrange, {"grid": "."}, "rules", "preset"),
        (gw.arrange, {"grid": ".", "preset": "queen"}, "preset", "queens"),
        (gw.arrange, {"grid": ".", "rules": "[[piece]]\nnam = 1"}, "rules", "line 2"),
        (gw.arrange, {"grid": ".", "rules": {"pieces": [PIECE]}}, "rules", 'preset("machines")'),
        (gw.preset, {"name": "queen"}, "name", "queens"),
        (
            gw.arrange,
            {"grid": ".", "rules": {"piece": [PIECE, PIECE | {"vaule": 2}]}},
            "rules",
            "piece[1].vaule",
        ),
        (gw.unmatch, {"board": (9, 9)}, "board", "size=(9, 9)"),
        (gw.unmatch, {"board": "9x9"}, "board", 'size="9x9"'),
        (gw.unmatch, {"board": "AB", "run": 1}, "run", "2 or more"),
        (gw.unmatch, {"board": "AB", "run": -3}, "run", "whole number"),
        (gw.unmatch, {"board": "AB", "squares": "no"}, "squares", "boolean"),
        (gw.unmatch, {"board": "AB", "locked": [[1], [0]]}, "locked", ""),
        (gw.unmatch, {"size": (3, 3), "moves": (4, 2)}, "moves", ""),
        (gw.unmatch, {"size": (3, 3), "weights": {"A": -1}}, "weights", ""),
        (gw.unmatch, {"size": (3, 3), "tokens": [10, 11]}, "tokens", "10"),
        (gw.paint, {"picture": [[0.3]]}, "picture", "`threshold"),
        (gw.paint, {"picture": "*", "brush": "blob"}, "brush", "blob"),
        (gw.paint, {"picture": "*", "brush": []}, "brush", ""),
        (gw.paint, {"picture": "*", "centers": "middle"}, "centers", "inside"),
        (gw.paint, {"picture": "*", "measure": True, "repair": True}, "measure", "`repair`"),
        (gw.paint, {"picture": "*", "measure": True, "brush": "disc:3"}, "measure", "`brush`"),
    ],
)
def test_a_bad_value_names_its_argument(job, arguments, argument, words):
    with pytest.raises(gw.InputError) as caught:
        job(**arguments)
    message = str(pickle.loads(pickle.dumps(caught.value)))
    assert caught.value.argument == argument, message
    assert message.startswith(f"{argument}: ") and words in message
    assert "--" not in message and "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}" not in message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({}, "give `plot` or `size` or `place`"),
        ({"plot": ".", "size": (1, 1)}, "only one of"),
        ({"plot": 7}, "plot: give text"),
        ({"plot": ".", "items": "water"}, "no argument `items`; try `item`"),
        ({"plot": ".", "timelimit": 1}, "try `time_limit`"),
        ({"plot": ".", "output": "farm.png"}, "no argument `output`"),
        ({"plot": ".", "options": {"seed": 1}}, "no argument `options`"),
        ({"plot": ".", "job": "paint"}, "no argument `job`"),
        ({"plot": ".", "progress": True}, "progress: "),
        ({"plot": ".", "rules": 3}, "rules: "),
        ({"plot": ".", "seed": object()}, "seed: "),
    ],
)
def test_a_wrong_call_is_a_type_error(arguments, words):
    with pytest.raises(TypeError, match=words):
        gw.farm(**arguments)


def test_a_file_that_cannot_be_written_is_refused(tmp_path):
    impossible = gw.unmatch("AAA", locked="111")
    for answer, name in [
        (gw.farm("."), "a.doc"),
        (gw.farm("."), "no/a.png"),
        (impossible, "a.png"),
    ]:
        with pytest.raises(gw.InputError, match=f"path: {name}"):
            answer.save(name)
    assert [path.name for path in tmp_path.iterdir()] == ["examples"]
