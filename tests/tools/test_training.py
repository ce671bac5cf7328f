import json
import shutil

import pytest

from setvision.vision.reader import Reader
from setvision.vision.runtime import SHIPPED


@pytest.fixture(scope="module")
def torch():
    return pytest.importorskip("torch", reason="the train extra is not installed")


@pytest.fixture(scope="module")
def trained(torch, shared, tmp_path_factory):
    from tools import train

    run = tmp_path_factory.mktemp("run")
    (run / "pictures").mkdir()
    for network in ("detector", "classifier"):
        for steps in (2, 3):
            train.main(network, steps, 20, run, shared / "crops", SHIPPED / "detector.onnx")
    return run


def test_training_resumes_from_its_checkpoint(torch, trained):
    state = torch.load(trained / "detector.pt")
    assert state["step"] == state["optimiser"]["state"][0]["step"] == 3


def test_export_checks_onnx_against_torch(trained, tmp_path, monkeypatch):
    from tools import export

    export.main(trained, tmp_path / "good")
    shutil.copy(SHIPPED / "settings.json", tmp_path / "good")
    assert Reader(tmp_path / "good").detector(export.examples("detector")[0]).shape == (
        1,
        10,
        32,
        44,
    )

    honest = export.Network.__call__
    monkeypatch.setattr(export.Network, "__call__", lambda self, x: honest(self, x) + 0.01)
    with pytest.raises(RuntimeError, match="differs from torch"):
        export.main(trained, tmp_path / "bad")
    assert not (tmp_path / "bad").exists()


def test_calibration_and_evaluation(shared, tmp_path, capsys):
    from tools import calibrate, evaluate

    (tmp_path / "pictures").mkdir()
    models = shutil.copytree(SHIPPED, tmp_path / "models")
    calibrate.main(30, tmp_path, shared / "crops", models)
    temperatures = json.loads((models / "settings.json").read_text())["temperatures"]
    assert temperatures != list(Reader().settings.temperatures)
    evaluate.main(10, tmp_path, shared / "crops", models)
    assert "cards read right" in capsys.readouterr().out
