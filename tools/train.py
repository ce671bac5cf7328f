"""Train one network. Run the same command again to resume from its checkpoint."""

import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import cv2
import torch
import typer
from rich.progress import Progress
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from datasets.chance import Chance
from datasets.scenes import Scene
from datasets.store import Store
from setvision.vision.runtime import Network
from tools.lessons import LESSONS
from tools.networks import NETWORKS

REPORT_EVERY = 250


def learning_rate(step: int, steps: int) -> float:
    """Warm up, hold, then fall to nothing. `steps` can change freely until the fall begins."""
    return 3e-3 * min((step + 1) / 200, 1, (steps - step) / (0.45 * steps))


def draw_scene(store: Store, chance: Chance, available: float) -> Scene:
    # Newer scenes are favoured, as the older ones have been seen more often.
    return store[int(available * chance.random() ** 0.6)]


def main(
    network: Literal["detector", "classifier"],
    steps: int = 30_000,
    scenes: Annotated[int, typer.Option(help="Distinct scenes, brought in gradually.")] = 30_000,
    run: Annotated[Path, typer.Option(help="Holds pictures, scenes, checkpoints.")] = Path("runs"),
    crops: Path = Path("../shared/crops"),
    mine: Annotated[
        Path | None, typer.Option(help="A detector.onnx to take mistakes from.")
    ] = None,
    threads: int = 1,
) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    model = NETWORKS[network]().to(device, memory_format=torch.channels_last)
    average = AveragedModel(model, multi_avg_fn=get_ema_multi_avg_fn(0.995), use_buffers=True)
    groups = [
        {"params": [p for p in model.parameters() if p.ndim > 1], "weight_decay": 0.04},
        {"params": [p for p in model.parameters() if p.ndim == 1], "weight_decay": 0},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)
    parts = {"model": model, "average": average, "optimiser": optimiser}

    checkpoint = run / f"{network}.pt"
    state: dict[str, Any] = {"step": 0, "seconds": 0.0}
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location=device)
        for name, part in parts.items():
            part.load_state_dict(state[name])
    began = time.monotonic() - state["seconds"]

    store, miner = Store(run, crops), Network(mine, threads=1) if mine else None
    make_batch, measure = LESSONS[network]
    totals: Counter[str] = Counter()
    with Progress() as progress:
        task = progress.add_task(network, total=steps, completed=state["step"])
        for step in range(state["step"], steps):
            chance = Chance(step)
            draw = partial(draw_scene, store, chance, scenes * min(1, 0.02 + 1.15 * step / steps))
            pixels, *targets = (
                torch.from_numpy(array).to(device) for array in make_batch(chance, draw, miner)
            )
            losses = measure(model(pixels), *targets)
            optimiser.zero_grad()
            torch.stack(list(losses.values())).sum().backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 4)
            for group in optimiser.param_groups:
                group["lr"] = learning_rate(step, steps)
            optimiser.step()
            average.update_parameters(model)

            totals.update({name: loss.item() / REPORT_EVERY for name, loss in losses.items()})
            progress.advance(task)
            if (step + 1) % REPORT_EVERY == 0 or step + 1 == steps:
                state = {"step": step + 1, "seconds": time.monotonic() - began}
                saved = state | {name: part.state_dict() for name, part in parts.items()}
                torch.save(saved, checkpoint.with_suffix(".part"))
                checkpoint.with_suffix(".part").replace(checkpoint)
                figures = " ".join(f"{name} {total:.4f}" for name, total in totals.items())
                progress.print(f"step {step + 1} {state['seconds'] / 60:.1f} min {figures}")
                totals.clear()


if __name__ == "__main__":
    torch.set_flush_denormal(True)
    typer.run(main)
