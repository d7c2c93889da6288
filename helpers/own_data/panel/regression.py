"""The panel's regression: choosing the model, running it, and saying what it found."""

from dataclasses import dataclass
from html import escape

import numpy as np

from helpers import least_squares, uncertainty
from helpers.numerics.display import label, readable
from helpers.numerics.tables import listed
from helpers.own_data.numerals import Notation
from helpers.own_data.panel import charts, form
from helpers.own_data.panel.columns import COMPLETE_ROWS, Columns
from helpers.own_data.panel.form import Form
from helpers.regression import Fit, rmse

OUT, NUMBER, LOG, CATEGORY = "left out", "a number", "its logarithm", "a category"
FIRST_CHOICE, MOST_LISTED, MOST_DESIGN = 12, 200, 20_000_000
COLLINEAR = 0.9  # the R² of a feature on the others, above which it is named
CAUTION = (
    "A coefficient is an association, with the other features held fixed. It does not show a cause. The held-out "
    "error is too hopeful if rows repeat a person or thing, or if you tried many sets of columns."
)
FITTING = """
held = np.random.default_rng(0).permutation(len(y)) < len(y) // 5
for name in categories:  # the fit cannot predict a level that it has never seen
    held &= np.isin(X[name], X[name][~held])
trial = helpers.least_squares({name: x[~held] for name, x in X.items()}, y[~held], categories=categories)
misses = y[held] - trial.predict({name: x[held] for name, x in X.items()})
held_out_rmse = np.sqrt(np.mean(misses**2))

fit = helpers.least_squares(X, y, categories=categories)
fit"""


@dataclass(frozen=True)
class Model:
    target: str
    logs_target: bool
    roles: dict[str, str]  # of the features

    def term(self, name: str) -> str:
        return f"log({name})" if name in self.logged else name

    @property
    def logged(self) -> list[str]:
        return [self.target] * self.logs_target + [name for name, role in self.roles.items() if role == LOG]

    def code(self, columns: Columns, positive: list[str]) -> str:
        def values(name: str) -> str:
            column = f"columns[{name!r}][kept]" + ".astype(str)" * (name not in columns.numeric)
            return f"np.log({column})" if name in self.logged else column

        return "\n".join([
            COMPLETE_ROWS.format(names=[self.target, *self.roles]),
            *(f"kept &= columns[{name!r}] > 0" for name in positive),
            "X = {", *(f"    {self.term(name)!r}: {values(name)}," for name in self.roles), "}",
            f"y = {values(self.target)}",
            f"categories = {[name for name, role in self.roles.items() if role == CATEGORY]}",
            FITTING,
        ])  # fmt: skip


def choose(page: Form, columns: Columns) -> Model:
    if not columns.numeric:
        raise ValueError("No column holds numbers. If some should, give their codes for 'no value' above.")
    usual = columns.measured[:-1][: FIRST_CHOICE - 1] + columns.measured[-1:]
    target, chooser = page.choice("target", "Target", columns.numeric, (usual or columns.numeric)[-1])
    logs_target, tick = page.tick("log target", "Predict its logarithm")
    roles, controls = {}, []
    for name in [
        name for k, name in enumerate(columns.values) if (k < MOST_LISTED or name in usual) and name != target
    ]:
        options = [OUT, *[NUMBER, LOG] * (name in columns.numeric), *[CATEGORY] * bool(columns.levels(name))]
        if len(options) > 1:
            roles[name], control = page.choice(f"role:{name}", name, options, NUMBER if name in usual else OUT)
            controls.append(control)
    some = f"The first {len(usual)} of {len(columns.measured):,} numeric columns were chosen." * (
        usual != columns.measured
    )
    page.controls += [
        form.row(chooser, tick),
        form.say("Predict it from:", some),
        f'<div class="mc-roles">{"".join(controls)}</div>',
    ]
    return Model(target, logs_target, {name: role for name, role in roles.items() if role != OUT})


def positive_only(page: Form, columns: Columns, model: Model) -> list[str]:
    """The logged columns whose zeros the reader has agreed to leave out."""
    troubled = [name for name in model.logged if (columns.values[name] <= 0).any()]
    for name in troubled:
        rows = columns.values[name] <= 0
        said = f"'{name}' is 0 or less, with no logarithm, in {rows.sum():,} of the rows: {columns.rows_named(rows)}."
        agreed, tick = page.tick(f"positive:{name}", f"Leave out the rows in which {name} is 0 or less")
        page.controls.append(form.row(tick))
        if not agreed:
            raise ValueError(f"{said} Take it as a number, or tick the box to leave those rows out.")
        page.results.append(form.say(said, "They are left out, as you asked."))
    return troubled


def show(page: Form, columns: Columns, loading: str) -> None:
    model = choose(page, columns)
    if not model.roles:
        raise ValueError("Choose at least one column to predict the target from.")
    width = 1 + sum(len(columns.levels(name)) - 1 if role == CATEGORY else 1 for name, role in model.roles.items())
    if width * len(columns.table.rows) > MOST_DESIGN:
        raise ValueError(
            f"With its categories that is {width:,} columns, and the limit here is {MOST_DESIGN:,} numbers."
        )
    _, dropped = columns.complete([model.target, *model.roles], needed=max(10, len(model.roles) + 4))
    if np.nanmin(columns.values[model.target]) == np.nanmax(columns.values[model.target]):
        raise ValueError(f"'{model.target}' is the same in every row, so there is nothing to predict. Choose another.")
    code = model.code(columns, positive_only(page, columns, model))
    made = form.run(code, table=columns.values)
    fit, y, held, rows = made["fit"], made["y"].astype(float), made["held"], np.flatnonzero(made["kept"])
    held_out, by_mean = readable(np.array([made["held_out_rmse"], rmse(y[held] - y[~held].mean())]))
    factor = f"That is a factor of {np.exp(made['held_out_rmse']):.2f}." if model.logs_target else ""
    target, uneven = model.term(model.target), has_uneven_spread(fit, y)
    page.results += [
        form.say(f"Held-out RMSE: {held_out}, in the units of {target}, on {held.sum():,} unseen rows.", tag="b"),
        form.say(factor, f"Always guessing the mean gives {by_mean}."),
        dropped,
        form.heading("The fit on all the rows"),
        form.say(fit.headline()),
        coefficients(fit, model, uneven),
        charts.residuals(y - fit.residuals, fit.residuals, fit.leverages, target, lambda k: columns.row_name(rows[k])),
        form.say(CAUTION),
        prediction(page, columns, model, fit, uneven),
        form.listing(form.IMPORTS, f"table = {loading}", code),
    ]


def has_uneven_spread(fit: Fit, y: np.ndarray) -> bool:
    """By Koenker's test, of the squared residuals on the predictions; or where the robust errors are much larger."""
    if fit.freedom < 10 or fit.r_squared > 1 - 1e-12:
        return False
    squares = (fit.residuals / np.abs(fit.residuals).max()) ** 2
    linked = len(y) * least_squares(y - fit.residuals, squares).r_squared > 3.84
    return bool(linked or (fit.robust_errors > 1.5 * fit.standard_errors).any())


def collinearity(fit: Fit) -> np.ndarray:
    """Each feature's R² on the others, from the diagonal of the inverse of DᵀD."""
    inflation = (fit.solver.R_inverse[1:] ** 2).sum(axis=1) * fit.D[:, 1:].var(axis=0) * len(fit.D)
    return np.where(np.isnan(fit.standard_errors[1:]), 1, 1 - 1 / np.maximum(inflation, 1))


def in_words(name: str, a: float, model: Model, fit: Fit) -> str:
    feature = next((one for one in model.roles if model.term(one) == name), None)
    if feature is None:
        feature = max((one for one in fit.design.levels if name.startswith(f"{one} = ")), key=len)
        cause = f"Against {label(fit.design.levels[feature][0])}"
    else:
        cause, a = (f"Twice the {feature}", a * np.log(2)) if feature in model.logged else (f"One more of {feature}", a)
    with np.errstate(over="ignore"):
        size = f"{abs(100 * np.expm1(a)):,.3g}%" if model.logs_target else readable(np.array([abs(a)]))[0]
    return f"{cause}: {size} {'less' if a < 0 else 'more'} {model.target}"


def coefficients(fit: Fit, model: Model, uneven: bool) -> str:
    errors = fit.robust_errors if uneven else fit.standard_errors
    ends = uncertainty.interval(fit.coefficients, errors, 0.95, fit.freedom)
    numbers = [readable(np.array(one)) for one in zip(fit.coefficients, errors, *ends.T)]
    names, overlap = fit.design.names, collinearity(fit)
    meanings = [
        "Cannot be told apart from other columns" if name in fit.dependent else in_words(name, a, model, fit)
        for name, a in zip(names[1:], fit.coefficients[1:])
    ]
    columns = {
        "": names,
        "coefficient": [one[0] for one in numbers],
        "robust error" if uneven else "standard error": [one[1] for one in numbers],
        "95% interval": [f"{one[2]} to {one[3]}" for one in numbers],
        "in words": ["", *meanings],
    }
    collinear = [name for name, share in zip(names[1:], overlap) if share > COLLINEAR and " = " not in name]
    return f'<div class="mc-words">{form.table(columns)}</div>' + form.say(
        "The spread of the residuals is uneven, so these errors and intervals are robust (HC3)." * uneven,
        f"Collinear: {listed(collinear)}. The other features all but predict them, so their separate coefficients "
        "are unsteady." * bool(collinear),
    )


def prediction(page: Form, columns: Columns, model: Model, fit: Fit, uneven: bool) -> str:
    new, controls, outside, trouble = {}, [], [], ""
    for name, role in model.roles.items():
        if role == CATEGORY:
            levels = {label(one): one for one in fit.design.levels[name]}
            chosen, control = page.choice(f"new:{name}", f"New {name}", list(levels))
            new[name] = levels[chosen]
        else:
            known = columns.values[name].astype(float)
            known = known[known > 0] if role == LOG else known[known == known]
            typed, control = page.text(f"new:{name}", f"New {name}", usual := f"{np.median(known):.6g}")
            value = Notation(".").number(typed or usual)
            if not np.isfinite(value) or (role == LOG and value <= 0):
                trouble = f"Give {name} a number{' above 0' * (role == LOG)}."
            new[model.term(name)] = np.log(value) if role == LOG and not trouble else value
            outside += [name] * (not known.min() <= value <= known.max())
        controls.append(control)
    top = form.heading("Predict a new row") + f'<div class="mc-roles">{"".join(controls)}</div>'
    if trouble:
        return top + form.alert(trouble)
    figures = np.append(fit.predict(new), fit.prediction_intervals(new))
    kind, mean = "mean", ""
    if model.logs_target:
        figures, kind = np.exp(figures), "typical"
        smeared = readable(figures[:1] * np.exp(fit.residuals).mean())[0]
        mean = f"Brought back from logs, it is not a mean. The mean is about {smeared}."
    estimate, low, high = readable(figures)
    return f"{top}<p><b>The {kind} {escape(model.target)} is {estimate}.</b></p>" + form.say(
        f"One such row would lie between {low} and {high}, 95 times in 100.",
        "That range assumes an even spread, which this fit lacks." * uneven,
        mean,
        f"No row has such a value of {listed(outside)}, so the data cannot vouch for this." * bool(outside),
    )
