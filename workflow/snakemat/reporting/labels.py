"""What tables and figures call things, and the note on how each was made."""

import pandas as pd

MODELS = {
    "elemnet": "ElemNet",
    "irnet": "IRNet",
    "bnet": "BNet",
    "brnet": "BRNet",
    "control": "BRNet (control)",
    "ibrnet": "iBRNet",
    "roost": "Roost",
    "crabnet": "CrabNet",
    "modnet": "MODNet",
    "trees": "Boosted trees",
    "setnet": "Set network (ours)",
}
FEATURES = {"fractions": "86 element fractions", "magpie": "145 attributes"}


def model_label(name: str) -> str:
    return MODELS.get(name, name)


def dataset_label(row: pd.Series) -> str:
    return f"{row['database']} {row['property']}"


def listing(values: pd.Series) -> str:
    return ", ".join(str(value) for value in values.dropna().unique())


def reductions(runs: pd.DataFrame) -> list[str]:
    """Read off the runs and not off the scale's name, so a reduced run cannot pass for more."""
    longest = runs.groupby("model")["stop_after"].max()
    cuts = {
        "subsampled rows": runs["subsampled"].any(),
        "short patience": any(
            patience < (50 if model in ("ibrnet", "control") else 100)
            for model, patience in longest.items()
        ),
        f"at most {runs['max_epochs'].max():.0f} epochs": runs["max_epochs"].max() < 3000,
    }
    return [name for name, applies in cuts.items() if applies]


def composition_stamp(runs: pd.DataFrame, scale: str) -> str:
    patience = runs.groupby("model", sort=False)["stop_after"].agg(["min", "max"])
    cuts = ", ".join(reductions(runs))
    verdict = f" REDUCED RUN, not the paper's protocol: {cuts}." if cuts else ""
    stops = ", ".join(
        f"{model_label(str(model))} {low}" + (f" to {high}" if high > low else "")
        for model, (low, high) in patience.iterrows()
    )
    return (
        f"Scale: {scale}.{verdict} Recipe: {listing(runs['recipe'])}. "
        f"Stalled epochs before stopping: {stops}. Seeds: {runs['seed'].nunique()}. "
        f"Data: {listing(runs['version'])}. Engine: {listing(runs['engine'])} on "
        f"{listing(runs['hardware'])}, threads: {listing(runs['threads'])}; "
        "other jobs may have shared the machine."
    )
