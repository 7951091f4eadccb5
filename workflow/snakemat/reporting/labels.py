"""What tables and figures call things, and the note on how each was made."""

import pandas as pd

MODELS = {
    "elemnet": "ElemNet",
    "irnet": "IRNet",
    "bnet": "BNet",
    "brnet": "BRNet",
    "control": "BRNet (control)",
    "ibrnet": "iBRNet",
}
FEATURES = {"fractions": "86 element fractions", "magpie": "145 attributes"}


def model_label(name: str) -> str:
    return MODELS.get(name, name)


def dataset_label(row: pd.Series) -> str:
    return f"{row['database']} {row['property']}"


def listing(values: pd.Series) -> str:
    return ", ".join(str(value) for value in values.dropna().unique())


def composition_stamp(runs: pd.DataFrame, scale: str) -> str:
    """Read off the runs and not off the scale's name, so a reduced run cannot pass for more."""
    patience = runs.groupby("model", sort=False)["stop_after"].agg(["min", "max"])
    reductions = {
        "subsampled rows": runs["subsampled"].any(),
        "short patience": any(
            longest < (50 if model in ("ibrnet", "control") else 100)
            for model, longest in patience["max"].items()
        ),
        f"at most {runs['max_epochs'].max()} epochs": runs["max_epochs"].max() < 3000,
    }
    cuts = ", ".join(name for name, applies in reductions.items() if applies)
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
