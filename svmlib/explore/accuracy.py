"""Training and validation accuracy against one setting, for choosing that setting."""

from collections.abc import Mapping

from matplotlib.axes import Axes

from svmlib import Model, plots
from svmlib.explore.samples import Data


class AccuracyCurves:
    """Two curves, in percent, through the models that were trained at each value."""

    def __init__(
        self, name: str, models: Mapping[float, Model], training: Data, validation: Data
    ) -> None:
        self.name = name
        self.training, self.validation = (
            {value: 100 * model.accuracy(*data) for value, model in models.items()}
            for data in (training, validation)
        )
        self.best = max(self.validation.values())

    def draw(self, ax: Axes) -> None:
        values = list(self.training)
        plots.log_axis(ax)
        bottom = min(50, min(*self.training.values(), *self.validation.values()) - 2)
        plots.frame(
            ax, (values[0], values[-1]), (bottom, 102), self.name, "accuracy (%)", equal=False
        )
        ax.plot(values, list(self.training.values()), "--", color=plots.GREY, label="training")
        ax.plot(values, list(self.validation.values()), color=plots.GREEN, label="validation")

    def mark(self, ax: Axes, value: float) -> dict[str, object]:
        """Mark one value on both curves, and return its two accuracies for a readout."""
        training, validation = self.training[value], self.validation[value]
        plots.cursor(ax, value)
        plots.dots(ax, (value, training), marker="o", color=plots.GREY, clip_on=False)
        plots.dots(ax, (value, validation), marker="o", color=plots.GREEN, clip_on=False)
        return {
            "Training accuracy": f"{training:.1f}%",
            "Validation accuracy": f"{validation:.1f}%",
        }
