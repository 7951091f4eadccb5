import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from snakemat.training import keras_engine
from snakemat.training.keras_engine import keras
from snakemat.training.recipe import PaperRecipe
from snakemat.training.schedule import Schedule


def keras_path(recipe, losses):
    """The rate after each epoch until Keras' callbacks stop, and their best epoch."""
    model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1)])
    model.compile(keras.optimizers.Adam(recipe.learning_rate), "mae")
    model.stop_training = False
    callbacks = keras.callbacks.CallbackList(keras_engine.callbacks(recipe), model=model)
    callbacks.on_train_begin()
    rates = []
    for epoch, loss in enumerate(losses):
        callbacks.on_epoch_end(epoch, {"val_loss": loss})
        rates.append(float(model.optimizer.learning_rate.numpy()))
        if model.stop_training:
            break
    return rates, callbacks.callbacks[0].best_epoch


def our_path(recipe, losses):
    schedule, rates, best = Schedule(recipe), [], None
    while not schedule.finished:
        schedule.observe(losses[schedule.epochs])
        rates.append(schedule.learning_rate)
        best = schedule.epochs - 1 if schedule.at_best else best
    return rates, best


@given(
    seed=st.integers(0, 10**6),
    drop=st.none() | st.integers(1, 6),
    stop=st.integers(1, 25),
    noise=st.sampled_from([0, 3e-5, 1e-4, 1e-2]),
    grid=st.sampled_from([1e-9, 5e-5, 1e-4]),
)
def test_schedule_drops_and_stops_when_keras_does(seed, drop, stop, noise, grid):
    random = np.random.default_rng(seed)
    curve = 0.1 + 0.01 * np.exp(-np.arange(60) / 6) + random.normal(0, noise, 60)
    # On a grid, ties and gains of exactly min_delta are common.
    losses = (np.round(curve / grid) * grid).astype(np.float32).tolist()
    recipe = PaperRecipe(stop, drop, max_epochs=len(losses))
    assert our_path(recipe, losses) == keras_path(recipe, losses)


def test_rate_falls_tenfold_to_its_floor():
    rates, best = our_path(PaperRecipe(stop_after=7, drop_after=1), [1.0] * 20)
    np.testing.assert_allclose(rates, [1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-8, 1e-8, 1e-8], rtol=1e-6)
    assert best == 0
