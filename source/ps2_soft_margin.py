"""The examples, hints and mistakes of ps2_soft_margin. docs/exercises.md has the format."""

# The notebook's imports and answers are defined when this runs.
# ruff: noqa: F821, B905

from svmlib.checks.authoring import defaults, exercise, mistake, worked
from svmlib.checks.values import show

defaults(lesson="02_soft_margin", may_call=["svmlib.checks.supplied.decision"])

NO_B = (
    "b is left out of the score",
    "The score is w·x + b. The supplied `decision` works it out for you.",
)
B_SUBTRACTED = (
    "b is subtracted",
    "The score is w·x + b. When b is negative, it brings its own minus sign.",
)
B_PER_FEATURE = (
    "b is added for each feature",
    "Add up the products first. Then add b, once.",
)
TWO_FEATURES = (
    "Only two features are used",
    "A point can have any number of features. Loop over all of them.",
)
LABEL_IGNORED = (
    "The label is ignored",
    "A positive score is good news only when y is +1. It is y times the score that must reach 1.",
)
LABEL_MISSES_B = (
    "y multiplies only part of the score",
    "The score includes b. Work out the whole score first, then multiply it by y.",
)
NO_MARGIN = (
    "The 1 is missing",
    "You measure from the line. The loss starts at the edge of the street, where y·score is 1.",
)
PRODUCT_ADDED = (
    "y·score is added to 1",
    "The larger y·score is, the better the point stands. The loss is what it lacks of 1, so "
    "subtract it.",
)
LABELS_0_1 = (
    "Labels read as 0 and 1",
    "The labels are −1 and +1. A point labelled −1 needs a score of −1 or less to cost nothing.",
)
SQUARED = (
    "The loss is squared",
    "The hinge grows in a straight line: twice the shortfall costs twice as much.",
)
MIN_FOR_MAX = (
    "min in place of max",
    "Keep the shortfall when it is positive, and use 0 otherwise. You have it the other way round.",
)
ABSOLUTE = (
    "Safe points pay too",
    "An absolute value charges a point for being far on its own side. Beyond its edge, it costs 0.",
)
SUMS_ADDED = (
    "The sums have the wrong sign",
    "A point that falls short pulls w toward y·x, so the objective falls that way. Both sums are "
    "subtracted.",
)
SIGN_OF_B = (
    "The slope for b has the wrong sign",
    "Raising b helps a point labelled +1, so the objective falls. The slope for b is −C times "
    "the sum of the labels.",
)
SIGN_OF_W = (
    "The sum in the slope for w has the wrong sign",
    "A point that falls short pulls w toward y·x, so the objective falls that way. Subtract C "
    "times the sum from w.",
)
NO_W_TERM = (
    "The w term is missing",
    "½‖w‖² has a slope too: w itself. It is there even when every point is safe.",
)
TWICE_W = (
    "The w term is doubled",
    "The slope of ‖w‖² is 2w, and the ½ in front makes that w.",
)
W_PER_POINT = (
    "w is added for each point",
    "½‖w‖² is in the objective once, so w is in the slope once. Add it outside the loop over the "
    "points.",
)
EVERY_POINT = (
    "Safe points are counted",
    "A point beyond its edge costs nothing, and a small move leaves it so. Skip it.",
)
ONLY_INSIDE = (
    "Points far on the wrong side are missed",
    "They pay the most of all. Test y·score, not the size of the score.",
)
AVERAGED = (
    "The sums are averaged",
    "The objective adds the losses up, so its slopes are sums too.",
)
B_PENALISED = (
    "b is penalised",
    "b is not part of ½‖w‖², so the slope for b has no b term.",
)
NO_C = (
    "C is left out",
    "C multiplies the hinge losses, so it multiplies the sum in both slopes.",
)
NO_C_FOR_B = (
    "The slope for b lacks C",
    "C multiplies the hinge losses, so it multiplies the sum in both slopes.",
)
NO_C_FOR_W = (
    "The slope for w lacks C",
    "C multiplies the hinge losses, so it multiplies the sum in both slopes.",
)
SLOPE_B_PER_FEATURE = (
    "The slope for b is counted for each feature",
    "A point adds to it once. Move that line out of the loop over the features.",
)
NO_Y_IN_SUM = (
    "The sum for w leaves out the labels",
    "A point labelled −1 pulls w the other way. Add up y·x, not x.",
)


exercise(
    "hinge",
    section="The hinge loss",
    returns="one number",
    examples=[
        "w=[1, 1], b=-3, x=[3, 3], y=1",
        "w=[1, 1], b=-3, x=[2, 1.5], y=-1",
        "w=[1, 1], b=-3, x=[2, 1.25], y=1",
        "w=[1, 1], b=-3, x=[0.5, 1], y=-1",
        "w=[2, -1], b=0.5, x=[-1, 2], y=1",
        "w=[0.5, 1/7, -2], b=4/3, x=[1, 2/3, 0.25], y=-1",
    ],
    hints=[
        "The label times the score says how well the point stands. At 1 or more, all is well. "
        "Below 1, the loss is what is missing.",
        "Get the score from decision, and multiply the whole of it by the label. Take that "
        "product from 1. If what is left is negative, the loss is 0 instead.",
    ],
)


@worked
def _(w, b, x, y):
    score = decision(w, b, x)
    yield f"The score is {show(score)}."
    yield f"Times the label {y}, that is {show(y * score)}."
    yield f"Taken from 1, it leaves {show(1 - y * score)}."
    yield f"The larger of that and 0 is {show(hinge(w, b, x, y))}."


@mistake(
    "no-floor",
    "No floor at zero",
    "This point is safely beyond its edge, so it costs nothing. A loss is never negative.",
)
def _(w, b, x, y):
    return 1 - y * decision(w, b, x)


@mistake("label-ignored", *LABEL_IGNORED)
def _(w, b, x, y):
    return hinge(w, b, x, 1)


@mistake("no-margin", *NO_MARGIN)
def _(w, b, x, y):
    return max(0, -y * decision(w, b, x))


@mistake("product-added", *PRODUCT_ADDED)
def _(w, b, x, y):
    return max(0, 1 + y * decision(w, b, x))


@mistake(
    "subtraction-reversed",
    "The subtraction is the wrong way round",
    "You measure how far the point is beyond its edge. The loss is how far it falls short: take "
    "y·score from 1.",
)
def _(w, b, x, y):
    return max(0, y * decision(w, b, x) - 1)


@mistake("labels-0-1", *LABELS_0_1)
def _(w, b, x, y):
    return hinge(w, b, x, (y + 1) / 2)


@mistake("squared", *SQUARED)
def _(w, b, x, y):
    return hinge(w, b, x, y) ** 2


@mistake("min-for-max", *MIN_FOR_MAX)
def _(w, b, x, y):
    return min(0, 1 - y * decision(w, b, x))


@mistake("absolute", *ABSOLUTE)
def _(w, b, x, y):
    return abs(1 - y * decision(w, b, x))


@mistake(
    "only-wrong-side",
    "Only the wrong side pays",
    "A point inside the street pays too, though it is predicted rightly. The loss starts where "
    "y·score drops below 1.",
)
def _(w, b, x, y):
    return hinge(w, b, x, y) if y * decision(w, b, x) < 0 else 0


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, x, y):
    return max(0, 1 - y * np.dot(w, x) - b)


@mistake(
    "b-outside-brackets",
    "b is outside the brackets",
    "The whole score, with b in it, is multiplied by y and then taken from 1.",
)
def _(w, b, x, y):
    return max(0, 1 - y * np.dot(w, x) + b)


@mistake("no-b", *NO_B)
def _(w, b, x, y):
    return hinge(w, 0, x, y)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, x, y):
    return hinge(w, -b, x, y)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, x, y):
    return hinge(w, b * len(w), x, y)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, x, y):
    return hinge([w[0], w[1]], b, x[:2], y)


exercise(
    "point_kinds",
    section="Slack",
    returns="a list with one string for each point",
    examples=[
        "w=[1], b=0, xs=[[2], [0.5], [-3]], ys=[1, 1, 1]",
        "w=[1, 1], b=-3, xs=[[0.5, 1], [1, 1.5], [2, 1.5], [3, 3]], ys=[-1, -1, -1, -1]",
        "w=[1, 1], b=-3, xs=[[2, 2], [1, 1]], ys=[1, -1]",
        "w=[1, 1], b=-3, xs=[[1, 2], [1, 2]], ys=[1, -1]",
        "w=[0.5, 0, -1], b=1, xs=[[1, 7, 1.25], [4, 0, 0.5], [0, 1, 1.5]], ys=[1, -1, -1]",
        "w=[1], b=-2, xs=[[3 - 1e-13], [3 + 1e-13], [1 + 1e-13], [1 - 1e-13]], ys=[1, 1, -1, -1]",
        "w=[1], b=-2, xs=[[2 + 1e-13], [2 - 1e-13], [2 + 1e-13], [2 - 1e-13]], ys=[1, 1, -1, -1]",
        "w=[0.5, 1], b=-0.6, xs=[[2, 0.3], [1, 0.2], [-1, 0.2], [2, 0.8]], ys=[1, 1, -1, 1]",
        "w=[0.25, -3, 0, 1], b=1.6, xs=[[2, 0.5, 1, 0], [-2, 1, 0, 1], [8, 1, 0, -3], "
        "[4, 2, 1, 4], [1, -1, 5, 0]], ys=[1, -1, -1, 1, -1]",
        "w=[2], b=0.6, xs=[[0.35], [0.65], [-0.1], [-0.65]], ys=[1, 1, -1, -1]",
    ],
    hints=[
        "Two questions sort a point. Does its label times its score reach 1? If not, is its "
        "prediction the same as its label?",
        "For each point, work out the score once. Test for safe first. Otherwise turn the score "
        "into a prediction, with 0 going to +1, and compare that with the label. Add exactly one "
        "string to your list.",
    ],
)


def kinds_by(is_safe, is_right, w, b, xs, ys):
    """The kinds, by two tests of a point's score and label."""
    pairs = [(decision(w, b, x), y) for x, y in zip(xs, ys)]
    return ["safe" if is_safe(*p) else "inside" if is_right(*p) else "wrong" for p in pairs]


def reaches_edge(score, y):
    return y * score >= 1


def is_predicted(score, y):
    return (score >= 0) == (y == 1)


@worked
def _(w, b, xs, ys):
    for x, y, kind in zip(xs, ys, point_kinds(w, b, xs, ys)):
        score = decision(w, b, x)
        seen = f"y·score {show(y * score)}, prediction {1 if score >= 0 else -1}"
        yield f"{show(x)} has label {y}, score {show(score)}, {seen}: {kind}."


@mistake(
    "label-ignored",
    "The label is ignored",
    "A point labelled −1 is safe when its score is well below zero. Look at y times the score.",
)
def _(w, b, xs, ys):
    return point_kinds(w, b, xs, [1] * len(xs))


@mistake(
    "far-is-safe",
    "Every point outside the street counts as safe",
    "A point far out on the wrong side is not safe. Test y·score, not the size of the score.",
)
def _(w, b, xs, ys):
    return kinds_by(lambda f, y: abs(f) >= 1, is_predicted, w, b, xs, ys)


@mistake(
    "edge-is-inside",
    "The edge counts as inside",
    "A point with y·score exactly 1 stands on its edge. It pays nothing, so it is safe.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return kinds_by(lambda f, y: y * f > 1, is_predicted, w, b, xs, ys)


@mistake(
    "zero-score",
    "A score of exactly 0",
    "A score of 0 predicts +1. That is right for a point labelled +1, and wrong for one labelled "
    "−1.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return kinds_by(reaches_edge, lambda f, y: y * f > 0, w, b, xs, ys)


@mistake("zero-score")
def _(w, b, xs, ys):
    return kinds_by(reaches_edge, lambda f, y: y * f >= 0, w, b, xs, ys)


@mistake("zero-score")
def _(w, b, xs, ys):
    return kinds_by(reaches_edge, lambda f, y: (f > 0) == (y == 1), w, b, xs, ys)


@mistake(
    "near-edge",
    "A point near its edge is taken to be on it",
    "The first point falls just short of its edge, so it is inside. Compare y·score with 1 as it "
    "is, with no rounding or allowance.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return kinds_by(lambda f, y: y * f >= 0.999, is_predicted, w, b, xs, ys)


@mistake("near-edge")
def _(w, b, xs, ys):
    return kinds_by(
        lambda f, y: y * f >= 0.999, lambda f, y: is_predicted(f + 1e-4, y), w, b, xs, ys
    )


@mistake(
    "street-is-never-wrong",
    "Every point in the street counts as inside",
    "A point that has crossed the middle line is predicted wrongly, even while it is in the "
    "street.",
)
def _(w, b, xs, ys):
    return kinds_by(reaches_edge, lambda f, y: y * f > -1, w, b, xs, ys)


@mistake(
    "kinds-swapped",
    "Inside and wrong are swapped",
    "A point that falls short of its edge is inside if its prediction matches its label, and "
    "wrong if not.",
)
def _(w, b, xs, ys):
    return kinds_by(reaches_edge, lambda f, y: not is_predicted(f, y), w, b, xs, ys)


@mistake(
    "right-is-safe",
    "Every right prediction counts as safe",
    "A point is safe only from its edge outward, where y·score is 1 or more. Before that it is "
    "inside.",
)
def _(w, b, xs, ys):
    return kinds_by(is_predicted, is_predicted, w, b, xs, ys)


@mistake(
    "two-kinds",
    "A safe point gets a second kind",
    "Each point has one kind. Join your tests with `elif`, so that only the first true one counts.",
)
def _(w, b, xs, ys):
    kinds = point_kinds(w, b, xs, ys)
    return [each for kind in kinds for each in ([kind, "inside"] if kind == "safe" else [kind])]


@mistake(
    "spelling",
    "A kind has another name",
    "The sorting is right. The third string is just 'wrong'.",
    credit=0.5,
)
def _(w, b, xs, ys):
    return [kind.replace("wrong", "wrong side") for kind in point_kinds(w, b, xs, ys)]


@mistake("no-b", *NO_B)
def _(w, b, xs, ys):
    return point_kinds(w, 0, xs, ys)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, xs, ys):
    return point_kinds(w, -b, xs, ys)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, xs, ys):
    return point_kinds(w, b * len(w), xs, ys)


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, xs, ys):
    return [point_kinds(w, y * b, [x], [y])[0] for x, y in zip(xs, ys)]


@mistake("two-features", *TWO_FEATURES)
def _(w, b, xs, ys):
    return point_kinds([w[0], w[1]], b, [x[:2] for x in xs], ys)


exercise(
    "objective",
    section="What C trades",
    returns="one number",
    examples=[
        "w=[1, 2], b=-3, C=2, xs=[[3, 3], [1.5, 1], [1.5, 1]], ys=[1, 1, -1]",
        "w=[3, 4], b=-1, C=10, xs=[[1, 1], [-1, -0.5]], ys=[1, -1]",
        "w=[0.5], b=1, C=0.1, xs=[[-4], [-1], [2], [3]], ys=[1, -1, -1, 1]",
        "w=[1, -2, 0.5], b=0.5, C=1/3, xs=[[1, 1, 1], [0, 1, 4]], ys=[1, -1]",
        "w=[1/7, 0, -4, 1/7], b=7/3, C=1/7, xs=[[1, 2, 2, 0], [1, 2, 2, 0], [90, 1, -1, 3], "
        "[2/3, 5, 0, 1]], ys=[1, 1, -1, -1]",
        "w=[0, 0], b=0.25, C=4, xs=[[1, 2]], ys=[-1]",
        "w=[-2/3], b=1/7, C=30, xs=[[5/3], [1/9]], ys=[1, 1]",
    ],
    hints=[
        "There are two separate parts. The first depends only on w. The second depends on all "
        "the points, and only that one is priced by C.",
        "Add up the squares of the entries of w, and halve the sum. In a second total, add up "
        "your hinge for each point with its own label. Multiply that total by C, and add the two "
        "parts.",
    ],
)


def objective_with(loss, w, b, C, xs, ys):
    """The objective, with another loss of y·score in place of the hinge."""
    return np.dot(w, w) / 2 + C * sum(loss(y * decision(w, b, x)) for x, y in zip(xs, ys))


def total_loss(w, b, xs, ys):
    return sum(hinge(w, b, x, y) for x, y in zip(xs, ys))


@worked
def _(w, b, C, xs, ys):
    losses = [hinge(w, b, x, y) for x, y in zip(xs, ys)]
    yield f"‖w‖² is {show(float(np.dot(w, w)))}, and half of it is {show(np.dot(w, w) / 2)}."
    yield f"The hinge losses are {show(losses)}, which add up to {show(sum(losses))}."
    yield f"Times C, that is {show(C * sum(losses))}."


@mistake(
    "mean-for-sum",
    "The losses are averaged",
    "The objective adds the hinge losses up. It does not divide by the number of points.",
)
def _(w, b, C, xs, ys):
    return objective(w, b, C / len(xs), xs, ys)


@mistake(
    "divided-by-n",
    "The whole objective is divided by the number of points",
    "The objective is a total, not an average. Neither term is divided by the number of points.",
)
def _(w, b, C, xs, ys):
    return objective(w, b, C, xs, ys) / len(xs)


@mistake("no-half", "The ½ is missing", "The first term is half of ‖w‖².")
def _(w, b, C, xs, ys):
    return np.dot(w, w) + C * total_loss(w, b, xs, ys)


@mistake(
    "half-on-both-terms",
    "Both terms are halved",
    "The ½ belongs to ‖w‖² alone. Check your brackets.",
)
def _(w, b, C, xs, ys):
    return objective(w, b, C / 2, xs, ys)


@mistake(
    "norm-not-squared",
    "The length of w is not squared",
    "‖w‖² is the sum of the squares of the entries of w. It needs no square root.",
)
def _(w, b, C, xs, ys):
    return math.hypot(*w) / 2 + C * total_loss(w, b, xs, ys)


@mistake(
    "sum-squared",
    "The entries of w are added before they are squared",
    "Square each entry first. Then add the squares up.",
)
def _(w, b, C, xs, ys):
    return sum(w) ** 2 / 2 + C * total_loss(w, b, xs, ys)


@mistake(
    "no-penalty",
    "The term ½‖w‖² is missing",
    "The hinge losses are only one part. The other, ½‖w‖², is what keeps the street wide.",
)
def _(w, b, C, xs, ys):
    return C * total_loss(w, b, xs, ys)


@mistake(
    "penalty-per-point",
    "½‖w‖² is added for each point",
    "It belongs to the line, so it counts once. Add it outside the loop over the points.",
)
def _(w, b, C, xs, ys):
    return len(xs) * np.dot(w, w) / 2 + C * total_loss(w, b, xs, ys)


@mistake(
    "losses-subtracted", "The losses are subtracted", "Both terms are costs, so they are added."
)
def _(w, b, C, xs, ys):
    return objective(w, b, -C, xs, ys)


@mistake(
    "c-on-wrong-term",
    "C is on the wrong term",
    "C is the price of the hinge losses. It does not multiply ½‖w‖².",
)
def _(w, b, C, xs, ys):
    return C * np.dot(w, w) / 2 + total_loss(w, b, xs, ys)


@mistake(
    "c-on-both-terms",
    "C multiplies both terms",
    "Only the hinge losses are multiplied by C. Check your brackets.",
)
def _(w, b, C, xs, ys):
    return C * objective(w, b, 1, xs, ys)


@mistake(
    "c-left-out", "C is left out", "Each unit of hinge loss costs C, so multiply their sum by it."
)
def _(w, b, C, xs, ys):
    return objective(w, b, 1, xs, ys)


@mistake(
    "b-penalised",
    "b is penalised",
    "b moves the street without changing its width, so it has no place in ½‖w‖².",
)
def _(w, b, C, xs, ys):
    return objective(w, b, C, xs, ys) + b**2 / 2


@mistake(
    "last-loss-only",
    "Only the last point is counted",
    "Each round of your loop replaces the total. Add to it instead.",
)
def _(w, b, C, xs, ys):
    return objective(w, b, C, xs[-1:], ys[-1:])


@mistake(
    "every-label",
    "Each point meets every label",
    "Two loops pair every point with every label. Use one loop, over `zip(xs, ys)`.",
)
def _(w, b, C, xs, ys):
    return np.dot(w, w) / 2 + C * sum(hinge(w, b, x, y) for x in xs for y in ys)


@mistake(
    "no-floor",
    "No floor at zero",
    "A point beyond its edge costs nothing. A loss is never negative, so it cannot pay for the "
    "others.",
)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: 1 - m, w, b, C, xs, ys)


@mistake("label-ignored", *LABEL_IGNORED)
def _(w, b, C, xs, ys):
    return objective(w, b, C, xs, [1] * len(xs))


@mistake("no-margin", *NO_MARGIN)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: max(0, -m), w, b, C, xs, ys)


@mistake("product-added", *PRODUCT_ADDED)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: max(0, 1 + m), w, b, C, xs, ys)


@mistake("labels-0-1", *LABELS_0_1)
def _(w, b, C, xs, ys):
    return objective(w, b, C, xs, [(y + 1) / 2 for y in ys])


@mistake("squared", *SQUARED)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: max(0, 1 - m) ** 2, w, b, C, xs, ys)


@mistake("min-for-max", *MIN_FOR_MAX)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: min(0, 1 - m), w, b, C, xs, ys)


@mistake("absolute", *ABSOLUTE)
def _(w, b, C, xs, ys):
    return objective_with(lambda m: abs(1 - m), w, b, C, xs, ys)


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, C, xs, ys):
    return np.dot(w, w) / 2 + C * sum(hinge(w, y * b, x, y) for x, y in zip(xs, ys))


@mistake("no-b", *NO_B)
def _(w, b, C, xs, ys):
    return objective(w, 0, C, xs, ys)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, C, xs, ys):
    return objective(w, -b, C, xs, ys)


@mistake("b-per-feature", *B_PER_FEATURE)
def _(w, b, C, xs, ys):
    return objective(w, b * len(w), C, xs, ys)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, C, xs, ys):
    return (w[0] ** 2 + w[1] ** 2) / 2 + C * total_loss(w, b, xs, ys)


exercise(
    "slopes",
    section="Subgradient descent",
    returns="the pair (slope_w, slope_b): a list as long as w, and a number",
    examples=[
        "w=[1, 0], b=0, C=2, xs=[[0.5, 3], [4, 1]], ys=[1, 1]",
        "w=[1, 1], b=-3, C=0.5, xs=[[2, 1.5], [3, 3], [1, 1.5], [0.5, 2]], ys=[-1, 1, -1, 1]",
        "w=[2, -1], b=0.5, C=3, xs=[[2, 0], [-2, 1]], ys=[1, -1]",
        "w=[1], b=-1, C=2, xs=[[2], [3]], ys=[1, -1]",
        "w=[0.5, 0, -1], b=1, C=1/3, xs=[[1, 2, 3], [2, 1, 0]], ys=[1, -1]",
        "w=[2, 1], b=-1, C=0.7, xs=[[0, 2 - 1e-13], [0, 2 + 1e-13], [1, -2 + 1e-13]], "
        "ys=[1, 1, -1]",
        "w=[1, -2, 0, 1], b=1, C=0.3, xs=[[1, 3, 2, 1], [1, 3, 2, 1], [2, 1, 5, -1], "
        "[0, 1, 1, 0], [1, 1, 0, 1]], ys=[1, 1, -1, 1, -1]",
        "w=[1/7, -2/3], b=-4/3, C=20/7, xs=[[1/3, 2], [-5/7, -1], [9, -3], [4, 1/9]], "
        "ys=[1, -1, 1, 1]",
        "w=[0.5], b=0.4, C=1.5, xs=[[1.4], [1], [-5], [0.2], [-1], [-2.4], [0.8]], "
        "ys=[1, 1, 1, 1, 1, -1, 1]",
    ],
    hints=[
        "Each slope has a share from ½‖w‖², which is w for w and nothing for b. Then every point "
        "that falls short of its edge adds a share of its own.",
        "Start the slope for w as a copy of w, and the slope for b at 0. Go through the points, "
        "and skip those whose y·score is 1 or more. For each of the others, take C·y·x from the "
        "slope for w, entry by entry, and take C·y from the slope for b, once.",
    ],
)


def slopes_over(counts, w, b, C, xs, ys):
    """The slopes, over the points whose score and label pass the test `counts`."""
    pulls = np.array([C * y * counts(decision(w, b, x), y) for x, y in zip(xs, ys)])
    return w - pulls @ xs, -pulls.sum()


def slopes_from(w_term, w_sum, b_sum, w, b, C, xs, ys):
    """The slopes, with each of their three terms multiplied by a factor."""
    slope_w, slope_b = slopes(w, b, C, xs, ys)
    return w_term * np.array(w) + w_sum * np.subtract(slope_w, w), b_sum * slope_b


def counted(w, b, xs, ys):
    return [(x, y) for x, y in zip(xs, ys) if y * decision(w, b, x) < 1]


def slopes_without_y(w, b, C, xs, ys):
    total = sum(np.array(x) for x, _ in counted(w, b, xs, ys))
    return np.subtract(w, C * total), slopes(w, b, C, xs, ys)[1]


@worked
def _(w, b, C, xs, ys):
    margins, short = [y * decision(w, b, x) for x, y in zip(xs, ys)], counted(w, b, xs, ys)
    sum_w = [sum(y * x[k] for x, y in short) for k in range(len(w))]
    slope_w, slope_b = slopes(w, b, C, xs, ys)
    yield f"y·score for each point: {show(margins)}."
    yield f"The points below 1 count: {show([x for x, _ in short])}."
    yield f"Over them, Σ y·x is {show(sum_w)} and Σ y is {sum(y for _, y in short)}."
    yield f"So the slope for w is {show(slope_w)}, and the slope for b is {show(slope_b)}."


@mistake("sign", *SUMS_ADDED)
def _(w, b, C, xs, ys):
    return slopes(w, b, -C, xs, ys)


@mistake("sign-of-b", *SIGN_OF_B)
def _(w, b, C, xs, ys):
    return slopes_from(1, 1, -1, w, b, C, xs, ys)


@mistake("sign-of-w", *SIGN_OF_W)
def _(w, b, C, xs, ys):
    return slopes_from(1, -1, 1, w, b, C, xs, ys)


@mistake(
    "downhill",
    "Both slopes are negated",
    "A slope points uphill. It is `train` that turns round, when it subtracts the slope.",
)
def _(w, b, C, xs, ys):
    return slopes_from(-1, -1, -1, w, b, C, xs, ys)


@mistake("no-w-term", *NO_W_TERM)
def _(w, b, C, xs, ys):
    return slopes_from(0, 1, 1, w, b, C, xs, ys)


@mistake("twice-w", *TWICE_W)
def _(w, b, C, xs, ys):
    return slopes_from(2, 1, 1, w, b, C, xs, ys)


@mistake("w-per-point", *W_PER_POINT)
def _(w, b, C, xs, ys):
    return slopes_from(len(xs), 1, 1, w, b, C, xs, ys)


@mistake("every-point", *EVERY_POINT)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: True, w, b, C, xs, ys)


@mistake(
    "only-wrong-side",
    "Only the wrong side is counted",
    "Points inside the street pay too. The test is y·score < 1, not y·score < 0.",
)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: y * f < 0, w, b, C, xs, ys)


@mistake("only-inside", *ONLY_INSIDE)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: abs(f) < 1, w, b, C, xs, ys)


@mistake(
    "test-reversed",
    "The safe points are counted, and not the others",
    "Only a point that falls short of its edge has a loss, and so a slope. The test is y·score < "
    "1.",
)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: y * f >= 1, w, b, C, xs, ys)


@mistake(
    "edge-counted",
    "A point on its edge is counted",
    "One point here has y·score exactly 1. The test is strict: <, not <=.",
    credit=0.5,
)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: y * f <= 1, w, b, C, xs, ys)


@mistake(
    "near-edge",
    "A point near its edge is taken to be on it",
    "The first point falls just short of its edge, so it counts. Compare y·score with 1 as it "
    "is, with no rounding or allowance.",
    credit=0.5,
)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: y * f < 0.9999, w, b, C, xs, ys)


@mistake("mean-for-sum", *AVERAGED)
def _(w, b, C, xs, ys):
    return slopes(w, b, C / len(xs), xs, ys)


@mistake("b-penalised", *B_PENALISED)
def _(w, b, C, xs, ys):
    slope_w, slope_b = slopes(w, b, C, xs, ys)
    return slope_w, slope_b + b


@mistake("c-left-out", *NO_C)
def _(w, b, C, xs, ys):
    return slopes(w, b, 1, xs, ys)


@mistake("c-left-out-for-b", *NO_C_FOR_B)
def _(w, b, C, xs, ys):
    return slopes_from(1, 1, 1 / C, w, b, C, xs, ys)


@mistake("c-left-out-for-w", *NO_C_FOR_W)
def _(w, b, C, xs, ys):
    return slopes_from(1, 1 / C, 1, w, b, C, xs, ys)


@mistake("b-per-feature", *SLOPE_B_PER_FEATURE)
def _(w, b, C, xs, ys):
    return slopes_from(1, 1, len(w), w, b, C, xs, ys)


@mistake("no-y-in-sum", *NO_Y_IN_SUM)
def _(w, b, C, xs, ys):
    return slopes_without_y(w, b, C, xs, ys)


@mistake(
    "last-point-only",
    "Only the last point that counts is used",
    "Each round of your loop replaces the slopes. Take each point's share from what is there "
    "already.",
)
def _(w, b, C, xs, ys):
    last = counted(w, b, xs, ys)[-1:]
    return slopes(w, b, C, [x for x, _ in last], [y for _, y in last])


@mistake("label-ignored", *LABEL_IGNORED)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: f < 1, w, b, C, xs, ys)


@mistake("label-misses-b", *LABEL_MISSES_B)
def _(w, b, C, xs, ys):
    return slopes_over(lambda f, y: y * (f - b) + b < 1, w, b, C, xs, ys)


@mistake("no-b", *NO_B)
def _(w, b, C, xs, ys):
    return slopes(w, 0, C, xs, ys)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(w, b, C, xs, ys):
    return slopes(w, -b, C, xs, ys)


@mistake("two-features", *TWO_FEATURES)
def _(w, b, C, xs, ys):
    slope_w, slope_b = slopes(w, b, C, xs, ys)
    return [slope_w[0], slope_w[1]], slope_b


exercise(
    "train",
    section="Subgradient descent",
    returns="the pair (w, b): a list with one number for each feature, and a number",
    examples=[
        "xs=[[2], [-1]], ys=[1, -1], C=1, steps=1, rate=0.1",
        "xs=[[2], [-1]], ys=[1, -1], C=1, steps=2, rate=0.1",
        "xs=[[3, 1], [2, 2], [-1, 0.5]], ys=[1, 1, -1], C=2, steps=1, rate=0.1",
        "xs=[[3, 1], [2, 2], [-1, 0.5]], ys=[1, 1, -1], C=2, steps=4, rate=0.1",
        "xs=[[1], [-1]], ys=[1, -1], C=1, steps=2, rate=0.5",
        "xs=[[1, 0, 2], [0, 3, 1], [2, 1, 0]], ys=[-1, 1, -1], C=0.7, steps=10, rate=0.13",
        "xs=[[1.5, 2, 0, 1]], ys=[1], C=1, steps=0, rate=0.1",
        "xs=[[0.7], [1.9], [3.1], [2.3]], ys=[-1, -1, 1, 1], C=1.3, steps=60, rate=0.07",
        "xs=[[1/3, 2, 0, -1], [-5/7, -1, 1, 0], [9, -3, 2, 1], [4, 1/9, 0, 3]], "
        "ys=[1, -1, 1, 1], C=30/7, steps=3, rate=1/70",
        "xs=[[1], [-1]], ys=[1, -1], C=1, steps=2, rate=0.5 - 1e-13",
        "xs=[[-6.1], [1], [2.3], [3], [0.2], [0.7]], ys=[1, 1, 1, 1, 1, -1], "
        "C=0.9, steps=4, rate=1.1",
        "xs=[[2], [-1]], ys=[1, -1], C=1e-9, steps=2, rate=10000",
    ],
    hints=[
        "Your slopes function says which way is uphill from where you stand. Each step asks it "
        "once, and moves a little the other way.",
        "Make w with one zero for each feature, and set b to 0. In a loop, get both slopes for "
        "the present w and b. Then build the new w entry by entry, and the new b. Return after "
        "the loop has ended.",
    ],
)


def descend(slopes_at, xs, ys, C, steps, rate):
    """The line after descent with other slopes."""
    w, b = np.zeros(len(xs[0])), 0.0
    for _ in range(steps):
        slope_w, slope_b = slopes_at(w, b, C, xs, ys)
        w, b = w - rate * np.array(slope_w), b - rate * slope_b
    return w, b


def steps_until_flat(xs, ys, C, steps, rate):
    w, b = np.zeros(len(xs[0])), 0.0
    for step in range(steps):
        slope_w, slope_b = slopes(w, b, C, xs, ys)
        if np.abs([*slope_w, slope_b]).max() < 1e-6:
            return step
        w, b = w - rate * np.array(slope_w), b - rate * slope_b
    return steps


@worked
def _(xs, ys, C, steps, rate):
    yield f"Start at w = {[0] * len(xs[0])} and b = 0."
    for step in range(min(steps, 4)):
        slope_w, slope_b = slopes(*train(xs, ys, C, step, rate), C, xs, ys)
        w, b = train(xs, ys, C, step + 1, rate)
        moved = f"so w = {show(w)} and b = {show(b)}"
        yield f"Step {step + 1}: the slopes are {show(slope_w)} and {show(slope_b)}, {moved}."
    w, b = train(xs, ys, C, steps, rate)
    if steps > 4:
        yield f"After step {steps}, w = {show(w)} and b = {show(b)}."


@mistake(
    "uphill",
    "The step goes uphill",
    "A slope points the way the objective grows. Subtract rate times the slope.",
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, steps, -rate)


@mistake(
    "b-never-moves", "b never moves", "b has a slope of its own, and takes a step whenever w does."
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1, 0, *at), xs, ys, C, steps, rate)


@mistake(
    "no-rate",
    "The rate is left out",
    "A whole slope is far too long a step. Multiply it by rate first.",
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, steps, 1)


@mistake(
    "no-rate-for-b",
    "b moves without the rate",
    "Both steps are rate times a slope, for b as well as for w.",
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1, 1 / rate, *at), xs, ys, C, steps, rate)


@mistake("b-penalised", *B_PENALISED)
def _(xs, ys, C, steps, rate):
    def slopes_at(w, b, *data):
        slope_w, slope_b = slopes(w, b, *data)
        return slope_w, slope_b + b

    return descend(slopes_at, xs, ys, C, steps, rate)


@mistake(
    "b-uses-new-w",
    "b moves with the new w",
    "Work out both slopes before you change either w or b.",
)
def _(xs, ys, C, steps, rate):
    def slopes_at(w, b, *data):
        slope_w = np.array(slopes(w, b, *data)[0])
        return slope_w, slopes(w - rate * slope_w, b, *data)[1]

    return descend(slopes_at, xs, ys, C, steps, rate)


@mistake(
    "step-per-point",
    "A step is taken for each point",
    "One step looks at all the points first, and then moves w and b once.",
)
def _(xs, ys, C, steps, rate):
    w, b = np.zeros(len(xs[0])), 0
    for x, y in list(zip(xs, ys)) * steps:
        slope_w, slope_b = slopes(w, b, C, [x], [y])
        w, b = w - rate * np.array(slope_w), b - rate * slope_b
    return w, b


@mistake(
    "only-wrong-side",
    "Only the wrong side is counted",
    "At the start every point scores 0, and all must count. The test is y·score < 1, not < 0.",
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_over(lambda f, y: y * f < 0, *at), xs, ys, C, steps, rate)


@mistake(
    "edge-counted",
    "A point on its edge is counted",
    "After one step both points have y·score exactly 1. The test is strict: <, not <=.",
    credit=0.5,
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_over(lambda f, y: y * f <= 1, *at), xs, ys, C, steps, rate)


@mistake(
    "near-edge",
    "A point near its edge is taken to be on it",
    "After one step both points fall just short of their edges, so they count. Compare y·score "
    "with 1 as it is, with no rounding or allowance.",
    credit=0.5,
)
def _(xs, ys, C, steps, rate):
    return descend(
        lambda *at: slopes_over(lambda f, y: y * f < 0.9999, *at), xs, ys, C, steps, rate
    )


@mistake("only-inside", *ONLY_INSIDE)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_over(lambda f, y: abs(f) < 1, *at), xs, ys, C, steps, rate)


@mistake("every-point", *EVERY_POINT)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_over(lambda f, y: True, *at), xs, ys, C, steps, rate)


@mistake("label-ignored", *LABEL_IGNORED)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_over(lambda f, y: f < 1, *at), xs, ys, C, steps, rate)


@mistake("sign", *SUMS_ADDED)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, -C, steps, rate)


@mistake(
    "sign-of-b",
    "b moves the wrong way",
    "The slope for b is −C times the sum of the labels that count. A step subtracts rate times "
    "that slope, as it does for w.",
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1, -1, *at), xs, ys, C, steps, rate)


@mistake("sign-of-w", *SIGN_OF_W)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, -1, 1, *at), xs, ys, C, steps, rate)


@mistake(
    "w-uphill",
    "w moves the wrong way",
    "A slope points the way the objective grows. Subtract rate times the slope from w, as you do "
    "for b.",
)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(-1, -1, 1, *at), xs, ys, C, steps, rate)


@mistake("no-w-term", *NO_W_TERM)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(0, 1, 1, *at), xs, ys, C, steps, rate)


@mistake("twice-w", *TWICE_W)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(2, 1, 1, *at), xs, ys, C, steps, rate)


@mistake("w-per-point", *W_PER_POINT)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(len(xs), 1, 1, *at), xs, ys, C, steps, rate)


@mistake("mean-for-sum", *AVERAGED)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C / len(xs), steps, rate)


@mistake("c-left-out", *NO_C)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, 1, steps, rate)


@mistake("c-left-out-for-b", *NO_C_FOR_B)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1, 1 / C, *at), xs, ys, C, steps, rate)


@mistake("c-left-out-for-w", *NO_C_FOR_W)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1 / C, 1, *at), xs, ys, C, steps, rate)


@mistake("b-per-feature", *SLOPE_B_PER_FEATURE)
def _(xs, ys, C, steps, rate):
    return descend(lambda *at: slopes_from(1, 1, len(xs[0]), *at), xs, ys, C, steps, rate)


@mistake("no-y-in-sum", *NO_Y_IN_SUM)
def _(xs, ys, C, steps, rate):
    return descend(slopes_without_y, xs, ys, C, steps, rate)


@mistake("no-b", *NO_B)
def _(xs, ys, C, steps, rate):
    return descend(lambda w, b, *data: slopes(w, 0, *data), xs, ys, C, steps, rate)


@mistake("b-subtracted", *B_SUBTRACTED)
def _(xs, ys, C, steps, rate):
    return descend(lambda w, b, *data: slopes(w, -b, *data), xs, ys, C, steps, rate)


@mistake(
    "stale-slopes",
    "The slopes are worked out only once",
    "The slopes change as the line moves. Work them out inside the loop.",
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, 1, steps * rate)


@mistake(
    "step-short",
    "One step too few",
    "`range(steps)` goes round exactly `steps` times. `range(1, steps)` does not.",
    credit=0.5,
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, steps - 1, rate)


@mistake(
    "step-extra",
    "One step too many",
    "`range(steps)` goes round exactly `steps` times. The start is not a step.",
    credit=0.5,
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, steps + 1, rate)


@mistake(
    "stops-early",
    "The loop stops when the slopes are small",
    "Here the slopes start tiny, and the line moves all the same. Take every step.",
    credit=0.5,
)
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, steps_until_flat(xs, ys, C, steps, rate), rate)


@mistake("stops-early")
def _(xs, ys, C, steps, rate):
    return train(xs, ys, C, min(steps, steps_until_flat(xs, ys, C, steps, rate) + 1), rate)


@mistake(
    "best-kept",
    "The best line is returned, not the last",
    "Some steps raise the objective. Return the line as it stands after the last step all the "
    "same.",
)
def _(xs, ys, C, steps, rate):
    lines = [train(xs, ys, C, step, rate) for step in range(steps + 1)]
    return min(lines, key=lambda line: objective(*line, C, xs, ys))


@mistake(
    "two-features",
    "w always starts with two entries",
    "w needs one entry for each feature, and `len(xs[0])` says how many there are.",
)
def _(xs, ys, C, steps, rate):
    w, b = [0, 0], 0
    for _ in range(steps):
        slope_w, slope_b = slopes(w, b, C, xs, ys)
        w, b = [wi - rate * s for wi, s in zip(w, slope_w)], b - rate * slope_b
    return w, b


exercise(
    "misleading_students",
    section="Choosing C",
    returns="the pair (xs, ys): a list of points with two features, and a list of their labels",
    judge="svmlib.checks.challenges.ps2:misleading_students",
    hints=[
        "With a large C the street must clear every student, so the closest pair of opposite "
        "labels can decide its direction. With a small C those two are cheap to ignore, and the "
        "crowd decides.",
        "Put one student just on each side of the pattern, close together, so that the street "
        "between them runs the wrong way. Then add a crowd on each side that shows the true "
        "direction, and that stays clear of that narrow street.",
    ],
)


@worked
def _():
    yield "Take only two students: (5, 6.5), who failed, and (5, 7), who passed."
    yield "Their widest street is level, 0.5 wide, with w = (0, 4). It ignores the hours studied."
    yield "Its ½‖w‖² is 8. At C = 100, that is cheaper than hinge losses of 0.1."
    yield "At C = 0.1 it costs as much as hinge losses of 80, so a wider street wins."


@mistake(
    "too-many",
    "Too many students",
    "The training set may have at most 12 students. A few, well placed, are enough.",
)
def _():
    return [[x, y] for x in (0, 1, 9, 10) for y in (5, 6, 7, 8)], [-1] * 8 + [1] * 8


@mistake(
    "out-of-range",
    "A student is out of range",
    "Hours studied run from 0 to 10, and hours slept from 3 to 10.",
)
def _():
    return [[0, 0], [10, 10]], [-1, 1]


@mistake(
    "false-label",
    "A label breaks the pattern",
    "No outliers here: a student passes just when 0.8·studied + 0.6·slept is 8 or more.",
)
def _():
    return [[1, 4], [2, 5], [9, 9]], [-1, 1, 1]


@mistake(
    "large-c-does-well",
    "The large C is not misled enough",
    "Its street is held by the students nearest to the other class. Place those so that it must "
    "run in a very different direction from the pattern.",
)
def _():
    return [[1, 4], [9, 9]], [-1, 1]


@mistake(
    "small-c-does-poorly",
    "The small C is misled too",
    "It follows the crowd. Give it students far out on both sides, about as many on each, who "
    "show the true direction.",
)
def _():
    return [[5, 6.5], [5, 7]], [-1, 1]


exercise(
    "pegasos",
    section="Subgradient descent",
    returns="a list w with one number for each feature",
    examples=[
        "xs=[[0.5, 0.25], [-1, 0.5]], ys=[1, -1], C=0.7, order=[0]",
        "xs=[[0.5, 0.25], [-1, 0.5]], ys=[1, -1], C=0.7, order=[1, 0, 0]",
        "xs=[[3, 4], [-1, 0.5], [0, -2]], ys=[1, -1, -1], C=1.5, order=[0]",
        "xs=[[3, 4], [-1, 0.5], [0, -2]], ys=[1, -1, -1], C=1.5, order=[0, 0, 1, 2, 1]",
        "xs=[[1], [-1]], ys=[1, -1], C=0.5, order=[0, 1]",
        "xs=[[1, 0, 2], [0, 3, 1], [2, 1, 0.5]], ys=[-1, 1, -1], "
        "C=0.3, order=[2, 1, 0, 1, 1, 2, 0, 2]",
    ],
    hints=[
        "If all n points were copies of the chosen one, the sum in the slope for w would be n "
        "times that point's term. For the limit: at w = 0 every hinge loss is 1, and ½‖w‖² alone "
        "can be no more than that whole objective.",
        "Count the steps from 1. At each, test the chosen point with the present w, and form the "
        "slope: w itself, less the point's share if it falls short. Step against it. Then "
        "measure the length of w, and scale w down only if it is over the limit.",
    ],
)


def pegasos_with(xs, ys, order, price, limit, rate=lambda t: 1 / t, counts=lambda m: m < 1):
    """Each step's w, with `price` in place of n·C and `limit` as the greatest length."""
    path = [np.zeros(len(xs[0]))]
    for t, row in enumerate(order, 1):
        w, pull = path[-1], ys[row] * np.array(xs[row])
        w = w - rate(t) * (w - price * pull * counts(w @ pull))
        path.append(w * limit / max(limit, math.hypot(*w)))
    return path


@worked
def _(xs, ys, C, order):
    price = len(xs) * C
    yield f"At w = 0 the objective is {show(price)}, so the limit is {show((2 * price) ** 0.5)}."
    for t, row in enumerate(order[:4], 1):
        w = pegasos(xs, ys, C, order[: t - 1])
        slope_w, _ = slopes(w, 0, price, [xs[row]], [ys[row]])
        moved = [wi - s / t for wi, s in zip(w, slope_w)]
        yield f"Step {t}: the slope {show(slope_w)} leads to {show(moved)}."
        yield f"  Within the limit, w = {show(pegasos(xs, ys, C, order[:t]))}."


@mistake(
    "no-n",
    "The point stands only for itself",
    "It stands in for all n points, so its share of the slope is n times as large.",
)
def _(xs, ys, C, order):
    return pegasos_with(xs, ys, order, C, math.sqrt(2 * len(xs) * C))[-1]


@mistake(
    "n-is-steps",
    "n is taken as the number of steps",
    "n is the number of points in xs, however many steps there are.",
)
def _(xs, ys, C, order):
    return pegasos_with(xs, ys, order, len(order) * C, math.sqrt(2 * len(order) * C))[-1]


@mistake(
    "no-limit",
    "w is never shortened",
    "After each step, scale w down to the limit if it is longer than that.",
)
def _(xs, ys, C, order):
    return pegasos_with(xs, ys, order, len(xs) * C, 1e9)[-1]


@mistake(
    "limit-without-half",
    "The limit leaves out the ½",
    "It is ½‖w‖² that cannot exceed the objective at w = 0. (The paper on Pegasos does prove "
    "your tighter limit, but with the dual.)",
)
def _(xs, ys, C, order):
    return pegasos_with(xs, ys, order, len(xs) * C, math.sqrt(len(xs) * C))[-1]


@mistake(
    "limit-not-rooted",
    "The limit is that of ‖w‖²",
    "You have found how large the squared length can be. Take its square root.",
)
def _(xs, ys, C, order):
    return pegasos_with(xs, ys, order, len(xs) * C, 2 * len(xs) * C)[-1]


@mistake("rate-starts-late", "The rates start at 1/2", "The first step is t = 1, so its rate is 1.")
def _(xs, ys, C, order):
    price = len(xs) * C
    return pegasos_with(xs, ys, order, price, math.sqrt(2 * price), lambda t: 1 / (t + 1))[-1]


@mistake(
    "rate-never-falls",
    "The rate stays at 1",
    "Then each step forgets all the earlier ones. Step t has the rate 1/t.",
)
def _(xs, ys, C, order):
    price = len(xs) * C
    return pegasos_with(xs, ys, order, price, math.sqrt(2 * price), lambda t: 1)[-1]


@mistake(
    "edge-counted",
    "A point on its edge is counted",
    "At the second step, y·score is exactly 1. The test is strict: <, not <=.",
    credit=0.5,
)
def _(xs, ys, C, order):
    price = len(xs) * C
    return pegasos_with(xs, ys, order, price, math.sqrt(2 * price), counts=lambda m: m <= 1)[-1]


@mistake(
    "every-point",
    "Safe points pull too",
    "When the chosen point is safe, the slope is w alone, and the step only shrinks w.",
)
def _(xs, ys, C, order):
    price = len(xs) * C
    return pegasos_with(xs, ys, order, price, math.sqrt(2 * price), counts=lambda m: True)[-1]


@mistake(
    "order-ignored",
    "The points are taken in turn",
    "Each entry of `order` is the position of the point for that step.",
)
def _(xs, ys, C, order):
    return pegasos(xs, ys, C, [step % len(xs) for step in range(len(order))])
