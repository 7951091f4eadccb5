"""Optical E11 gaps in eV of 33 semiconducting nanotubes, measured in aqueous surfactant.

Bachilo et al., Science 298, 2361 (2002). The values are from public transcriptions that agree
with each other (github.com/CristianMB/SWCNTs and others), not from the printed table.
"""

CITATION = "Bachilo et al., Science 298, 2361 (2002)"
MEASURED_GAPS = {
    (5, 4): 1.488,
    (6, 4): 1.420,
    (6, 5): 1.272,
    (7, 5): 1.212,
    (7, 6): 1.105,
    (8, 3): 1.302,
    (8, 4): 1.114,
    (8, 6): 1.058,
    (8, 7): 0.979,
    (9, 1): 1.359,
    (9, 2): 1.088,
    (9, 4): 1.126,
    (9, 5): 0.997,
    (9, 7): 0.937,
    (9, 8): 0.877,
    (10, 2): 1.177,
    (10, 3): 0.992,
    (10, 5): 0.992,
    (10, 6): 0.898,
    (10, 8): 0.841,
    (10, 9): 0.797,
    (11, 1): 0.982,
    (11, 3): 1.036,
    (11, 4): 0.904,
    (11, 6): 0.887,
    (12, 1): 1.059,
    (12, 2): 0.901,
    (12, 4): 0.924,
    (12, 5): 0.829,
    (13, 2): 0.949,
    (13, 3): 0.828,
    (13, 5): 0.835,
    (15, 1): 0.870,
}
