"""The examples, hints and mistakes of ps3_dual. docs/exercises.md has the format."""

# The notebook's imports and answers are defined when this runs.
# ruff: noqa: F821, B905

from svmlib.checks.authoring import defaults, exercise, mistake, worked
from svmlib.checks.values import show

defaults(lesson="03_dual")

SMALL_WEIGHTS = (
    "Small weights are taken for 0",
    "A weight may be tiny and still matter. Use every weight as it is, with no threshold.",
)
NO_Y_IN_G = (
    "The labels are left out of g",
    "Each term of g is a weight, times a label, times an entry of the table. Your `dual_sums` "
    "works it out.",
)
SKIPS_ITSELF = (
    "A point skips itself",
    "The sum runs over every j, including j = i. A point's own weight is part of w too.",
)
LIMITS_BY_LABEL = (
    "Floors are chosen by label alone",
    "The weight matters too. A point labelled +1 gives a floor at α = 0, but a ceiling at α = C.",
)
CASES_SWAPPED = (
    "The two cases of the limits are swapped",
    "With different labels the difference stays fixed. With the same label it is the sum.",
)
LIMITS_OF_I = (
    "The limits of αᵢ in place of αⱼ",
    "The difference is d = αⱼ − αᵢ, in that order. `pair_limits` takes i first, then j.",
)


def without_diagonal(dots):
    return (dots - np.diag(np.diag(dots))).tolist()


def without_small(alphas):
    return [alpha if alpha > 1e-4 else 0 for alpha in alphas]


exercise(
    "dual_w",
    section="A price for every point",
    returns="a list with one number for each feature",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], xs=[[3, 1], [1, 2]]",
        "alphas=[0.25, 0, 0.5, 0.75], ys=[-1, 1, -1, 1], xs=[[2, 1], [9, 9], [1, 2], [3, 3]]",
        "alphas=[2, 0.5, 1.5], ys=[-1, 1, 1], xs=[[1], [4], [-2]]",
        "alphas=[2/9, 2/9], ys=[-1, 1], xs=[[1, 0, 2], [0, 3, -2]]",
        "alphas=[0.00001, 700, 0.00001, 700], ys=[1, -1, -1, 1], xs=[[2, 0, 7, 1], "
        "[1, 0, 0.5, 3], [5, 1, 1, 4], [1, 0, 0.5, 3.5]]",
        "alphas=[0, 0], ys=[1, -1], xs=[[1, 2, 3], [4, 5, 6]]",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], xs=[[1/3, -2], [1, 5/7], [2, 0], "
        "[-4, 1], [0.5, 3]]",
    ],
    hints=[
        "w is a weighted sum of the points, so it is as long as one point. Each point is scaled "
        "by a single number: its weight times its label.",
        "Start w as a list with one zero for each feature. For each point, multiply its weight "
        "by its label. Add that number times each feature to the matching entry of w.",
    ],
)


@worked
def _(alphas, ys, xs):
    for alpha, y, x in zip(alphas, ys, xs):
        share = [alpha * y * xk for xk in x]
        yield f"{show(x)} has α·y = {show(alpha * y)}, so it adds {show(share)}."
    yield f"Feature by feature, these add up to {show(dual_w(alphas, ys, xs))}."


@mistake(
    "label-dropped",
    "The labels are left out",
    "A weight is never negative. It is the label that makes a point of class −1 subtract from w.",
)
def _(alphas, ys, xs):
    return dual_w(alphas, [1] * len(ys), xs)


@mistake(
    "weight-dropped",
    "Every support vector counts alike",
    "Multiply each point by its own α. Some support vectors pull harder than others.",
)
def _(alphas, ys, xs):
    return dual_w([alpha > 0 for alpha in alphas], ys, xs)


@mistake("weight-dropped")
def _(alphas, ys, xs):
    return dual_w([1] * len(ys), ys, xs)


@mistake("small-weights", *SMALL_WEIGHTS, credit=0.5)
def _(alphas, ys, xs):
    return dual_w(without_small(alphas), ys, xs)


@mistake(
    "subtracted",
    "The shares are subtracted",
    "w is the sum of α·y·x. The label alone gives each share its sign.",
)
def _(alphas, ys, xs):
    return dual_w(alphas, [-y for y in ys], xs)


@mistake(
    "averaged",
    "The sum is averaged",
    "w is the plain sum. The weights already have the right size, so do not divide by the number "
    "of points.",
)
def _(alphas, ys, xs):
    return [wk / len(xs) for wk in dual_w(alphas, ys, xs)]


@mistake(
    "last-only",
    "Only the last point counts",
    "Each round of your loop replaces w. Add the point's share to what is there already.",
)
def _(alphas, ys, xs):
    return [alphas[-1] * ys[-1] * value for value in xs[-1]]


@mistake(
    "wrong-axis",
    "The sum runs over the features",
    "You have one number for each point. Add over the points, so that one number is left for "
    "each feature.",
)
def _(alphas, ys, xs):
    return [a * y * sum(x) for a, y, x in zip(alphas, ys, xs)]


@mistake(
    "two-features",
    "Only two features are used",
    "A point can have any number of features, and w needs an entry for each.",
)
def _(alphas, ys, xs):
    return dual_w(alphas, ys, [[x[0], x[1]] for x in xs])


exercise(
    "dual_sums",
    section="Recovering b",
    returns="a list with one number for each point",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]]",
        "alphas=[0.25, 0.5, 0.75], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]]",
        "alphas=[1/7, 0, 1/7], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]]",
        "alphas=[0.00001, 70, 0.00001, 70], ys=[1, -1, -1, 1], dots=[[4, 2, -6, 2], "
        "[2, 1, -3, 1], [-6, -3, 9, -3], [2, 1, -3, 1]]",
        "alphas=[0, 0], ys=[1, -1], dots=[[1, 2], [2, 4]]",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]]",
    ],
    hints=[
        "Row i of the table belongs to point i. Each entry in that row belongs to another point "
        "j, and takes the weight and the label of j.",
        "Use two loops. The outer one picks a row and starts a fresh total at 0. The inner one "
        "runs along that row and adds the terms. When it ends, add the total to your list.",
    ],
)


@worked
def _(alphas, ys, dots):
    signed = [alpha * y for alpha, y in zip(alphas, ys)]
    yield f"α·y for each point: {show(signed)}."
    for i, g in enumerate(dual_sums(alphas, ys, dots)):
        terms = [s * dot for s, dot in zip(signed, dots[i])]
        yield f"Times row {i}: {show(terms)}, which add up to {show(g)}."


@mistake(
    "label-dropped",
    "The labels are left out",
    "Each term is a weight, times a label, times an entry of the table.",
)
def _(alphas, ys, dots):
    return dual_sums(alphas, [1] * len(ys), dots)


@mistake(
    "weight-dropped",
    "The weights are left out",
    "Each term is a weight, times a label, times an entry of the table.",
)
def _(alphas, ys, dots):
    return dual_sums([1] * len(ys), ys, dots)


@mistake("small-weights", *SMALL_WEIGHTS, credit=0.5)
def _(alphas, ys, dots):
    return dual_sums(without_small(alphas), ys, dots)


@mistake(
    "own-weight",
    "The weight of i in place of j",
    "Inside the sum, the weight and the label belong to the other point, j. Point i only picks "
    "the row.",
)
def _(alphas, ys, dots):
    return [alpha * y * sum(row) for alpha, y, row in zip(alphas, ys, dots)]


@mistake("own-weight")
def _(alphas, ys, dots):
    return [alpha * np.dot(ys, row) for alpha, row in zip(alphas, dots)]


@mistake(
    "own-label",
    "The label of i in place of j",
    "Inside the sum, the label belongs to the other point, j, just as the weight does.",
)
def _(alphas, ys, dots):
    return [y * np.dot(alphas, row) for y, row in zip(ys, dots)]


@mistake(
    "both-labels",
    "The label of i is multiplied in too",
    "g is a score without b, so it does not depend on the point's own label. Only yⱼ is in the "
    "sum.",
)
def _(alphas, ys, dots):
    return np.multiply(ys, dual_sums(alphas, ys, dots))


@mistake("skips-itself", *SKIPS_ITSELF)
def _(alphas, ys, dots):
    return dual_sums(alphas, ys, without_diagonal(dots))


@mistake(
    "last-only",
    "Only the last term counts",
    "Each round of your inner loop replaces the total. Add to it instead.",
)
def _(alphas, ys, dots):
    return [alphas[-1] * ys[-1] * row[-1] for row in dots]


@mistake(
    "support-only",
    "Points with weight 0 get no sum",
    "A point with α = 0 adds nothing to w, but it still has a score. Return one number for every "
    "row.",
)
def _(alphas, ys, dots):
    return [g for alpha, g in zip(alphas, dual_sums(alphas, ys, dots)) if alpha > 0]


@mistake(
    "total-carried-over",
    "The total is carried over",
    "The first sum is right, and the next ones build on it. Start from 0 for each point.",
)
def _(alphas, ys, dots):
    return np.cumsum(dual_sums(alphas, ys, dots))


exercise(
    "dual_value",
    section="The dual problem",
    returns="one number",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]]",
        "alphas=[2/9, 2/9, 4/9], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]]",
        "alphas=[2, 0, 2], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]]",
        "alphas=[0.3, 1.1, 0.6, 0.8], ys=[1, -1, -1, 1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]]",
        "alphas=[0.00001, 0.00001], ys=[-1, 1], dots=[[0, 0], [0, 90000]]",
        "alphas=[0, 0], ys=[1, -1], dots=[[1, 2], [2, 4]]",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]]",
    ],
    hints=[
        "There are two totals. The first is just the weights. The second is ‖w‖², and your "
        "dual_sums has done its inner sum already.",
        "Get the list g from your dual_sums. Multiply each point's weight, label and g, and add "
        "those products up. Take half of that from the sum of the weights.",
    ],
)


def norm_squared(alphas, ys, dots):
    return np.multiply(alphas, ys) @ dual_sums(alphas, ys, dots)


@worked
def _(alphas, ys, dots):
    sums = dual_sums(alphas, ys, dots)
    terms = [alpha * y * g for alpha, y, g in zip(alphas, ys, sums)]
    yield f"The weights add up to {show(sum(alphas))}."
    yield f"g is {show(sums)}, so α·y·g is {show(terms)}."
    yield f"These add up to {show(sum(terms))}, and half of that is {show(sum(terms) / 2)}."


@mistake("no-half", "The ½ is missing", "The double sum is ‖w‖². Only half of it is subtracted.")
def _(alphas, ys, dots):
    return sum(alphas) - norm_squared(alphas, ys, dots)


@mistake(
    "half-on-both-terms",
    "Both terms are halved",
    "The ½ belongs to the second sum alone. Check your brackets.",
)
def _(alphas, ys, dots):
    return (sum(alphas) - norm_squared(alphas, ys, dots)) / 2


@mistake(
    "added",
    "The second term is added",
    "In the dual, ½‖w‖² is subtracted from the sum of the weights.",
)
def _(alphas, ys, dots):
    return sum(alphas) + norm_squared(alphas, ys, dots) / 2


@mistake(
    "negated",
    "The sign is flipped",
    "This is −D, which some books minimise. Here the sum of the weights comes first, and we climb.",
)
def _(alphas, ys, dots):
    return -dual_value(alphas, ys, dots)


@mistake(
    "absolute",
    "The value has lost its sign",
    "Poor weights give a negative dual value. Return it as it is.",
)
def _(alphas, ys, dots):
    return abs(dual_value(alphas, ys, dots))


@mistake(
    "signed-first-sum",
    "The first sum is missing, or has labels in it",
    "Start from the plain sum of the weights. With labels in it, that sum is the balance, which "
    "is always 0.",
)
def _(alphas, ys, dots):
    return np.dot(alphas, ys) - norm_squared(alphas, ys, dots) / 2


@mistake(
    "label-dropped",
    "A label is left out",
    "Each term of the double sum has both labels. g holds yⱼ already, so it still needs yᵢ.",
)
def _(alphas, ys, dots):
    return sum(alphas) - np.dot(alphas, dual_sums(alphas, ys, dots)) / 2


@mistake(
    "weight-dropped",
    "A weight is left out",
    "Each term of the double sum has both weights. g holds αⱼ already, so it still needs αᵢ.",
)
def _(alphas, ys, dots):
    return sum(alphas) - np.dot(ys, dual_sums(alphas, ys, dots)) / 2


@mistake("small-weights", *SMALL_WEIGHTS, credit=0.5)
def _(alphas, ys, dots):
    return dual_value(without_small(alphas), ys, dots)


@mistake(
    "no-labels",
    "Both labels are left out",
    "Each term of the double sum is multiplied by yᵢ·yⱼ, so a pair from different classes counts "
    "negatively.",
)
def _(alphas, ys, dots):
    return dual_value(alphas, [1] * len(ys), dots)


@mistake(
    "diagonal-only",
    "Each point meets only itself",
    "It is a double sum: every i goes with every j, so the whole table is used.",
)
def _(alphas, ys, dots):
    return dual_value(alphas, ys, np.diag(np.diag(dots)))


@mistake("skips-itself", *SKIPS_ITSELF)
def _(alphas, ys, dots):
    return dual_value(alphas, ys, without_diagonal(dots))


@mistake(
    "each-pair-once",
    "Each pair is counted only once",
    "The double sum has both (i, j) and (j, i). Both loops run over all the points.",
)
def _(alphas, ys, dots):
    return dual_value(alphas, ys, np.triu(dots))


@mistake(
    "last-only",
    "Only the last point counts in the second sum",
    "Each round of your loop replaces the total. Add to it instead.",
)
def _(alphas, ys, dots):
    return sum(alphas) - alphas[-1] * ys[-1] * dual_sums(alphas, ys, dots)[-1] / 2


exercise(
    "dual_bias",
    section="Recovering b",
    returns="one number",
    examples=[
        "alphas=[1, 0.40625, 1, 0.40625, 0], ys=[-1, 1, 1, -1, 1], dots=[[0, 0, 0, 0, 0], "
        "[0, 4, 6, 20, 2], [0, 6, 9, 30, 3], [0, 20, 30, 100, 10], [0, 2, 3, 10, 1]], C=1",
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]], C=1",
        "alphas=[1/7, 0, 1/7], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]], C=2",
        "alphas=[1, 1, 0], ys=[-1, 1, 1], dots=[[1, 1.5, 3.5], [1.5, 2.25, 5.25], "
        "[3.5, 5.25, 12.25]], C=1",
        "alphas=[0, 2, 2, 0], ys=[-1, -1, 1, 1], dots=[[9, 0, -1.5, -6], [0, 0, 0, 0], "
        "[-1.5, 0, 0.25, 1], [-6, 0, 1, 4]], C=2",
        "alphas=[0.05, 0.05, 0.05, 0.05], ys=[-1, -1, 1, 1], dots=[[0, 0, 0, 0], [0, 1, 2, 4], "
        "[0, 2, 4, 8], [0, 4, 8, 16]], C=0.05",
        "alphas=[0.3, 0.4, 0.7], ys=[1, 1, -1], dots=[[1, 4, -2], [4, 16, -8], [-2, -8, 4]], C=0.9",
        "alphas=[1e-13, 2 - 1e-13, 1, 1, 2], ys=[1, 1, 1, -1, -1], dots=[[9, 3, 0, 6, -3], "
        "[3, 1, 0, 2, -1], [0, 0, 0, 0, 0], [6, 2, 0, 4, -2], [-3, -1, 0, -2, 1]], C=2",
        "alphas=[0.7, 0, 0.7, 0, 0], ys=[1, 1, -1, -1, -1], dots=[[4, 3, 8, 5, 6], "
        "[3, 2.25, 6, 3.75, 4.5], [8, 6, 16, 10, 12], [5, 3.75, 10, 6.25, 7.5], "
        "[6, 4.5, 12, 7.5, 9]], C=0.7",
        "alphas=[0, 0, 0], ys=[1, -1, 1], dots=[[1, 2, 3], [2, 4, 6], [3, 6, 9]], C=1",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], C=10/7",
        "alphas=[0, 8/3, 0, 0, 8/3], ys=[-1, 1, 1, -1, -1], dots=[[4/9, -2/3, -4/3, -2/9, 2/3], "
        "[-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], [-2/9, -2/3, 2/3, 10/9, -1/3], "
        "[2/3, -1, -2, -1/3, 1]], C=8/3",
        "alphas=[1/7, 1/7, 1/7, 0, 1/7], ys=[-1, -1, 1, 1, 1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], C=1/7",
        "alphas=[1/700, 0, 0, 1/700, 0], ys=[1, -1, -1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], C=1/700",
        "alphas=[0, 0.5, 0.5], ys=[1, 1, -1], dots=[[4, 6, 2], [6, 9, 3], [2, 3, 1]], C=0.5",
        "alphas=[0, 0.5, 0.5], ys=[-1, 1, -1], dots=[[4, 6, 2], [6, 9, 3], [2, 3, 1]], C=0.5",
    ],
    hints=[
        "Every point proposes a b, but only a free point is known to be on its edge. The others "
        "say only that b is at least, or at most, their proposal.",
        "Get g from your dual_sums. Put each point's proposal in one of three lists: free, "
        "floors or ceilings. If the first list has anything in it, return its average. Otherwise "
        "go halfway between the highest floor and the lowest ceiling.",
    ],
)


def proposals(alphas, ys, dots):
    return np.subtract(ys, dual_sums(alphas, ys, dots))


def is_free(alphas, C, allowance=0):
    return np.array([allowance < alpha < C - allowance for alpha in alphas])


def is_floor(alphas, ys):
    """Whether each point, if it is not free, gives a floor."""
    return np.array([(alpha == 0) == (y == 1) for alpha, y in zip(alphas, ys)])


def bias_from(bs, free, floor):
    """The average of the proposals marked `free`, or else the midpoint of the limits."""
    return bs[free].mean() if any(free) else (max(bs[floor]) + min(bs[~floor])) / 2


@worked
def _(alphas, ys, dots, C):
    bs, free, floor = proposals(alphas, ys, dots), is_free(alphas, C), is_floor(alphas, ys)
    yield f"g is {show(dual_sums(alphas, ys, dots))}."
    yield f"The proposals y - g are {show(bs.tolist())}."
    if any(free):
        yield f"The free points propose {show(bs[free].tolist())}."
    else:
        yield f"No point is free. The floors are {show(bs[floor].tolist())}."
        yield f"The ceilings are {show(bs[~floor].tolist())}."
        yield f"b is halfway between {show(max(bs[floor]))} and {show(min(bs[~floor]))}."


@mistake(
    "capped-included",
    "Points at C are averaged too",
    "A support vector at C may be inside the street or on the wrong side. Only free points are "
    "known to be on their edge.",
)
def _(alphas, ys, dots, C):
    return bias_from(proposals(alphas, ys, dots), np.array(alphas) > 0, is_floor(alphas, ys))


@mistake(
    "zeros-included",
    "Points with weight 0 are averaged too",
    "A point with α = 0 may be far beyond its edge. A free weight is above 0 as well as below C.",
)
def _(alphas, ys, dots, C):
    return bias_from(proposals(alphas, ys, dots), np.array(alphas) < C, is_floor(alphas, ys))


@mistake(
    "all-averaged",
    "Every proposal is averaged",
    "Only the free points, with 0 < α < C, are known to be on their edge. Leave the others out "
    "of the average.",
)
def _(alphas, ys, dots, C):
    return proposals(alphas, ys, dots).mean()


@mistake(
    "nearly-bound",
    "A weight near 0 or C is taken to be there",
    "Two weights here are very near the ends of the box, but still free. Compare with 0 and C as "
    "they are.",
    credit=0.5,
)
def _(alphas, ys, dots, C):
    bs = proposals(alphas, ys, dots)
    return bias_from(bs, is_free(alphas, C, 0.001), is_floor(alphas, ys))


@mistake("nearly-bound")
def _(alphas, ys, dots, C):
    alphas = [0 if alpha < 1e-6 else alpha for alpha in alphas]
    return bias_from(proposals(alphas, ys, dots), is_free(alphas, C, 1e-6), is_floor(alphas, ys))


@mistake(
    "sign-flipped",
    "The sign is flipped",
    "On its edge a point has g + b = y, so it proposes y − g.",
)
def _(alphas, ys, dots, C):
    return -dual_bias(alphas, ys, dots, C)


@mistake(
    "g-added", "g is added to the label", "On its edge a point has g + b = y, so it proposes y − g."
)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, np.negative(dots), C)


@mistake(
    "one-for-label",
    "Every point aims at the score +1",
    "A point labelled −1 is on its edge at the score −1. It proposes y − g, not 1 − g.",
)
def _(alphas, ys, dots, C):
    bs = 1 - np.array(dual_sums(alphas, ys, dots))
    return bias_from(bs, is_free(alphas, C), is_floor(alphas, ys))


@mistake("label-dropped", *NO_Y_IN_G)
def _(alphas, ys, dots, C):
    return bias_from(ys - np.dot(dots, alphas), is_free(alphas, C), is_floor(alphas, ys))


@mistake("skips-itself", *SKIPS_ITSELF)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, without_diagonal(dots), C)


@mistake(
    "one-free-point",
    "Only one free point is used",
    "Before the top is reached, the free points disagree. Return the average of all their "
    "proposals.",
)
def _(alphas, ys, dots, C):
    free = proposals(alphas, ys, dots)[is_free(alphas, C)]
    return free[0] if len(free) else dual_bias(alphas, ys, dots, C)


@mistake("one-free-point")
def _(alphas, ys, dots, C):
    free = proposals(alphas, ys, dots)[is_free(alphas, C)]
    return free[-1] if len(free) else dual_bias(alphas, ys, dots, C)


@mistake(
    "not-averaged",
    "The free proposals are only added up",
    "Divide their sum by the number of free points.",
)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, dots, C) * max(1, sum(is_free(alphas, C)))


@mistake(
    "divided-by-all",
    "Divided by the number of all the points",
    "The average is over the free points, so divide by how many of those there are.",
)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, dots, C) * (is_free(alphas, C).mean() or 1)


@mistake(
    "no-free-case",
    "No rule for when no point is free",
    "Here every weight is 0 or C, so there is nothing to average. Use the floors and the ceilings.",
)
def _(alphas, ys, dots, C):
    free = proposals(alphas, ys, dots)[is_free(alphas, C)].tolist()
    return sum(free) / len(free)


@mistake(
    "no-free-gives-zero",
    "b is 0 when no point is free",
    "Points at 0 and at C still limit b. Return the midpoint of the highest floor and the lowest "
    "ceiling.",
)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, dots, C) if any(is_free(alphas, C)) else 0


@mistake(
    "zero-start",
    "The searches start from 0",
    "The highest floor may be negative, and the lowest ceiling positive. Use `max` and `min` on "
    "the lists, or start from infinity.",
)
def _(alphas, ys, dots, C):
    if any(is_free(alphas, C)):
        return dual_bias(alphas, ys, dots, C)
    bs, floor = proposals(alphas, ys, dots), is_floor(alphas, ys)
    return (max(0, *bs[floor]) + min(0, *bs[~floor])) / 2


@mistake(
    "no-free-averaged",
    "Proposals are averaged when no point is free",
    "These points need not be on their edge, so they only limit b. Use the highest floor and the "
    "lowest ceiling.",
)
def _(alphas, ys, dots, C):
    free = is_free(alphas, C)
    return proposals(alphas, ys, dots)[free if any(free) else np.equal(alphas, max(alphas))].mean()


@mistake(
    "loosest-limits",
    "The loosest limits in place of the tightest",
    "b must be above every floor and below every ceiling. Take the highest floor and the lowest "
    "ceiling, and check the table for which is which.",
)
def _(alphas, ys, dots, C):
    return bias_from(proposals(alphas, ys, dots), is_free(alphas, C), ~is_floor(alphas, ys))


@mistake("limits-by-label", *LIMITS_BY_LABEL)
def _(alphas, ys, dots, C):
    return bias_from(proposals(alphas, ys, dots), is_free(alphas, C), np.array(ys) == 1)


@mistake(
    "midpoint-not-halved",
    "The floor and the ceiling are only added",
    "Their midpoint is half of their sum.",
)
def _(alphas, ys, dots, C):
    return dual_bias(alphas, ys, dots, C) * (1 if any(is_free(alphas, C)) else 2)


exercise(
    "pair_limits",
    section="Moving one pair",
    returns="the pair (low, high)",
    examples=[
        "alphas=[0.75, 0.5, 0.25], ys=[1, -1, -1], i=0, j=1, C=1",
        "alphas=[0.75, 0.5, 0.25], ys=[1, -1, -1], i=2, j=0, C=2",
        "alphas=[0.75, 0.5, 0.25], ys=[1, -1, -1], i=1, j=2, C=1",
        "alphas=[1, 0.75, 0.5, 0.25], ys=[-1, 1, 1, -1], i=1, j=2, C=1",
        "alphas=[0, 0], ys=[-1, 1], i=1, j=0, C=10/3",
        "alphas=[2.1, 0.6, 1.7, 0.2], ys=[-1, 1, 1, -1], i=2, j=1, C=2.1",
        "alphas=[0.3, 1.9, 1.6], ys=[1, -1, 1], i=1, j=0, C=2.6",
        "alphas=[0.0004, 0, 0.0004], ys=[1, -1, -1], i=0, j=1, C=0.0004",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], i=0, j=3, C=10/7",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], i=3, j=4, C=10/7",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], i=4, j=0, C=10/7",
        "alphas=[2/7, 7/3, 43/21], ys=[1, -1, 1], i=0, j=1, C=3",
        "alphas=[1/7, 1/3, 4/21], ys=[1, -1, 1], i=0, j=2, C=0.6",
        "alphas=[0.3, 0.1, 0.2], ys=[1, -1, -1], i=2, j=0, C=0.4",
    ],
    hints=[
        "αⱼ must stay between 0 and C itself, and it must not push αᵢ out either. So each limit "
        "is the tighter of two.",
        "Compare the labels in rows i and j. If they differ, work from the difference of the two "
        "weights, j minus i. If they agree, work from their sum. Then read that row of the table.",
    ],
)


@worked
def _(alphas, ys, i, j, C):
    yield f"αᵢ is {show(alphas[i])} and αⱼ is {show(alphas[j])}."
    if ys[i] != ys[j]:
        d = alphas[j] - alphas[i]
        yield f"The labels differ, so d = {show(d)} stays fixed."
        low, high = d, C + d
    else:
        s = alphas[j] + alphas[i]
        yield f"The labels agree, so s = {show(s)} stays fixed."
        low, high = s - C, s
    yield f"αᵢ stays in the box while αⱼ is from {show(low)} to {show(high)}."
    yield f"αⱼ itself must stay from 0 to {show(C)}."


@mistake(
    "whole-box",
    "Only αⱼ is kept in the box",
    "αᵢ moves too, and may hit a wall first. That is what narrows the limits.",
)
def _(alphas, ys, i, j, C):
    return (0, C)


@mistake("cases-swapped", *CASES_SWAPPED)
def _(alphas, ys, i, j, C):
    return pair_limits([alphas[i], alphas[j]], [ys[i], -ys[j]], 0, 1, C)


@mistake("limits-of-i", *LIMITS_OF_I)
def _(alphas, ys, i, j, C):
    return pair_limits(alphas, ys, j, i, C)


@mistake(
    "always-differ",
    "The labels are taken to differ",
    "These two points have the same label, so one gains what the other loses. Their sum stays "
    "fixed.",
)
def _(alphas, ys, i, j, C):
    return pair_limits([alphas[i], alphas[j]], [1, -1], 0, 1, C)


@mistake(
    "always-agree",
    "The labels are taken to agree",
    "These two points have different labels, so their weights rise and fall together. Their "
    "difference stays fixed.",
)
def _(alphas, ys, i, j, C):
    return pair_limits(alphas, [1] * len(ys), i, j, C)


@mistake(
    "outside-the-box",
    "The limits reach outside the box",
    "You keep αᵢ in the box, but αⱼ must stay there too. No limit is below 0 or above C.",
)
def _(alphas, ys, i, j, C):
    return sorted(alphas[j] + ys[i] * ys[j] * (alphas[i] - wall) for wall in (0, C))


@mistake(
    "min-for-max",
    "min and max are swapped",
    "The lowest αⱼ is the larger of its two lower limits, and the highest is the smaller of its "
    "two upper limits.",
)
def _(alphas, ys, i, j, C):
    low, high = sorted(alphas[j] + ys[i] * ys[j] * (alphas[i] - wall) for wall in (0, C))
    return min(0, low), max(C, high)


@mistake(
    "c-is-one", "The box ends at 1", "The box runs from 0 to C, and C can be any positive number."
)
def _(alphas, ys, i, j, C):
    return pair_limits(alphas, ys, i, j, 1)


@mistake(
    "high-first", "The limits are in the wrong order", "Return the lower limit first.", credit=0.5
)
def _(alphas, ys, i, j, C):
    return pair_limits(alphas, ys, i, j, C)[::-1]


exercise(
    "pair_update",
    section="Moving one pair",
    returns="a list with one weight for each point",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]], i=0, j=1, C=1",
        "alphas=[0.1, 0.2, 0.3], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]], "
        "i=0, j=1, C=1",
        "alphas=[0.1, 0.2, 0.3], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]], "
        "i=2, j=0, C=0.4",
        "alphas=[0.5, 0.25, 0.25], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]], "
        "i=2, j=1, C=2",
        "alphas=[0, 0], ys=[-1, 1], dots=[[5, 9], [9, 20]], i=0, j=1, C=1",
        "alphas=[0.7, 0.2, 0.6, 0.3], ys=[1, 1, -1, -1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]], i=1, j=0, C=0.8",
        "alphas=[0.7, 0.2, 0.6, 0.3], ys=[1, 1, -1, -1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]], i=3, j=0, C=0.8",
        "alphas=[1e-7, 1e-7], ys=[1, -1], dots=[[0, 0], [0, 9000000]], i=1, j=0, C=1",
        "alphas=[0, 0], ys=[1, -1], dots=[[0.00001, 0], [0, 0.00002]], i=0, j=1, C=100000",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], i=1, j=3, C=10/7",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], i=4, j=3, C=10/7",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], i=2, j=0, C=10/7",
        "alphas=[8/7, 7/3, 25/21], ys=[1, -1, 1], dots=[[9, -3, 6], [-3, 1, -2], [6, -2, 4]], "
        "i=0, j=1, C=3",
        "alphas=[0, 0], ys=[1, -1], dots=[[1, 2], [2, 4]], i=1, j=0, C=1/700",
    ],
    hints=[
        "Only αⱼ is chosen: it goes as near to the top of the hill as its limits allow. αᵢ then "
        "follows, by whatever αⱼ really moved.",
        "Get g from your dual_sums, and from it the two errors. Work out η and the top. Raise "
        "the top to the lower limit if it is below it, or lower it to the upper limit. Copy the "
        "weights, and change both entries in the copy, using the old αⱼ for the change.",
    ],
)


def step_of(alphas, ys, dots, i, j):
    """Eᵢ − Eⱼ, and η."""
    errors = np.subtract(dual_sums(alphas, ys, dots), ys)
    return errors[i] - errors[j], dots[i][i] - 2 * dots[i][j] + dots[j][j]


def moved(alphas, ys, i, j, C, change, limits=None):
    """The weights after αⱼ has changed within the limits, and αᵢ has followed."""
    new = list(alphas)
    new[j] = np.clip(alphas[j] + change, *(limits or pair_limits(alphas, ys, i, j, C)))
    new[i] += ys[i] * ys[j] * (alphas[j] - new[j])
    return new


@worked
def _(alphas, ys, dots, i, j, C):
    g, new = dual_sums(alphas, ys, dots), pair_update(alphas, ys, dots, i, j, C)
    gap, eta = step_of(alphas, ys, dots, i, j)
    low, high = pair_limits(alphas, ys, i, j, C)
    yield f"g is {show(g)}, so Eᵢ = {show(g[i] - ys[i])} and Eⱼ = {show(g[j] - ys[j])}."
    yield f"η is {show(eta)}, so the top is at {show(alphas[j] + ys[j] * gap / eta)}."
    yield f"The limits are {show(low)} and {show(high)}, so the new αⱼ is {show(new[j])}."
    yield f"αᵢ goes from {show(alphas[i])} to {show(new[i])}."


@mistake(
    "downhill",
    "The step goes the wrong way",
    "The top is at αⱼ + yⱼ·(Eᵢ − Eⱼ)/η. Check the order of the errors, whose label you use, and "
    "that η is positive.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, -ys[j] * gap / eta)


@mistake(
    "step-without-label",
    "The step leaves out yⱼ",
    "The label of j says which way its weight must move. Multiply (Eᵢ − Eⱼ)/η by it.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, gap / eta)


@mistake(
    "label-of-i",
    "The step uses yᵢ in place of yⱼ",
    "It is αⱼ that moves to the top, so the label of j says which way.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[i] * gap / eta)


@mistake(
    "errors-without-labels",
    "The errors leave out the labels",
    "An error is a score minus a label: E = g − y.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * (gap + ys[i] - ys[j]) / eta)


@mistake("label-dropped", *NO_Y_IN_G)
def _(alphas, ys, dots, i, j, C):
    errors, (_, eta) = np.dot(dots, alphas) - ys, step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * (errors[i] - errors[j]) / eta)


@mistake(
    "eta-cross-term",
    "η has the wrong middle term",
    "η is a squared distance, so dots[i][j] is subtracted twice.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / (eta + dots[i][j]))


@mistake("eta-cross-term")
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / (eta + 4 * dots[i][j]))


@mistake(
    "times-eta",
    "The step is multiplied by η",
    "The further apart the points are, the narrower the hill. Divide by η.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap * eta)


@mistake(
    "small-step-skipped",
    "A tiny step is skipped",
    "With large dot products, all the weights and all the steps are tiny. Take every step, "
    "however small.",
    credit=0.5,
)
def _(alphas, ys, dots, i, j, C):
    new = pair_update(alphas, ys, dots, i, j, C)
    return new if abs(new[j] - alphas[j]) >= 1e-5 else list(alphas)


@mistake(
    "small-eta",
    "A small η is taken for trouble",
    "These two points are close together, but η is above 0, so the formula holds. Use η as it is.",
    credit=0.5,
)
def _(alphas, ys, dots, i, j, C):
    _, eta = step_of(alphas, ys, dots, i, j)
    return pair_update(alphas, ys, dots, i, j, C) if eta > 0.001 else list(alphas)


@mistake("small-eta")
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / max(eta, 0.01))


@mistake(
    "not-clipped",
    "The top is not clipped",
    "Here the top of the hill lies outside the box. Stop at the nearer of the pair's limits.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / eta, (-math.inf, math.inf))


@mistake(
    "clipped-to-box",
    "αⱼ is clipped to 0 and C",
    "That can push αᵢ out of the box. Clip to the limits from pair_limits, which protect both "
    "weights.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / eta, (0, C))


@mistake(
    "always-at-a-limit",
    "αⱼ always ends at the same limit",
    "Check the order of `min`, `max` and the two limits. A top that lies between the limits "
    "stays where it is.",
)
def _(alphas, ys, dots, i, j, C):
    return moved(alphas, ys, i, j, C, -math.inf)


@mistake("always-at-a-limit")
def _(alphas, ys, dots, i, j, C):
    return moved(alphas, ys, i, j, C, math.inf)


@mistake("limits-of-i", *LIMITS_OF_I)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    return moved(alphas, ys, i, j, C, ys[j] * gap / eta, pair_limits(alphas, ys, j, i, C))


@mistake("cases-swapped", *CASES_SWAPPED)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    limits = pair_limits([alphas[i], alphas[j]], [ys[i], -ys[j]], 0, 1, C)
    return moved(alphas, ys, i, j, C, ys[j] * gap / eta, limits)


@mistake(
    "partner-still",
    "αᵢ does not move",
    "One weight alone upsets the balance. Move αᵢ by the change in αⱼ, and measure that change "
    "from the old αⱼ.",
)
def _(alphas, ys, dots, i, j, C):
    new = pair_update(alphas, ys, dots, i, j, C)
    new[i] = alphas[i]
    return new


@mistake(
    "partner-ignores-labels",
    "αᵢ ignores the labels",
    "With different labels both weights move the same way. Multiply αᵢ's move by yᵢ·yⱼ.",
)
def _(alphas, ys, dots, i, j, C):
    new = pair_update(alphas, ys, dots, i, j, C)
    new[i] = alphas[i] + alphas[j] - new[j]
    return new


@mistake(
    "partner-reversed",
    "αᵢ moves the wrong way",
    "Its move is yᵢ·yⱼ times the old αⱼ minus the new one, in that order.",
)
def _(alphas, ys, dots, i, j, C):
    new = pair_update(alphas, ys, dots, i, j, C)
    new[i] = 2 * alphas[i] - new[i]
    return new


@mistake(
    "partner-unclipped",
    "αᵢ follows the unclipped step",
    "Clip αⱼ first. Then move αᵢ by the change that αⱼ really made, or the balance is lost.",
)
def _(alphas, ys, dots, i, j, C):
    gap, eta = step_of(alphas, ys, dots, i, j)
    new = pair_update(alphas, ys, dots, i, j, C)
    new[i] = alphas[i] - ys[i] * gap / eta
    return new


@mistake(
    "pair-only",
    "Only the pair is returned",
    "Return all the weights, in their original order, with these two changed.",
    credit=0.5,
)
def _(alphas, ys, dots, i, j, C):
    new = pair_update(alphas, ys, dots, i, j, C)
    return new[i], new[j]


exercise(
    "violating_pair",
    section="SMO",
    returns="(i, j, violation): two row numbers and a number",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]], C=1",
        "alphas=[0, 0, 0, 0], ys=[-1, 1, -1, 1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]], C=1",
        "alphas=[0.8, 0.1, 0.6, 0.3], ys=[1, 1, -1, -1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]], C=0.8",
        "alphas=[0.05, 0.05, 0.05, 0.05], ys=[-1, -1, 1, 1], dots=[[0, 0, 0, 0], [0, 1, 2, 4], "
        "[0, 2, 4, 8], [0, 4, 8, 16]], C=0.05",
        "alphas=[1/7, 0, 1/7], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]], C=2",
        "alphas=[4/3, 2/7, 0, 9/7, 1/3], ys=[1, 1, 1, -1, -1], "
        "dots=[[4/9, -2/3, -4/3, -2/9, 2/3], [-2/3, 2, 2, -2/3, -1], [-4/3, 2, 4, 2/3, -2], "
        "[-2/9, -2/3, 2/3, 10/9, -1/3], [2/3, -1, -2, -1/3, 1]], C=4/3",
    ],
    hints=[
        "A free point must lie exactly on its edge. So b may be neither below its proposal nor "
        "above it.",
        "Work out every proposal. List the rows that give a floor and the rows that give a "
        "ceiling, with each free row in both lists. Then search each list for a row number, not "
        "just for a value.",
    ],
)


def extremes(bs, floors, ceilings):
    """The rows of the highest floor and the lowest ceiling, and the gap between them."""
    i = max(np.flatnonzero(floors), key=lambda row: bs[row])
    j = min(np.flatnonzero(ceilings), key=lambda row: bs[row])
    return i, j, bs[i] - bs[j]


@worked
def _(alphas, ys, dots, C):
    bs, free, floor = proposals(alphas, ys, dots), is_free(alphas, C), is_floor(alphas, ys)
    i, j, _ = violating_pair(alphas, ys, dots, C)
    yield f"The proposals are {show(bs.tolist())}."
    yield f"The rows that give a floor: {np.flatnonzero(free | floor).tolist()}."
    yield f"The rows that give a ceiling: {np.flatnonzero(free | ~floor).tolist()}."
    yield f"The highest floor is {show(bs[i])}, and the lowest ceiling is {show(bs[j])}."


@mistake(
    "free-on-one-side",
    "A free point gives only one limit",
    "It must be exactly on its edge, so b can be neither lower nor higher than it proposes. It "
    "is a floor and a ceiling.",
)
def _(alphas, ys, dots, C):
    floor = is_floor(alphas, ys)
    return extremes(proposals(alphas, ys, dots), floor, ~floor)


@mistake(
    "free-left-out",
    "Free points are left out",
    "They have the strictest say of all: each must be exactly on its edge. Which limits does "
    "that put on b?",
)
def _(alphas, ys, dots, C):
    bound, floor = ~is_free(alphas, C), is_floor(alphas, ys)
    return extremes(proposals(alphas, ys, dots), bound & floor, bound & ~floor)


@mistake(
    "box-ignored",
    "Every point gives both limits",
    "Only a free point does. At 0 or at C, a point gives a floor or a ceiling, as in the table "
    "of part 4.",
)
def _(alphas, ys, dots, C):
    return extremes(proposals(alphas, ys, dots), ys, ys)


@mistake("limits-by-label", *LIMITS_BY_LABEL)
def _(alphas, ys, dots, C):
    return extremes(proposals(alphas, ys, dots), np.equal(ys, 1), np.equal(ys, -1))


@mistake(
    "limits-swapped",
    "Floors and ceilings are swapped",
    "At α = 0, a point labelled +1 needs a score of 1 or more, so b must be at least its "
    "proposal. That is a floor.",
)
def _(alphas, ys, dots, C):
    free, floor = is_free(alphas, C), is_floor(alphas, ys)
    return extremes(proposals(alphas, ys, dots), free | ~floor, free | floor)


@mistake(
    "rows-swapped",
    "The two rows are in the wrong order",
    "Return the row of the highest floor first.",
    credit=0.5,
)
def _(alphas, ys, dots, C):
    i, j, violation = violating_pair(alphas, ys, dots, C)
    return j, i, violation


@mistake(
    "never-negative",
    "The violation has lost its sign",
    "Here the highest floor is below the lowest ceiling, so there is room for b. Return the "
    "negative number.",
    credit=0.5,
)
def _(alphas, ys, dots, C):
    i, j, violation = violating_pair(alphas, ys, dots, C)
    return i, j, abs(violation)


@mistake("never-negative")
def _(alphas, ys, dots, C):
    i, j, violation = violating_pair(alphas, ys, dots, C)
    return i, j, max(0, violation)


@mistake(
    "last-of-a-tie",
    "A tie goes to the last row",
    "When rows tie, take the first of them.",
    credit=0.5,
)
def _(alphas, ys, dots, C):
    i, j, violation = violating_pair(alphas[::-1], ys[::-1], np.flip(dots), C)
    return len(ys) - 1 - i, len(ys) - 1 - j, violation


exercise(
    "duality_gap",
    section="The duality gap",
    returns="one number",
    examples=[
        "alphas=[0.5, 0.5], ys=[1, -1], dots=[[10, 5], [5, 5]], C=1",
        "alphas=[0.1, 0.2, 0.3], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]], C=0.7",
        "alphas=[0.8, 0.1, 0.6, 0.3], ys=[1, 1, -1, -1], dots=[[5, 1, -4, 2], [1, 2, 1, -2], "
        "[-4, 1, 5, -4], [2, -2, -4, 4]], C=0.8",
        "alphas=[1/7, 0, 1/7], ys=[-1, 1, 1], dots=[[1, -3, -2], [-3, 9, 6], [-2, 6, 4]], C=2",
        "alphas=[0, 0, 0], ys=[1, -1, 1], dots=[[1, 2, 3], [2, 4, 6], [3, 6, 9]], C=1.5",
        "alphas=[2/9, 2/9, 4/9], ys=[-1, -1, 1], dots=[[5, 4, 9], [4, 5, 9], [9, 9, 18]], C=1",
    ],
    hints=[
        "Each score is g + b, and ‖w‖² is the double sum in the dual value. As b moves, each "
        "hinge loss is made of two straight pieces. So their total is too, with more pieces, and "
        "it is lowest at a corner.",
        "A point's hinge loss has its corner where the point is on its edge, which is at its "
        "proposal. Try each proposal as b, and keep the lowest total loss. Build the primal "
        "objective from that, and take your dual value from it.",
    ],
)


def loss_at(b, alphas, ys, dots):
    return sum(max(0, 1 - y * (g + b)) for y, g in zip(ys, dual_sums(alphas, ys, dots)))


def gap_at(b, alphas, ys, dots, C):
    return norm_squared(alphas, ys, dots) + C * loss_at(b, alphas, ys, dots) - sum(alphas)


@worked
def _(alphas, ys, dots, C):
    bs = proposals(alphas, ys, dots).tolist()
    dual, gap = dual_value(alphas, ys, dots), duality_gap(alphas, ys, dots, C)
    yield f"‖w‖² is {show(float(norm_squared(alphas, ys, dots)))}."
    yield f"The corners are at b = {show(bs)}."
    yield f"There, the hinge losses add up to {show([loss_at(b, alphas, ys, dots) for b in bs])}."
    yield f"The lowest primal objective is {show(dual + gap)}, and the dual value is {show(dual)}."


@mistake(
    "b-from-dual-bias",
    "b comes from dual_bias",
    "That b is the best one only at the top of the dual. On the way up, another b can give a "
    "lower primal objective.",
)
def _(alphas, ys, dots, C):
    return gap_at(dual_bias(alphas, ys, dots, C), alphas, ys, dots, C)


@mistake(
    "no-b",
    "b is left out",
    "g is the score without b. The hinge loss needs the whole score, with the best b that you "
    "can find.",
)
def _(alphas, ys, dots, C):
    return gap_at(0, alphas, ys, dots, C)


@mistake(
    "worst-b", "The worst b is kept", "The best b is the one with the lowest primal objective."
)
def _(alphas, ys, dots, C):
    return max(gap_at(b, alphas, ys, dots, C) for b in proposals(alphas, ys, dots))


@mistake("c-left-out", "C is left out", "In the primal objective, each unit of hinge loss costs C.")
def _(alphas, ys, dots, C):
    return duality_gap(alphas, ys, dots, 1)


@mistake("no-half", "The ½ is missing", "The first term of the primal objective is half of ‖w‖².")
def _(alphas, ys, dots, C):
    return duality_gap(alphas, ys, dots, C) + norm_squared(alphas, ys, dots) / 2


@mistake(
    "negated",
    "The sign is flipped",
    "The gap is the primal objective minus the dual value. By weak duality it is never negative.",
)
def _(alphas, ys, dots, C):
    return -duality_gap(alphas, ys, dots, C)


@mistake(
    "primal-only",
    "The primal objective is returned",
    "The gap is how far that lies above the dual value.",
)
def _(alphas, ys, dots, C):
    return duality_gap(alphas, ys, dots, C) + dual_value(alphas, ys, dots)
