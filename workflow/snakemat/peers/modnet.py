"""MODNet (De Breuck et al., 2021): its featurizer, feature selection and model, as they come."""

import numpy as np
import pandas as pd

from snakemat.peers.problem import Answer, Problem

PACKAGE = "modnet"
EPOCHS = 200
FEATURES = 64  # what its model takes. Selection is greedy, so ranking more would change nothing.


def solve(problem: Problem) -> Answer:
    import tensorflow as tf
    from modnet.models import MODNetModel
    from modnet.preprocessing import MODData
    from pymatgen.core import Composition

    tf.config.threading.set_intra_op_parallelism_threads(problem.runtime.threads)
    tf.keras.utils.set_random_seed(problem.seed)
    wanted = MODData([*map(Composition, problem.wanted["formula"])])
    wanted.featurize(n_jobs=problem.runtime.threads)
    features = wanted.df_featurized.set_axis(problem.wanted.index)

    def labelled(rows: pd.DataFrame) -> MODData:
        chosen = features.loc[rows.index]
        return MODData(df_featurized=chosen, targets=rows["target"], target_names=["target"])

    train, epochs = labelled(problem.train), problem.epochs(EPOCHS)
    # It takes a seed of 0 for none.
    train.feature_selection(FEATURES, n_jobs=problem.runtime.threads, random_state=problem.seed + 1)
    model = MODNetModel([[["target"]]], {"target": 1})
    model.fit(train, val_data=labelled(problem.validation), epochs=epochs)
    predictions = np.asarray(model.predict(wanted)["target"])
    return Answer(predictions, epochs, model.model.count_params())
