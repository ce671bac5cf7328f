"""Export the checkpoints to ONNX. Nothing is written unless ONNX Runtime agrees with torch."""

import shutil
import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
import typer

from datasets.scenes import Material, render
from setvision.vision.pyramid import CROP, Pyramid
from setvision.vision.runtime import SHIPPED, Network
from tools.networks import NETWORKS

TOLERANCE = 2e-3


def load(name: str, run: Path) -> torch.nn.Module:
    state = torch.load(run / f"{name}.pt", map_location="cpu")
    model = NETWORKS[name]()
    weights = state["average"].items()
    model.load_state_dict({k.removeprefix("module."): v for k, v in weights if k != "n_averaged"})
    print(f"{name}: step {state['step']}, {state['seconds'] / 60:.0f} minutes of training")
    return model.eval()


def examples(name: str) -> list[np.ndarray]:
    """Inputs of several shapes, so that a size frozen into the graph shows up."""
    pictures = [Pyramid(render(seed, Material()).pixels()) for seed in range(5)]
    if name == "detector":
        return [pictures[0].resized(*size)[None] for size in ((352, 256), (96, 160), (32, 32))]
    crops = np.stack([picture.resized(*CROP) for picture in pictures])
    return [crops, crops[:1]]


def export(name: str, model: torch.nn.Module, path: Path) -> None:
    inputs = examples(name)
    free = {1: "height", 2: "width"} if name == "detector" else {0: "cards"}
    shapes = (dict.fromkeys(free, torch.export.Dim.DYNAMIC),)
    example = (torch.from_numpy(inputs[0]),)
    program = torch.onnx.export(
        model,
        example,
        input_names=["pixels"],
        dynamic_shapes=shapes,
        opset_version=18,
        verbose=False,
    )
    proto = program.model_proto
    # The exporter notes the source path of every node.
    for part in (proto.graph, *proto.graph.node, *proto.graph.value_info, *proto.graph.initializer):
        del part.metadata_props[:]
    onnx.save(proto, path)

    network = Network(path)
    for pixels in inputs:
        with torch.no_grad():
            expected = model(torch.from_numpy(pixels)).numpy()
        error = float(abs(network(pixels) - expected).max())
        if not error <= TOLERANCE:
            raise RuntimeError(f"{name}: ONNX differs from torch by {error:.2g}")


def main(run: Path = Path("runs"), out: Path = SHIPPED) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        for name in NETWORKS:
            export(name, load(name, run), Path(scratch, f"{name}.onnx"))
        shutil.copytree(scratch, out, dirs_exist_ok=True, copy_function=shutil.copyfile)
    out.chmod(0o755)


if __name__ == "__main__":
    typer.run(main)
