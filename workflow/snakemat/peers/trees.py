"""The cheap baseline: gradient-boosted trees on the 145 attributes."""

from snakemat.peers.problem import Answer, Problem

PACKAGE = "scikit-learn"
ROUNDS = 2000


def solve(problem: Problem) -> Answer:
    from sklearn.ensemble import HistGradientBoostingRegressor
    from threadpoolctl import threadpool_limits

    attributes = problem.wanted.columns.drop("formula")
    model = HistGradientBoostingRegressor(
        max_iter=problem.epochs(ROUNDS),
        early_stopping=True,
        n_iter_no_change=50,
        tol=0,
        random_state=problem.seed,
    )
    with threadpool_limits(problem.runtime.threads):
        model.fit(
            problem.train[attributes],
            problem.train["target"],
            X_val=problem.validation[attributes],
            y_val=problem.validation["target"],
        )
        return Answer(model.predict(problem.wanted[attributes]), model.n_iter_, parameters=None)
