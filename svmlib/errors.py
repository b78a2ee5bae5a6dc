"""What can go wrong. Each message is written to be shown to a beginner as it is."""


class DataError(ValueError):
    """The points, labels or settings do not make a problem that can be solved."""


class NotSeparable(DataError):
    """A hard margin was asked for, but no street fits between the classes."""

    def __init__(
        self,
        message: str = "No street of any measurable width fits between the two classes, so there "
        "is no hard margin. Use a finite C, which lets points cross into the street.",
    ) -> None:
        super().__init__(message)


class NotConverged(RuntimeError):
    """The solver could not reach the optimum, so there is no model to return."""

    def __init__(
        self,
        message: str = "The numbers grew too large for the solver to find the best model. "
        "Scale the features, or lower C or the degree.",
    ) -> None:
        super().__init__(message)
