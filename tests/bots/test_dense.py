from importlib.resources import files

import numpy as np
import pytest

from seeno.bots import dense


def test_the_shipped_weights_read_as_numpy_reads_them():
    read = dense.read_npy("seeno.bots.nimmt", "weights.npy")
    expected = np.load(files("seeno.bots.nimmt") / "weights.npy")
    assert read.shape == expected.shape
    rows = expected.reshape(-1, read.shape[-1])
    assert np.array_equal(read.columns(270, 5), rows[270:275].T)
    assert np.array_equal(read.row(300), rows[300])

    arrays = dense.read_npz("seeno.bots.geier", "duel.npz")
    with np.load(files("seeno.bots.geier") / "duel.npz") as saved:
        assert arrays.keys() == saved.keys()
        assert np.array_equal(
            arrays["duel_value.weights1"].columns(), saved["duel_value.weights1"].T
        )
        assert np.array_equal(arrays["duel_value.biases1"].row(), saved["duel_value.biases1"])


@pytest.mark.parametrize(
    ("weights", "cut"),
    [(np.ones((2, 3)), None), (np.ones((2, 3), np.float32).T, None), (np.ones(3, np.float32), -4)],
)
def test_weights_in_another_form_are_refused(tmp_path, monkeypatch, weights, cut):
    file = tmp_path / "weights.npy"
    np.save(file, weights)
    file.write_bytes(file.read_bytes()[:cut])
    monkeypatch.setattr(dense, "files", lambda _: tmp_path)
    with pytest.raises(ValueError, match="eights"):
        dense.read_npy("anywhere", file.name)
