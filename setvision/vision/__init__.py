"""From a photo to a Reading: upright pixels, outlines, attributes, doubts."""
