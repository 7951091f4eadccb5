"""CrabNet (Wang et al., 2021), with its class's defaults."""

import torch

from snakemat.peers.problem import Answer, Problem

PACKAGE = "crabnet"
EPOCHS = 300


def solve(problem: Problem) -> Answer:
    from crabnet.crabnet_ import CrabNet

    torch.set_num_threads(problem.runtime.threads)
    epochs = problem.epochs(EPOCHS)
    model = CrabNet(
        epochs=epochs,
        epochs_step=min(10, max(1, epochs // 2)),  # it runs whole cycles of twice this
        random_state=problem.seed,
        compute_device=torch.device(problem.runtime.device),
        losscurve=False,
        learningcurve=False,
        save=False,
    )
    model.fit(problem.train.copy(), problem.validation.copy())
    # It would drop the elements of a formula that has more of them than any training row.
    model.n_elements = int(problem.wanted["formula"].str.count("[A-Z]").max())
    predictions = model.predict(problem.wanted.assign(target=0.0))
    parameters = sum(weight.numel() for weight in model.parameters() if weight.requires_grad)
    return Answer(predictions, model.epoch + 1, parameters)
