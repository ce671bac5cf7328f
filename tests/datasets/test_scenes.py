from collections import Counter

import numpy as np

import setvision
from datasets.crops import load_crops
from datasets.scenes import Material, render
from setvision.vision import quads


def test_a_seed_fixes_the_scene():
    assert render(7, Material()).jpeg == render(7, Material()).jpeg != render(8, Material()).jpeg


def test_labels_say_what_the_pixels_show():
    counts, agreed = set(), []
    for seed in range(60):
        scene = render(2 * 10**9 + seed, Material())
        counts.add(len(scene.labels))
        read = {seen.card: np.array(seen.corners) for seen in setvision.read(scene.jpeg).cards}
        agreed += [
            label.card in read and quads.overlap(read[label.card], label.corners) > 0.75
            for label in scene.labels
            if label.visible > 0.9
        ]
    assert min(counts) == 0 and max(counts) > 18 and np.mean(agreed) > 0.9


def test_every_real_crop_has_a_label(shared):
    crops = load_crops(shared / "crops")
    authors = Counter(crop.author for crop in crops)
    assert authors == {"tomwhite": 13149, "stetelepta": 440, "pascualy": 172, "errcw": 81}
    for author in ("tomwhite", "stetelepta", "errcw"):
        assert (
            len({crop.card for crop in crops if crop.author == author and not crop.held_out}) == 81
        )
    assert all(crop.pixels().shape[0] < crop.pixels().shape[1] for crop in crops[::200])
