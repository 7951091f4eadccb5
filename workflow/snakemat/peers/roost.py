"""Roost (Goodall and Lee, 2020), with the defaults of aviary's examples/roost-example.py."""

import os

import pandas as pd
import torch
from torch.utils.data import DataLoader

from snakemat.peers.problem import Answer, Problem
from snakemat.progress import Stopwatch

PACKAGE = "aviary-models"
EPOCHS = 100
BATCH = 128
_TASKS = {"target": "regression"}


def solve(problem: Problem) -> Answer:
    os.environ["WANDB_MODE"] = "disabled"  # aviary imports wandb, which must call nobody
    from aviary.data import Normalizer
    from aviary.roost.data import CompositionData, collate_batch
    from aviary.roost.model import Roost
    from aviary.utils import initialize_losses, initialize_optim

    def batches(rows: pd.DataFrame, shuffle: bool = False) -> DataLoader:
        data = CompositionData(rows, _TASKS, inputs="formula", identifiers=("formula", "formula"))
        return DataLoader(data, BATCH, shuffle, collate_fn=collate_batch)

    torch.set_num_threads(problem.runtime.threads)
    torch.manual_seed(problem.seed)
    device = problem.runtime.device
    model = Roost(robust=False, n_targets=[1], task_dict=_TASKS, device=device).to(device)
    optimiser, schedule = initialize_optim(
        model, "AdamW", learning_rate=3e-4, weight_decay=1e-6, momentum=0.9, device=device
    )
    normalizer, epochs = Normalizer(), problem.epochs(EPOCHS)
    normalizer.fit(torch.tensor(problem.train["target"].to_numpy(), dtype=torch.float32))
    train, validation = batches(problem.train, shuffle=True), batches(problem.validation)
    losses, seconds = initialize_losses(_TASKS, {"target": "L1"}), []
    for epoch in range(1, epochs + 1):  # one at a time, to time them
        stopwatch = Stopwatch(problem.runtime.is_one_core)
        model.fit(
            *(train, validation, optimiser, schedule, 1, losses, {"target": normalizer}),
            model_name="roost",
            run_id=problem.seed,
            checkpoint=False,  # it would write inside its installation
            verbose=False,
        )
        if schedule.last_epoch < epoch:
            raise KeyboardInterrupt  # which `fit` has swallowed
        seconds.append(stopwatch.seconds())
    _, (outputs,), _ = model.predict(batches(problem.wanted.assign(target=0.0)))
    predictions = normalizer.denorm(outputs.cpu()).numpy().ravel()
    return Answer(predictions, epochs, model.num_params, quickest_epoch=min(seconds))
